"""The one data type: a weighted sample, which is also a finite distribution."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from impl import rows
from impl.sorting import sort_with_order

Array = NDArray[Any]
Hypothesis = Callable[[Array], Array]  # points -> labels in {0, 1}
WeakLearner = Callable[["Sample"], Hypothesis]

_UNSORTED = np.empty((0, 0), np.uint32), np.empty((0, 0))


class Points:
    """Points, with the order of each feature computed once for all who share them."""

    def __init__(self, x: Array) -> None:
        self.x = x
        self.chunks: Array | None = None  # what the search for a stump keeps between calls

    @cached_property
    def columns(self) -> Array:
        """Feature j is row j."""
        return np.ascontiguousarray(self.x.T if self.x.ndim == 2 else self.x[None])

    @cached_property
    def by_feature(self) -> Array:
        """`x`, laid out so that reading one feature is fast."""
        return self.columns.T.reshape(self.x.shape)

    @cached_property
    def order(self) -> Array:
        """`order[j]` lists the points by increasing feature j."""
        return self._sorting[0]

    @cached_property
    def sorted(self) -> Array:
        """`sorted[j]` is feature j in increasing order."""
        return self._sorting[1]

    @cached_property
    def _sorting(self) -> tuple[Array, Array]:
        if self.x.dtype == np.float64:
            return sort_with_order(self.columns)
        return self.columns.argsort().astype(np.uint32), np.sort(self.columns)

    @property
    def is_sorted(self) -> bool:
        """Whether the orders have been paid for, and are worth handing on."""
        return "sorted" in vars(self) and self.x.dtype == np.float64


class Sample:
    """Points `x` with labels `y` in {0, 1} and non-negative weights, equal by default.

    `x` is float64[m], float64[m, d], or uint64[m] for packed bits. Only the ratios of the weights
    matter: `mass` is the weights scaled to sum to 1. The arrays are never written to.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, weight: ArrayLike | None = None) -> None:
        self.points = Points(as_points(x))
        self.y = as_bits(y, len(self.x), "y")
        if len(self.y) == 0:
            raise ValueError("the sample is empty")
        self.weight = _as_weights(weight, len(self.x))

    @classmethod
    def trusted(cls, points: Points, y: Array, weight: Array) -> Sample:
        """Skip validation, for arrays derived from a valid sample."""
        sample = cls.__new__(cls)
        sample.points, sample.y, sample.weight = points, y, weight
        return sample

    def __len__(self) -> int:
        return len(self.y)

    @property
    def x(self) -> Array:
        return self.points.x

    @cached_property
    def mass(self) -> Array:
        # Scaling by a power of two is exact, and keeps the sum from overflowing.
        scaled = np.ldexp(self.weight, -np.frexp(self.weight.max())[1])
        return scaled / scaled.sum()

    @cached_property
    def totals(self) -> tuple[float, ...]:
        """The weight of label 0, and that of label 1."""
        return self.tally(self.y)[::3]

    def tally(self, side: Array) -> tuple[float, ...]:
        """The totals of side 0, then those of side 1, without splitting."""
        return rows.tally(self.y, self.weight, side)

    def error(self, hypothesis: Hypothesis) -> float:
        """The mass that the hypothesis gets wrong: a sum, not an estimate."""
        return float(self.mass @ (predict(hypothesis, self.x) != self.y))

    def reweighted(self, weight: Array) -> Sample:
        return Sample.trusted(self.points, self.y, weight)

    def balanced(self) -> Sample:
        """The same points, with a weight of 1/2 on each label."""
        negative, positive = self.totals
        if negative + positive == np.inf:
            return self.reweighted(self.mass).balanced()
        if negative == 0 or positive == 0:
            raise ValueError("a sample with only one label cannot be balanced")
        return self.reweighted(rows.balance(self.y, self.weight, negative, positive))

    def conditioned(self, keep: Array) -> Sample:
        """The rows where `keep` holds, with their weights unchanged. There may be none."""
        return self._side(as_bits(keep, len(self), "the mask"), 1)

    def split(self, side: Array) -> tuple[Sample, Sample]:
        """The rows on side 0, and those on side 1."""
        side = as_bits(side, len(self), "the mask")
        return self._side(side, 0), self._side(side, 1)

    def _side(self, side: Array, wanted: int) -> Sample:
        x, is_sorted = self.x, self.points.is_sorted
        words = (x if x.ndim == 2 else x[:, None]).view(np.uint64)
        orders = (self.points.order, self.points.sorted) if is_sorted else _UNSORTED
        words, y, weight, *kept = rows.select((words, self.y, self.weight, *orders), side, wanted)
        points = Points(words.view(x.dtype).reshape(len(y), *x.shape[1:]))
        if is_sorted:
            points.order, points.sorted = kept
        return Sample.trusted(points, y, weight)

    def union(self, other: Sample) -> Sample:
        """The rows of this sample, then those of the other."""
        ours, theirs = self.points, other.points
        points = Points(np.concatenate((ours.x, theirs.x)))
        if ours.is_sorted and theirs.is_sorted:
            points.order, points.sorted = rows.merge_sorted(
                ours.order, ours.sorted, theirs.order, theirs.sorted
            )
        y, weight = np.concatenate((self.y, other.y)), np.concatenate((self.weight, other.weight))
        return Sample.trusted(points, y, weight)

    def take(self, chosen: Array) -> Sample:
        """The given rows in the given order, repeats kept, equally weighted."""
        points, count = Points(self.x.take(chosen, axis=0)), len(chosen)
        taken = Sample.trusted(points, self.y.take(chosen), np.ones(count))
        taken.mass = taken.weight / count
        return taken

    def draw(self, m: int, rng: np.random.Generator) -> Sample:
        """An i.i.d. sample of size m as multinomial counts, at a cost that does not grow with m."""
        return self.reweighted(rng.multinomial(m, self.mass).astype(np.float64))


def as_points(x: ArrayLike) -> Array:
    x = np.asarray(x)
    if x.dtype.kind not in "biuf" or x.ndim not in (1, 2):
        raise ValueError(f"x must be a vector or matrix of numbers, not {x.dtype}{list(x.shape)}")
    if 0 in x.shape[1:]:
        raise ValueError("x has no features")
    if x.dtype == np.uint64 and x.ndim == 1:
        return np.ascontiguousarray(x)
    x = np.ascontiguousarray(x, dtype=np.float64)
    if not np.isfinite(x).all():
        raise ValueError("x contains NaN or infinity")
    return x


def as_bits(labels: ArrayLike, m: int, name: str) -> Array:
    """m labels in {0, 1}, as uint8."""
    labels = np.asarray(labels)
    if labels.shape != (m,):
        raise ValueError(f"x has length {m} but {name} has shape {labels.shape}")
    if labels.dtype == np.bool_ or (labels.dtype == np.uint8 and labels.max(initial=0) <= 1):
        return np.ascontiguousarray(labels).view(np.uint8)
    positive = labels == 1
    if np.count_nonzero(positive) != np.count_nonzero(labels != 0):
        raise ValueError(f"labels must be 0 or 1, and {name} holds something else")
    return positive.view(np.uint8)


def predict(hypothesis: Hypothesis, x: Array) -> Array:
    """The labels that a hypothesis gives, refused unless there is one 0 or 1 a point."""
    return as_bits(hypothesis(x), len(x), "the output of a hypothesis")


def _as_weights(weight: ArrayLike | None, m: int) -> Array:
    if weight is None:
        return np.ones(m)
    weight = np.ascontiguousarray(weight, dtype=np.float64)
    if weight.shape != (m,):
        raise ValueError(f"x has length {m} but weight has shape {weight.shape}")
    lightest, heaviest = weight.min(), weight.max()
    if not np.isfinite(lightest) or not np.isfinite(heaviest):
        raise ValueError("weights contain NaN or infinity")
    if lightest < 0:
        raise ValueError("weights must not be negative")
    if heaviest == 0:
        raise ValueError("all weights are zero")
    return weight
