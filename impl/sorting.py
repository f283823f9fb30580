"""The order of each feature, without `argsort`, which takes three times as long as `sort`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from impl.compiled import kernel

Array = NDArray[Any]


def sort_with_order(columns: Array) -> tuple[Array, Array]:
    """Each row's argsort as uint32, and its values in that order.

    Each value carries its position in its last bits. Any that this misplaces are then put right.
    """
    position_bits = (1 << columns.shape[1].bit_length()) - 1
    keys = _marked(columns, position_bits)
    keys.sort()
    order, is_misplaced = _unmark(keys, columns, position_bits)
    for feature in is_misplaced.nonzero()[0]:
        repair = keys[feature].argsort(kind="stable")  # linear time on what is nearly sorted
        order[feature], keys[feature] = order[feature].take(repair), keys[feature].take(repair)
    return order, keys


@kernel
def _marked(columns: Array, position_bits: int) -> Array:
    keys = np.empty(columns.shape)
    for feature in range(len(columns)):
        column, bits = columns[feature], keys[feature].view(np.int64)
        for i in range(len(column)):
            # A common offset, as of timestamps, would waste the first bits. Halves cannot overflow.
            bits[i] = np.float64(column[i] / 2 - column[0] / 2).view(np.int64) & ~position_bits | i
    return keys


@kernel
def _unmark(keys: Array, columns: Array, position_bits: int) -> tuple[Array, Array]:
    """Overwrites each key with the value that it stands for."""
    order, is_misplaced = np.empty(keys.shape, np.uint32), np.empty(len(keys), np.bool_)
    for feature in range(len(keys)):
        values, column, rows = keys[feature], columns[feature], order[feature]
        for i in range(len(values)):
            rows[i] = np.float64(values[i]).view(np.int64) & position_bits
            values[i] = column[rows[i]]
        descends = False
        for i in range(len(values) - 1):
            descends |= values[i] > values[i + 1]
        is_misplaced[feature] = descends
    return order, is_misplaced
