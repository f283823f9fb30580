"""The strong learner in the proof of the lecture notes' last theorem, at its own T, m and L."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from impl.adaboost import Boosted, adaboost, require_count
from impl.sample import Sample, WeakLearner

MAX_SAMPLE = 10**15  # doubles still count in ones


class Plan(NamedTuple):
    rounds: int  # T
    sample_size: int  # m
    attempts: int  # L


def plan(*, gamma: float, subsample_size: int, epsilon: float, delta: float) -> Plan:
    """The least m at which the compression bound is below epsilon, with its T and L."""
    require_count("subsample_size", subsample_size)
    for name, value, top in ("gamma", gamma, 0.5), ("epsilon", epsilon, 1), ("delta", delta, 1):
        if not 0 < value < top:
            raise ValueError(f"{name} must lie strictly between 0 and {top}, not {value}")
    # Valid m are not an interval, because T jumps. But what m has to exceed grows with m, so
    # moving m just past it never skips a valid one.
    m, log_confidence = 1, math.log(2) - math.log(delta)
    while True:
        rounds = math.floor(min(math.log(m) / (2 * gamma) / gamma, MAX_SAMPLE)) + 1
        kept = rounds * subsample_size
        to_exceed = kept + ((kept + 1) * math.log(m) + log_confidence) / epsilon
        if m > to_exceed:
            return Plan(rounds, m, attempts_needed(rounds, delta))
        if to_exceed >= MAX_SAMPLE:
            raise ValueError(f"these parameters need more than {MAX_SAMPLE:.0e} examples")
        m = math.floor(to_exceed) + 1


def attempts_needed(rounds: int, delta: float) -> int:
    """L = ceil(log2(2T / delta)), in whole numbers so that a power of two cannot round up."""
    numerator, denominator = float(delta).as_integer_ratio()
    return ((2 * rounds * denominator - 1) // numerator).bit_length()


def weak_to_strong(
    draw: Callable[[int, np.random.Generator], Sample],
    learner: WeakLearner,
    *,
    gamma: float,
    subsample_size: int,
    epsilon: float,
    delta: float,
    rng: np.random.Generator | int | None = None,
) -> Boosted:
    """A classifier of true error at most epsilon, with probability at least 1 - delta.

    `draw(m, rng)` returns m i.i.d. examples, as `Sample.draw` does. From `subsample_size` examples
    of any distribution, `learner` must reach error 1/2 - gamma at least half of the time.
    """
    rounds, m, attempts = plan(
        gamma=gamma, subsample_size=subsample_size, epsilon=epsilon, delta=delta
    )
    require_count("the number of rounds that gamma needs", rounds)
    rng = np.random.default_rng(rng)
    return adaboost(
        draw(m, rng),
        learner,
        rounds,
        subsample_size=subsample_size,
        gamma=gamma,
        fixed_step=True,  # the adaptive step is not known to compress
        attempts=attempts,
        rng=rng,
    )
