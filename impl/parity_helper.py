"""The Parity Helper and its circuit Q_Z: Kalai, Mansour and Verbin (STOC 2008), Figure 3."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from impl.grouping import MAX_BITS, as_count, as_packed, group, levels
from impl.matching import LABEL, MATE, NOBODY, PARENT, SIZE, SPARE, START, replay
from impl.sample import Array, Sample, as_bits

MAX_CIRCUIT_BLOCKS = 16


def parity_helper(
    x: ArrayLike, y: ArrayLike, query: int, a: int, b: int, rng: np.random.Generator
) -> int:
    """Guess the label of `query` from the examples (x, y). Points are packed as for `group`."""
    x = as_packed(x)
    y = as_bits(y, len(x), "y")
    sets = group(np.append(x, as_packed([query])), a, b, rng)  # step 1
    members = sets[(sets == len(x)).any(axis=1)]  # step 2; no row at all gives 0
    return int(y[members[members != len(x)]].sum() % 2)


class Circuit:
    """Q_Z: what the Parity Helper would answer from the examples Z, as a fixed function.

    Z is grouped once, in `a` blocks of ceil(n/a) bits. A query then costs fewer than 2^a changes
    to that grouping, whatever the size of Z, with coins hashed from the query. Over `rng`, the
    answer at each point has exactly the law of Figure 3. Labels are added bit by bit, so a byte
    can carry eight labelings at once.
    """

    def __init__(self, examples: Sample, n: int, a: int, rng: np.random.Generator) -> None:
        self.n, b = int(n), block_width(n, a)
        if examples.weight.min() != examples.weight.max():
            raise ValueError("the Parity Helper takes equally weighted examples")
        room = 2 ** int(a)
        run = list(levels(as_packed(examples.x, self.n), int(a), b, rng, room))
        rows = sum(len(level.buckets) + len(level.sums) for level in run) + room
        self._word, self._table = np.zeros(rows, np.uint64), np.full((rows, 3), NOBODY, np.int32)
        self._mask, self._seed = np.uint64(2**b - 1), rng.integers(2**64, dtype=np.uint64)

        first, layout, below = 0, [], None
        for level in run:
            base = first + len(level.buckets)
            end = base + len(level.sums)
            buckets, sets = self._table[first:base], self._table[base:end]
            self._word[first : first + len(level.keys)] = level.keys
            self._word[base:end] = level.sums
            start, size = base + level.buckets[:, START], level.buckets[:, SIZE]
            buckets[:, START], buckets[:, SIZE] = start, size
            buckets[:, SPARE] = np.where(size % 2, start + size - 1, NOBODY)
            left, right = level.pairs, level.pairs + 1
            sets[left, MATE], sets[right, MATE] = base + right, base + left
            if below is None:
                sets[:, LABEL] = examples.y[level.origin]
            else:
                left, right = level.origin, level.origin + 1
                sets[:, LABEL] = below[left, LABEL] ^ below[right, LABEL]
                below[left, PARENT] = below[right, PARENT] = np.arange(base, end)
            layout.append((level.shift, first, len(buckets)))
            first, below = end, sets
        self._levels = np.array(layout, np.uint64)

    def __call__(self, x: ArrayLike) -> Array:
        x = as_packed(x, self.n)
        out = np.empty(len(x), np.uint8)
        replay(x, self._seed, self._levels, self._mask, self._word, self._table, out)
        return out


def block_width(n: int, a: int) -> int:
    """b for n bits in a blocks. When a does not divide n, block 1 is padded with leading zeros."""
    n, a = as_count("n", n, MAX_BITS), as_count("a", a, MAX_CIRCUIT_BLOCKS)
    b = -(-n // a)
    if (a - 1) * b >= n:
        raise ValueError(f"a = {a} blocks of {b} bits leave none of the n = {n} bits for block 1")
    return b
