"""Theorem 2: the Parity Helper, Lemma 4 and ABPBA learn a parity agnostically.

The algebra is proved. The learner is only demonstrated, at constants that each check's id names:
`pool` examples and `m` for each circuit, both as multiples of 2^b, with a = 2 and b = ceil(n/2).
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, experiment, grid, proof, require
from checks.scenarios.planted import SAMPLES_PER_BUCKET, Planted, coin_flips
from impl.parity import ITERATIONS, Learned, learn_parity
from impl.parity_helper import Circuit, block_width
from impl.sample import Array, Hypothesis, Sample
from impl.walsh import best_parity
from reports.results import Figure, Series
from theory.parity import THEOREM_2

for step in ("edge", "premise", "printed-gamma", "halved-alpha"):
    proof(THEOREM_2, part=step, by="sympy")
proof(THEOREM_2, part="size")

TASK = {"opt": 0.05, "epsilon": 0.05, "pool": SAMPLES_PER_BUCKET, "m": 32, "candidates": 1}
USUAL = {**TASK, "iterations": ITERATIONS}
LIMITS = {"n": 26, "pool": 2000, "m": 64, "candidates": 16, "iterations": 300}


def _learn(
    planted: Planted, rng: Generator, constants: Mapping[str, Any], circuit: Any = Circuit
) -> Learned:
    """The learner gets examples, and neither the parity nor opt."""
    b = block_width(planted.n, 2)
    return learn_parity(
        planted.draw(constants["pool"] << b, rng),
        planted.n,
        rng,
        m=constants["m"] << b,
        candidates=constants["candidates"],
        iterations=constants["iterations"],
        circuit=circuit,
    )


def _target(opt: float, epsilon: float) -> float:
    return float(THEOREM_2.floats(THEOREM_2.bound, opt=opt, epsilon=epsilon))


@experiment(
    THEOREM_2,
    part="probability",
    grid=grid(**{**TASK, "opt": 0.03, "pool": 300}, n=12, noise="heavy", iterations=25),
    deep_grid=grid(**USUAL, n=16, noise="heavy"),
    trials=50,
    doublings=2,
    limits={**LIMITS, "n": 20},
)
def success(
    rng: Generator, trials: int, n: int, opt: float, epsilon: float, noise: str, **constants: Any
) -> Outcomes:
    """How often the exact error is above opt + ε, with less than the theorem's budget."""
    problems = (Planted.random(n, opt, noise, rng) for _ in range(trials))
    errors = np.array([p.listed.error(_learn(p, rng, constants).program) for p in problems])
    return Outcomes(errors > _target(opt, epsilon), metrics={"error": errors})


@cases(
    THEOREM_2,
    grid=grid(**USUAL, n=16, noise="heavy"),
    deep_grid=grid(**USUAL, n=16, noise=["rare", "solid"])
    + grid(**{**USUAL, "m": 24}, n=24, noise="heavy"),
    limits=LIMITS,
)
def one_run(
    rng: Generator, n: int, opt: float, epsilon: float, noise: str, **constants: Any
) -> Iterator[Case | Figure]:
    """One run on biased bits with adversarial flips, with less than the theorem's budget."""
    planted = Planted.random(n, opt, noise, rng)
    learned = _learn(planted, rng, constants)
    curves = {"Parity Helper": learned.held_out_errors}
    yield Case({"err": planted.error_interval(learned.program, rng)[1]})

    if constants["pool"] << block_width(n, 2) >= 2**n:  # Random circuits might learn it by heart.
        control = _learn(planted, rng, constants, coin_flips)
        curves["coin flips"] = control.held_out_errors
        error = planted.listed.error(control.program)
        require(error > _target(opt, epsilon), "coin flips fail in the same set-up", error=error)
        best = planted.listed.error(best_parity(planted.listed, n))
        require(best >= planted.listed.error(planted.parity), "the hidden parity is the best")

    ends = [0, constants["iterations"]]
    yield Figure(
        name=f"learning-curve-{n}-{noise}",
        title=f"Learning a parity of {n} biased bits, with {opt:.0%} of the labels flipped",
        caption="One run: a demonstration. Where the examples outnumber the points, a control with "
        "coin flips for circuits shows that the result is not learning by heart.",
        x_label="iterations",
        y_label="held-out error",
        series=[
            *(Series(label=name, x=list(range(len(y))), y=y) for name, y in curves.items()),
            Series(label="opt + ε", x=ends, y=[_target(opt, epsilon)] * 2, style="bound"),
            Series(label="opt", x=ends, y=[opt] * 2, style="reference"),
        ],
    )


@cases(
    THEOREM_2,
    grid=grid(**USUAL, largest=12),
    deep_grid=grid(**USUAL, largest=22),
    limits={**LIMITS, "largest": 26},
)
def cost(
    rng: Generator, largest: int, opt: float, epsilon: float, **constants: Any
) -> Iterator[Case | Figure]:
    """One run at each n, and what it cost."""
    sizes, work, spent = list(range(8, largest + 1, 2)), 0, []

    def counted(examples: Sample, n: int, a: int, coins: Generator) -> Hypothesis:
        nonlocal work
        circuit = Circuit(examples, n, a, coins)
        work += len(examples)

        def answer(x: Array) -> Array:
            nonlocal work
            work += len(x)
            return circuit(x)

        return answer

    for n in sizes:
        work = 0
        planted = Planted.random(n, opt, "heavy", rng)
        program = _learn(planted, rng, constants, counted).program
        spent.append(work)
        yield Case({"err": planted.error_interval(program, rng)[1]}, about={"n": n})
    pools = [constants["pool"] << block_width(n, 2) for n in sizes]
    yield Figure(
        name=f"cost-up-to-{largest}",
        title="What reaching opt + ε cost, against n",
        caption="Time is counted in points that a circuit groups or answers, which is the same on "
        "every machine. With a = 2 both costs grow as 2^(n/2).",
        x_label="n",
        y_label="count",
        log_y=True,
        series=[
            Series(label="examples", x=sizes, y=pools),
            Series(label="time, in points handled", x=sizes, y=spent),
            Series(label="2^n", x=sizes, y=[2**n for n in sizes], style="reference"),
        ],
    )
