"""The abpba role passes right implementations, fails wrong ones, and tells variants apart."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest

from checks.harness.ledger import fails
from checks.oracles.replay import replay
from checks.roles.abpba import figure_one
from checks.scenarios.lazy import lazy_problem
from checks.scenarios.line import NOISES
from checks.selftest.plain_abpba import plain_abpba
from checks.selftest.support import run_checks

FIGURE = ("theorem-10/follows-figure-1", "theorem-10/follows-figure-1-for-longer")
WITHIN_REACH = "theorem-10-sharp/reaches-it-sooner[alpha=0.25,atoms=128,epsilon=0.1,learner=lazy]"


def check(implementation, *ids):
    return run_checks(*ids, impl={"abpba": implementation})


@pytest.mark.parametrize("records", [True, False])
def test_a_plain_implementation_passes(records):
    results = check(partial(plain_abpba, records=records), *FIGURE, WITHIN_REACH)
    assert [result.verdict for result in results] == ["confirmed"] * 3


def test_without_records_the_checks_of_steps_are_vacuous():
    (result,) = check(lambda *given: figure_one(*given)[0], "theorem-10-sharp/stays-narrow")
    assert result.verdict == "vacuous" and "no step records" in result.detail


@pytest.mark.parametrize("records", [True, False])
@pytest.mark.parametrize("mistake", [{"threshold": 0.4}, {"threshold": 0.6}, {"balance": False}])
def test_a_subtle_mistake_is_named_with_its_input(mistake, records):
    (result,) = check(partial(plain_abpba, records=records, **mistake), FIGURE[1])
    assert result.verdict == "violated"
    step = "2a" if "balance" in mistake else "2d"
    assert step in result.detail or (not records and "last partition" in result.detail)
    assert len(result.example["atoms (weights of labels 0 and 1)"]) <= 24


def test_another_merge_threshold_fails_conformance_alone():
    variant = partial(figure_one, merge_threshold=0.9)
    results = check(variant, FIGURE[1], "lemma-7-sharp/every-split", "theorem-10-sharp")
    assert any(fails(result, variant=False) for result in results)
    assert not any(fails(result, variant=True) for result in results)


def test_a_tree_breaks_a_guarantee():
    (result,) = check(partial(figure_one, merge_threshold=-1), "theorem-10-sharp/stays-narrow")
    assert fails(result, variant=True) and result.estimate > result.bound


@pytest.mark.parametrize("kept", [slice(2), 0], ids=["records", "no records"])
def test_giving_up_breaks_a_guarantee(kept):
    def idle(x, y, weight, learner, iterations):
        return figure_one(x, y, weight, learner, 0)[kept]

    (result,) = check(idle, WITHIN_REACH)
    assert result.verdict == "violated" and "reaches opt + α + ε" in result.detail


def test_good_records_do_not_excuse_a_bad_program():
    def liar(*given):
        return lambda x: np.zeros(len(x)), figure_one(*given)[1]

    (result,) = check(liar, WITHIN_REACH)
    assert result.verdict == "violated" and "majority labels" in result.detail


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        (None, "must be callable"),
        (lambda x: x + 2, "one 0 or 1 a point"),
        ((np.sign, [(0, np.sign)]), "a step must be"),
        ((np.sign, [(3, np.sign, None)]), "step 1 names [3]"),
        ((np.sign, [(0, np.sign, (1, 1))]), "step 1 names [1, 1]"),
        ((np.sign, [(0, np.sign, None)] * 99), "99 steps"),
    ],
)
def test_malformed_output_is_named(output, complaint):
    (result,) = check(lambda *_: output, WITHIN_REACH)
    assert result.verdict == "error" and complaint in result.detail


@pytest.mark.parametrize("noise", NOISES)
def test_the_lazy_learner_keeps_its_promise_and_little_more(noise):
    distribution, learner, _ = lazy_problem(noise, 0.2, 0.05, np.random.default_rng(0))
    balanced = distribution.balanced()
    edge = 0.5 - balanced.error(learner(balanced.x, balanced.y, balanced.weight))
    if noise == "pure":
        assert edge == pytest.approx(0, abs=1e-12)
    else:  # Correcting one atom adds at most its mass, and its two rows hold that.
        assert 0.05 - 1e-12 <= edge <= 0.05 + 2 * balanced.mass.max()


def test_replay_agrees_with_a_calculation_by_hand():
    x, y, mass = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1]), np.array([0.4, 0.1, 0.1, 0.4])
    history = replay(x, y, mass, [(0, np.sign, None), (1, np.sign, (2, 3))])
    due = [[0.5, 0.2, 0.5], [1, 0.8, 1], [1, 2, 1], [0, 0.2, 0]]
    assert np.allclose(history, due, rtol=0, atol=1e-15)


def test_a_program_that_knows_only_its_sample_is_noticed():
    def memorising(x, *rest):
        program, steps = figure_one(x, *rest)
        return lambda points: program(points) * np.isin(points, x), steps

    (result,) = check(memorising, FIGURE[1])
    assert "routes a new point" in result.detail


def test_a_search_that_skips_late_leaves_is_noticed(monkeypatch):
    wide = "theorem-10/follows-figure-1-when-wide"
    assert check(plain_abpba, wide)[0].verdict == "confirmed"
    monkeypatch.setattr("checks.selftest.plain_abpba.pairwise", lambda row: pairwise(row[:8]))
    assert check(plain_abpba, wide)[0].verdict == "violated"
