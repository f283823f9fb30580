"""Stopping ABPBA, and choosing its result, by the error on examples that it never trains on."""

from __future__ import annotations

from impl.run import Step
from impl.sample import Sample, predict


class HeldOut:
    """A sample that follows every split and merge. `errors[t]` is its error after t steps."""

    def __init__(self, sample: Sample, root_label: int) -> None:
        self._cells = {0: sample.reweighted(sample.mass)}
        self._labels = {0: root_label}
        self.errors = [self._error()]

    def follow(self, step: Step) -> None:
        cells, (zero, one, *union) = self._cells, step.labels
        cell = cells.pop(step.leaf)
        side = predict(step.hypothesis, cell.x) if len(cell) else cell.y
        cells[zero], cells[one] = cell.split(side)
        if step.merged:
            cells[union[0]] = cells.pop(step.merged[0]).union(cells.pop(step.merged[1]))
        self._labels |= step.labels
        self.errors.append(self._error())

    def _error(self) -> float:
        return sum(cell.totals[1 - self._labels[name]] for name, cell in self._cells.items())
