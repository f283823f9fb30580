"""`boostcheck report`"""

from __future__ import annotations

import argparse

from checks.cli import cores
from reports.build import write_report
from reports.storage import load


def run(arguments: argparse.Namespace) -> int:
    results, out = load(arguments.results), arguments.out or arguments.results.parent
    write_report(results, out, cores())
    print(f"Report: {out / 'report.html'}")
    return 0
