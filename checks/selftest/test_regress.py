"""`boostcheck compare REV` in a real git repository."""

import subprocess

import pytest

from checks.harness.tree import INSTALLED, copy_packages
from checks.selftest.support import boostcheck


def git(checkout, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *words]
    return subprocess.run(command, cwd=checkout, check=True, capture_output=True).stdout


@pytest.fixture
def checkout(tmp_path):
    copy_packages(INSTALLED, tmp_path / "checkout")
    git(tmp_path / "checkout", "init")
    git(tmp_path / "checkout", "add", ".")
    git(tmp_path / "checkout", "commit", "-m", "Start")
    return tmp_path / "checkout"


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert source.count(old) == 1
    path.write_text(source.replace(old, new), encoding="utf-8")


def compare(checkout, *arguments):
    done = boostcheck("compare", *arguments, "--jobs=1", "--out=../out", cwd=checkout)
    return done.returncode, done.stdout


def test_a_bug_in_the_work_tree_is_a_regression_and_its_fix_an_improvement(checkout):
    edit(checkout / "impl/uncertainty.py", "2 * sqrt(positive) *", "1.9 * sqrt(positive) *")
    before = git(checkout, "status", "--porcelain", "--ignored"), git(checkout, "diff")
    status, output = compare(checkout, "HEAD", "--ids", "uncertainty-bound/one-leaf")
    assert status == 1 and "Worse (verdicts" in output
    assert (git(checkout, "status", "--porcelain", "--ignored"), git(checkout, "diff")) == before
    status, output = compare(checkout, "../out/new.json", "../out/old.json")
    assert status == 0 and "Better (verdicts" in output
