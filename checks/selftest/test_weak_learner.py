"""The edge of any learner is measured rightly, and only a weak learner is boosted."""

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.tree import DecisionTreeClassifier

from checks.harness.median import median_interval
from checks.selftest.support import run_checks

MEASURE = "lemma-4/learner-edge", "lemma-4/guesser-edge"


def results(learner, *ids):
    return run_checks(*ids, impl={"weak-learner": learner})


def stump(x, y, rng):
    seed = rng.integers(2**31)
    return DecisionTreeClassifier(max_depth=1, random_state=seed).fit(x, y).predict


def constant(x, y):
    return lambda points: np.full(len(points), y.mean() > 0.5)


def test_a_stump_is_weak_and_gets_boosted():
    found = results(stump, "lemma-4", "theorem-3")
    assert {result.verdict for result in found} == {"confirmed"}
    assert found[-1].claim == "theorem-3"


def test_a_constant_is_not_weak():
    found = results(constant, *MEASURE, "theorem-3")
    assert "confirmed" not in {result.verdict for result in found}
    assert found[0].verdict == found[-1].verdict == "violated"
    assert "distribution" in found[-1].example


def test_median_and_mean_are_told_apart():
    def lucky_one_time_in_five(x, y, rng):
        """It knows the concept, whose edge is α = 0.4."""
        lucky = rng.random() < 0.2
        return lambda points: points[:, 0] // 4 % 2 * lucky

    learner, _, guesser = results(lucky_one_time_in_five, *MEASURE)
    assert (learner.verdict, guesser.verdict) == ("violated", "confirmed")
    assert guesser.lower < 0.4 / 5 < guesser.upper


@pytest.mark.parametrize("trials", [10, 48, 500])
def test_the_interval_of_a_median_is_the_narrowest_at_its_level(trials):
    lower, upper = median_interval(np.arange(1, trials + 1), 1e-12, (0, trials + 1))
    assert lower + upper == trials + 1
    assert binom.cdf(lower - 1, trials, 0.5) <= 1e-12 / 2 < binom.cdf(lower, trials, 0.5)
