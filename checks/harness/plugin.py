"""The pytest plugin: one item for each check. It has no entry point, so only we load it."""

from __future__ import annotations

import faulthandler
import gc
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import pytest

import impl
from checks.harness.child import Child, Lost
from checks.harness.digest import sources_digest
from checks.harness.ledger import missing_evidence
from checks.harness.runner import result_of, run_check
from checks.harness.settings import Settings
from checks.harness.suite import Check, plan
from reports.results import CheckResult, Evidence
from reports.wording import fails

SETTINGS = pytest.StashKey[str]()  # as JSON: all that execnet needs to carry
CHILD = pytest.StashKey[Child]()
CLAIMS_PACKAGE = Path(__file__).parent.parent / "claims" / "__init__.py"


class Message(msgspec.Struct):
    """What a worker sends about one check. Only the controller writes files."""

    result: CheckResult
    seconds: float
    impl_digest: str = ""


@cache
def _planned(encoded_settings: str) -> tuple[Settings, dict[str, Check]]:
    settings = msgspec.json.decode(encoded_settings, type=Settings)
    return settings, {check.id: check for check in plan(settings).checks}


@cache
def _impl_digest() -> str:
    return sources_digest(Path(impl.__file__).parent)


def _perform(encoded_settings: str, check_id: str) -> bytes:
    settings, checks = _planned(encoded_settings)
    began = time.process_time()
    if settings.check_seconds:  # The last resort: a watchdog thread that needs no interpreter.
        faulthandler.dump_traceback_later(1.1 * settings.check_seconds, exit=True, file=2)
    try:
        result = run_check(checks[check_id], settings)
    finally:
        faulthandler.cancel_dump_traceback_later()
    message = Message(result, time.process_time() - began, impl_digest=_impl_digest())
    return msgspec.json.encode(message, enc_hook=lambda array: array.tolist())


class CheckItem(pytest.Item):
    def runtest(self) -> None:
        encoded = _encoded_settings(self.config) or "{}"
        settings, checks = _planned(encoded)
        try:
            if settings.targets:
                child = self.config.stash.setdefault(CHILD, Child())
                limits: Any = {"each": settings.call_seconds, "total": settings.check_seconds}
                reply = child.call(_perform, encoded, self.name, **limits)
            else:
                reply = _perform(encoded, self.name)
            message = msgspec.json.decode(reply, type=Message)
        except Lost as lost:
            evidence = Evidence(verdict="error", detail=f"the implementation {lost}")
            message = Message(result_of(checks[self.name], settings, evidence), 0.0)
        self.message = msgspec.json.encode(message).decode()
        result = message.result
        if fails(result, settings.variant):
            lines = (f"{result.verdict}: {result.detail}", result.example, result.replay)
            pytest.fail("\n".join(str(line) for line in lines if line), pytrace=False)
        if result.verdict not in ("proved", "confirmed", "refuted"):
            pytest.skip(f"{result.verdict}: {result.detail}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class Claims(pytest.File):
    """Under plain `pytest checks`: the quick profile, seed 0."""

    def collect(self) -> Iterator[pytest.Item]:
        return (CheckItem.from_parent(self, name=name) for name in _planned("{}")[1])


class EvidenceRule:
    """Under plain pytest, a claim whose checks all ran and gave no evidence fails the run."""

    def __init__(self) -> None:
        self.results: dict[str, CheckResult] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if message := message_in(report):
            self.results[message.result.id] = message.result

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not self.results or hasattr(session.config, "workerinput"):
            return
        checks = _planned("{}")[1].values()
        unfinished = {check.claim for check in checks if check.id not in self.results}
        whole = {check.claim for check in checks} - unfinished
        for problem in missing_evidence(whole, list(self.results.values())):
            session.config.get_terminal_writer().line(f"\n{problem}", red=True)
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def message_in(report: pytest.TestReport) -> Message | None:
    encoded = getattr(report, "boostcheck", None)
    return msgspec.json.decode(encoded, type=Message) if encoded else None


def _encoded_settings(config: pytest.Config) -> str | None:
    """None under plain pytest."""
    sent = getattr(config, "workerinput", {}).get("boostcheck")
    return sent or config.stash.get(SETTINGS, None)


def pytest_sessionstart(session: pytest.Session) -> None:
    gc.set_threshold(200_000)  # At the default, walking through sympy and numba costs 5%.
    if _encoded_settings(session.config) is None:
        session.config.pluginmanager.register(EvidenceRule())


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    node.workerinput["boostcheck"] = _encoded_settings(node.config)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return Claims.from_parent(parent, path=file_path) if file_path == CLAIMS_PACKAGE else None


def pytest_collection(session: pytest.Session) -> bool | None:
    """For the command, collect no files: node ids are check ids, the same on every machine."""
    encoded, hook = _encoded_settings(session.config), session.config.hook
    if encoded is None:
        return None
    names = _planned(encoded)[1]
    session.items = [CheckItem.from_parent(session, name=name, nodeid=name) for name in names]
    hook.pytest_collection_modifyitems(session=session, config=session.config, items=session.items)
    session.testscollected = len(session.items)
    hook.pytest_collection_finish(session=session)
    return True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Any:
    report = yield
    if call.when == "call" and hasattr(item, "message"):
        report.boostcheck = item.message
    return report


def pytest_sessionfinish(session: pytest.Session) -> None:
    gc.freeze()  # or the collector would walk through them once more at exit
    if CHILD in session.config.stash:
        session.config.stash[CHILD].stop()
