"""Run the command on another copy of the four packages: an old revision, or a planted bug."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

PACKAGES = ("theory", "impl", "checks", "reports")
INSTALLED = Path(__file__).parent.parent.parent


def copy_packages(source: Path, tree: Path) -> None:
    """Sources only: a stale compiled kernel must not come along."""
    for package in PACKAGES:
        shutil.copytree(
            source / package, tree / package, ignore=shutil.ignore_patterns("__pycache__")
        )


def environment_of(tree: Path) -> dict[str, str]:
    """Makes Python import the tree's packages and no others, and gives it its own numba cache."""
    own = {"PYTHONPATH": str(tree), "PYTHONSAFEPATH": "1", "NUMBA_CACHE_DIR": str(tree / "numba")}
    return {**os.environ, **own}


def verify_in(
    tree: Path, arguments: Sequence[str], **options: Any
) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "checks", "verify", *arguments]
    options = {"capture_output": True, "text": True, "errors": "replace", **options}
    return subprocess.run(command, env=environment_of(tree), check=False, **options)
