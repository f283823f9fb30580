"""A comparison for the terminal, for a pull request, and as a page with plots."""

from __future__ import annotations

from collections import Counter
from itertools import groupby
from pathlib import Path

from rich.console import Console

from reports import terminal, wording
from reports.compare import FALSE_ALARM_LEVEL, Comparison, Quantity
from reports.compare_figures import overlays
from reports.gallery import save_figures
from reports.page import render
from reports.results import Results
from reports.storage import write_text
from reports.tables import markdown_list, markdown_table, markdown_text

VERDICTS = ("check", "old", "new", "outcome")
QUANTITIES = ("check", "quantity", "old", "new", "change", "worse:better", "p", "outcome")
LISTED = 10  # ids of one kind, on the terminal and in Markdown


def print_comparison(comparison: Comparison, console: Console) -> None:
    terminal.table(console, VERDICTS, _verdict_rows(comparison))
    # A check's id gets a line to itself: beside the numbers it would not fit.
    rows = []
    for check, quantities in groupby(_quantity_rows(comparison.changed), key=lambda row: row[0]):
        rows += [[check], *([f"  {name}", *numbers] for _, name, *numbers in quantities)]
    if rows and comparison.verdicts:
        console.print()
    terminal.table(console, QUANTITIES[1:], rows)
    for title, lines in _listings(comparison, LISTED).items():
        terminal.listing(console, title, lines)
    terminal.say(console, f"\n{_method(comparison)}")
    terminal.say(console, _headline(comparison), "bold red" if comparison.problems else "green")


def write_comparison(comparison: Comparison, out: Path, jobs: int = 1) -> None:
    """Write comparison.md, comparison.html and the overlaid plots in figures/."""
    tables = {
        "Verdicts that changed": (VERDICTS, _verdict_rows(comparison)),
        "Quantities that changed": (QUANTITIES, _quantity_rows(comparison.changed)),
    }
    tables = {title: table for title, table in tables.items() if table[1]}
    headline, method = _headline(comparison), _method(comparison)
    blocks = ["# boostcheck compare", f"**{headline}**", markdown_text(method)]
    for title, table in tables.items():
        blocks += [f"## {title}", markdown_table(*table)]
    for title, lines in _listings(comparison, LISTED).items():
        blocks += markdown_list(title, lines)
    write_text(out / "comparison.md", "\n\n".join(blocks) + "\n")

    steady = [quantity for quantity in comparison.quantities if quantity.outcome == "no difference"]
    page = render(
        "comparison.html",
        comparison=comparison,
        headline=headline,
        method=method,
        tables=tables,
        steady=(QUANTITIES, _quantity_rows(sorted(steady, key=lambda q: q.p_value))),
        listings=_listings(comparison, None),
        pictures=save_figures(overlays(comparison), out, jobs),
    )
    write_text(out / "comparison.html", page)


def _headline(comparison: Comparison) -> str:
    counts = []
    for noun, outcomes in (
        ("verdicts", [change.outcome for change in comparison.verdicts]),
        ("quantities", [quantity.outcome for quantity in comparison.changed]),
    ):
        tally = Counter(outcome for outcome in outcomes if outcome != "no difference")
        if tally:
            counts.append(f"{noun}: {', '.join(f'{n} {word}' for word, n in tally.items())}")
    headline = comparison.outcome.capitalize() + (f" ({'; '.join(counts)})." if counts else ".")
    return headline + (f" FAILED: {'; '.join(comparison.problems)}." if comparison.problems else "")


def _method(comparison: Comparison) -> str:
    moved = sum(bool(quantity.losses.any()) for quantity in comparison.quantities)
    return (
        f"Compared {wording.plural(len(comparison.pairs), 'check')}. Quantities tested: "
        f"{len(comparison.quantities):,}, of which {moved:,} moved at all. With unchanged code, "
        f"the chance that even one is reported is at most {FALSE_ALARM_LEVEL:g}."
    )


def _verdict_rows(comparison: Comparison) -> list[list[str]]:
    return [
        [change.subject, change.old, change.new, change.outcome.replace("no difference", "neutral")]
        for change in sorted(comparison.verdicts, key=lambda change: change.outcome != "worse")
    ]


def _quantity_rows(quantities: list[Quantity]) -> list[list[str]]:
    rows = []
    for quantity in quantities:
        old, new, losses = quantity.old.mean(), quantity.new.mean(), quantity.losses
        change = f"{100 * (new - old) / abs(old):+,.3g}%" if old else f"{new:+.3g}"
        if old > 0 and new > 10 * old:
            change = f"x{new / old:,.0f}"
        rows.append(
            [
                *(quantity.check.id, quantity.name, wording.number(old), wording.number(new)),
                change if losses.any() else "0",
                f"{(losses > 0).sum()}:{(losses < 0).sum()} of {len(losses)}",
                *(
                    f"{quantity.p_value:.0e}"
                    if quantity.p_value < 0.01
                    else f"{quantity.p_value:.2f}",
                    quantity.outcome,
                ),
            ]
        )
    return rows


def _listings(comparison: Comparison, most: int | None) -> dict[str, list[str]]:
    old, new = comparison.old, comparison.new
    failed_before = {check.id for check in wording.failures(old)}
    listings = {
        "Replay the new failures": [
            change.replay for change in comparison.verdicts if change.outcome == "worse"
        ],
        "Failing in both runs": [c.id for c in wording.failures(new) if c.id in failed_before],
        "Vanished": comparison.vanished,
        "Not comparable, as the check changed": [
            f"{check.id}: {wording.outcome(check)}" for check in comparison.redefined
        ],
        "Only in the new run": [f"{c.id}: {wording.outcome(c)}" for c in comparison.added],
        "Runs": [f"old: {_described(old)}", f"new: {_described(new)}"],
    }
    if old.seed != new.seed:
        listings["Runs"].append("The seeds differ. Under one seed, far smaller changes show.")
    for title, lines in listings.items():
        listings[title] = lines = list(filter(None, lines))
        if most and len(lines) > most:
            lines[most:] = [f"and {len(lines) - most:,} more, in comparison.html"]
    return listings


def _described(results: Results) -> str:
    parts = [f"impl {results.impl_digest or 'unknown'}", results.profile, f"seed {results.seed}"]
    parts += [f"{role}={target}" for role, target in results.targets.items()]
    return ", ".join(parts + ["variant"] * results.variant + [wording.status(results)])
