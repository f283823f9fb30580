"""A run of ABPBA on the line, as one picture for each split and each merge."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import cast

import numpy as np

from impl.intervals import Interval
from impl.leaf import Leaf
from impl.run import Step
from impl.sample import Sample
from reports.results import Frame, Node


def frames(distribution: Sample, steps: Sequence[Step]) -> list[Frame]:
    names = count(1)
    leaves = {0: Leaf.root(distribution)}
    inner: dict[int, tuple[str, list[int]]] = {}  # the test, and the names of its children

    def add(sample: Sample) -> int:
        name = next(names)
        leaves[name] = Leaf(name, sample)
        return name

    def frame(title: str, changed: Iterable[int]) -> Frame:
        order = [*inner, *leaves]
        nodes = [Node(label=test, children=[*map(order.index, to)]) for test, to in inner.values()]
        for name, leaf in leaves.items():
            mass = leaf.negative + leaf.positive
            label, share = f"say {leaf.label}\nmass {mass:.2f}", leaf.positive / mass
            nodes.append(Node(label=label, positive_share=share, changed=name in changed))
        error = sum(leaf.error for leaf in leaves.values())
        return Frame(title=f"{title}; error {error:.2f}", nodes=nodes)

    drawn = [frame("Start", [0])]
    for t, step in enumerate(steps, 1):
        sample = leaves.pop(step.leaf).sample
        sides = [add(side) for side in sample.split(step.hypothesis(sample.x))]
        inner[step.leaf] = _text(cast(Interval, step.hypothesis)), sides
        drawn.append(frame(f"{t}. Split gains {step.gain:.3f}", sides))
        if step.merged:
            first, second = (leaves.pop(name).sample for name in step.merged)
            union = add(first.union(second))
            for _, children in inner.values():
                children[:] = [union if child in step.merged else child for child in children]
            drawn.append(frame(f"{t}. Merge costs {step.cost:.3f}", [union]))
    return drawn


def _text(test: Interval) -> str:
    if test.high == np.inf:
        return f"x ≥ {test.low:g}"
    return f"x ≤ {test.high:g}" if test.low == -np.inf else f"{test.low:g} ≤ x ≤ {test.high:g}"
