"""Inputs for Grouping, and what its output must look like."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from checks import require
from checks.oracles.parity import Grouping
from impl.sample import Array

WIDE = {1: 64, 2: 32, 3: 21, 4: 16, 8: 8}  # the largest b for each a


class Blocks(NamedTuple):
    x: list[int]
    a: int
    b: int

    @property
    def packed(self) -> Array:
        return np.array(self.x, np.uint64)

    def widened(self) -> Blocks:
        """The same buckets with the largest b: each block is repeated at both ends of its own."""
        wide, x = WIDE[self.a], [0] * len(self.x)
        for i, point in enumerate(self.x):
            for block in range(self.a):
                z = point >> block * self.b & 2**self.b - 1
                x[i] |= (z << wide - self.b | z) << block * wide
        return Blocks(x, self.a, wide)


@st.composite
def blocks(draw: st.DrawFn, most_blocks: int, most_points: int, fewest_points: int = 0) -> Blocks:
    """Points whose blocks take few values, which may differ in the lowest or highest bit only."""
    a = draw(st.integers(1, most_blocks))
    b = draw(st.sampled_from([1, 2, 3, 8, 64 // a]) | st.integers(1, 64 // a))
    usual = draw(st.integers(0, 2 ** (a * b) - 1))
    ends = st.sampled_from([block * b + bit for block in range(a) for bit in (0, b - 1)])
    bits = draw(st.lists(ends | st.integers(0, a * b - 1), max_size=4, unique=True))
    m = draw(st.integers(fewest_points, most_points))
    choices = draw(st.binary(min_size=m, max_size=m))
    x = [usual ^ sum((choice >> i & 1) << bit for i, bit in enumerate(bits)) for choice in choices]
    return Blocks(x, a, b)


@dataclass(frozen=True)
class Ladder:
    """Points that leave Grouping a choice at iteration t, and none before.

    A unit is 2^(t-1) consecutive points, which earlier iterations can match only with each other.
    Iteration t then finds `copies` buckets of k consecutive units. All later blocks are zero.
    """

    a: int
    b: int
    t: int
    k: int
    copies: int = 1

    @property
    def unit(self) -> int:
        return 2 ** (self.t - 1)

    @cached_property
    def x(self) -> Array:
        index = np.arange(self.copies * self.k * self.unit, dtype=np.uint64)
        x = np.zeros_like(index)
        for level in range(1, self.t + 1):
            size = 2 ** (level - 1)  # of a set, whose first point holds the block of its sum
            bucket = index[::size] // (size * (self.k if level == self.t else 2))
            last = int(bucket[-1])  # Buckets are spread evenly, down from a block of ones.
            z = 2**self.b - 1 - (last - bucket) * ((2**self.b - 1) // max(last, 1))
            x[::size] |= z << (self.a - level) * self.b
        return x

    def units(self, sets: Array) -> Array:
        """The sets as rows of units. Only iteration t may leave anything out."""
        given = {"x": self.x, "a": self.a, "b": self.b}
        require_disjoint_zero_sums(sets, self.x, self.a, self.b)
        pairs = self.copies * (self.k // 2)
        require(
            len(sets) == pairs >> self.a - self.t,
            "a set is left out only from a bucket of odd size",
            **given,
            sets=len(sets),
            expected=pairs >> self.a - self.t,
        )
        units = np.sort(sets, axis=1).reshape(len(sets), -1, self.unit) // self.unit
        require(units == units[..., :1], "only sets of one bucket are matched", **given)
        return units[..., 0]


def require_disjoint_zero_sums(sets: Array, x: Array, a: int, b: int) -> None:
    given = {"x": x, "a": a, "b": b, "sets": sets}
    require(np.bincount(sets.ravel()) <= 1, "no point is used twice", **given)
    require(np.bitwise_xor.reduce(x[sets], axis=1) == 0, "each set sums to zero", **given)


def as_sets(rows: Any) -> Grouping:
    """Without the order of the rows, or that within a row."""
    return frozenset(map(frozenset, rows))


def events_in(sets: Grouping) -> Iterator[str]:
    """The outcome, and the coarser events that show a small bias sooner."""
    rows = sorted(map(sorted, sets))
    yield f"the sets are {rows}"
    yield f"there are {len(rows)} sets"
    for row in rows:
        for i, j in combinations_with_replacement(row, 2):
            yield f"point {i} is in a set" if i == j else f"points {i} and {j} share a set"


def neighbours(colour: Array, colours: int, orders: list[Array]) -> tuple[Array, Array]:
    """How often each colour is paired with each. Given the margins, that is hypergeometric."""
    cells = (colour[order[::2]] * colours + colour[order[1::2]] for order in orders)
    tables = np.array([np.bincount(cell, minlength=colours**2) for cell in cells])
    tables = tables.reshape(-1, colours, colours)
    return tables.sum(axis=0), tables.sum(axis=2).T @ tables.sum(axis=1) / tables[0].sum()
