"""Sampled ABPBA on unions of intervals, with a weak learner that fails half the time."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from checks.scenarios.line import noisy, union_of_intervals
from impl.intervals import Interval, best_union, fit_interval
from impl.sample import Hypothesis, Sample, WeakLearner
from impl.sampled_abpba import Budget, SampledRun, sampled_abpba


@cache
def noisy_union(n: int, noise: str, rate: float) -> tuple[Sample, float]:
    """One fixed distribution for each setting, since the theorem's chance is over samples alone."""
    rng = np.random.default_rng(n)
    line = noisy(union_of_intervals(n, 32 + 16 * n, rng), noise, rate, rng)
    return line, line.error(best_union(line, n))


def unreliable(rng: np.random.Generator) -> WeakLearner:
    """Interval ERM on heads. On tails, an interval that ignores the labels."""

    def learner(sample: Sample) -> Hypothesis:
        if rng.random() < 0.5:
            return fit_interval(sample)
        return Interval(float(sample.x[:2].min()), float(sample.x[:2].max()))

    return learner


@dataclass
class Watched:
    """A sampled run, with what it drew and what it showed the learner, counted from outside."""

    run: SampledRun = field(init=False)
    draws: list[Sample] = field(default_factory=list)
    shown: list[Sample] = field(default_factory=list)

    @property
    def samples(self) -> int:
        return int(sum(draw.weight.sum() for draw in self.draws))


def watch(
    distribution: Sample, learner: WeakLearner, budget: Budget, rng: np.random.Generator
) -> Watched:
    watched = Watched()

    def draw(count: int) -> Sample:
        watched.draws.append(distribution.draw(count, rng))
        return watched.draws[-1]

    def learn(sample: Sample) -> Hypothesis:
        watched.shown.append(sample)
        return learner(sample)

    watched.run = sampled_abpba(draw, learn, rng, budget)
    return watched
