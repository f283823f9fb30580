"""A hidden parity of many bits under adversarial noise, and a control for its learner."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from checks.harness.statistics import ERROR_LEVEL, binomial_interval
from checks.scenarios.parities import (
    BIAS,
    MAX_LISTED_BITS,
    all_points,
    biased_mass,
    option,
    with_both_labels,
)
from impl.sample import Array, Hypothesis, Sample
from impl.walsh import Parity

TEST_SIZE = 1_000_000
SAMPLES_PER_BUCKET = 800  # With fewer, the circuits fit the pool and the error stalls above 0.09.


@dataclass(frozen=True)
class Planted:
    """Biased bits, a hidden parity, and an adversary who flips labels in one subcube.

    Any other parity differs from the hidden one on a mass of 3/8 or more, so `opt` is exact.
    """

    n: int
    opt: float
    parity: Hypothesis
    fixed: int  # the subcube is where these bits
    reads: int  # have these values
    rate: float  # of flips within it

    @classmethod
    def random(cls, n: int, opt: float, noise: str, rng: np.random.Generator) -> Planted:
        """At opt = 0.05 it flips a third of heavy or of rare buckets, or 95% of a solid region."""
        if not 6 <= n <= 64 or not 0 <= opt <= BIAS**3:
            raise ValueError(f"n must be from 6 to 64, and opt from 0 to {BIAS**3:.4f}")
        leading = 1 << n - 1 | 1 << (n - 1) // 2  # the first bit of each half
        subcubes = {
            "heavy": (leading | leading >> 1, 0),
            "rare": (leading, leading),
            "solid": (leading | 1, leading | 1),
        }
        fixed, reads = option("noise", noise, subcubes)
        mass = BIAS ** reads.bit_count() * (1 - BIAS) ** (fixed ^ reads).bit_count()
        mask = sum(1 << int(bit) for bit in rng.choice(n, n // 2, replace=False))
        return cls(n, opt, Parity(mask), fixed, reads, opt / mass)

    def draw(self, m: int, rng: np.random.Generator) -> Sample:
        def fair() -> Array:
            return rng.integers(2**self.n, size=m, dtype=np.uint64)

        x = fair() & (fair() | fair())  # Each bit is 1 with probability 1/2 * 3/4.
        return Sample(x, self.parity(x) ^ (rng.random(m) < self._flip_rate(x)))

    @cached_property
    def listed(self) -> Sample:
        """The whole distribution, on which errors are exact."""
        x = all_points(self.n)
        mass = biased_mass(x, self.n)
        return with_both_labels(x, self.parity(x), mass, mass * self._flip_rate(x))

    def error_interval(
        self, hypothesis: Hypothesis, rng: np.random.Generator
    ) -> tuple[float, float]:
        """The exact error twice; or, past 20 bits, its confidence interval from fresh examples."""
        if self.n <= MAX_LISTED_BITS:
            return (self.listed.error(hypothesis),) * 2
        test = self.draw(TEST_SIZE, rng)
        mistakes = int(np.count_nonzero(hypothesis(test.x) != test.y))
        return binomial_interval(mistakes, TEST_SIZE, ERROR_LEVEL)

    def _flip_rate(self, x: Array) -> Array:
        return self.rate * (x & self.fixed == self.reads)


def coin_flips(examples: Sample, n: int, a: int, rng: np.random.Generator) -> Hypothesis:
    """A guesser that ignores its examples: a fixed function that looks like fair coins."""
    salt = rng.integers(2**64, dtype=np.uint64)

    def guess(x: Array) -> Array:
        z = x ^ salt
        for _ in range(3):
            z = (z ^ z >> 32) * 0xD6E8FEB86659FD93
        return (z >> 63).astype(np.uint8)

    return guess
