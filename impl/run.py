"""The record of a run of ABPBA, and the branching program that it describes."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from impl.branching_program import BranchingProgram
from impl.leaf import Leaf
from impl.sample import Hypothesis

Stop = Literal["certified", "no gain", "no improvement", "iteration limit", "sample limit"]


class Step(NamedTuple):
    """One iteration. The root is leaf 0, and each new leaf takes the next number."""

    leaf: int  # λ, the leaf that was split
    hypothesis: Hypothesis
    merged: tuple[int, int] | None  # the two leaves that were then merged
    gain: float  # the Δ of the split
    cost: float  # the Δ of the cheapest merge, made or not
    labels: dict[int, int]  # of the new leaves: side 0, side 1, and the union if there is one
    leaves: int  # this and the next two describe the partition after the merge
    error: float
    uncertainty: float


@dataclass
class Run:
    """Every step taken. `program` is the result: the program after `chosen` of them."""

    root_label: int
    point_shape: tuple[int, ...]
    steps: list[Step] = field(default_factory=list)
    chosen: int = 0
    stop: Stop | None = None

    @classmethod
    def start(cls, root: Leaf) -> Self:
        return cls(root.label, root.sample.x.shape[1:])

    def finish(self, stop: Stop) -> Self:
        self.stop, self.chosen = stop, len(self.steps)
        return self

    @cached_property
    def program(self) -> BranchingProgram:
        return self.program_at(self.chosen)

    def program_at(self, t: int) -> BranchingProgram:
        """The program after t steps. Its leaves stand in the order in which they were made."""
        if not 0 <= t <= len(self.steps):
            raise ValueError(f"t must be from 0 to {len(self.steps)}, not {t}")
        steps = self.steps[:t]
        labels = {0: self.root_label}
        for step in steps:
            labels |= step.labels
            for name in (step.leaf, *(step.merged or ())):
                del labels[name]
        # A leaf is split only after all edges into it exist, so this order is topological.
        node = {name: i for i, name in enumerate([*(step.leaf for step in steps), *labels])}
        children = []
        for step in reversed(steps):
            zero, one, *union = step.labels
            for name in step.merged or ():
                node[name] = node[union[0]]  # The union receives the incoming edges of both.
            children.append((node[zero], node[one]))
        tests = [step.hypothesis for step in steps]
        edges = np.array(children[::-1], dtype=np.intp).reshape(t, 2)
        return BranchingProgram(tests, edges, list(labels.values()), self.point_shape)
