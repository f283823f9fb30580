import itertools
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from checks.cli import main
from reports.compare import compare
from reports.compare_statistics import holm, signed_rank_test
from reports.results import CheckResult, Metric, Results
from reports.storage import save

TRIALS = np.random.default_rng(0).lognormal(size=40)


def check(name="a", verdict="confirmed", kind="run", better="lower", **metrics):
    metrics = {key: Metric(values=list(values), better=better) for key, values in metrics.items()}
    return CheckResult(id=f"c/{name}", claim="c", kind=kind, verdict=verdict, metrics=metrics)


def run(*checks, **fields):
    return Results(claims=[], checks=list(checks), **{"complete": True} | fields)


@pytest.mark.parametrize("changes", [[1, -1, 2, 2, 0, 3, -5, 3], [1, 1, 1, 1, 1], [0, 0], [4]])
def test_the_p_value_is_the_share_of_sign_patterns_as_extreme(changes):
    signs = np.sign([c for c in changes if c])
    ranks = stats.rankdata([abs(c) for c in changes if c])
    patterns = itertools.product([-1, 1], repeat=len(ranks))
    expected = np.mean([abs(ranks @ pattern) >= abs(ranks @ signs) for pattern in patterns])
    assert signed_rank_test(np.array(changes, float)) == (expected, np.sign(ranks @ signs))


def test_long_series_get_an_upper_bound_on_the_p_value():
    p_value, direction = signed_rank_test(np.repeat([1.0, -1.0], [100, 200]))
    exact = stats.binomtest(100, 300).pvalue
    assert direction == -1
    assert exact <= p_value <= 20 * exact


def test_holm_steps_down_and_stops_at_the_first_miss():
    assert holm([0.03, 0.01, 0.04, 0.016], 0.05) == [False, True, False, True]


def test_false_alarms_stay_under_the_level_with_different_seeds():
    rng, level, comparisons = np.random.default_rng(1), 0.1, 400

    def unchanged():
        return run(check(tail=rng.pareto(0.5, 20), ties=rng.poisson(2, 20), flat=rng.random(20)))

    alarms = sum(bool(compare(unchanged(), unchanged(), level).changed) for _ in range(comparisons))
    assert 0 < alarms <= stats.binom.ppf(1 - 1e-9, comparisons, level)


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        (check(error=TRIALS, leaves=TRIALS), "no difference"),
        (check(error=TRIALS * (1 + 1e-13), leaves=TRIALS), "no difference"),
        (check(error=TRIALS * 1.001, leaves=TRIALS), "worse"),
        (check(error=TRIALS * 0.999, leaves=TRIALS), "better"),
        (check(error=TRIALS * 1.001, leaves=TRIALS, better="higher"), "better"),
        (check(error=TRIALS * 1.1, leaves=TRIALS / 2), "trade-off"),
        (check(error=[1e6, *TRIALS[1:] * 0.99], leaves=TRIALS), "trade-off"),
        (check(error=[None, *TRIALS[1:35] + 1], leaves=[]), "worse"),
        (check(verdict="violated", error=TRIALS / 2), "worse"),
        (check(verdict="error"), "worse"),
        (check(verdict="vacuous"), "worse"),
    ],
)
def test_outcomes(after, outcome):
    comparison = compare(run(check(error=TRIALS, leaves=TRIALS)), run(after))
    assert comparison.outcome == outcome
    assert bool(comparison.problems) == (outcome in ("worse", "trade-off"))


def test_a_fix_is_an_improvement_even_if_the_bug_was_cheaper():
    broken, fixed = check(verdict="violated", calls=TRIALS), check(calls=TRIALS * 2)
    assert compare(run(broken), run(fixed)).outcome == "better"


def test_one_chance_inconclusive_is_no_regression():
    old, new = run(check("a"), check("b")), run(check("a"), check("b", "inconclusive"))
    assert compare(old, new).problems == []


def test_a_variant_may_differ_from_the_figure_but_not_break_the_guarantee():
    old = run(check("steps", kind="conformance"), check("bound"))
    differs = check("steps", "violated", "conformance")
    assert compare(old, run(differs, check("bound"))).outcome == "worse"
    assert compare(old, run(differs, check("bound"), variant=True)).outcome == "no difference"
    assert compare(old, run(differs, check("bound", "violated"), variant=True)).outcome == "worse"


@pytest.mark.parametrize(
    ("new", "problem"),
    [
        (run(check("a")), "1 check vanished"),
        (run(*(replace(check(n), digest="other") for n in "ab")), "nothing is comparable"),
        (run(check("a"), check("b"), check("c", "violated")), "1 new or redefined check failed"),
        (run(check("a"), check("b"), complete=False), "the new run is partial"),
    ],
)
def test_other_reasons_to_fail(new, problem):
    assert compare(run(check("a"), check("b")), new).problems == [problem]


def test_the_command_writes_a_table_markdown_and_plots(tmp_path, capsys):
    old, new, out = tmp_path / "old.json", tmp_path / "new.json", tmp_path / "out"
    save(run(check(error=TRIALS)), old)
    save(run(check(error=TRIALS * 1.25)), new)
    assert main(["compare", str(old), str(new), "--out", str(out)]) == 1
    assert "+25%" in capsys.readouterr().out
    assert "| +25% | 40:0 of 40 | 2e-12 | worse |" in (out / "comparison.md").read_text()
    assert (out / "figures/c--compare-error-a.svg").exists()
    assert main(["compare", str(old), str(old), "--out", str(out)]) == 0
    assert main(["compare", str(old), str(tmp_path / "absent"), "--out", str(out)]) == 2
    assert main(["compare", str(old), "--out", str(out)]) == 2
