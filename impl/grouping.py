"""The Grouping subroutine: Kalai, Mansour and Verbin (STOC 2008), Figure 2."""

from __future__ import annotations

from collections.abc import Iterator
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from impl.matching import halves, match_buckets, sort_into_buckets
from impl.sample import Array

MAX_BITS = 64
MAX_BLOCKS = 28
MAX_POINTS = 2**MAX_BLOCKS  # so that every row number fits in 32 bits


class Level(NamedTuple):
    """The sets of one iteration, bucket by bucket, and their matching."""

    shift: int  # of its block
    buckets: Array  # a row (START, SIZE) for each
    keys: Array  # the block value of each row; empty when row z is bucket z
    sums: Array  # x(I) for each set I
    origin: Array  # the point, or the pair of the level before, that each set is
    pairs: Array  # pair i is the sets at pairs[i] and pairs[i] + 1


def group(x: ArrayLike, a: int, b: int, rng: np.random.Generator) -> Array:
    """Disjoint sets of 2^a points that each sum to zero, as rows of indices into `x`.

    A point is `a` blocks of `b` bits, the low a*b bits of an integer, with block 1 the most
    significant. Higher bits are ignored, and shorter points have leading zeros, so n bits take
    b = ceil(n/a). Time and memory are linear in len(x), whatever b is.
    """
    a, b = as_count("a", a, MAX_BLOCKS), as_count("b", b, MAX_BITS)
    if a * b > MAX_BITS:
        raise ValueError(f"a*b = {a * b} bits, but a point holds at most {MAX_BITS}")
    origins = []
    for level in levels(as_packed(x), a, b, rng):
        origins.append(level.origin)
    members = level.pairs
    for origin in reversed(origins):
        pairs, members = members, np.empty(2 * len(members), np.int32)
        halves(pairs, origin, members)
    return members.reshape(-1, 2**a)


def levels(x: Array, a: int, b: int, rng: np.random.Generator, room: int = 0) -> Iterator[Level]:
    """Iterations t = 1, ..., a, each leaving `room` in its table for further buckets."""
    source = np.arange(len(x), dtype=np.int32)
    for t, seed in enumerate(rng.integers(2**64, size=a, dtype=np.uint64), start=1):
        m, shift = len(x), (a - t) * b
        rows = min(2**b, 2 * (m + room))
        buckets = np.zeros((rows, 2), np.int32)
        keys = np.zeros(rows if rows < 2**b else 0, np.uint64)
        word = np.uint32 if shift + b <= 32 else np.uint64  # The earlier blocks are zero by now.
        # NumPy, unlike numba, asks for huge pages, which these scattered writes need.
        sums, origin = np.empty(m, word), np.empty(m, np.int32)
        mask = np.uint64(2**b - 1)
        sort_into_buckets(x, source, np.uint64(shift), mask, keys, buckets, sums, origin)  # step 1
        x, source = np.empty(m // 2, word), np.empty(m // 2, np.int32)
        count = match_buckets(buckets, sums, origin, seed, x, source)  # step 2
        x, source = x[:count], source[:count]
        yield Level(shift, buckets, keys, sums, origin, source)


def as_count(name: str, value: int, most: int) -> int:
    """A Python integer, since 2**np.int64(64) is 0."""
    if not isinstance(value, Integral) or not 1 <= value <= most:
        raise ValueError(f"{name} must be an integer from 1 to {most}, not {value!r}")
    return int(value)


def _is_word(point: object) -> bool:
    return isinstance(point, Integral) and 0 <= int(point) < 2**64


def as_packed(x: ArrayLike, n: int = MAX_BITS) -> Array:
    """Points of {0, 1}^n as a vector of 64-bit words."""
    if isinstance(x, list | tuple) and all(map(_is_word, x)):
        x = np.array(x, np.uint64)  # NumPy would read [1, 2**63] as floats.
    x = np.asarray(x)
    if x.ndim != 1 or x.dtype.kind not in "iu":
        raise ValueError(
            f"x must be a vector of integers from 0 to 2^{MAX_BITS} - 1, each a point's packed "
            f"bits, not {x.dtype}{list(x.shape)}"
        )
    if len(x) > MAX_POINTS:
        raise ValueError(f"x has {len(x)} points, and the limit is {MAX_POINTS}")
    if x.dtype.kind == "i" and x.min(initial=0) < 0:
        raise ValueError("x must not be negative: store 64-bit points as uint64")
    if n < MAX_BITS and int(x.max(initial=0)) >> n:
        raise ValueError(f"the point {x.max()} has more than n = {n} bits")
    return np.require(x, np.uint64, ["C", "W", "A"])  # one array type, so one compilation
