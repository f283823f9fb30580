"""Compiled passes over the rows of a sample.

Points travel as `words`, uint64[m, d], so that floats and packed bits share one compilation.
`order` and `values` hold one sorted row a feature, and no rows if nothing has been sorted.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from impl.compiled import kernel

Array = NDArray[Any]
Rows = tuple[Array, Array, Array, Array, Array]  # words, y, weight, order, values


@kernel
def tally(y: Array, weight: Array, side: Array) -> tuple[float, float, float, float]:
    """The weight of labels 0 and 1 on side 0, then on side 1."""
    negative0 = positive0 = negative1 = positive1 = 0.0
    for i in range(len(y)):
        positive = weight[i] * y[i]
        negative = weight[i] - positive
        if side[i]:
            negative1 += negative
            positive1 += positive
        else:
            negative0 += negative
            positive0 += positive
    return negative0, positive0, negative1, positive1


@kernel
def balance(y: Array, weight: Array, negative: float, positive: float) -> Array:
    balanced = np.empty(len(y))
    for i in range(len(y)):
        balanced[i] = weight[i] / (positive if y[i] else negative) / 2
    return balanced


@kernel
def _allocate(m: int, width: int, sorted_features: int) -> Rows:
    words, y, weight = np.empty((m, width), np.uint64), np.empty(m, np.uint8), np.empty(m)
    shape = (sorted_features, m)
    return words, y, weight, np.empty(shape, np.uint32), np.empty(shape)


@kernel
def select(rows: Rows, side: Array, wanted: int) -> Rows:
    """The rows on the wanted side. Filtering a sorted list leaves it sorted."""
    words, y, weight, order, values = rows
    place = np.empty(len(y), np.uint32)
    m = 0
    for i in range(len(y)):
        place[i] = m
        m += side[i] == wanted
    kept = new_words, new_y, new_weight, new_order, new_values = _allocate(
        m, words.shape[1], len(order)
    )
    for i in range(len(y)):
        if side[i] == wanted:
            new_y[place[i]], new_weight[place[i]] = y[i], weight[i]
            for column in range(words.shape[1]):
                new_words[place[i], column] = words[i, column]
    for feature in range(len(order)):
        at = k = np.uint64(0)
        while k < m:  # Write every entry and advance past the wanted ones: no branch to mispredict.
            row = order[feature, at]
            new_order[feature, k], new_values[feature, k] = place[row], values[feature, at]
            k += np.uint64(side[row] == wanted)
            at += np.uint64(1)
    return kept


@kernel
def merge_sorted(
    order1: Array, values1: Array, order2: Array, values2: Array
) -> tuple[Array, Array]:
    """The orders of two samples laid end to end."""
    (features, m1), m2 = order1.shape, order2.shape[1]
    order, values = np.empty((features, m1 + m2), np.uint32), np.empty((features, m1 + m2))
    for feature in range(features):
        i = j = 0
        for k in range(m1 + m2):
            if j == m2 or (i < m1 and values1[feature, i] <= values2[feature, j]):
                order[feature, k], values[feature, k] = order1[feature, i], values1[feature, i]
                i += 1
            else:
                order[feature, k], values[feature, k] = order2[feature, j] + m1, values2[feature, j]
                j += 1
    return order, values
