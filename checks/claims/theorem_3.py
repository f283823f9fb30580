"""Theorem 3: boosting from samples alone. True errors are exact sums, and opt is never told."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, experiment, grid
from checks.scenarios.line import NOISES
from checks.scenarios.problems import interval_edge, lazy
from checks.scenarios.sampling import noisy_union, unreliable, watch
from impl.sampled_abpba import Budget
from reports.results import Metric
from theory.agnostic import THEOREM_3

ERROR = THEOREM_3.part("error")
# 43 runs without a failure confirm δ = 1/2 at the suite's error level, and 104 confirm δ = 1/4.
TWO = grid(n=2, rate=0.1, alpha=0.1, epsilon=0.05, m=100)
TEN = grid(n=10, rate=0.2, alpha=0.01, epsilon=0.01, m=500)
LIMITS = {"n": 100, "m": 10**5, "rate": 0.4}


def costs(**values: Any) -> dict[str, Metric]:
    return {
        name.replace("_", " "): Metric(values=np.ravel(each).tolist(), better="lower")
        for name, each in values.items()
    }


@experiment(
    THEOREM_3,
    grid=[{**TWO[0], "delta": 0.25}],
    trials=104,
    deep_grid=[{**TWO[0], "delta": 0.01}],
    deep_trials=3000,
    over="n",
    limits=LIMITS,
)
@experiment(
    THEOREM_3,
    grid=[{**TEN[0], "delta": 0.5}],
    trials=43,
    deep_grid=[{**TEN[0], "delta": 0.1}],
    deep_trials=300,
    over="n",
    limits=LIMITS,
)
def from_samples(
    n: int, rate: float, alpha: float, epsilon: float, m: int, rng: Generator, trials: int
) -> Outcomes:
    """It reaches opt + α + ε on n intervals under noise, with less than the proof's budget."""
    line, opt = noisy_union(n, "adversarial", rate)
    budget = Budget(examples=m, repeats=3, patience=4 + n // 2)
    runs = (watch(line, unreliable(rng), budget, rng) for _ in range(trials))
    error, samples, calls = np.array(
        [(line.error(each.run.program), each.samples, len(each.shown)) for each in runs]
    ).T
    return Outcomes(
        error > ERROR.floats(ERROR.bound, opt=opt, alpha=alpha, epsilon=epsilon),
        symbols={"opt": opt},
        metrics=costs(excess_error=error - opt, samples=samples, calls=calls),
    )


@cases(THEOREM_3, part="error", trials=1)
@cases(THEOREM_3, part="calls", trials=1, over="n")
@cases(THEOREM_3, part="samples", trials=1, over="n")
def one_run(rng: Generator, trials: int) -> Iterator[Case]:
    """Single runs under each kind of 20% noise, against the target and the proof's budgets."""
    fixed = {"alpha": 0.01, "epsilon": 0.01, "delta": 0.1, "m": 500}
    for n, noise in [*zip((1, 2, 10, 4, 3, 5), NOISES, strict=True)] * trials:
        line, opt = noisy_union(n, noise, 0.2)
        watched = watch(line, unreliable(rng), Budget(examples=500, repeats=3), rng)
        spent = {"calls": len(watched.shown), "samples": watched.samples}
        known = {"n": n, "opt": opt, "gamma": interval_edge(fixed["alpha"], n)}
        error = line.error(watched.run.program)
        yield Case({**fixed, **known, **spent, "err": error}, about={"noise": noise})


@cases(THEOREM_3, part="error", trials=36)
def lazy_from_samples(rng: Generator, trials: int) -> Iterator[Case]:
    """The lazy learner on samples, over random distributions, and what 30 iterations cost."""
    budget = Budget(examples=2000, repeats=1, iterations=30, patience=30)
    for coins in rng.spawn(trials):  # So that two versions of the code meet the same problems.
        problem = lazy("random", 0.12, 0.05, 256, coins)
        watched = watch(problem.distribution, problem.on_samples, budget, coins)
        error = problem.distribution.error(watched.run.program)
        metrics = costs(
            excess_error=error - problem.symbols["opt"],
            samples=watched.samples,
            leaves=np.mean([step.leaves for step in watched.run.steps]),
        )
        yield Case({**problem.symbols, "err": error}, metrics=metrics)
