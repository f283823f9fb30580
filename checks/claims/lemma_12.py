"""Lemma 12: Grouping returns many disjoint sets that sum to zero."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from checks import Case, cases, for_all, grid, proof
from checks.roles.grouping import Grouping
from checks.scenarios.buckets import Blocks, blocks, require_disjoint_zero_sums
from theory.parity import LEMMA_12, LEMMA_12_SHARP

for claim in (LEMMA_12, LEMMA_12_SHARP):
    proof(claim, part="base")
    proof(claim, part="induction")


@for_all(LEMMA_12, part="at-most", given={"points": blocks(5, 120)}, trials=120)
def disjoint_zero_sums(grouping: Grouping, points: Blocks, rng: Generator) -> Case:
    """The sets are disjoint, and each sums to zero."""
    x, a, b = points.packed, points.a, points.b
    sets = grouping(x, a, b, rng)
    require_disjoint_zero_sums(sets, x, a, b)
    return Case({"groups": len(sets), "a": a, "m": len(x)})


SHAPES = grid(a=1, b=3) + grid(a=2, b=2) + grid(a=5, b=1)
LIMITS = {"a": 6, "b": 10}


@cases(LEMMA_12, grid=SHAPES, trials=100, needs=20, over="m", limits=LIMITS)
@cases(LEMMA_12_SHARP, grid=SHAPES, trials=200, needs=20, over="m", limits=LIMITS)
def number_of_sets(grouping: Grouping, a: int, b: int, rng: Generator, trials: int) -> Case:
    """The number of sets, on uniform points."""
    sizes = np.geomspace(1, 8 * a * 2 ** (a + b), trials).astype(int)
    counts = []
    for m in sizes:
        x = rng.integers(2 ** (a * b), size=m, dtype=np.uint64)
        sets = grouping(x, a, b, rng)
        require_disjoint_zero_sums(sets, x, a, b)
        counts.append(len(sets))
    return Case({"groups": counts, "m": sizes})


@cases(
    LEMMA_12_SHARP,
    grid=grid(a=8, b=8, m=70_000) + grid(a=2, b=12, m=20_000),
    limits={"a": 16, "a*b": 64, "m": 10**7},
)
def many_points(grouping: Grouping, a: int, b: int, m: int, rng: Generator) -> Case:
    """The sets and their number, on many points in many buckets."""
    x = rng.integers(2 ** (a * b), size=m, dtype=np.uint64)
    sets = grouping(x, a, b, rng)
    require_disjoint_zero_sums(sets, x, a, b)
    return Case({"groups": len(sets)})
