"""Each kind of check, on small claims whose truth is known."""

import sys
import textwrap

import pytest

from checks.harness.ledger import ledger, problems
from checks.harness.runner import run_check
from checks.harness.settings import Settings, Sweep
from checks.harness.suite import plan

PREAMBLE = """
import numpy as np, sympy as sp
from hypothesis import strategies as st
from checks import *
from theory import Claim, Proposition
x, y = sp.symbols("x y", real=True)
def make(statement, **fields):
    return Claim(id="c", title="C", statement=statement, **fields)
"""


def run(source, seed=0, **options):
    """The checks' results, the claim's verdict, and the reasons to fail."""
    sources = {"own.py": PREAMBLE + textwrap.dedent(source)}
    settings = Settings(ids=["c"], seed=seed, claim_files=["own.py"], sources=sources, **options)
    suite = plan(settings)
    finished = {check.id: run_check(check, settings) for check in suite.checks}
    verdict = ledger(suite, settings, finished)[0].verdict
    return list(finished.values()), verdict, problems(suite, settings, finished)


def experiment(claim, outcomes, options=""):
    return f"""
        c = make({claim})
        @experiment(c, grid=grid(y=0.5), trials=2000, {options})
        def coin(rng, trials):
            return {outcomes}
    """


def cases(claim, body, options=""):
    return f"""
        c = make({claim})
        @cases(c, {options})
        def listed():
            {body}
    """


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (experiment("x <= y", "rng.random(trials) < 0.4"), "confirmed"),
        (experiment("x <= y", "rng.random(trials) < 0.6"), "violated"),
        (experiment("x <= y", "rng.random(trials) < 0.5"), "inconclusive"),
        (experiment("x <= 3 * y, vacuous=3 * y >= 1", "rng.random(trials)"), "vacuous"),
        (experiment("x <= y / 9, premises=[y > 1]", "rng.random(trials)"), "vacuous"),
        (experiment("sp.Eq(x, y)", "rng.random(trials)", "resolution=0.1"), "confirmed"),
        (experiment("sp.Eq(x, y)", "rng.random(trials)", "resolution=0.001"), "inconclusive"),
        (experiment("sp.Eq(x, y)", "rng.random(trials) / 2", "resolution=0.1"), "violated"),
        (experiment("x <= y", "np.full(trials, np.nan)"), "error"),
        (experiment("x <= y", "np.full(trials, -5.0)"), "error"),
        (experiment("x <= y", "np.zeros(trials - 1)"), "error"),
        (experiment("x <= y", "1 / 0"), "error"),
        (cases("x <= y", "yield {'x': [1, 2], 'y': 2}"), "confirmed"),
        (cases("x < y", "yield {'x': [1, 2], 'y': 2}"), "violated"),
        (cases("x <= y", "yield {'x': 1 + 1e-9, 'y': 1}"), "violated"),
        (cases("x <= y", "yield {'x': 0.1 + 0.2, 'y': 0.3}"), "confirmed"),
        (cases("x <= y", "yield {'x': np.inf, 'y': 1}"), "violated"),
        (cases("x <= y", "yield {'x': np.nan, 'y': 1}"), "error"),
        (cases("x <= y", "yield {'x': 1}"), "error"),
        (cases("sp.Symbol('p', positive=True) >= y", "yield {'p': [3, -1], 'y': 2}"), "violated"),
        (cases("x <= y", "yield from ()"), "vacuous"),
        (cases("x <= y", "return None"), "error"),
        (cases("x <= y, premises=[y > 5]", "yield {'x': 3, 'y': 2}"), "vacuous"),
        (cases("x <= y", "yield {'x': 1, 'y': 2}", "needs=2"), "inconclusive"),
        (cases("x <= y", "require(False, 'it holds')"), "violated"),
        (cases("x <= y", "require((i < 2 for i in range(3)), 'all do')"), "violated"),
        (cases("x <= y", "require((i < 3 for i in range(3)), 'all do')"), "confirmed"),
        (cases("x <= y", "require({True, False}, 'all do')"), "violated"),
        (cases("x <= y", "require({'a': False}.values(), 'all do')"), "violated"),
        (cases("x <= y", "require('it holds', False)"), "error"),
        (cases("x <= y", "require(np.zeros(2).all, 'all do')"), "error"),
        (cases("x <= y", "raise NotApplicable('no')"), "vacuous"),
        (cases("x <= y", "yield {'x': 1, 'y': 2}", "kind='step'"), "inconclusive"),
        (cases("x <= y", "yield {'x': 3, 'y': 2}", "kind='step'"), "violated"),
        (cases("x <= y", "require(False, 'it is as drawn')", "kind='conformance'"), "inconclusive"),
        (cases("sp.gamma(x) <= sp.Symbol('gamma')", "yield {'x': 4, 'gamma': 6}"), "confirmed"),
        ("g = sp.Symbol('gamma', positive=True); c = make(sp.gamma(g) >= 0.9)", "violated"),
        ("c = make(2 * x * y <= x**2 + y**2)", "proved"),
        ("c = make(3 * x * y <= x**2 + y**2)", "violated"),
        ("c = make(x <= 0, premises=[x > 1, x < 1])", "vacuous"),
        ("c = make((x - y) ** 2 > 0, premises=[sp.Ne(x, y)])", "proved"),
        ("c = make(x * y > 0, premises=(v > 0 for v in (x, y)))", "proved"),
        ("c = make(1 + x <= sp.exp(x))", "confirmed"),
    ],
)
def test_only_evidence_passes(source, verdict):
    _, found, reasons = run(source)
    assert found == verdict
    assert bool(reasons) == (verdict not in ("proved", "confirmed"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("c = make((x - y) ** 2 > 0, premises=[x != y])", r"Ne\(a, b\) for a != b"),
        ("c = make(x * y >= 0, premises=[x == y])", r"Eq\(a, b\) for a == b"),
        ("c = make(x >= 0, premises=['x > 1'])", "not a sympy condition"),
        ("c = make(x >= 0, premises=x > 1)", "must be a list"),
        ("c = make(x <= y, where={'y': x + 1})", "symbols as keys"),
        (experiment("4 * x <= y", "rng.random(trials) < 0.4"), r"one symbol, not 4\*x"),
        (experiment("y**2 >= x", "rng.random(trials) < 0.4"), "one symbol"),
    ],
)
def test_a_claim_that_would_be_misread_is_refused_at_its_line(source, message):
    with pytest.raises(ValueError, match=message + r".*\(own.py, line \d+\)"):
        run(source)


def test_a_proof_alone_is_not_enough_for_a_claim_about_an_algorithm():
    _, verdict, reasons = run("c = make(x**2 + y**2 >= 2 * x * y, about_algorithm=True); proof(c)")
    assert verdict == "proved" and "no run of it was confirmed" in reasons[0]


def test_a_variant_may_differ_but_not_violate():
    source = """
        c = make(x <= y)
        @cases(c, kind="conformance")
        def drawn():
            require(False, "it is as drawn")
        @cases(c)
        def guarantee():
            yield {{"x": {}, "y": 2}}
    """
    assert run(source.format(1))[2] == ["checks differing from the source: 1"]
    assert run(source.format(1), variant=True)[2] == []
    assert run(source.format(3), variant=True)[2] == ["checks violated: 1"]


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ("{'x': '1/2'}", "refuted"),
        ("{'x': 2}", "error"),
        ("{'x': '-1/2'}", "error"),
        ("{'x': 0.5}", "error"),
    ],
)
def test_a_witness_must_be_exact_meet_the_premises_and_refute(values, verdict):
    printed = "Proposition(title='', statement=x**2 >= abs(x), premises=[x > 0])"
    results, _, _ = run(f"c = make(x**2 >= x - 1, as_printed={printed}, witness={values})")
    assert [result.verdict for result in results if result.kind == "witness"] == [verdict]


PROPERTY = """
    c = make(x <= y)
    @for_all(c, given={{"items": st.lists(st.integers(0, 10**6))}})
    def total(items):
        return Case({{"x": sum(items), "y": {}}})
"""


def test_a_false_property_is_shrunk():
    (result,), verdict, _ = run(PROPERTY.format(99))
    assert (verdict, result.example["input"]) == ("violated", {"items": [100]})


def test_examples_depend_on_the_seed_and_not_on_imports_or_ci(tmp_path, monkeypatch):
    def closest(seed):
        return run(PROPERTY.format(10**9), seed)[0][0].example

    first = closest(0)
    (tmp_path / "constants_to_harvest.py").write_text(f"NUMBERS = {list(range(777_000, 777_300))}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("CI", "true")
    monkeypatch.setitem(sys.modules, "constants_to_harvest", __import__("constants_to_harvest"))
    assert closest(0) == first != closest(1)


def test_theorem_3_can_be_swept_down_to_one_example():
    settings = Settings(ids=["theorem-3"], sweep=Sweep(axes={"m": ["1"]}, trials=4))
    (check,) = plan(settings).checks
    assert run_check(check, settings).verdict == "inconclusive"
