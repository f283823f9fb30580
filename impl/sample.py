"""The one data type: a weighted sample, which is also a finite distribution."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Hypothesis = Callable[[Array], Array]  # points -> labels in {0, 1}
WeakLearner = Callable[["Sample"], Hypothesis]


class Points:
    """Points, with the order of each feature computed once for all who share them."""

    def __init__(self, x: Array) -> None:
        self.x = x

    @cached_property
    def columns(self) -> Array:
        """Feature j is row j."""
        return np.ascontiguousarray(np.atleast_2d(self.x.T))

    @cached_property
    def order(self) -> Array:
        """`order[j]` lists the points by increasing feature j."""
        return np.argsort(self.columns, axis=1).astype(np.uint32)

    @cached_property
    def sorted(self) -> Array:
        """`sorted[j]` is feature j in increasing order."""
        return np.take_along_axis(self.columns, self.order, axis=1)


class Sample:
    """Points `x` with labels `y` in {0, 1} and non-negative weights, equal by default.

    `x` is float64[m], float64[m, d], or uint64[m] for packed bits. Only the ratios of the weights
    matter: `mass` is the weights scaled to sum to 1. The arrays are never written to.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, weight: ArrayLike | None = None) -> None:
        self.points = Points(as_points(x))
        self.y = _as_labels(y, len(self.x))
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

    def error(self, hypothesis: Hypothesis) -> float:
        """The mass that the hypothesis gets wrong: a sum, not an estimate."""
        return float(self.mass @ (hypothesis(self.x) != self.y))

    def reweighted(self, weight: Array) -> Sample:
        return Sample.trusted(self.points, self.y, weight)

    def take(self, rows: Array) -> Sample:
        """The given rows in the given order, repeats kept, equally weighted."""
        return Sample.trusted(Points(self.x[rows]), self.y[rows], np.ones(len(rows)))

    def draw(self, m: int, rng: np.random.Generator) -> Sample:
        """An i.i.d. sample of size m as multinomial counts, at a cost that does not grow with m."""
        return self.reweighted(rng.multinomial(m, self.mass).astype(np.float64))


def as_points(x: ArrayLike) -> Array:
    x = np.asarray(x)
    if x.dtype.kind not in "biuf" or x.ndim not in (1, 2):
        raise ValueError(f"x must be a vector or matrix of numbers, not {x.dtype}{list(x.shape)}")
    if x.dtype == np.uint64 and x.ndim == 1:
        return np.ascontiguousarray(x)
    x = np.ascontiguousarray(x, dtype=np.float64)
    if not np.isfinite(x).all():
        raise ValueError("x contains NaN or infinity")
    return x


def _as_labels(y: ArrayLike, m: int) -> Array:
    y = np.asarray(y)
    if y.shape != (m,):
        raise ValueError(f"x has length {m} but y has shape {y.shape}")
    if m == 0:
        raise ValueError("the sample is empty")
    positive = y == 1
    if not (positive | (y == 0)).all():
        raise ValueError("labels must be 0 or 1")
    return positive.view(np.uint8)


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
