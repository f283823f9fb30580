"""Guessers for Lemma 4."""

from __future__ import annotations

import numpy as np

from impl.intervals import Interval
from impl.sample import Hypothesis, Sample


class AllOrNothing:
    """Perfect, or wrong on a mass of `bad_error`. Its luck lies in its coins or in its examples.

    Every label is 0. Points 0 and 1 have mass `bad_error`, and points 1 and 2 have mass `bad`.
    """

    def __init__(self, mean_error: float, bad_error: float, luck: str) -> None:
        self.bad, self.luck = mean_error / bad_error, luck
        first, second = bad_error, self.bad
        mass = [first * (1 - second), first * second, (1 - first) * second]
        self.distribution = Sample(range(4), [0] * 4, [*mass, (1 - first) * (1 - second)])

    def __call__(self, examples: Sample, coins: np.random.Generator) -> Hypothesis:
        unlucky = coins.random() < self.bad if self.luck == "coins" else any(examples.weight[1:3])
        return Interval(0, 1) if unlucky else Interval(1, 0)


class Recorder:
    """A source of examples and a random guesser, which remember what they were asked for."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.distribution = Sample(range(16), rng.integers(2, size=16), rng.random(16))
        self.sizes: list[int] = []
        self.drawn: list[Sample] = []
        self.trained_on: list[Sample] = []
        self.coins: list[int] = []
        self.candidates: list[Hypothesis] = []

    def draw(self, m: int) -> Sample:
        self.sizes.append(m)
        self.drawn.append(self.distribution.draw(m, self.rng))
        return self.drawn[-1]

    def guess(self, examples: Sample, coins: np.random.Generator) -> Hypothesis:
        self.trained_on.append(examples)
        self.coins.append(int(coins.integers(2**63)))
        self.candidates.append(Interval(*np.sort(coins.uniform(-1, 16, 2))))
        return self.candidates[-1]
