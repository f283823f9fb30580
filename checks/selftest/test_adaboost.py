"""The `adaboost` role passes right implementations, and names what a wrong one breaks."""

import math
import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from checks.claims import equivalence, training_error
from checks.oracles.draws import DrawTest
from checks.selftest.support import run_checks
from impl.rays import best_of_three
from impl.stumps import best_stump
from reports.compare import compare
from reports.results import Results

EXAMPLE = Path(__file__).parents[2] / "examples" / "sklearn_adaboost.py"
UPDATE, EDGE = "training-error/update-and-vote", "retry/edge-test"


def normalised(weight):
    total = sum(weight)
    return [w / total for w in weight]


def boost(x, y, learner, rounds, gamma, rng, attempts, *, m0=None, fixed=False, flaw=None):
    """An outsider's AdaBoost in plain Python."""
    m, voters = len(y), []
    weight = stale = [1 / m] * m
    for _ in range(rounds - (flaw == "one round short")):
        for attempt in range(attempts + {"extra try": 1, "one try short": -1}.get(flaw, 0) or 1):
            if m0 is None:
                h = learner(x, y, weight)
            else:
                if not (attempt and flaw == "same subsample"):
                    law = {"uniform draws": None, "stale draws": stale}.get(flaw, weight)
                    rows = rng.choice(m, m0, p=law, replace=flaw != "no replacement")
                if flaw == "systematic draws":
                    rows = np.cumsum(weight[:-1]).searchsorted((np.arange(m0) + rng.random()) / m0)
                h = learner(x[rows], y[rows])
            wrong = [said != label for said, label in zip(h(x), y, strict=True)]
            error = sum(w for w, miss in zip(weight, wrong, strict=True) if miss)
            if error <= 0.5 - gamma * (flaw != "any edge"):
                break
        else:
            return None
        if error == 0:
            return h
        error = 0.5 - gamma if fixed else error
        alpha = math.log((1 - error) / error) / 2
        voters.append((1 if flaw == "unweighted vote" else alpha, h))
        up = math.exp(2 * alpha * {"no reweighting": 0, "half step": 0.5}.get(flaw, 1))
        stale, weight = weight, [w * up**miss for w, miss in zip(weight, wrong, strict=True)]
        weight = normalised(weight)
        if floor := {"clipped": 0.01, "barely clipped": 1e-10}.get(flaw):
            weight = normalised([max(w, floor) for w in weight])
    voters = voters[:-1] if flaw == "last voter lost" else voters
    return lambda z: sum(alpha * (2.0 * h(z) - 1) for alpha, h in voters) > 0


def unusual(x, y, learner, rounds, gamma, rng):
    """Shuffled rows, unnormalised float32 weights, ties to 1, and its input overwritten."""
    order = rng.permutation(len(y))
    x[:], y[:] = x[order], y[order]
    weight, voters = np.ones(len(y), np.float32), []
    for _ in range(rounds):
        h = learner(x.astype(np.float32), y.astype(bool), weight * 7)
        wrong = h(x) != y
        error = max(weight[wrong].sum() / weight.sum(), 1e-10)
        voters.append((np.log((1 - error) / error), h))
        weight = np.where(wrong, weight, weight * np.float32(error / (1 - error)))
        weight /= weight.max()
    x[:] = 0
    steps = [alpha for alpha, _ in voters]
    return (lambda z: [int(s >= 0) for s in sum(a * (2 * h(z) - 1) for a, h in voters)]), steps


def failures(implementation, *ids):
    results = run_checks(*ids, impl={"adaboost": implementation})
    assert any(result.verdict != "vacuous" for result in results)
    return [r for r in results if r.verdict not in ("confirmed", "vacuous")]


@pytest.mark.parametrize("options", [{}, {"fixed": True}, {"m0": 3}, {"m0": 200, "fixed": True}])
def test_each_legal_form_passes(options):
    assert not failures(partial(boost, **options), "training-error", EDGE)


def test_unusual_but_legal_choices_pass():
    assert not failures(unusual, "training-error", "retry")


@pytest.mark.parametrize(
    ("flaw", "m0", "check", "message"),
    [
        ("no reweighting", None, "training-error/fits-the-sample", "== 0 is false"),
        ("half step", None, UPDATE, "D_(t+1) is D_t"),
        ("clipped", None, UPDATE, "D_(t+1) is D_t"),
        ("barely clipped", None, "training-error/light-rows", "however small"),
        ("systematic draws", 40, UPDATE, "drawn i.i.d. from D_t"),
        ("unweighted vote", None, UPDATE, "the output is the vote"),
        ("last voter lost", 8, UPDATE, "the output is the vote"),
        ("one round short", None, UPDATE, "it plays T rounds"),
        ("uniform draws", 8, UPDATE, "drawn i.i.d. from D_t"),
        ("stale draws", 8, UPDATE, "drawn i.i.d. from D_t"),
        ("no replacement", 8, UPDATE, "drawn i.i.d. from D_t"),
        ("half step", 64, UPDATE, "has its edge under D_t"),
        ("same subsample", 8, EDGE, "a fresh subsample"),
        ("any edge", None, EDGE, "a miss is retried"),
        ("one try short", None, EDGE, "a miss is retried"),
        ("extra try", None, EDGE, "gives up after L misses"),
        ("one try short", None, "retry/coin-learner.law", "claimed == 0.2344"),
    ],
)
def test_a_flaw_is_named(flaw, m0, check, message):
    (failure,) = failures(partial(boost, m0=m0, flaw=flaw), check)
    assert failure.verdict == "violated"
    assert message in failure.detail
    assert failure.example


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (lambda *_: 1 / 0, "raised ZeroDivisionError"),
        (lambda *_: 3, "must be callable"),
        (lambda *a: unusual(*a) and (lambda z: -np.ones(len(z))), "one 0 or 1 a point"),
        (lambda x, y, learner, *_: learner(x, 2 * y - 1), "own labels"),
    ],
)
def test_bad_output_is_an_error(broken, message):
    (failure,) = failures(broken, UPDATE)
    assert failure.verdict == "error"
    assert message in failure.detail


def test_scikit_learn_passes_and_another_learning_rate_differs():
    theirs = runpy.run_path(str(EXAMPLE))["boost"]
    results = run_checks("training-error", "retry", impl={"adaboost": theirs})
    verdicts = {(result.claim, result.verdict) for result in results}
    assert verdicts == {("training-error", "confirmed"), ("retry", "vacuous")}
    (failure,) = failures(partial(theirs, learning_rate=0.99), UPDATE)
    assert failure.kind == "conformance"


def test_the_test_of_draws_keeps_its_level():
    rng, mass, alarms = np.random.default_rng(0), np.array([0.1, 0.2, 0.3, 0.4]), 0
    for _ in range(200):
        test, rejected = DrawTest(level=0.05), False
        for _ in range(5):
            test.add(rng.choice(4, 20, p=mass), mass, mass[::-1])
            rejected |= test.rejects
        alarms += rejected
    assert alarms <= 200 * 0.05


@pytest.mark.parametrize(
    ("module", "learner", "check"),
    [
        (training_error, best_stump, "training-error/stumps"),
        (equivalence, best_of_three, "weak-to-strong/weak-learner"),
    ],
)
def test_compare_notices_a_slightly_worse_learner(module, learner, check, monkeypatch):
    def run():
        return Results(complete=True, claims=[], checks=run_checks(check))

    def worse(sample):  # It overlooks every fifth row.
        return learner(sample.reweighted(sample.weight * (np.arange(len(sample)) % 5 < 4)))

    before = run()
    assert compare(before, run()).outcome == "no difference"
    monkeypatch.setattr(module, learner.__name__, worse)
    after = run()
    for old, new in zip(before.checks, after.checks, strict=True):
        assert old.verdict == new.verdict == "confirmed"
        new.digest = old.digest  # The patch stands for a change in `impl`, not in the check.
    assert compare(before, after).outcome == "worse"
