"""How results are put in words. The terminal, the HTML and the Markdown all say the same."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reports.results import CheckResult, ClaimResult, Results

SUPPORTING = ("proved", "confirmed")
FAILING = ("violated", "error")
VERDICT_ORDER = ("violated", "error", "proved", "confirmed", "refuted", "inconclusive", "vacuous")
LEDGER = ("claim", "printed", "verdict", "proof", "run", "tight", "checks")


@dataclass(frozen=True)
class Row:
    """A line of the ledger."""

    claim: ClaimResult
    checks: list[CheckResult]

    def count(self, verdict: str) -> int:
        return sum(check.verdict == verdict for check in self.checks)

    @property
    def differences(self) -> int:
        return sum(map(differs, self.checks))

    @property
    def tally(self) -> str:
        """Such as "12 (1 differs, 3 vacuous)"."""
        counts = {"differ" if self.differences > 1 else "differs": self.differences}
        counts |= {verdict: self.count(verdict) for verdict in ("inconclusive", "vacuous")}
        aside = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
        return f"{len(self.checks)} ({aside})" if aside else str(len(self.checks))


def ledger(results: Results) -> list[Row]:
    return [
        Row(claim, [check for check in results.checks if check.claim == claim.id])
        for claim in results.claims
    ]


def ledger_cells(results: Results) -> list[list[str]]:
    """The ledger as text, under the headings of `LEDGER`."""
    return [
        [
            *(row.claim.id, row.claim.printed, row.claim.verdict),
            *(row.claim.proof or "-", row.claim.run or "-", share(row.claim.tightness), row.tally),
        ]
        for row in ledger(results)
    ]


def differs(check: CheckResult) -> bool:
    """The implementation is not the printed algorithm. That says nothing against the claim."""
    return check.kind == "conformance" and check.verdict == "violated"


def outcome(check: CheckResult) -> str:
    if differs(check):
        return f"differs from {check.conforms_to or 'the printed algorithm'}"
    return check.verdict


def fails(check: CheckResult, variant: bool) -> bool:
    return check.verdict in FAILING and not (variant and differs(check))


def failures(results: Results) -> list[CheckResult]:
    return [check for check in results.checks if fails(check, results.variant)]


def allowed_differences(results: Results) -> list[CheckResult]:
    return [check for check in results.checks if results.variant and differs(check)]


def status(results: Results) -> str:
    """One of partial, failed and passed."""
    if not results.complete:
        return "partial"
    failed = any(claim.verdict in FAILING for claim in results.claims)
    return "failed" if failed or results.problems or failures(results) else "passed"


def headline(results: Results) -> str:
    opening = {"partial": "PARTIAL RUN, not a pass", "failed": "FAILED", "passed": "Passed"}
    claims = census(claim.verdict for claim in results.claims)
    size = f"{plural(len(results.claims), 'claim')}{f' ({claims})' if claims else ''}"
    checks = plural(len(results.checks), "check")
    failed = f", {len(failures(results))} of them failed" if failures(results) else ""
    return f"{opening[status(results)]}: {size}; {checks}{failed}."


def census(verdicts: Iterable[str]) -> str:
    counts = Counter(verdicts)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICT_ORDER if counts[verdict])


def measurement(check: CheckResult) -> str:
    """Such as "0.18 in [0.17, 0.19], claimed <= 0.198"."""
    words = [] if check.estimate is None else [number(check.estimate)]
    if check.lower is not None and check.upper is not None and check.lower != check.upper:
        words.append(f"in [{number(check.lower)}, {number(check.upper)}]")
    parts = [" ".join(words)] if words else []
    if check.bound is not None:
        claimed = f"claimed {check.relation}" if check.relation else "bound"
        parts.append(f"{claimed} {number(check.bound)}")
    return ", ".join(parts)


def account(check: CheckResult) -> str:
    """What the check said, and its numbers if it did not give them itself."""
    if check.estimate is None or any(f"{check.estimate:.{n}g} " in check.detail for n in (4, 6)):
        return check.detail
    closest = "closest case: " if check.example and check.verdict != "violated" else ""
    return "; ".join(filter(None, [check.detail, closest + measurement(check)]))


def effort(check: CheckResult) -> str:
    """Such as "200 trials, 180 met the premises, tightness 93%"."""
    parts = [
        "" if check.trials is None else plural(check.trials, "trial"),
        "" if check.premise_met is None else f"{check.premise_met:,} met the premises",
        "" if check.tightness is None else f"tightness {share(check.tightness)}",
    ]
    return ", ".join(filter(None, parts))


def finding(check: CheckResult) -> list[str]:
    """The lines that describe a failed check."""
    lines = [check.title, *account(check).splitlines()]
    if check.example:
        lines += ["example:", *(f"  {name} = {shown(v)}" for name, v in check.example.items())]
    lines.append(check.replay and f"replay: {check.replay}")
    return list(filter(None, lines))


def not_applicable(results: Results) -> list[str]:
    return [f"{claim}: {why}" for claim, why in results.not_applicable.items()]


def settings(results: Results) -> dict[str, str]:
    """What it takes to repeat the run."""
    entries = {
        "command": results.command,
        "profile": results.profile,
        "seed": str(results.seed),
        "error level of each statistical check": number(results.error_level),
        **{f"{role} under test": target for role, target in results.targets.items()},
        "data": results.data,
        "started": results.started,
        "digest of impl": results.impl_digest,
        "versions": ", ".join(f"{name} {version}" for name, version in results.versions.items()),
    }
    return {name: value for name, value in entries.items() if value}


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.5g}"


def share(value: float | None) -> str:
    """A tightness. It reads 100% only if the bound is attained, up to rounding error."""
    if value is None:
        return ""
    if 1e-9 < abs(value - 1) < 5e-4:
        return ">99.9%" if value < 1 else ">100%"
    if 0 < abs(value) < 1e-4 or abs(value) >= 100:
        return f"{value:.1e}"
    return f"{100 * value:.3g}%" if value < 1.001 else f"{value:.1%}"


def shown(value: Any) -> str:
    """A value of an example, with all its digits."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey and XML forbids."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
