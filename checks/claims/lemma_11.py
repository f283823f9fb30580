"""Lemma 11: the Parity Helper errs at most as it would under random noise."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, experiment, grid, proof, witness
from checks.harness.statistics import ERROR_LEVEL, mean_interval
from checks.roles.grouping import Grouping
from checks.roles.parity_helper import Helper
from checks.scenarios.parities import (
    LIMITS,
    error_at_all_points,
    every_scenario,
    examples,
    small_cube,
    some_scenarios,
)
from impl.grouping import group
from impl.parity_helper import Circuit
from reports.results import Figure, Series
from theory.parity import LEMMA_11, LEMMA_11_SHARP

printed = partial(experiment, LEMMA_11, doublings=6, limits=LIMITS)
sharp = partial(experiment, LEMMA_11_SHARP, doublings=6, limits=LIMITS)
RANDOM_NOISE = {"inputs": "uniform", "noise": "random"}

proof(LEMMA_11, part="from-sharp")
for step in ("even-bucket", "odd-bucket", "induction", "unmatched"):
    proof(LEMMA_11_SHARP, part=step)


@witness(LEMMA_11)
def unmatched_query() -> dict[str, Any]:
    """Among 77 copies of the example (1, 1) no set is noisy, yet one is left out and errs."""
    x = y = np.ones(77, np.uint64)
    sets = group(x, 1, 1, np.random.default_rng(0))  # Every matching gives the same counts.
    noisy = int(np.count_nonzero(y[sets].sum(axis=1) % 2))
    wrong = Fraction(2 * noisy + len(x) - sets.size, len(x))
    return {"a": 1, "b": 1, "m": len(x) - 1, "wrong": wrong, "eta": Fraction(noisy, len(sets))}


@printed(
    grid=grid(a=2, b=2, m=[2000, 4000], opt=0.1, **RANDOM_NOISE)
    + some_scenarios(a=2, b=2, m=1600, opt=0.05),
    deep_grid=every_scenario(a=2, b=2, m=25_000, opt=0.1),
    trials=128,
    over="m",
)
@sharp(
    grid=every_scenario(a=2, b=2, m=200, opt=0.1)
    + grid(a=2, b=2, m=[300, 500], opt=0.1, **RANDOM_NOISE)
    + grid(a=2, b=3, m=100, opt=0.0, inputs="constant-bit", noise="random"),
    deep_grid=some_scenarios(a=2, b=2, m=4000, opt=0.1)
    + some_scenarios(a=3, b=2, m=4000, opt=0.05),
    trials=256,
    over="m",
)
def all_points(
    grouping: Grouping, rng: Generator, trials: int, a: int, b: int, m: int, **scenario: Any
) -> list[float]:
    """The helper's error, with every point in turn as the query."""
    cube = small_cube(a, b, **scenario)
    draws = (examples(cube, m + 1, rng) for _ in range(trials))
    return [error_at_all_points(grouping, a, b, drawn, rng) for drawn in draws]


@printed(
    grid=grid(a=2, b=1, m=800, opt=0.05, inputs="biased", noise=["random", "heavy"]), trials=256
)
@sharp(grid=some_scenarios(a=2, b=2, m=100, opt=0.05), trials=256)
def one_query(
    parity_helper: Helper, rng: Generator, trials: int, a: int, b: int, m: int, **scenario: Any
) -> list[bool]:
    """The error of Figure 3 itself, on a fresh query."""
    cube = small_cube(a, b, **scenario)
    draws = ((drawn.x, drawn.y) for drawn in (examples(cube, m + 1, rng) for _ in range(trials)))
    return [parity_helper(x[:m], y[:m], x[m], a, b, rng) != y[m] for x, y in draws]


@sharp(grid=grid(a=[2, 3], b=2, m=500, opt=0.02, **RANDOM_NOISE), trials=256)
def circuit(rng: Generator, trials: int, a: int, b: int, m: int, **scenario: Any) -> list[float]:
    """The exact error of Q_Z, over random Z."""
    cube = small_cube(a, b, **scenario)
    return [cube.error(Circuit(examples(cube, m, rng), a * b, a, rng)) for _ in range(trials)]


@sharp(
    part="random-noise",
    grid=grid(a=2, b=2, opt=0.1),
    deep_grid=grid(a=[1, 3], b=2, opt=[0.05, 0.2]),
    deep_trials=50_000,
    trials=5600,
    resolution=0.1,
    limits={**LIMITS, "a": 6},
    over="opt",
)
def random_noise(
    parity_helper: Helper, rng: Generator, trials: int, a: int, b: int, opt: float
) -> list[bool]:
    """Under random noise the error is exactly the main term, so a leaked label shows too."""
    # Two points with different first blocks, 2^(a+1) times each: no query is ever left out.
    x = np.tile(np.array([0, 1 << a * b - 1], np.uint64), 2 ** (a + 1))
    wrong = []
    for _ in range(trials):
        x = rng.permutation(x)
        y = (x > 0) ^ (rng.random(len(x)) < opt)
        wrong.append(parity_helper(x[:-1], y[:-1], x[-1], a, b, rng) != y[-1])
    return wrong


@cases(LEMMA_11_SHARP, kind="step", grid=grid(over=["opt", "m"]), trials=40)
def both_bounds(over: str, rng: Generator, trials: int) -> Iterator[Case | Figure]:
    """The helper's error beside both bounds. These few runs could only refute them."""
    axis = {"opt": np.linspace(0, 0.25, 6), "m": 2 ** np.arange(8, 15)}[over]
    points = grid(**{"a": 2, "b": 2, "m": 4000, "opt": 0.1, over: axis.tolist()})
    noises = {"random": "random noise", "heavy": "on heavy buckets", "rare": "on rare buckets"}
    series = []
    for noise, label in noises.items():
        runs = [all_points(group, rng, trials, inputs="biased", noise=noise, **p) for p in points]
        for point, errors in zip(points, runs, strict=True):
            least, _ = mean_interval(errors, ERROR_LEVEL / len(points) / len(noises))
            yield Case({**point, "wrong": least}, about={"noise": noise})
        series.append(Series(label=label, x=axis.tolist(), y=np.mean(runs, axis=1).tolist()))
    for claim, label in ((LEMMA_11, "printed bound"), (LEMMA_11_SHARP, "sharp bound")):
        bounds = [float(claim.floats(claim.bound, **point)) for point in points]
        useful = [bound if 0 < bound < 0.6 else None for bound in bounds]
        series.append(Series(label=label, x=axis.tolist(), y=useful, style="bound"))
    yield Figure(
        name=f"both-bounds-over-{over}",
        title=f"The Parity Helper's error against both bounds, over {over}",
        caption=f"Means of {trials} runs on biased bits, at a = b = 2 and "
        f"{'m = 4000' if over == 'opt' else 'opt = 0.1'}. Random noise nearly attains the sharp "
        "bound. A bound above 1/2 says nothing.",
        x_label=over,
        y_label="error",
        log_x=over == "m",
        series=series,
    )
