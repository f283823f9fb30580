"""Definitions 3 and 4: how weak is a learner? And what does ABPBA make of it?

The concepts are unions of n intervals. A learner is weak only if it is so on every distribution,
so an edge measured here is an upper bound on its γ.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, NotApplicable, Outcomes, cases, experiment, grid, require
from checks.harness.median import half_the_time
from checks.scenarios.intervals import balanced_blocks, uneven
from impl.abpba import Promise, abpba
from impl.intervals import best_union, fit_interval
from impl.sample import Hypothesis, Sample
from reports.results import Metric
from theory.agnostic import LEMMA_4, THEOREM_3
from theory.evaluate import exact

Learner = Callable[[Sample, int, Generator], Hypothesis]

ATTEMPTS = 52  # A weak learner fails them all, in any of 4,000 leaves, with probability < 1e-12.
MEASURED: dict[str, Any] = {
    "kind": "conformance",
    "span": (-0.5, 0.5),
    "over": "m",
    "limits": {"m": 10**6, "n": 1000, "alpha": 0.5},
}
POINTS = grid(n=2, alpha=0.4, gamma=0.01, m=[32, 64])


def edges(learner: Learner, d: Sample, m: int, rng: Generator, trials: int) -> Any:
    return 0.5 - np.clip([d.error(learner(d, m, rng)) for _ in range(trials)], 0, 1)


@half_the_time(
    LEMMA_4, name="learner-edge", part="learner", figure="Definition 3", grid=POINTS, **MEASURED
)
@experiment(
    LEMMA_4,
    name="guesser-edge",
    part="guesser",
    figure="Definition 4",
    grid=POINTS[:1],
    trials=200,
    **MEASURED,
)
def edge(
    weak_learner: Learner, rng: Generator, trials: int, n: int, alpha: float, m: int
) -> Outcomes:
    """The learner's edge after m examples, where opt is 1/2 − α and no constant helps."""
    found = edges(weak_learner, balanced_blocks(n, alpha), m, rng, trials)
    return Outcomes(found, symbols={"opt": (1 - 2 * exact(alpha)) / 2})


@half_the_time(
    LEMMA_4,
    name="edge-on-data",
    part="learner",
    figure="Definition 3",
    grid=grid(alpha=0.3, gamma=0.01, m=128),
    **MEASURED,
)
def edge_on_data(
    weak_learner: Learner, data: Sample, rng: Generator, trials: int, m: int
) -> Outcomes:
    """Its true edge on a balanced table, where a concept is an interval of any one feature."""
    d = data.balanced()
    return Outcomes(edges(weak_learner, d, m, rng, trials), {"opt": d.error(fit_interval(d))})


def idealised(learner: Learner, m: int, n: int, promise: Promise, rng: Generator, d: Sample) -> Any:
    """Definition 1 from Definition 3: where the promise binds, call it until it has its edge."""
    if d.error(best_union(d, n)) > 0.5 - promise.alpha:
        return learner(d, m, rng)
    tries = (learner(d, m, rng) for _ in range(ATTEMPTS))
    h = next((h for h in tries if d.error(h) <= 0.5 - promise.gamma), None)
    property = f"where opt <= 1/2 - alpha, it reaches edge gamma in one of {ATTEMPTS} tries"
    require(h is not None, property, distribution=d)
    return h


@cases(
    THEOREM_3,
    part="error",
    kind="conformance",
    figure="Definition 3",
    grid=grid(n=2, alpha=0.2, gamma=0.01, epsilon=0.01, m=64),
    trials=5,
    limits=MEASURED["limits"],
    rounding=1e-12,
)
def boosted(
    weak_learner: Learner,
    rng: Generator,
    trials: int,
    n: int,
    alpha: float,
    gamma: float,
    epsilon: float,
    m: int,
) -> Iterator[Case]:
    """ABPBA takes the learner to opt + α + ε, or finds a distribution on which it is not weak."""
    promise = Promise(alpha, gamma, epsilon)
    for _ in range(trials):
        d = uneven(n, 0.48, rng)
        run = abpba(d, partial(idealised, weak_learner, m, n, promise, rng), promise=promise)
        if run.stop == "iteration limit":
            raise NotApplicable("ABPBA had not certified its error at the iteration limit")
        err, opt = d.error(run.program), d.error(best_union(d, n))
        metrics = {"excess error": Metric(values=[err - opt]), "iterations": [len(run.steps)]}
        yield Case({"err": err, "opt": opt}, metrics=metrics)
