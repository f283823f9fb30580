"""A branching program: a decision tree in which paths may meet again.

Section 2.1 of Kalai, Mansour and Verbin, "On Agnostic Boosting and Parity Learning" (2008).
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from impl.interval_program import compile_intervals
from impl.intervals import Interval
from impl.sample import Array, Hypothesis, as_bits, as_points, predict


class BranchingProgram:
    """Node i < len(tests) sends x on to `children[i, tests[i](x)]`. The other nodes are leaves.

    Node 0 is the root, and every edge leads to a later node. Leaf j is node len(tests) + j, and
    predicts `labels[j]`. `point_shape` is the shape of one point: (d,), or () for a scalar.
    """

    def __init__(
        self,
        tests: Sequence[Hypothesis],
        children: ArrayLike,
        labels: Sequence[int] | Array,
        point_shape: tuple[int, ...] = (),
    ) -> None:
        self.tests, self.point_shape = tuple(tests), point_shape
        self.children = np.array(children, dtype=np.intp).reshape(len(tests), 2)
        self.labels = as_bits(labels, len(labels), "labels")
        self.size = len(tests) + len(labels)
        parents = np.arange(len(tests))[:, None]
        if not len(labels) or ((self.children <= parents) | (self.children >= self.size)).any():
            raise ValueError("every edge must lead to a later node, and every path to a leaf")

    def __call__(self, x: ArrayLike) -> Array:
        x = as_points(x)
        features, given = math.prod(self.point_shape), math.prod(x.shape[1:])
        if given != features:
            raise ValueError(f"the program takes {features} features, but x has {given}")
        if self._compiled is not None:
            return self._compiled(x.astype(np.float64, copy=False).reshape(len(x), features))
        labels = np.empty(len(x), np.uint8)
        x = x.reshape(len(x), *self.point_shape)
        for leaf, rows in self.route(x, range(len(self.labels))).items():
            labels[rows] = self.labels[leaf]
        return labels

    def route(self, x: Array, leaves: Collection[int]) -> dict[int, Array]:
        """The rows of x that reach each of the given leaves.

        A test is called at most once, on the points that reach it, and only if it leads there.
        """
        inner, edges = len(self.tests), self.children.tolist()
        arrivals: dict[int, list[Array]] = {inner + leaf: [] for leaf in leaves}
        for node in reversed(range(inner)):
            if not arrivals.keys().isdisjoint(edges[node]):
                arrivals[node] = []
        arrivals[0] = [np.arange(len(x))]
        for node, test in enumerate(self.tests):
            if node in arrivals and len(rows := _joined(arrivals.pop(node))):
                side = predict(test, x.take(rows, axis=0))
                for bit, child in enumerate(edges[node]):
                    if child in arrivals:
                        arrivals[child].append(rows.compress(side == bit))
        return {leaf: _joined(arrivals[inner + leaf]) for leaf in leaves}

    @cached_property
    def _compiled(self) -> Hypothesis | None:
        """A faster equivalent, if every test is an interval."""
        intervals = [test for test in self.tests if type(test) is Interval]
        if not intervals or len(intervals) < len(self.tests):
            return None
        return compile_intervals(intervals, self.children, self.labels, self.point_shape)


def _joined(parts: list[Array]) -> Array:
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, np.intp), *parts])
