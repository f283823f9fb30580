"""`boostcheck verify`"""

from __future__ import annotations

import argparse
import io

import numpy as np
from rich.console import Console

from checks.commands.running import execute, settings_from, store
from checks.harness.settings import Table
from reports.build import write_report
from reports.results import Results
from reports.terminal import closing_table, say


def run(arguments: argparse.Namespace) -> int:
    table, notes = _table(arguments.data, arguments.label)
    settings = settings_from(
        arguments,
        ids=arguments.ids,
        profile=arguments.profile,
        variant=arguments.variant,
        table=table,
    )
    results, junit = execute(settings, arguments)
    results.notes += notes
    _explain_what_did_not_apply(results)
    store(results, junit, arguments.out)
    write_report(results, arguments.out, arguments.jobs)
    console = Console()
    closing_table(results, console)
    say(console, f"Report: {arguments.out / 'report.html'}")
    return 1 if results.problems else 0


def _table(path: str | None, label: str | None) -> tuple[Table | None, list[str]]:
    if path is None and label is None:
        return None, []
    if path is None or label is None:
        raise ValueError("--data FILE and --label COLUMN go together")
    from checks.scenarios.table import read_table

    table, arrays = read_table(path, label), io.BytesIO()
    np.savez(arrays, x=table.sample.x, y=table.sample.y)
    return Table(path=path, label=label, arrays=arrays.getvalue()), table.notes


def _explain_what_did_not_apply(results: Results) -> None:
    for claim in results.claims:
        details = [check.detail for check in results.checks if check.claim == claim.id]
        if details and all(detail.startswith("not applicable: ") for detail in details):
            results.not_applicable[claim.id] = details[0].removeprefix("not applicable: ")
