"""Everything that goes into the output folder, made from the results alone."""

from __future__ import annotations

from pathlib import Path

from reports.results import Results
from reports.storage import write_text
from reports.summary import summary
from reports.tables import sweep_csv


def write_report(results: Results, out: Path, jobs: int = 1) -> None:
    write_text(out / "summary.md", summary(results))


def write_sweep(results: Results, out: Path) -> None:
    write_text(out / "sweep.csv", sweep_csv(results))
