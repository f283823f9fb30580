"""Judge concrete cases against a proposition, and keep the tally."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checks.harness.curves import curve_figure, stretches
from checks.harness.definition import Definition, Metrics, Point
from checks.harness.failure import REQUIRED, plain
from reports.results import Evidence, Figure, Series
from theory import Proposition
from theory.evaluate import holds, missing, unmet_premises

# A sum of up to 2^20 doubles of one sign is off by at most 2^20 * 2^-53 of its value.
RELATIVE_ROUNDING = 2.0**-33
CURVE_POINTS = 40


@dataclass
class Case:
    """Values of a proposition's symbols: scalars, or arrays that hold many cases at once."""

    values: Mapping[str, Any] = field(default_factory=dict)
    about: Mapping[str, Any] = field(default_factory=dict)  # shown with a failing or closest case
    metrics: Mapping[str, Any] = field(default_factory=dict)


class Violation(Exception):
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence


class Tally:
    """Counts the cases that meet the premises, and remembers the closest."""

    def __init__(self, definition: Definition, parameters: Point, rounding: float) -> None:
        self.definition, self.parameters, self.rounding = definition, parameters, rounding
        self.proposition = definition.proposition
        self.seen = self.met = 0
        self.required_before = REQUIRED["calls"]
        self.judged = False
        self.closest = Evidence(verdict="confirmed")
        self.metrics = Metrics()
        self.figures: list[Figure] = []
        self.curve: list[NDArray[np.float64]] = []  # rows x, quantity, bound, share, vacuous

    def add(self, item: Case | Figure | Mapping[str, Any] | None) -> float | None:
        """Take in what a check yields, and return its tightness. Raises `Violation`."""
        if isinstance(item, Figure):
            self.figures.append(item)
            return None
        if not isinstance(item, Case | Mapping | None):
            raise ValueError(f"a check gives a Case, a dict or None, not {type(item).__name__}")
        case = item if isinstance(item, Case) else Case(item or {})
        self.metrics.add(case.metrics)
        if not case.values:  # It has passed its own `require` calls.
            self.seen, self.met = self.seen + 1, self.met + 1
            return None
        self.judged = True
        with np.errstate(all="ignore"):
            return self._judge(case)

    def _judge(self, case: Case) -> float | None:
        claim, given = self.proposition, {**self.parameters, **case.values}
        values = {k: np.asarray(v, float) for k, v in self.definition.symbol_values(given).items()}
        sides = [claim.floats(side, **values) for side in (claim.quantity, claim.bound)]
        arrays = map(np.ravel, np.broadcast_arrays(*sides, *values.values()))
        quantity, bound, *columns = (array.astype(float) for array in arrays)
        values = dict(zip(values, columns, strict=True))
        if any(np.isnan(column).any() for column in columns):
            raise ValueError("a case holds a value that is not a number")
        applies = _premises_met(claim, _without_measurement(claim, values), len(bound))
        if np.isnan(quantity - bound)[applies].any():
            raise ValueError("the statement is not a number in a case that meets its premises")
        vacuous = np.broadcast_to(claim.floats(claim.vacuous, **values), len(bound)).astype(bool)
        counts = applies & ~vacuous
        self.seen, self.met = self.seen + len(bound), self.met + int(counts.sum())
        share = self._shares(quantity, bound)

        def at(row: int) -> Evidence:
            example = {name: _tidy(column[row]) for name, column in values.items()}
            return Evidence(
                verdict="confirmed",
                estimate=float(quantity[row]),
                bound=float(bound[row]),
                tightness=None if np.isnan(share[row]) else float(share[row]),
                example=plain({**example, **case.about}),
            )

        for row in self._suspects(quantity, bound, applies):
            point = {name: column[row] for name, column in values.items()}
            if not np.isfinite(list(point.values())).all() or not (
                holds(claim, claim.statement, **point)
                or unmet_premises(claim, **_without_measurement(claim, point))
            ):
                found = at(row)
                found.verdict = "violated"
                found.detail = f"{found.estimate:.6g} {claim.relation} {found.bound:.6g} is false"
                raise Violation(found)
        over = self.definition.over
        if over and over not in self.parameters:
            x = np.broadcast_to(np.ravel(given[over]).astype(float), len(bound))
            self.curve.append(np.array([x, quantity, bound, share, vacuous])[:, applies])
        if not counts.any():
            return None
        best = int(np.argmax(np.where(counts, np.nan_to_num(share, nan=-1), -2)))
        if self.closest.example is None or share[best] > (self.closest.tightness or 0):
            self.closest = at(best)
        return None if np.isnan(share[best]) else float(share[best])

    def _suspects(self, quantity: NDArray, bound: NDArray, applies: NDArray) -> NDArray:
        """Rows that fail by more than rounding, worst first. High precision has the last word."""
        relation, gap = self.proposition.relation, quantity - bound
        excess = {"<": gap, ">": -gap, "=": abs(gap)}[relation[0]]
        allowed = self.rounding + RELATIVE_ROUNDING * np.minimum(abs(quantity), abs(bound))
        touches = (excess == 0) & (relation in ("<", ">") and self.rounding == 0)
        rows = np.flatnonzero(applies & ((excess > allowed) | touches))
        return rows[np.argsort(-excess[rows])]

    def _shares(self, quantity: NDArray, bound: NDArray) -> NDArray:
        """Tightness, where rounding leaves it three digits."""
        relation = self.proposition.relation
        small, large = (quantity, bound) if relation[0] == "<" else (bound, quantity)
        sound = (small >= 0) & (large > 1000 * self.rounding) & (relation != "==")
        return np.where(sound, small / large, np.nan)

    def evidence(self, needs: int, violation: Evidence | None = None) -> Evidence:
        evidence = violation or self.closest
        evidence.trials, evidence.premise_met = self.seen, self.met
        if violation is None:
            evidence.metrics = self.metrics.stored()
            evidence.detail = f"held in every case that it speaks of: {self.met:,} of {self.seen:,}"
            if self.met == 0:
                evidence.verdict = "vacuous"
                evidence.detail = (
                    f"none of {self.seen:,} cases met the premises with a useful bound"
                )
            elif not self.judged and REQUIRED["calls"] == self.required_before:
                evidence.verdict = "error"
                evidence.detail = "it compared nothing: return the symbols' values, or call require"
            elif self.met < needs:
                evidence.verdict = "inconclusive"
                evidence.detail += f", but {needs:,} are needed"
        evidence.figures = self.figures + self._curve_figure()
        return evidence

    def _curve_figure(self) -> list[Figure]:
        """The closest case in each stretch of the x axis, against its bound."""
        rows = np.concatenate([np.empty((5, 0)), *self.curve], axis=1)
        distinct = np.unique(rows[0])
        if len(distinct) < 2:
            return []
        stretch = np.searchsorted(distinct, rows[0]) * CURVE_POINTS // len(distinct)
        order = np.lexsort((-np.nan_to_num(rows[3], nan=-1), rows[4], stretch))
        x, quantity, bound, _, vacuous = rows[:, order[np.unique(stretch[order], True)[1]]].tolist()
        series = [
            Series(label="closest case", x=x, y=quantity),
            Series(label="bound", x=x, y=bound, style="bound"),
        ]
        definition, shaded = self.definition, stretches(x, vacuous)
        name = "-".join(filter(None, [definition.name, definition.part]))
        over = str(definition.over)
        return [curve_figure(definition, name, self.parameters, over, series, shaded)]


def _without_measurement(claim: Proposition, values: Point) -> Point:
    """A symbol that stands only as the left side is measured: a wrong sign does not excuse it."""
    elsewhere = (claim.expand(each, keep=values) for each in (claim.bound, *claim.premises))
    if any(each.has(claim.quantity) for each in elsewhere):
        return values
    return {name: value for name, value in values.items() if name != str(claim.quantity)}


def _premises_met(claim: Proposition, values: Point, cases: int) -> NDArray[np.bool_]:
    met = np.ones(cases, bool)
    for condition in claim.conditions:
        # The sign of a symbol that the case leaves out is not the case's business.
        if condition in claim.premises or not missing(claim, condition, values):
            met &= np.asarray(claim.floats(condition, **values), bool)
    return met


def _tidy(number: float) -> float:
    return int(number) if abs(number) < 2**53 and number == int(number) else float(number)
