"""`boostcheck compare`: two results files, or a git revision's `impl` against the work tree's."""

from __future__ import annotations

import argparse
import io
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from rich.console import Console

from checks.harness.digest import sources_digest
from checks.harness.tree import PACKAGES, copy_packages, verify_in
from reports.compare import compare
from reports.compare_output import print_comparison, write_comparison
from reports.results import Results
from reports.storage import load, save
from reports.terminal import say


class BrokenWorkTree(Exception):
    """The checks ran on the revision and could not start on the work tree: a regression."""


def run(arguments: argparse.Namespace) -> int:
    console = Console()
    if arguments.new is None:
        try:
            old, new = _run_both(arguments, Console(stderr=True))
        except BrokenWorkTree as error:
            say(console, f"Worse. FAILED: {error}", "bold red")
            return 1
    elif arguments.ids:
        raise ValueError("--ids goes with a revision; two results files are compared whole")
    else:
        old, new = load(Path(arguments.old)), load(Path(arguments.new))
        new.variant |= arguments.variant
    comparison = compare(old, new)
    write_comparison(comparison, arguments.out, arguments.jobs)
    print_comparison(comparison, console)
    say(console, f"Plots: {arguments.out / 'comparison.html'}")
    return 1 if comparison.problems else 0


def _run_both(arguments: argparse.Namespace, console: Console) -> tuple[Results, Results]:
    """Today's checks on both sides, each in a temporary tree. The checkout is only read."""
    revision = arguments.old
    if Path(revision).is_file():
        raise ValueError(f"{revision} is a file: give two results files, or one git revision")
    checkout = _checkout()
    archive = _impl_at(revision, checkout)
    with tempfile.TemporaryDirectory(prefix="boostcheck-") as scratch:
        old_tree, new_tree = Path(scratch, "old"), Path(scratch, "new")
        copy_packages(checkout, new_tree)
        copy_packages(new_tree, old_tree)
        shutil.rmtree(old_tree / "impl")
        archive.extractall(old_tree)
        say(console, f"Running the checks on the impl of {revision} ...")
        old = _verify(old_tree, arguments, revision)
        say(console, "Running the checks on the impl of the work tree ...")
        try:
            new = _verify(new_tree, arguments, "the work tree")
        except ValueError as error:
            raise BrokenWorkTree(error) from None
    save(old, arguments.out / "old.json")
    save(new, arguments.out / "new.json")
    return old, new


def _checkout() -> Path:
    for folder in (Path.cwd(), *Path.cwd().parents):
        if all((folder / package / "__init__.py").is_file() for package in PACKAGES):
            return folder
    raise ValueError("to compare with a revision, run inside a git checkout of boostcheck")


def _impl_at(revision: str, checkout: Path) -> zipfile.ZipFile:
    if not shutil.which("git"):
        raise ValueError("to compare with a revision, git must be installed")
    command = ["git", "archive", "--format=zip", "--end-of-options", revision, "impl"]
    done = subprocess.run(command, cwd=checkout, capture_output=True, check=False)
    if done.returncode:
        why = _last_line(done.stderr.decode(errors="replace"))
        raise ValueError(f"{revision} is not a git revision with an impl folder ({why})")
    return zipfile.ZipFile(io.BytesIO(done.stdout))


def _verify(tree: Path, arguments: argparse.Namespace, side: str) -> Results:
    options = [f"--{name}={getattr(arguments, name)}" for name in ("seed", "profile", "jobs")]
    options += [f"--out={tree / 'out'}"] + ["--variant"] * arguments.variant
    done = verify_in(tree, [*arguments.ids, *options], cwd=tree)
    if not (tree / "out" / "results.json").exists():
        why = _last_line(done.stderr).removeprefix("boostcheck: ")
        raise ValueError(f"the checks cannot run on {side}: {why}")
    results = load(tree / "out" / "results.json")
    # Otherwise an installed copy could win the import, and be compared with itself.
    if results.impl_digest != sources_digest(tree / "impl"):
        raise ValueError(f"the run for {side} did not import that side's impl")
    return results


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]
