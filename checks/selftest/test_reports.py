import csv
import io
import json
import os
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from markdown_it import MarkdownIt
from rich.console import Console

from reports import wording
from reports.build import write_report, write_sweep
from reports.layers import lay_out
from reports.page import report_page
from reports.results import CheckResult, ClaimResult, Figure, Formula, Frame, Node, Results, Series
from reports.scales import positions, scale
from reports.storage import load, save
from reports.summary import summary
from reports.terminal import closing_table
from reports.typeset import mathml

STORED = Path(__file__).parent / "fixtures" / "results-format-1.json"
AWKWARD = "=1+1 <b>x</b> $x^$ [red]|*γ*"


def run(verdict="confirmed", kind="run", figures=(), text="", **fields):
    claim = ClaimResult(id="c", printed="holds", verdict="confirmed", figures=list(figures))
    check = CheckResult(id="c/a", claim="c", kind=kind, verdict=verdict, conforms_to="Figure 2")
    claim.title = check.title = check.detail = text
    return Results(claims=[claim], checks=[check], **{"complete": True} | fields)


def on_terminal(results, encoding="utf-8"):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    closing_table(results, Console(file=stream, width=40))
    stream.seek(0)
    return stream.read()


def everywhere(results):
    return on_terminal(results), summary(results), report_page(results, [])


def test_saving_gives_strict_json_of_plain_values(tmp_path):
    results = run(
        figures=[Figure(name="f", title="", series=[Series(label="", x=[np.inf], y=[1])])]
    )
    results.checks[0].example = {"x": np.array([0.5, np.nan]), "p": Fraction(9, 50), "n": 2**70}
    results.checks[0].trials = np.int64(3)
    save(results, tmp_path / "r.json")
    json.loads((tmp_path / "r.json").read_text(), parse_constant=pytest.fail)
    loaded = load(tmp_path / "r.json")
    assert loaded.checks[0].example == {"x": [0.5, None], "p": "9/50", "n": 2**70}
    assert (loaded.checks[0].trials, loaded.claims[0].figures[0].series[0].x) == (3, [None])


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_fault_leaves_the_earlier_file_and_nothing_else(tmp_path, monkeypatch, fault):
    def fail(_):
        raise fault

    save(run(seed=1), tmp_path / "r.json")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(fault)):
        save(run(seed=2), tmp_path / "r.json")
    assert [load(path).seed for path in tmp_path.iterdir()] == [1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (b'{"format": 1, "claims": [{"id"', "cut short"),
        (b"\x89PNG\r\n", "not a results file"),
        (b"[1]", "no format number"),
        (b'{"format": 2, "other": 1}', "has format 2"),
        (b'{"format": 1, "claims": [3], "checks": []}', "claims[0]"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, content, message):
    if content:
        (tmp_path / "r.json").write_bytes(content)
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        load(tmp_path / "r.json")
    assert "\n" not in str(caught.value)


def test_the_minimal_file_makes_a_report(tmp_path):
    check = dict.fromkeys(["estimate", "lower", "upper", "bound", "trials", "replay"])
    check |= {"id": "c/proof", "claim": "c", "kind": "proof", "verdict": "proved"}
    claim = {"id": "c", "printed": "holds", "verdict": "proved"}
    (tmp_path / "r.json").write_text(
        json.dumps({"format": 1, "claims": [claim], "checks": [check]})
    )
    write_report(load(tmp_path / "r.json"), tmp_path)
    assert "c/proof" in (tmp_path / "report.html").read_text("utf-8")


def test_the_stored_format_1_file_opens_whole(tmp_path):
    results = load(STORED)
    save(results, tmp_path / "again.json")

    def kept(stored, again):
        if isinstance(stored, dict):
            return all(name in again and kept(stored[name], again[name]) for name in stored)
        if isinstance(stored, list):
            return len(stored) == len(again) and all(map(kept, stored, again))
        return stored == again

    assert kept(*(json.loads(path.read_bytes()) for path in (STORED, tmp_path / "again.json")))
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures" / "mine.svg").write_text("mine")
    write_report(results, tmp_path, jobs=2)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count("<img ") == len(results.all_figures()) > 0
    assert "<code>" not in page  # a formula that was not typeset
    assert len(list((tmp_path / "figures").iterdir())) == 3 * len(results.all_figures()) + 1


@pytest.mark.parametrize(
    ("results", "opening"),
    [
        (run(), "Passed"),
        (run(complete=False), "PARTIAL RUN"),
        (run("violated"), "FAILED"),
        (run("error"), "FAILED"),
        (run(problems=["no evidence"]), "FAILED"),
        (run("violated", "conformance"), "FAILED"),
        (run("violated", "conformance", variant=True), "Passed"),
        (run("error", "conformance", variant=True), "FAILED"),
    ],
)
def test_only_a_pass_reads_as_one(results, opening):
    for text in everywhere(results):
        assert opening in text
        assert ("Passed" in text) == (opening == "Passed")


def test_a_conformance_failure_reads_as_a_difference():
    for text in everywhere(run("violated", "conformance")):
        assert "differs from Figure 2" in text


def test_the_terminal_keeps_a_replay_whole_and_text_as_text():
    results = run("violated", text=AWKWARD + "\x1b[2J")
    results.checks[0].replay = "boostcheck verify 'c/a[m=1]' " + "--seed 1 " * 20 + "--variant"
    text = on_terminal(results, "ascii")
    assert results.checks[0].replay in text
    assert AWKWARD.replace("γ", "\\u03b3") + "\\x1b[2J" in text


def test_text_stays_text_in_every_file(tmp_path, monkeypatch):
    series = Series(label=AWKWARD, x=[1, 2], y=[-1, 2])
    curves = Figure(name="../f", title=AWKWARD, x_label=AWKWARD, series=[series])
    frames = Figure(name="../F", title="", frames=[Frame(title=AWKWARD, nodes=[Node(label="$^$")])])
    results = run("violated", figures=[curves, frames], text=AWKWARD, notes=[AWKWARD, "# x"])
    results.claims[0].formula = Formula(title="", statement=r"\text{<b>x</b>} \href{//a}{b}")
    results.checks[0].parameters = {"name": AWKWARD, "m": -1}
    # Nothing in the working folder is imported or read, and no home folder is needed.
    (tmp_path / "matplotlibrc").write_text("text.usetex: True")
    (tmp_path / "pickle.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", os.devnull)
    write_report(results, tmp_path)
    write_sweep(results, tmp_path)

    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<b>" not in page and "//a" not in page and "&lt;b&gt;x&lt;/b&gt;" in page
    rendered = MarkdownIt().render((tmp_path / "summary.md").read_text("utf-8"))
    assert "<li>=1+1 &lt;b&gt;x&lt;/b&gt; $x^$ [red]|*γ*</li>\n<li># x</li>" in rendered
    for name, count in (("c---f", 3), ("c---f-2", 1)):
        texts = list(ElementTree.parse(tmp_path / "figures" / f"{name}.svg").getroot().itertext())
        assert texts.count(AWKWARD) == count
    for name, cells in (("figures/c---f.csv", {"-1.0"}), ("sweep.csv", {"-1"})):
        rows = list(csv.reader((tmp_path / name).read_text("utf-8").splitlines()))
        assert {"'" + AWKWARD, *cells} <= set(rows[1])


def test_odd_figures_are_drawn_and_malformed_ones_named(tmp_path):
    def figure(x, y, **options):
        return Figure(name="f", title="T", series=[Series(label="_s", x=x, y=y)], **options)

    odd = [
        figure([], []),
        figure([1], [0], log_x=True, log_y=True, vacuous=[(None, None)]),
        figure([0, 1, 2], [1e-320, None, 1.7e308], log_y=True),
        figure([1, 1 + 1e-15], [-1.7e308, 1.7e308]),
    ]
    loop = Frame(title="", nodes=[Node(label="", children=[0, 0])])
    malformed = [figure([1, 2], [1]), replace(odd[0], frames=[loop])]
    write_report(run(figures=odd + malformed), tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert (page.count("<img "), page.count("could not be drawn")) == (len(odd), len(malformed))


@pytest.mark.parametrize(
    ("values", "log", "labels"),
    [
        ([500, 2000, 8000], True, ["500", "2,000", "8,000"]),
        (np.geomspace(1e-12, 1, 20), True, ["10⁻¹⁰", "10⁻⁵", "1"]),
        (np.linspace(-0.2, 0.2, 20), False, ["−0.2", "−0.1", "0", "0.1", "0.2"]),
        ([2.5e6, 1e7], False, ["2.5×10⁶", "10⁷"]),
    ],
)
def test_tick_labels(values, log, labels):
    assert scale(positions(values, log), log, tick_each=True).labels == labels


def test_a_layout_points_downwards_and_nothing_overlaps():
    children = [[1, 2], [3, 2], [3, 4], [5, 6], [], [4, 7], [], []]
    layout = lay_out([Node(label="", children=each) for each in children])
    assert [route[-1] for _, route in layout.routes] == [c for each in children for c in each]
    for _, route in layout.routes:
        assert (np.diff([layout.layer[place] for place in route]) == 1).all()
    for a, b in combinations(range(len(layout.x)), 2):
        if a < len(children) and layout.layer[a] == layout.layer[b]:
            assert abs(layout.x[a] - layout.x[b]) > (0.99 if b < len(children) else 0.5)


def test_a_near_miss_is_not_rounded_to_a_hit():
    shares = [0.99996, 1 + 1e-12, 1.00002, 0.4142, 2e-6]
    assert list(map(wording.share, shares)) == [">99.9%", "100%", ">100%", "41.4%", "2.0e-06"]


def test_latex_that_cannot_be_typeset_is_shown_as_text():
    assert mathml(r"\left( <") == r"<code>\left( &lt;</code>"
