"""Run a suite under pytest and pytest-xdist, out of reach of the user's own pytest set-up."""

from __future__ import annotations

import contextlib
import io
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import pytest

from checks.harness.plugin import SETTINGS, Message, message_in
from checks.harness.runner import result_of
from checks.harness.settings import Settings
from checks.harness.suite import Suite
from reports.results import Evidence


@dataclass(eq=False)
class Recorder:
    """The controller's plugin. It hands out the settings and gathers the results."""

    settings: Settings
    suite: Suite
    on_result: Callable[[Message], None]
    messages: dict[str, Message] = field(default_factory=dict)
    workers: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)  # each makes the run partial
    junit: bytes | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[SETTINGS] = msgspec.json.encode(self.settings).decode()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        message = message_in(report)
        if message is None and report.failed:
            check = next(check for check in self.suite.checks if check.id == report.nodeid)
            cause = str(report.longrepr).strip().splitlines()[-1]
            detail = f"did not finish: it was killed, crashed or passed its time limit ({cause})"
            evidence = Evidence(verdict="error", detail=detail)
            message = Message(result_of(check, self.settings, evidence), 0.0)
            self.faults.append(f"a worker was lost while it ran {check.id}")
        if message:
            self.messages[message.result.id] = message
            self.workers[message.result.id] = _worker(report)
            self.on_result(message)

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        self.faults.append(
            f"the run was interrupted{f': {excinfo.value}' if excinfo.value.args else ''}"
        )

    def pytest_internalerror(self, excinfo: Any) -> None:
        cause = str(excinfo.value).strip().rpartition("\n")[2]
        self.faults.append(f"pytest failed: {excinfo.typename}: {cause}")


def _worker(report: pytest.TestReport) -> str:
    """Such as "gw0", with the host if it was reached by ssh."""
    if not hasattr(report, "node"):
        return "main"
    gateway = report.node.gateway
    return f"{gateway.id} on {gateway.spec.ssh.split()[-1]}" if gateway.spec.ssh else gateway.id


def run_suite(recorder: Recorder, jobs: int, pytest_arguments: Sequence[str]) -> None:
    """pytest's own output is shown only to a user who gave it arguments."""
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    remote = any(argument.startswith("--tx") for argument in pytest_arguments)
    output, complaints = sys.stdout if pytest_arguments else io.StringIO(), io.StringIO()
    with tempfile.TemporaryDirectory() as scratch:
        junit = Path(scratch, "junit.xml")
        arguments = [
            # Each value is joined to its option, or xdist would take it for a path to send.
            *(f"--config-file={os.devnull}", f"--rootdir={Path(scratch).anchor}", "--noconftest"),
            *("-pxdist", "-pchecks.harness.plugin", "-pno:cacheprovider", "-pno:tmpdir"),
            *("--assert=plain", "--disable-warnings", "--quiet", "--tb=no", "--dist=worksteal"),
            *([] if remote else [f"--numprocesses={min(jobs, len(recorder.suite.checks))}"]),
            *(f"--junit-xml={junit}", "--override-ini=junit_suite_name=boostcheck"),
            *pytest_arguments,
        ]
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(complaints):
            status = pytest.main(arguments, plugins=[recorder])
        if status == pytest.ExitCode.USAGE_ERROR:
            lines = complaints.getvalue().strip().splitlines() or [""]
            cause = next((line for line in lines if "error:" in line), lines[0])
            raise ValueError(f"pytest refused its arguments: {cause.rpartition('error: ')[2]}")
        if junit.exists():
            recorder.junit = junit.read_bytes()
