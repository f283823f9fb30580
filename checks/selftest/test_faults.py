"""Whatever goes wrong, it never looks like a pass, and earlier results survive."""

import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from checks.selftest.support import COMMAND, boostcheck, read_results

EARLIER = Path(__file__).parent / "fixtures" / "results-format-1.json"
CLAIMS = """
import os, signal, time
from pathlib import Path
import sympy as sp
from checks import cases, grid
from theory import Claim

c = Claim(id="c", title="C", statement=sp.Symbol("x") <= 1)

@cases(c, grid=grid(turn=[1, 2, 3]))
def steps(turn):
    if turn == 2:
        {fault}
    yield {{"x": 0}}
"""
VERIFY = ("verify", "c", "--claims", "own.py", "--jobs", "1")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "results").mkdir()
    shutil.copy(EARLIER, tmp_path / "results" / "results.json")
    return tmp_path


def partial_verdicts(folder, output):
    results, out = read_results(folder), folder / "results"
    assert not results["complete"] and results["claims"][0]["verdict"] == "error"
    assert "PARTIAL RUN" in output and "PARTIAL RUN" in (out / "report.html").read_text("utf-8")
    assert 'errors="1"' in (out / "junit.xml").read_text()
    assert (out / "results.previous.json").read_bytes() == EARLIER.read_bytes()
    return [check["verdict"] for check in results["checks"]]


@pytest.mark.parametrize("workers", [(), ("--", "--tx=popen//chdir=elsewhere")])
def test_a_killed_worker(folder, workers):
    (folder / "own.py").write_text(CLAIMS.format(fault="os.kill(os.getpid(), signal.SIGKILL)"))
    done = boostcheck(*VERIFY, *workers, cwd=folder)
    assert (done.returncode, done.stderr) == (1, "")
    assert partial_verdicts(folder, done.stdout) == ["confirmed", "error", "confirmed"]


def test_ctrl_c(folder):
    waiting = "time.sleep(2); Path('waiting').touch(); time.sleep(600)"
    (folder / "own.py").write_text(CLAIMS.format(fault=waiting))
    run = subprocess.Popen(
        [*COMMAND, *VERIFY],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while run.poll() is None and not (folder / "waiting").exists():
        time.sleep(0.1)
    os.killpg(run.pid, signal.SIGINT)
    output = run.communicate()[0]
    assert run.returncode == 1 and "Traceback" not in output
    assert partial_verdicts(folder, output) == ["confirmed"]


def test_a_full_disk(folder):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_500, 1_500))

    (folder / "own.py").write_text(CLAIMS.format(fault="pass"))
    done = boostcheck(*VERIFY, cwd=folder, preexec_fn=no_room)
    assert done.returncode == 1 and "Passed" not in done.stdout
    assert done.stderr.count("\n") == 1 and "File too large" in done.stderr
    assert [path.read_bytes() for path in (folder / "results").iterdir()] == [EARLIER.read_bytes()]


@pytest.mark.parametrize(
    ("fault", "detail"),
    [
        ("sum(itertools.repeat(0))", "hung"),  # a loop in C, which no signal handler interrupts
        ("ctypes.string_at(0)", "crashed its process (SIGSEGV)"),
        ("os._exit(0)", "crashed its process (exit status 0)"),
    ],
)
def test_an_implementation_that_hangs_or_crashes_costs_only_its_check(tmp_path, fault, detail):
    (tmp_path / "impl.py").write_text(
        "import ctypes, itertools, os\n"
        f"def learn(x, y, weight):\n    if len(x) == 2: {fault}\n    return lambda x: 0 * x\n"
    )
    calling = "interval_learner(np.zeros(turn), np.zeros(turn, int), np.ones(turn))"
    source = CLAIMS.format(fault="pass").replace("steps(turn)", "steps(turn, interval_learner)")
    (tmp_path / "own.py").write_text(
        "import numpy as np" + source.replace("    yield", f"    {calling}\n    yield")
    )
    target = ("--impl", "interval-learner=impl.py:learn", "--timeout", 3)
    done = boostcheck(*VERIFY, *target, cwd=tmp_path)
    results = read_results(tmp_path)
    assert done.returncode == 1 and results["complete"]
    assert [check["verdict"] for check in results["checks"]] == ["confirmed", "error", "confirmed"]
    assert detail in results["checks"][1]["detail"]
