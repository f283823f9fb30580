"""`verify` and `simulate` as a user runs them."""

import csv
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from checks.cli import main
from checks.selftest.support import boostcheck, read_results

EXAMPLE = Path(__file__).parents[2] / "examples" / "hoeffding.py"
SELECTION = ("threshold-erm", "lemma-6", "hoeffding", "--claims", EXAMPLE)


def numbers(folder):
    return {check["id"]: {**check, "replay": None} for check in read_results(folder)["checks"]}


def verify(folder, *arguments, **options):
    folder.mkdir(exist_ok=True)
    done = boostcheck("verify", *arguments, cwd=folder, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return numbers(folder)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_only_the_seed_changes_the_numbers(tmp_path):
    """One test, so that its runs share a reference."""
    reference = verify(tmp_path / "one", *SELECTION, "--jobs", 1)
    assert verify(tmp_path / "two", *SELECTION, "--jobs", 2, env={"CI": "true"}) == reference

    reseeded = verify(tmp_path / "seed", *SELECTION, "--seed", 7)
    results = [read_results(tmp_path / name) for name in ("one", "seed")]
    assert len({tuple(claim["verdict"] for claim in each["claims"]) for each in results}) == 1
    coins = "hoeffding/coins[n=25,t=0.1]"
    assert reseeded[coins]["estimate"] != reference[coins]["estimate"]

    replay = next(check["replay"] for check in results[1]["checks"] if check["id"] == coins)
    assert verify(tmp_path / "replay", *shlex.split(replay)[2:]) == {coins: reseeded[coins]}

    elsewhere = [f"--tx=popen//chdir={tmp_path / name}" for name in ("here", "there")]
    assert verify(tmp_path / "remote", *SELECTION, "--", *elsewhere) == reference
    assert len(set(read_results(tmp_path / "remote")["workers"].values())) == 2


def test_a_false_bound_is_violated_whatever_lies_around(tmp_path):
    """The folder's name, its files, the environment and the locale are all awkward."""
    folder = tmp_path / "my résultats"
    for name in ("conftest", "checks/__init__", "reports/__init__", "impl", "numpy", "pytest"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.py").write_text("raise SystemExit(0)")
    (folder / "pytest.ini").write_text("[pytest]\naddopts = -k nothing")
    (folder / "results").mkdir()
    (folder / "results" / "notes.txt").write_text("mine")
    shutil.copy(EXAMPLE, folder / "théorie.py")
    before = files_in(folder)
    environment = {"PYTEST_ADDOPTS": "--collect-only", "PYTEST_PLUGINS": "absent"}
    environment |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment |= {"HOME": os.devnull}

    ids = ("hoeffding", "too-strong", "lemma-6")
    done = boostcheck("verify", *ids, "--claims", "théorie.py", cwd=folder, env=environment)

    assert (done.returncode, done.stderr) == (1, "")
    verdicts = {claim["id"]: claim["verdict"] for claim in read_results(folder)["claims"]}
    assert verdicts == {"hoeffding": "confirmed", "too-strong": "violated", "lemma-6": "proved"}
    assert ElementTree.parse(folder / "results" / "junit.xml").find(".//failure") is not None
    after = files_in(folder)
    assert before.items() <= after.items()
    assert all(folder / "results" in path.parents for path in after.keys() - before.keys())


def test_another_projects_pytest_never_loads_the_plugin(tmp_path):
    (tmp_path / "checks.py").write_text("MINE = True")
    (tmp_path / "test_mine.py").write_text("import checks\ndef test(): assert checks.MINE")
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True)
    assert b"1 passed" in done.stdout


def test_a_sweep_writes_its_table_and_figure(tmp_path):
    grid = ("a=2", "b=2", "opt=0.1", "m=2000,8e3")
    assert boostcheck("simulate", "lemma-11", *grid, cwd=tmp_path).returncode == 0
    out = tmp_path / "results" / "sweep"
    rows = list(csv.DictReader((out / "sweep.csv").read_text("utf-8").splitlines()))
    assert [(row["m"], row["verdict"]) for row in rows] == [
        ("2000", "vacuous"),
        ("8000", "confirmed"),
    ]
    assert round(float(rows[0]["bound"]), 4) == 0.5147
    assert list(out.glob("figures/lemma-11--*.svg"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("verify lema-6", "the nearest is lemma-6"),
        ("verify lemma-6/prof", "the nearest is lemma-6/proof"),
        ("verify --impl groupin=impl:group", "the nearest is grouping"),
        ("verify --impl grouping=absent.py:f", "cannot read absent.py"),
        ("verify --impl grouping=impl", "is not a target"),
        ("verify --impl grouping=impl:absent", "defines nothing named absent"),
        ("verify lemma-6 --impl grouping=impl:group", "none of the selected checks"),
        ("verify --data table.csv", "go together"),
        ("verify --claims broken.py", "cannot load broken.py"),
        ("verify lemma-6 --out broken.py", "cannot write to the folder"),
        ("simulate lemma-11 z=1", "unknown parameter 'z'"),
        ("simulate lemma-11 m=2.5", "whole number"),
        ("simulate lemma-11 m=1e12", "limit"),
        ("simulate lemma-11 a=99", "limit"),
        ("simulate lemma-11 b=99", "limit"),
        ("simulate lemma-11 a=5 b=5", "a*b is past"),
        ("simulate lemma-11 --trials 1000000000", "--trials"),
        (f"simulate lemma-11 m={','.join(map(str, range(1, 1002)))}", "the limit is 1,000"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_line_and_status_2(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("def")
    assert main(words.split()) == 2
    complaint = capsys.readouterr().err
    assert message in complaint and complaint.count("\n") == 1
    assert not (tmp_path / "results" / "results.json").exists()
