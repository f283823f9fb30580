"""The results file: everything that a report or a comparison needs, as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

FORMAT = 1

Verdict = Literal["proved", "confirmed", "inconclusive", "vacuous", "violated", "refuted", "error"]
Kind = Literal["proof", "run", "step", "witness", "conformance"]
Numbers = Sequence[float | None]  # what is not finite is stored as null, and read back as None


@dataclass(kw_only=True)
class Series:
    """One line of a figure. `lower` and `upper` are its confidence band; None is a gap."""

    label: str
    x: Numbers
    y: Numbers
    # In a comparison, "earlier" is the old run of the measured series before it.
    style: Literal["measured", "bound", "reference", "earlier"] = "measured"
    lower: Numbers | None = None
    upper: Numbers | None = None


@dataclass(kw_only=True)
class Node:
    """A node of a drawn branching program. A leaf has no children."""

    label: str
    children: list[int] = field(default_factory=list)  # positions in the frame, for h = 0 and 1
    positive_share: float | None = None
    changed: bool = False


@dataclass(kw_only=True)
class Frame:
    """A branching program after one split or merge. Node 0 is the root."""

    title: str
    nodes: list[Node]


@dataclass(kw_only=True)
class Figure:
    """Curves, or the frames of a run drawn step by step. All text is plain text."""

    name: str  # unique within its claim
    title: str
    caption: str = ""  # the point that it makes
    x_label: str = ""
    y_label: str = ""
    log_x: bool = False
    log_y: bool = False
    series: list[Series] = field(default_factory=list)
    # Stretches of x; None is the edge of the plot.
    vacuous: Sequence[tuple[float | None, float | None]] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)


@dataclass(kw_only=True)
class Metric:
    """A quantity that `compare` watches: one value for each independent trial, in order."""

    values: Numbers
    better: Literal["lower", "higher"] = "lower"


@dataclass(kw_only=True)
class Evidence:
    """What one check found."""

    verdict: Verdict
    detail: str = ""
    estimate: float | None = None
    lower: float | None = None
    upper: float | None = None
    bound: float | None = None
    trials: int | None = None
    premise_met: int | None = None  # cases that met the premises and were not vacuous
    tightness: float | None = None  # the closest case as a share of the bound; 1 is tight
    example: dict[str, Any] | None = None  # the counterexample, witness or closest case
    metrics: dict[str, Metric] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)


@dataclass(kw_only=True)
class CheckResult(Evidence):
    id: str
    claim: str
    kind: Kind
    title: str = ""
    part: str | None = None  # the part of the claim that it tests; None is the statement itself
    relation: str | None = None  # how the estimate must stand to the bound
    conforms_to: str = ""  # what a conformance check compares with, such as "Figure 2"
    parameters: dict[str, Any] = field(default_factory=dict)
    roles: list[str] = field(default_factory=list)
    digest: str = ""  # of the check's definition
    replay: str = ""


@dataclass(kw_only=True)
class Formula:
    """A proposition in LaTeX."""

    title: str
    statement: str
    premises: list[str] = field(default_factory=list)
    where: list[str] = field(default_factory=list)
    vacuous: str | None = None


@dataclass(kw_only=True)
class Symbol:
    name: str
    latex: str
    meaning: str


@dataclass(kw_only=True)
class ClaimResult:
    id: str
    printed: Literal["holds", "misprint", "false", "proof-gap"]
    verdict: Verdict
    title: str = ""
    says: str = ""
    source: str = ""
    repair: str = ""
    scope: str = ""
    formula: Formula | None = None
    as_printed: Formula | None = None
    parts: dict[str, Formula] = field(default_factory=dict)
    symbols: list[Symbol] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    proof: Verdict | None = None  # the strongest verdict of each kind, or the failure
    run: Verdict | None = None
    tightness: float | None = None
    figures: list[Figure] = field(default_factory=list)  # curves across its checks


@dataclass(kw_only=True)
class Results:
    format: int = FORMAT
    complete: bool = False  # every planned check finished
    problems: list[str] = field(default_factory=list)  # why the run fails; none means exit 0
    command: str = ""
    seed: int = 0
    profile: str = "quick"
    error_level: float | None = None  # of each statistical check
    targets: dict[str, str] = field(default_factory=dict)  # role -> outside implementation
    variant: bool = False
    data: str | None = None
    not_applicable: dict[str, str] = field(default_factory=dict)  # claim -> why it was not run
    notes: list[str] = field(default_factory=list)
    started: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    impl_digest: str = ""  # of the `impl` sources that the workers imported
    claims: list[ClaimResult]
    checks: list[CheckResult]
    seconds: dict[str, float] = field(default_factory=dict)  # check -> processor time
    workers: dict[str, str] = field(default_factory=dict)  # check -> who ran it

    def all_figures(self) -> list[tuple[str, Figure]]:
        """Each figure, with the id of its claim."""
        across = [(claim.id, figure) for claim in self.claims for figure in claim.figures]
        return across + [(check.claim, figure) for check in self.checks for figure in check.figures]
