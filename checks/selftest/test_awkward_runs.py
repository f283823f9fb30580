"""Runs that have broken other boosting libraries: each ends well, and says why."""

import numpy as np
import pytest

from checks.selftest.learners import from_samples
from impl import Sample
from impl.abpba import abpba
from impl.adaboost import adaboost
from impl.estimators import (
    BranchingProgramClassifier,
    SamplingAdaBoostClassifier,
    sampling_adaboost,
)
from impl.intervals import fit_interval
from impl.stumps import Stump, best_stump

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # overflow, NaN, division by 0

both_boosters = pytest.mark.parametrize("size", [None, 64], ids=["weighted", "sampling"])
XOR = Sample([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])


@both_boosters
def test_a_perfect_first_round_ends_the_run(size):
    x, y = np.array([[0], [1], [2], [3]]), [0, 0, 1, 1]
    run = adaboost(Sample(x, y), best_stump, 50, subsample_size=size, rng=0)
    model = SamplingAdaBoostClassifier(50, size, 0).fit(x, y)
    assert (run.stop, len(run.rounds), run(x).tolist()) == ("perfect", 1, y)
    assert (model.stop_, model.errors_.tolist()) == ("perfect", [0])
    assert model.decision_function(x).tolist() == [-1, -1, 1, 1]


def test_a_perfect_first_split_ends_the_run():
    sample = Sample([[0], [1], [2], [3]], [0, 0, 1, 1])
    exact, sampled = abpba(sample, fit_interval), from_samples(sample, fit_interval)
    model = BranchingProgramClassifier().fit(sample.x, sample.y)
    assert (exact.stop, len(exact.steps), sample.error(exact.program)) == ("no gain", 1, 0)
    assert (sampled.stop, len(sampled.steps)) == ("no improvement", 1)
    assert (model.stop_, model.n_iter_) == ("no gain", 1)


@both_boosters
def test_adaboost_finds_no_edge_on_xor(size):
    run = adaboost(XOR, best_stump, 50, subsample_size=size, rng=0)
    model = SamplingAdaBoostClassifier(50, size, 0).fit(XOR.x, XOR.y)
    assert (run.stop, run.rounds, run.failure.error) == ("no-edge", (), 0.5)
    assert (model.stop_, len(model.errors_)) == ("no-edge", 0)
    assert run(XOR.x).tolist() == model.predict(XOR.x).tolist() == [0] * 4
    assert model.predict_proba(XOR.x).tolist() == [[0.5, 0.5]] * 4


def test_abpba_finds_no_gain_on_xor():
    run, model = abpba(XOR, fit_interval), BranchingProgramClassifier().fit(XOR.x, XOR.y)
    assert (run.stop, run.steps, model.stop_, model.n_iter_) == ("no gain", [], "no gain", 0)
    assert run.program(XOR.x).tolist() == model.predict(XOR.x).tolist() == [0] * 4
    # Sampling noise breaks the tie, and any split of XOR leaves two easy halves.
    assert XOR.error(from_samples(XOR, fit_interval).program) == 0


@both_boosters
def test_adaboost_stops_at_an_always_wrong_learner(size):
    sample = Sample([0, 1, 2, 3], [0, 0, 1, 1])
    run = adaboost(sample, lambda _: Stump(0, 1.5, False), 50, subsample_size=size, rng=0)
    assert (run.stop, run.rounds, run.failure.error) == ("no-edge", (), 1)
    assert run(sample.x).tolist() == [0] * 4


def test_abpba_relabels_an_always_wrong_learner():
    sample = Sample([0, 1, 2, 3], [0, 0, 1, 1])
    for run in (boost(sample, lambda _: Stump(0, 1.5, False)) for boost in (abpba, from_samples)):
        assert (len(run.steps), sample.error(run.program)) == (1, 0)


def coin_flips(seed):
    """A learner that ignores its sample, and labels the points 0 to 199 at random."""
    rng = np.random.default_rng(seed)

    def learner(_):
        labels = rng.integers(2, size=200)
        return lambda x: labels[x.astype(int)]

    return learner


@both_boosters
def test_adaboost_stops_at_a_coin_flip_learner(size):
    sample = Sample(np.arange(200), np.arange(200) % 2)
    run = adaboost(sample, coin_flips(0), 50, subsample_size=size, gamma=0.25, rng=0)
    assert (run.stop, run.rounds, run.failure.attempts) == ("no-edge", (), run.settings.attempts)
    # Without gamma, luck counts as an edge. Each round that is recorded really had one.
    run = adaboost(sample, coin_flips(0), 50, subsample_size=size, rng=0)
    assert (run.stop, len(run.rounds)) == ("rounds", 50)
    assert all(0 < each.error < 0.5 and 0 < each.alpha < 1 for each in run.rounds)


def test_abpba_ends_with_a_coin_flip_learner():
    both_labels = Sample(np.arange(400) // 2, np.arange(400) % 2)  # nothing to learn, even by luck
    exact, sampled = abpba(both_labels, coin_flips(0)), from_samples(both_labels, coin_flips(0))
    assert (exact.stop, exact.steps, sampled.stop) == ("no gain", [], "no improvement")
    assert both_labels.error(sampled.program) == pytest.approx(0.5)


@both_boosters
@pytest.mark.parametrize("noise", [0, 0.15])
def test_ten_thousand_rounds_keep_finite_weights(size, noise, monkeypatch):
    rng, totals = np.random.default_rng(0), []
    x = rng.integers(12, size=(100, 2))
    y = (x.sum(axis=1) > 11) ^ (rng.random(100) < noise)

    def watched(sample):
        totals.append(sample.mass.sum())
        return best_stump(sample)

    monkeypatch.setattr(sampling_adaboost, "best_stump", watched)
    model = SamplingAdaBoostClassifier(10_000, size, 0).fit(x, y)
    errors = model.errors_
    assert (model.stop_, len(errors)) == ("rounds", 10_000)
    assert np.allclose(totals, 1) and ((errors > 0) & (errors < 0.5)).all()
    assert np.isfinite(model.decision_function(x)).all()
    assert np.allclose(model.predict_proba(x).sum(axis=1), 1)
    assert (model.score(x, y) == 1) == (noise == 0)
