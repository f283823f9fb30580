"""The HTML pages. Jinja escapes every value, and a page loads nothing from anywhere."""

from __future__ import annotations

import shlex
from typing import Any

import jinja2

from reports import wording
from reports.gallery import Picture
from reports.results import Results
from reports.typeset import mathml


def report_page(results: Results, pictures: list[Picture]) -> str:
    claims = results.claims
    measured = [claim for claim in claims if claim.tightness is not None]
    return render(
        "report.html",
        results=results,
        rows=wording.ledger(results),
        pictures=pictures,
        known={claim.id for claim in claims},
        used_by={one.id: [c.id for c in claims if one.id in c.uses] for one in claims},
        supported=[claim for claim in claims if claim.verdict in wording.SUPPORTING],
        undecided=[claim for claim in claims if claim.verdict in ("inconclusive", "vacuous")],
        by_tightness=sorted(measured, key=lambda claim: -(claim.tightness or 0)),
        replay=_claim_replay,
    )


def render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"wording": wording, "mathml": mathml}
    return environment.get_template(template).render(values)


def _claim_replay(row: wording.Row) -> str:
    """A check's replay command, widened to its whole claim."""
    for check in row.checks:
        quoted = f" {shlex.quote(check.id)}"
        if quoted in check.replay:
            return check.replay.replace(quoted, f" {shlex.quote(row.claim.id)}", 1)
    return ""
