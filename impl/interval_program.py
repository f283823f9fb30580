"""Fast prediction for a branching program whose tests are all intervals.

An interval is two cuts: x >= low, and not x >= the float after high. A set of points is a row of
bits, so one machine operation moves 64 points through a node.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from impl.compiled import kernel
from impl.intervals import Interval
from impl.sample import Array, Hypothesis

BLOCK = 1024  # points that travel together; their rows of bits stay in the cache


def compile_intervals(
    tests: Sequence[Interval], children: Array, labels: Array, point_shape: tuple[int, ...]
) -> Hypothesis:
    """The program as a function of float64[m, d]."""
    features, width = np.array([test.feature for test in tests]), math.prod(point_shape)
    if features.min() < 0 or features.max() >= width:
        raise ValueError(f"a test reads a feature that is not among the {width} of a point")
    with np.errstate(over="ignore"):
        highs = np.nextafter([float(test.high) for test in tests], np.inf)
    ends = np.column_stack([[test.low for test in tests], highs])

    # The cuts of each feature in use, sorted, and led by one that every point passes.
    used, cuts, starts = np.unique(features), [], [0]
    positions = np.empty(ends.shape, np.intp)
    for feature in used:
        own = features == feature
        cuts.append(np.unique(np.append(ends[own], -np.inf)))
        positions[own] = starts[-1] + cuts[-1].searchsorted(ends[own])
        starts.append(starts[-1] + len(cuts[-1]))
    layout = used, np.array(starts), np.concatenate(cuts), positions
    sweep = partial(_sweep, layout, children, labels)
    if width > 1:
        return sweep
    # On the line the program is a step function, so only the cuts where its label changes matter.
    values = sweep(cuts[0].reshape(-1, 1))
    changes = np.append(True, values[1:] != values[:-1])
    return partial(_look_up, cuts[0][changes], values[changes])


@kernel
def _locate(cuts: Array, values: Array, last: Array) -> None:
    """The last cut that each value passes. All bisect in step, so that none waits for another."""
    last[:] = 0
    left = len(cuts)
    while left > 1:
        half = np.uint32(left // 2)
        for i in range(len(values)):
            last[i] += half * np.uint32(cuts[last[i] + half] <= values[i])
        left -= left // 2


@kernel
def _look_up(cuts: Array, labels: Array, x: Array) -> Array:
    out, values, last = np.empty(len(x), np.uint8), np.empty(BLOCK), np.empty(BLOCK, np.uint32)
    for start in range(0, len(x), BLOCK):
        size = min(BLOCK, len(x) - start)
        for i in range(size):
            values[i] = x[start + i, 0]
        _locate(cuts, values[:size], last)
        for i in range(size):
            out[start + i] = labels[last[i]]
    return out


@kernel
def _sweep(layout: tuple[Array, ...], children: Array, labels: Array, x: Array) -> Array:
    features, starts, cuts, positions = layout
    out, values, last = np.empty(len(x), np.uint8), np.empty(BLOCK), np.empty(BLOCK, np.uint32)
    passed = np.empty((len(cuts), BLOCK // 64), np.int64)  # the points that pass each cut
    at = np.empty((len(children) + len(labels), BLOCK // 64), np.int64)  # and reach each node
    for start in range(0, len(x), BLOCK):
        size = min(BLOCK, len(x) - start)
        passed.fill(0)
        for k in range(len(features)):
            for i in range(size):
                values[i] = x[start + i, features[k]]
            _locate(cuts[starts[k] : starts[k + 1]], values[:size], last)
            for i in range(size):
                passed[starts[k] + last[i], i >> 6] |= 1 << (i & 63)
            for cut in range(starts[k + 1] - 1, starts[k], -1):
                for word in range(BLOCK // 64):
                    passed[cut - 1, word] |= passed[cut, word]
        at.fill(0)
        at[0].fill(-1)
        for node in range(len(children)):
            low, high = positions[node, 0], positions[node, 1]
            zero, one = children[node, 0], children[node, 1]
            for word in range(BLOCK // 64):
                inside = passed[low, word] & ~passed[high, word]
                at[one, word] |= at[node, word] & inside
                at[zero, word] |= at[node, word] & ~inside
        ones = np.zeros(BLOCK // 64, np.int64)
        for leaf in range(len(labels)):
            for word in range(BLOCK // 64):
                ones[word] |= at[len(children) + leaf, word] * labels[leaf]
        for i in range(size):
            out[start + i] = (ones[i >> 6] >> (i & 63)) & 1
    return out
