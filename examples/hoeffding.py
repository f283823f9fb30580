# hoeffding.py
from dataclasses import replace

import sympy as sp

from checks import experiment, grid
from theory import Claim

n = sp.Symbol("n", integer=True, positive=True)
t, tail = sp.symbols("t tail", positive=True)

hoeffding = Claim(
    id="hoeffding",
    title="Hoeffding's inequality",
    statement=tail <= sp.exp(-2 * n * t**2),
    symbols={n: "the number of fair coins", t: "the deviation", tail: "Pr[mean ≥ 1/2 + t]"},
)
too_strong = replace(
    hoeffding, id="too-strong", title="With 4 for 2", statement=tail <= sp.exp(-4 * n * t**2)
)


@experiment(hoeffding, grid=grid(n=[25, 50, 100, 200], t=0.1), trials=100_000)
@experiment(too_strong, grid=grid(n=[25, 50, 100, 200], t=0.1), trials=100_000)
def coins(rng, trials, n, t):
    """The upper tail of the mean of fair coins."""
    return rng.binomial(n, 0.5, trials) >= n / 2 + n * t
