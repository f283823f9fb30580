"""Intervals by enumeration, in exact arithmetic."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray


def error(predictions: Iterable[int], y: Iterable[int], weight: Iterable[float]) -> Fraction:
    rows = zip(predictions, y, weight, strict=True)
    return sum((Fraction(w) for guess, label, w in rows if guess != label), Fraction(0))


def least_error(
    x: Iterable[float], y: Iterable[int], weight: Iterable[float], n: int = 1
) -> Fraction:
    """Of a union of at most n intervals: try every way to put its ends between distinct values."""
    rank = {value: i for i, value in enumerate(sorted(set(x)))}
    exact = [Fraction(w) for w in weight]
    unit = max(w.denominator for w in exact)  # A power of two, so that all become whole.
    rows = [(rank[v], label, int(w * unit)) for v, label, w in zip(x, y, exact, strict=True)]
    errors = (
        sum(w for place, label, w in rows if sum(end <= place for end in ends) % 2 != label)
        for intervals in range(n + 1)
        for ends in combinations(range(len(rank) + 1), 2 * intervals)
    )
    return Fraction(min(errors), unit)


def least_error_of_many(x: NDArray[Any], y: NDArray[Any], counts: NDArray[Any]) -> int:
    """For one interval and whole weights, where there are too many points to enumerate.

    An interval errs on all positive weight, less its surplus of positive over negative weight.
    """
    values, atom = np.unique(x, return_inverse=True)
    surplus = np.zeros(len(values) + 1, np.int64)
    np.add.at(surplus, atom + 1, np.where(y, counts, -counts))
    running = surplus.cumsum()
    return int(counts @ y - (running - np.minimum.accumulate(running)).max())
