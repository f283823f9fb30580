"""Helpers for the self-tests."""

import json
import os
import subprocess
import sys

from checks.harness.runner import run_check
from checks.harness.settings import Settings
from checks.harness.suite import plan

COMMAND = [sys.executable, "-P", "-m", "checks"]


def run_checks(*ids, impl=None, seed=0):
    """Run checks in this process. With `impl` (role -> callable), those that call it."""
    settings = Settings(ids=list(ids), seed=seed)
    checks = [c for c in plan(settings).checks if not impl or impl.keys() & c.roles]
    return [run_check(check, settings, impl) for check in checks]


def boostcheck(*arguments, cwd, env=None, **options):
    """Run the command as a user would."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        **options,
    )


def read_results(folder):
    return json.loads((folder / "results" / "results.json").read_text(encoding="utf-8"))
