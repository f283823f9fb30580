"""Everything that goes into the output folder, made from the results alone."""

from __future__ import annotations

from pathlib import Path

from reports.gallery import save_figures
from reports.page import report_page
from reports.results import Results
from reports.storage import as_stored, write_text
from reports.summary import summary
from reports.tables import sweep_csv


def write_report(results: Results, out: Path, jobs: int = 1) -> None:
    """Write report.html, summary.md and figures/. No file is deleted."""
    results = as_stored(results)  # so that a report rebuilt from the file is the same report
    write_text(out / "summary.md", summary(results))
    pictures = []
    try:
        pictures = save_figures(results.all_figures(), out, jobs)
    finally:  # even after Ctrl-C, an earlier run's page must not stand beside these results
        write_text(out / "report.html", report_page(results, pictures))


def write_sweep(results: Results, out: Path) -> None:
    write_text(out / "sweep.csv", sweep_csv(as_stored(results)))
