"""Fast prediction for a branching program whose tests are all intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from impl.compiled import kernel
from impl.intervals import Interval
from impl.sample import Array, Hypothesis

BLOCK = 256  # points swept together


def compile_intervals(
    tests: Sequence[Interval], children: Array, labels: Array, point_shape: tuple[int, ...]
) -> Hypothesis:
    """The program as a function of float64[m, d]."""
    ends = np.array([(test.low, test.high) for test in tests], dtype=np.float64)
    features = np.array([test.feature for test in tests], dtype=np.intp)
    width = math.prod(point_shape)
    if features.min() < 0 or features.max() >= width:
        raise ValueError(f"a test reads a feature that is not among the {width} of a point")
    sweep = partial(_sweep, features, ends, children, labels)
    if width > 1:
        return sweep
    # On the line the program is a step function: it can change only where a test does.
    with np.errstate(over="ignore"):
        starts = np.unique([-np.inf, *ends[:, 0], *np.nextafter(ends[:, 1], np.inf)])
    values = sweep(starts.reshape(-1, 1))
    return partial(_flip, starts[1:][values[1:] != values[:-1]], int(values[0]))


@kernel
def _flip(changes: Array, leftmost: int, x: Array) -> Array:
    """The label flips at each of the sorted changes: count those up to x, by bisection."""
    out = np.empty(len(x), np.uint8)
    for i in range(len(x)):
        passed, left = 0, len(changes)
        while left > 0:
            half = (left + 1) // 2
            passed += half * (changes[passed + half - 1] <= x[i, 0])
            left -= half
        out[i] = (leftmost + passed) % 2
    return out


@kernel
def _sweep(features: Array, ends: Array, children: Array, labels: Array, x: Array) -> Array:
    """Move a block of points through the nodes in order. No branch, so the loop vectorises."""
    out = np.empty(len(x), np.uint8)
    columns, at = np.empty((x.shape[1], BLOCK)), np.empty(BLOCK, np.int32)
    for start in range(0, len(x), BLOCK):
        size = min(BLOCK, len(x) - start)
        for i in range(size):
            at[i] = 0
            for feature in range(x.shape[1]):
                columns[feature, i] = x[start + i, feature]
        for node in range(len(features)):
            column, low, high = columns[features[node]], ends[node, 0], ends[node, 1]
            here, zero, one = (
                np.int32(node),
                np.int32(children[node, 0]),
                np.int32(children[node, 1]),
            )
            for i in range(size):
                child = one if (low <= column[i]) & (column[i] <= high) else zero
                at[i] = child if at[i] == here else at[i]
        for i in range(size):
            out[start + i] = labels[at[i] - len(features)]
    return out
