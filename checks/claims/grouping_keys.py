"""Figure 2 where a fast version cuts corners: in the keys that it sorts or hashes by."""

from __future__ import annotations

from functools import partial

import numpy as np
from numpy.random import Generator

from checks import cases, grid, require
from checks.roles.grouping import Grouping
from checks.scenarios.buckets import WIDE, Ladder, neighbours, require_disjoint_zero_sums
from checks.scenarios.laws import require_counts
from impl.sample import Array
from theory.parity import LEMMA_12

conforms = partial(cases, LEMMA_12, kind="conformance", figure="Figure 2")


@conforms(grid=grid(a=[1, 2]))
def every_width(grouping: Grouping, a: int, rng: Generator) -> None:
    """The matching is random at every b. A key that holds block and coins runs out of coins."""
    k, parts = 2049, 8
    for b in range(1, WIDE[a] + 1):
        ladder = Ladder(a, b, 1, k)
        order = rng.permuted(ladder.units(grouping(ladder.x, a, b, rng)), axis=1).ravel()
        seen, expected = neighbours(np.arange(k) * parts // k, parts, [order])
        uniform = "the matching of iteration 1 does not follow the order of the input"
        require_counts(seen, expected, k // 2, uniform, x=ladder.x, a=a, b=b)


@conforms(grid=grid(a=[1, 2]))
def every_bit(grouping: Grouping, a: int, rng: Generator) -> None:
    """Blocks that differ in any one bit are told apart, as they are not in floating point."""
    for b in range(1, WIDE[a] + 1):
        values = [2**b - 1 ^ 1 << bit >> 1 for bit in range(b + 1)]
        x = rng.permutation(np.repeat(np.array(values, np.uint64), 2**a)) << (a - 1) * b
        _require_sets(grouping(x, a, b, rng), len(values), x, a, b)


@conforms(grid=grid(a=1, lone=2**18) + grid(a=2, lone=0))
def many_buckets(grouping: Grouping, a: int, lone: int, rng: Generator) -> None:
    """Scattered points that leave no choice: hashes must not collide, nor chunks part a bucket.

    Among 2^18 lone points, eight pairs are expected to share any hash of 32 bits.
    """
    b, matched = WIDE[a], Ladder(a, WIDE[a], a, 2, 2**15).x
    others = rng.integers(2 ** (a * b), size=lone, dtype=np.uint64)
    x = rng.permutation(np.append(matched, others))
    # Lone points that happen to be equal could only add to the number of sets.
    _require_sets(grouping(x, a, b, rng), len(matched) >> a, x, a, b)


def _require_sets(sets: Array, least: int, x: Array, a: int, b: int) -> None:
    require_disjoint_zero_sums(sets, x, a, b)
    name = "a set is left out only from a bucket of odd size"
    require(len(sets) >= least, name, x=x, a=a, b=b, sets=len(sets), expected=least)
