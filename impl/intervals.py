"""The interval of least weighted error, and the best union of n intervals.

The first is the weak learner of Claim 5 in Kalai, Mansour and Verbin, "On Agnostic Boosting and
Parity Learning" (2008). The second gives opt for the class C_n of their Section 3.
"""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from impl.compiled import kernel
from impl.rows import merge_sorted
from impl.sample import Array, Points, Sample

# Errors closer than this ratio are tied, so that the unit of the weights does not pick the winner.
TIE = 1 + 2.0**-44
UNION_CELLS = 50_000_000  # the table of `best_union`, 8 bytes a cell


@dataclass(frozen=True)
class Interval:
    """Predicts 1 where low <= x[feature] <= high. It is empty if low > high."""

    low: float
    high: float
    feature: int = 0

    def __call__(self, x: ArrayLike) -> Array:
        x = np.asarray(x, dtype=np.float64)
        values = x[:, self.feature] if x.ndim == 2 else x
        return ((self.low <= values) & (values <= self.high)).view(np.uint8)


@dataclass(frozen=True)
class IntervalUnion:
    """Predicts 1 inside any of its intervals."""

    intervals: tuple[Interval, ...]

    def __call__(self, x: ArrayLike) -> Array:
        labels = np.zeros(len(np.asarray(x)), np.uint8)
        for interval in self.intervals:
            labels |= interval(x)
        return labels


def best_interval(x: ArrayLike, y: ArrayLike, weight: ArrayLike | None = None) -> Interval:
    """An interval of least weighted error, empty and unbounded ones included."""
    sample = Sample(x, y, weight)
    on_the_line = sample.x.ndim == 1 and sample.x.dtype == np.float64
    if on_the_line and sample.weight.min() == sample.weight.max():
        sample = _sorted_by_label(sample)
    return fit_interval(sample)


def _sorted_by_label(sample: Sample) -> Sample:
    """Rows of one label and equal weight differ only in x, so a sort need not track them."""
    x, rows = np.empty_like(sample.x), np.arange(len(sample), dtype=np.uint32)[None]
    first_positive = len(sample) - np.count_nonzero(sample.y)
    negatives, positives = np.split(x, [first_positive])
    for label, part in enumerate([negatives, positives]):
        sample.x.take(np.flatnonzero(sample.y == label), out=part, mode="clip")  # Unbuffered.
        part.sort()
    points = Points(x)
    points.order, points.sorted = merge_sorted(
        rows[:, : len(negatives)], negatives[None], rows[:, : len(positives)], positives[None]
    )
    return Sample.trusted(points, (rows[0] >= first_positive).view(np.uint8), sample.weight)


def fit_interval(sample: Sample) -> Interval:
    """The best interval on any one feature, in O(m) a feature once the points are sorted.

    An end lies halfway to the nearest point outside that has weight, or at infinity if none has.
    """
    values, order = sample.points.sorted.astype(np.float64, copy=False), sample.points.order
    error, low, high, feature = _scan(values, order, sample.y, sample.weight)
    if error == np.inf:  # The weights overflowed when summed.
        error, low, high, feature = _scan(values, order, sample.y, sample.mass)
    return Interval(low, high, feature)


def best_union(sample: Sample, n: int) -> IntervalUnion:
    """A union of at most n intervals of least error, by dynamic programming in O(mn)."""
    if not isinstance(n, Integral) or n < 0:
        raise ValueError(f"n must be a whole number of intervals, not {n!r}")
    if len(sample.points.columns) != 1:
        raise ValueError(f"a union of intervals needs 1 feature, not {len(sample.points.columns)}")
    values, atom = np.unique(sample.points.columns[0].astype(np.float64), return_inverse=True)
    surplus = np.bincount(atom, np.where(sample.y, sample.mass, -sample.mass))
    values, surplus = values[surplus != 0], surplus[surplus != 0]
    # Some best union has its ends only where the majority label changes.
    cuts = np.flatnonzero(np.diff(surplus > 0, prepend=False, append=False))
    ends = _best_ends(np.append(0, np.cumsum(surplus))[cuts], n)
    spans = zip(cuts[ends[::2]], cuts[ends[1::2]], strict=True)
    return IntervalUnion(tuple(Interval(float(values[i]), float(values[j - 1])) for i, j in spans))


def _best_ends(prefix: Array, n: int) -> Array:
    """Increasing i1, j1, ..., in, jn with the largest sum of prefix[j] - prefix[i]."""
    if 2 * n >= len(prefix):
        return np.arange(len(prefix))
    if 2 * n * len(prefix) > UNION_CELLS:
        raise ValueError(f"2n times the number of label changes must not exceed {UNION_CELLS:,}")
    table, earlier = [], np.zeros(len(prefix))
    for sign in [-1, 1] * n:
        table.append(earlier + sign * prefix)
        earlier = np.append(-np.inf, np.maximum.accumulate(table[-1])[:-1])
    ends = [len(prefix)]
    for row in reversed(table):
        ends.append(int(row[: ends[-1]].argmax()))
    return np.array(ends[:0:-1], dtype=np.intp)


@kernel
def _scan(values: Array, order: Array, y: Array, weight: Array) -> tuple[float, float, float, int]:
    """Sweep each feature, keeping the least error so far before, inside and after the interval.

    These are sums of weights without a subtraction, so a tiny error is not lost beside large ones.
    """
    best = (np.inf, np.inf, -np.inf, 0)
    for feature in range(len(values)):
        before = inside = after = 0.0
        start = first = stop = 0  # `inside` began at start; `after` covered first to stop - 1
        previous = np.nan
        for i in range(len(y)):
            row = order[feature, i]
            if weight[row] == 0:
                continue
            if values[feature, i] != previous:  # No end can fall between equal values.
                previous = values[feature, i]
                if inside * TIE < after:
                    after, first, stop = inside, start, i
                if before * TIE < inside:
                    inside, start = before, i
            positive = weight[row] * y[row]
            before += positive
            inside += weight[row] - positive
            after += positive
        if inside * TIE < after:
            after, first, stop = inside, start, len(y)
        if after * TIE < best[0]:
            low, high = np.inf, -np.inf
            if first < stop:
                low = _end(values[feature], order[feature], weight, first, -1)
                high = _end(values[feature], order[feature], weight, stop - 1, 1)
            best = (after, low, high, feature)
    return best


@kernel
def _end(values: Array, order: Array, weight: Array, position: int, outwards: int) -> float:
    """Where an interval ends whose outermost position in the sorted values is the given one."""
    inner, outer = position, position + outwards
    while weight[order[inner]] == 0:
        inner -= outwards
    while 0 <= outer < len(values) and weight[order[outer]] == 0:
        outer += outwards
    if not 0 <= outer < len(values):
        return outwards * np.inf
    middle = values[inner] / 2 + values[outer] / 2  # Halved first, or the sum could overflow.
    # Between adjacent floats the middle rounds to one of the two.
    return values[inner] if middle == values[outer] else middle
