"""`boostcheck simulate`"""

from __future__ import annotations

import argparse

from rich.console import Console

from checks.commands.arguments import pairs
from checks.commands.running import execute, settings_from, store
from checks.harness.settings import Sweep
from reports.build import write_report, write_sweep
from reports.terminal import say, sweep_table


def run(arguments: argparse.Namespace) -> int:
    axes = {name: text.split(",") for name, text in pairs(arguments.values, "NAME=V1,V2").items()}
    sweep = Sweep(axes=axes, trials=arguments.trials)
    results, junit = execute(settings_from(arguments, ids=[arguments.id], sweep=sweep), arguments)
    store(results, junit, arguments.out)
    write_sweep(results, arguments.out)
    write_report(results, arguments.out)
    console = Console()
    sweep_table(results, console)
    say(console, f"Table: {arguments.out / 'sweep.csv'}\nReport: {arguments.out / 'report.html'}")
    return 1 if results.problems else 0
