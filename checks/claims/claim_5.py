"""Claim 5: the best single interval weakly learns a union of n intervals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, grid, proof
from checks.harness.median import half_the_time
from checks.scenarios.intervals import alternating, features, uneven
from checks.scenarios.leaves import ROUNDING
from impl.intervals import best_union, fit_interval
from impl.sample import Array, Hypothesis, Sample
from theory.agnostic import CLAIM_5, CLAIM_5_SHARP

IntervalLearner = Callable[..., Hypothesis]
OPTIONS: dict[str, Any] = {"over": "m", "span": (-0.5, 0.5), "limits": {"m": 10**15, "n": 100}}
SHAPES = ["alternating", "uneven"]

proof(CLAIM_5_SHARP, part="averaging")
proof(CLAIM_5_SHARP, part="dkw", by="sympy")


@half_the_time(
    CLAIM_5, grid=grid(shape=SHAPES, n=2, alpha=0.25, m=[10**5, 10**6, 10**8]), **OPTIONS
)
@half_the_time(
    CLAIM_5_SHARP, grid=grid(shape=SHAPES, n=2, alpha=0.25, m=[10**4, 10**5, 10**8]), **OPTIONS
)
def edge(
    interval_learner: IntervalLearner,
    rng: Generator,
    trials: int,
    shape: str,
    n: int,
    alpha: float,
    m: int,
) -> Array:
    """The true edge of the interval learned from m examples, in the median."""
    # The same distribution in every trial and at every m, so that the points form one curve.
    fixed = np.random.default_rng(n)
    distribution = alternating(n, alpha) if shape == "alternating" else uneven(n, alpha, fixed)
    samples = (distribution.draw(m, rng) for _ in range(trials))
    errors = [distribution.error(interval_learner(s.x, s.y, s.weight)) for s in samples]
    return 0.5 - np.array(errors).clip(0, 1)


def population(distribution: Sample, n: int, h: Hypothesis) -> Case:
    alpha = 0.5 - distribution.error(best_union(distribution, n))
    return Case({"n": n, "alpha": alpha, "best": distribution.error(h)}, {"D": distribution})


@cases(CLAIM_5_SHARP, part="population", trials=100, rounding=1e-14)
def worst_distribution(
    interval_learner: IntervalLearner, rng: Generator, trials: int
) -> Iterator[Case]:
    """With no sampling error: random distributions, and the alternating one that is tight."""
    for trial in range(trials):
        n, alpha = trial % 3 + 1, rng.uniform(0.01, 0.5)
        d = alternating(n, alpha) if trial < 6 else uneven(n, alpha, rng)
        yield population(d, n, interval_learner(d.x, d.y, d.weight))


def sampling(distribution: Sample, sample: Sample) -> Case:
    """The sample lists the same rows as the distribution, with counts for weights."""
    d = distribution
    atom = np.unique(d.x, return_inverse=True)[1]
    two_lines = np.bincount(atom + len(d) * d.y.astype(int), sample.mass - d.mass)
    excess = d.error(fit_interval(sample)) - d.error(fit_interval(d))
    return Case({"excess": max(excess, 0), "D": abs(two_lines.cumsum()).max()})


@cases(CLAIM_5_SHARP, part="sampling", kind="step", trials=300, rounding=1e-14)
def sampling_loss(rng: Generator, trials: int) -> Iterator[Case]:
    """The excess error of ERM against the Kolmogorov-Smirnov distance."""
    for _ in range(trials):
        distribution = uneven(2, rng.uniform(0, 0.2), rng)
        yield sampling(distribution, distribution.draw(int(10 ** rng.uniform(0, 5)), rng))


@cases(CLAIM_5_SHARP, part="population", rounding=ROUNDING)
def on_data(data: Sample) -> Iterator[Case]:
    """Each feature as a line, against its best unions of 2, 4 and 8 intervals."""
    for line in features(data):
        yield from (population(line, n, fit_interval(line)) for n in (2, 4, 8))


@half_the_time(CLAIM_5, name="on-data", grid=grid(n=2, m=10**7), **OPTIONS)
def edge_on_data(data: Sample, rng: Generator, trials: int, n: int, m: int) -> Outcomes:
    """The same on the first feature of a table, with α from its best union."""
    line = next(features(data))
    errors = [line.error(fit_interval(line.draw(m, rng))) for _ in range(trials)]
    alpha = 0.5 - line.error(best_union(line, n))
    return Outcomes(0.5 - np.array(errors).clip(0, 1), symbols={"alpha": alpha})
