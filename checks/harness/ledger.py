"""From the verdicts of checks to the verdict of each claim, and of the run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from checks.harness.curves import across_checks
from checks.harness.settings import Settings
from checks.harness.suite import Check, Suite
from checks.harness.typeset import describe_claim
from reports.results import CheckResult, ClaimResult, Verdict
from reports.wording import differs, fails
from theory import Claim

# A failure outranks evidence, and stronger evidence outranks weaker.
PRECEDENCE: tuple[Verdict, ...] = (
    "violated",
    "error",
    "proved",
    "confirmed",
    "inconclusive",
    "vacuous",
)
FAILURES = {"violated": "violated", "error": "ended in error"}


def overall(verdicts: Iterable[Verdict]) -> Verdict | None:
    present = set(verdicts)
    return next((verdict for verdict in PRECEDENCE if verdict in present), None)


def claim_verdict(results: Sequence[CheckResult], unfinished: bool = False) -> Verdict:
    """Steps can fail a claim and never support it; conformance and witnesses do neither."""
    bearing = [
        result.verdict
        for result in results
        if result.kind in ("proof", "run")
        or result.verdict == "error"
        or (result.kind, result.verdict) == ("step", "violated")
    ]
    return overall([*bearing, "error"] if unfinished else bearing) or "inconclusive"


def ledger(
    suite: Suite, settings: Settings, finished: Mapping[str, CheckResult]
) -> list[ClaimResult]:
    by_claim: dict[Claim, list[Check]] = {}
    for check in suite.checks:
        by_claim.setdefault(check.claim, []).append(check)
    swept = settings.sweep is not None
    return [_entry(claim, checks, finished, swept) for claim, checks in by_claim.items()]


def _entry(
    claim: Claim, checks: list[Check], finished: Mapping[str, CheckResult], swept: bool
) -> ClaimResult:
    results = [finished[check.id] for check in checks if check.id in finished]
    entry = describe_claim(claim, claim_verdict(results, len(results) < len(checks)))
    entry.proof = overall(result.verdict for result in results if result.kind == "proof")
    entry.run = overall(result.verdict for result in results if result.kind == "run")
    entry.tightness = max(
        (
            result.tightness
            for result in results
            if result.tightness is not None and result.kind == "run" and result.part is None
            if result.verdict in ("confirmed", "violated")
        ),
        default=None,
    )
    for family in dict.fromkeys(check.family for check in checks):
        members = [check for check in checks if check.family == family and check.id in finished]
        if members:
            points = [finished[check.id] for check in members]
            entry.figures += across_checks(members[0].definition, points, swept)
    return entry


def problems(suite: Suite, settings: Settings, finished: Mapping[str, CheckResult]) -> list[str]:
    """Every reason not to exit with status 0."""
    results = list(finished.values())
    found = []
    if unfinished := sum(check.id not in finished for check in suite.checks):
        found.append(f"partial run: {unfinished} of {len(suite.checks)} checks did not finish")
    failures = Counter(
        "differing from the source" if differs(result) else FAILURES[result.verdict]
        for result in results
        if fails(result, settings.variant)
    )
    found += [f"checks {label}: {count}" for label, count in failures.items()]
    if unfinished:
        return found
    found += missing_evidence(suite.whole, results)
    confirmed = [result for result in results if result.verdict == "confirmed"]
    for role in settings.targets:
        if not any(role in result.roles for result in confirmed):
            found.append(f"no confirmed check called the {role} implementation")
    if not found and not any(r.verdict in ("proved", "confirmed", "refuted") for r in results):
        found.append("no evidence: every check was vacuous or inconclusive")
    return found


def missing_evidence(claims: Iterable[Claim], results: Sequence[CheckResult]) -> list[str]:
    found = []
    for claim in claims:
        own = [result for result in results if result.claim == claim.id]
        verdict = claim_verdict(own)
        ran = any((result.kind, result.verdict) == ("run", "confirmed") for result in own)
        if verdict in ("inconclusive", "vacuous"):
            found.append(f"no evidence for {claim.id}: it is {verdict}")
        elif verdict == "proved" and claim.about_algorithm and not ran:
            found.append(f"{claim.id} is about an algorithm, and no run of it was confirmed")
    return found
