"""What the steps of a run did to a distribution, worked out from their hypotheses alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import count
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Step = tuple[int, Callable[[Array], Array], tuple[int, int] | None]  # leaf, hypothesis, merged

# Each total below is a running sum of some 10^4 terms that are at most 1.
ROUNDING = 1e-11


class History(NamedTuple):
    """Entry t describes the partition after t iterations, and the split that led to it."""

    error: Array
    uncertainty: Array
    leaves: Array
    gain: Array


def replay(x: Array, y: Array, mass: Array, steps: Iterable[Step]) -> History:
    """The root is leaf 0. Each new leaf takes the next number: side 0, side 1, then a union."""
    names, totals = count(), np.zeros(3)  # error, uncertainty, leaves
    leaves: dict[int, tuple[Array, Array]] = {}

    def add(rows: Array) -> None:
        negative, positive = np.bincount(y[rows], mass[rows], 2).tolist()
        terms = np.array([min(negative, positive), 2 * sqrt(negative * positive), len(rows) > 0])
        leaves[next(names)] = rows, terms
        totals[:] += terms

    def remove(name: int) -> Array:
        rows, terms = leaves.pop(name)
        totals[:] -= terms
        return rows

    add(np.arange(len(y)))
    history = [(*totals.tolist(), 0.0)]
    for leaf, hypothesis, merged in steps:
        before, rows = totals[1], remove(leaf)
        side = hypothesis(x[rows]) == 1
        add(rows[~side])
        add(rows[side])
        gain = before - totals[1]
        if merged:
            add(np.concatenate([remove(name) for name in merged]))
        history.append((*totals.tolist(), gain))
    return History(*np.maximum(np.array(history).T, 0))
