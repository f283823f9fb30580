"""A run in Markdown, for a pull request or a CI summary."""

from __future__ import annotations

from reports import wording
from reports.results import Results
from reports.tables import markdown_code, markdown_list, markdown_table, markdown_text


def summary(results: Results) -> str:
    blocks = ["# boostcheck", f"**{wording.headline(results)}**"]
    blocks += markdown_list("Problems", results.problems)
    for title, checks in (
        ("Failed checks", wording.failures(results)),
        ("Differences allowed by --variant", wording.allowed_differences(results)),
    ):
        blocks += [f"## {title}"] if checks else []
        for check in checks:
            blocks.append(f"### {markdown_text(f'{check.id}: {wording.outcome(check)}')}")
            blocks.append(markdown_code("\n".join(wording.finding(check))))
    blocks += ["## Ledger", markdown_table(wording.LEDGER, wording.ledger_cells(results))]
    repairs = [
        f"{claim.id} ({claim.printed}): {claim.repair}"
        for claim in results.claims
        if claim.printed != "holds"
    ]
    blocks += markdown_list("Wrong as printed", repairs)
    blocks += markdown_list("Not applicable", wording.not_applicable(results))
    blocks += markdown_list("Notes", results.notes)
    blocks += markdown_list("This run", (f"{k}: {v}" for k, v in wording.settings(results).items()))
    return "\n\n".join(blocks) + "\n"
