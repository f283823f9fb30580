"""The table that closes a run."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from reports import wording
from reports.results import CheckResult, Results

STYLES = {
    **dict.fromkeys(["proved", "confirmed", "passed", "better"], "green"),
    **dict.fromkeys(["violated", "error", "failed", "partial", "worse", "vanished"], "bold red"),
    **dict.fromkeys(["inconclusive", "vacuous", "trade-off", "not comparable"], "yellow"),
    **dict.fromkeys(["misprint", "false", "proof-gap"], "magenta"),
}
SHOWN_PER_CLAIM = 3  # one bug often fails a whole grid; the rest get a line each


def closing_table(results: Results, console: Console) -> None:
    table(console, wording.LEDGER, wording.ledger_cells(results))
    _aftermath(results, console)


def sweep_table(results: Results, console: Console) -> None:
    """One line for each grid point of `boostcheck simulate`."""
    rows = [[check.id, wording.measurement(check), check.verdict] for check in results.checks]
    table(console, ["check", "estimate", "verdict"], rows)
    _aftermath(results, console)


def _aftermath(results: Results, console: Console) -> None:
    _findings(console, wording.failures(results), "bold red")
    if allowed := wording.allowed_differences(results):
        say(console, "\nAllowed by --variant:", "bold")
        _findings(console, allowed, "yellow")
    listing(console, "Not applicable", wording.not_applicable(results))
    listing(console, "Notes", results.notes)
    listing(console, "Problems", results.problems)
    say(console, "\n" + wording.headline(results), STYLES[wording.status(results)])


def table(console: Console, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns that never cut a cell short. A row of one cell is a heading."""
    if not rows:
        return
    cells = [[_text(console, cell, STYLES.get(cell, "")) for cell in row] for row in rows]
    cells.insert(0, [Text(name, "bold") for name in header])
    full = [row for row in cells if len(row) > 1]
    widths = [max(cell.cell_len for cell in column) for column in zip(*full, strict=True)]
    for row in cells:
        for cell, width in zip(row[:-1], widths, strict=False):
            cell.pad_right(width - cell.cell_len)
        console.print(Text("  ").join(row), soft_wrap=True)


def listing(console: Console, title: str, lines: Iterable[str]) -> None:
    for index, line in enumerate(lines):
        if index == 0:
            say(console, f"\n{title}:", "bold")
        say(console, f"  {line}")


def say(console: Console, text: str, style: str = "") -> None:
    """Print plain text without breaking its lines, so that a command can be pasted."""
    console.print(_text(console, text, style), soft_wrap=True)


def _findings(console: Console, checks: list[CheckResult], style: str) -> None:
    seen: dict[str, int] = {}
    for check in checks:
        seen[check.claim] = seen.get(check.claim, 0) + 1
        heading = f"{check.id}: {wording.outcome(check)}"
        if seen[check.claim] > SHOWN_PER_CLAIM:
            say(console, f"{heading} (details in the report)", style)
            continue
        say(console, f"\n{heading}", style)
        for line in wording.finding(check):
            say(console, f"  {line}")


def _text(console: Console, text: str, style: str) -> Text:
    """Text is never markup, and what the terminal cannot encode is spelled out."""
    encodable = wording.printable(text).encode(console.encoding, "backslashreplace")
    return Text(encodable.decode(console.encoding), style)
