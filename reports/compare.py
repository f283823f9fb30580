"""Two runs side by side: better, worse, a trade-off, or no difference."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from reports import wording
from reports.compare_statistics import Floats, differences, holm, signed_rank_test
from reports.results import CheckResult, Metric, Results

FALSE_ALARM_LEVEL = 1e-4  # for all the quantities of one comparison together

Outcome = Literal["better", "worse", "trade-off", "no difference"]


@dataclass(frozen=True)
class VerdictChange:
    subject: str  # the id of a check or of a claim
    old: str
    new: str
    outcome: Outcome
    replay: str = ""


@dataclass(kw_only=True)
class Quantity:
    """A metric of one check, paired trial by trial."""

    check: CheckResult
    name: str
    old: Floats
    new: Floats
    losses: Floats  # positive where the new run is worse
    p_value: float
    direction: int  # +1 if the ranks say worse
    outcome: Outcome = "no difference"


@dataclass(kw_only=True)
class Comparison:
    old: Results
    new: Results
    pairs: list[tuple[CheckResult, CheckResult]] = field(default_factory=list)
    verdicts: list[VerdictChange] = field(default_factory=list)
    quantities: list[Quantity] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    added: list[CheckResult] = field(default_factory=list)
    redefined: list[CheckResult] = field(default_factory=list)  # and so not comparable

    @property
    def changed(self) -> list[Quantity]:
        return [quantity for quantity in self.quantities if quantity.outcome != "no difference"]

    @property
    def outcome(self) -> str:
        if not self.pairs:
            return "not comparable"
        # Verdicts come first: no saving pays for a failure, and broken code is no baseline.
        seen = {change.outcome for change in self.verdicts} - {"no difference"}
        seen = seen or {quantity.outcome for quantity in self.quantities}
        if "trade-off" in seen or {"better", "worse"} <= seen:
            return "trade-off"
        return "worse" if "worse" in seen else "better" if "better" in seen else "no difference"

    @property
    def problems(self) -> list[str]:
        """Every reason not to exit with status 0."""
        unpaired = {check.id for check in (*self.added, *self.redefined)}
        failing = [check for check in wording.failures(self.new) if check.id in unpaired]
        reasons = {
            "nothing is comparable": not self.pairs,
            "there is a regression": self.outcome in ("worse", "trade-off"),
            f"{wording.plural(len(self.vanished), 'check')} vanished": self.vanished,
            f"{wording.plural(len(failing), 'new or redefined check')} failed": failing,
            "the old run is partial": not self.old.complete,
            "the new run is partial": not self.new.complete,
        }
        return [reason for reason, applies in reasons.items() if applies]


def compare(old: Results, new: Results, level: float = FALSE_ALARM_LEVEL) -> Comparison:
    comparison = Comparison(old=old, new=new)
    earlier = {check.id: check for check in old.checks}
    for check in new.checks:
        before = earlier.pop(check.id, None)
        if before is None:
            comparison.added.append(check)
        elif before.digest != check.digest:
            comparison.redefined.append(check)
        else:
            comparison.pairs.append((before, check))
    comparison.vanished = list(earlier)
    for before, after in comparison.pairs:
        if before.verdict != after.verdict:
            outcome = _verdict_outcome(before, after, old.variant or new.variant)
            words = wording.outcome(before), wording.outcome(after)
            comparison.verdicts.append(VerdictChange(after.id, *words, outcome, after.replay))
        for name, metric in after.metrics.items():
            if name in before.metrics:
                comparison.quantities += _paired(after, name, before.metrics[name], metric)
    comparison.verdicts += _evidence_changes(comparison)
    found = holm([quantity.p_value for quantity in comparison.quantities], level)
    for quantity, significant in zip(comparison.quantities, found, strict=True):
        if significant:
            quantity.outcome = _quantity_outcome(quantity)
    return comparison


def _verdict_outcome(before: CheckResult, after: CheckResult, variant: bool) -> Outcome:
    """Only a failure counts: chance alone moves a check between confirmed and inconclusive."""
    failed, fails = wording.fails(before, variant), wording.fails(after, variant)
    return "no difference" if failed == fails else "worse" if fails else "better"


def _evidence_changes(comparison: Comparison) -> list[VerdictChange]:
    """Claims that lost or gained all their confirmed runs without any check failing."""
    runs: dict[str, list[tuple[str, str]]] = {}
    for before, after in comparison.pairs:
        if after.kind == "run":
            runs.setdefault(after.claim, []).append((before.verdict, after.verdict))
    changes = []
    for claim, pairs in runs.items():
        old, new = (set(side) for side in zip(*pairs, strict=True))
        if ("confirmed" in old) != ("confirmed" in new) and not (old | new) & {*wording.FAILING}:
            words = ["confirmed" if "confirmed" in side else "no evidence" for side in (old, new)]
            outcome: Outcome = "worse" if "confirmed" in old else "better"
            changes.append(VerdictChange(claim, words[0], words[1], outcome))
    return changes


def _paired(check: CheckResult, name: str, before: Metric, after: Metric) -> list[Quantity]:
    trials = min(len(before.values), len(after.values))
    both = np.array([before.values[:trials], after.values[:trials]], dtype=float)
    old, new = both[:, np.isfinite(both).all(axis=0)]
    if not len(old):
        return []
    losses = differences(old, new) * (1 if after.better == "lower" else -1)
    p_value, direction = signed_rank_test(losses)
    return [
        Quantity(
            check=check,
            name=name,
            old=old,
            new=new,
            losses=losses,
            p_value=p_value,
            direction=direction,
        )
    ]


def _quantity_outcome(quantity: Quantity) -> Outcome:
    if quantity.direction * quantity.losses.sum() < 0:  # most trials go one way, the mean the other
        return "trade-off"
    return "worse" if quantity.direction > 0 else "better"
