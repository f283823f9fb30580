"""What `verify` and `simulate` share: settings in, results out, and the results kept safe."""

from __future__ import annotations

import argparse
import os
import platform
import sys
import tempfile
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from checks.commands.arguments import pairs, read_sources
from checks.harness.child import Child, Lost
from checks.harness.launch import Recorder, run_suite
from checks.harness.ledger import ledger, problems
from checks.harness.loading import split_target, why_unloadable
from checks.harness.plugin import Message
from checks.harness.settings import Settings
from checks.harness.statistics import ERROR_LEVEL
from checks.harness.suite import plan
from reports.results import Results
from reports.storage import load, save, write_atomically

LIBRARIES = ("boostcheck", "numpy", "numba", "scipy", "sympy", "hypothesis", "z3-solver")


def settings_from(arguments: argparse.Namespace, **particular: Any) -> Settings:
    targets = pairs(arguments.impl, "ROLE=TARGET")
    homes = [split_target(target)[0] for target in targets.values()]
    return Settings(
        seed=arguments.seed,
        targets=targets,
        claim_files=arguments.claims,
        sources=read_sources([*arguments.claims, *(h for h in homes if h.endswith(".py"))]),
        timeout=arguments.timeout,
        **particular,
    )


def execute(settings: Settings, arguments: argparse.Namespace) -> tuple[Results, bytes | None]:
    """The results and pytest's JUnit XML. Bad input raises before any check runs."""
    suite = plan(settings)
    _try_targets(settings)
    _try_folder(arguments.out)
    started = datetime.now(UTC).isoformat(timespec="seconds")
    progress = _progress()
    with progress if sys.stderr.isatty() and not arguments.pytest else nullcontext():
        task = progress.add_task("starting", total=len(suite.checks))

        def advance(message: Message) -> None:
            progress.update(task, advance=1, description=message.result.claim)

        recorder = Recorder(settings, suite, advance)
        run_suite(recorder, arguments.jobs, arguments.pytest)
    messages = [recorder.messages[c.id] for c in suite.checks if c.id in recorder.messages]
    finished = {message.result.id: message.result for message in messages}
    digests = sorted({message.impl_digest for message in messages} - {""})
    if len(digests) > 1:
        recorder.faults.append("the workers imported different versions of impl")
    results = Results(
        complete=len(finished) == len(suite.checks) and not recorder.faults,
        problems=recorder.faults + problems(suite, settings, finished),
        command=settings.command(*settings.ids, *getattr(arguments, "values", ())),
        seed=settings.seed,
        profile=settings.profile,
        error_level=ERROR_LEVEL,
        targets=settings.targets,
        variant=settings.variant,
        data=settings.table.path if settings.table else None,
        not_applicable=suite.not_applicable,
        started=started,
        versions={"python": platform.python_version()}
        | {name: version(name) for name in LIBRARIES},
        impl_digest=" ".join(digests),
        claims=ledger(suite, settings, finished),
        checks=list(finished.values()),
        seconds={message.result.id: round(message.seconds, 3) for message in messages},
        workers={id: recorder.workers[id] for id in finished},
    )
    return results, recorder.junit


def store(results: Results, junit: bytes | None, out: Path) -> None:
    """Write results.json. What it replaces is kept, unless that was itself a partial run."""
    path, keep = out / "results.json", True
    if path.exists():
        with suppress(ValueError):
            keep = load(path).complete
        if keep:
            write_atomically(out / "results.previous.json", path.read_bytes())
    save(results, path)
    if junit and results.complete:
        write_atomically(out / "junit.xml", junit)
    else:  # pytest's file lists only what finished, and would look like a pass.
        write_atomically(out / "junit.xml", PARTIAL_JUNIT)


PARTIAL_JUNIT = (
    b'<testsuites><testsuite name="boostcheck" tests="1" errors="1"><testcase name="complete run">'
    b'<error message="partial run: see results.json"/></testcase></testsuite></testsuites>'
)


def _try_targets(settings: Settings) -> None:
    """In a child, because even an import can hang. That case is left for the checks to report."""
    child, limit = Child(), settings.call_seconds
    try:
        for target in settings.targets.values():
            if why := child.call(why_unloadable, target, settings.sources, each=limit, total=None):
                raise ValueError(why)
    except Lost:
        pass
    finally:
        child.stop()


def _try_folder(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise ValueError(f"cannot write to the folder {out}: {error.strerror}") from None


def _progress() -> Progress:
    return Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
        # pytest takes over descriptor 2 while it runs, so write to a copy of it.
        console=Console(file=os.fdopen(os.dup(2), "w", errors="replace")),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
