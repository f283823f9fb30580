import numpy as np
import pytest
import sympy as sp
from scipy import stats

from checks.harness.definition import Trial
from checks.harness.monte_carlo import Experiment
from checks.harness.statistics import binomial_interval, decide, mean_interval
from theory import Claim

mean = sp.Symbol("mean")
LEVEL = 0.05


def verdicts(statement, draw, runs, **options):
    experiment = Experiment(claim=Claim(id="c", title="", statement=statement), **options)
    experiment(lambda rng, trials: draw(rng, trials))
    seeds = np.random.SeedSequence(0).spawn(runs)
    return [experiment.run(Trial({}, {}, seed, experiment.trials)).verdict for seed in seeds]


def coin(chance):
    return lambda rng, trials: rng.random(trials) < chance


def test_false_alarms_on_the_boundary_stay_under_the_level():
    found = verdicts(mean <= 0.3, coin(0.3), 10_000, trials=50, level=LEVEL)
    for wrong in ("violated", "confirmed"):  # On the boundary each is a missed interval.
        assert found.count(wrong) > 0
        # An exact test, which rejects "the rate is above the level".
        assert stats.binom.cdf(found.count(wrong), len(found), LEVEL) < 1e-9


def test_false_alarms_of_a_skewed_bounded_mean_stay_under_the_level():
    def draw(rng, trials):
        return rng.choice([0, 0.1, 1], trials, p=[0.45, 0.5, 0.05])

    found = verdicts(sp.Eq(mean, 0.1), draw, 300, trials=60, level=0.4, resolution=0, doublings=0)
    assert stats.binom.cdf(found.count("violated"), len(found), 0.4) < 1e-9


@pytest.mark.parametrize("trials", [1, 7, 60])
def test_the_binomial_interval_covers_every_mean_exactly(trials):
    counts = np.arange(trials + 1)
    lower, upper = np.transpose([binomial_interval(k, trials, LEVEL) for k in counts])
    for chance in np.linspace(0, 1, 201):
        law = stats.binom.pmf(counts, trials, chance)
        assert max(law[lower > chance].sum(), law[upper < chance].sum()) <= LEVEL / 2 + 1e-12


def test_the_betting_interval_covers_two_point_laws_exactly():
    """The least favourable laws, enumerated. It must also not be idle: some mass is missed."""
    trials, counts = 40, np.arange(41)
    samples = (np.where(np.arange(trials) < k, 3.0, -1.0) for k in counts)
    lower, upper = np.transpose([mean_interval(values, LEVEL, (-1, 3)) for values in samples])
    misses = [
        stats.binom.pmf(counts, trials, p)[(lower > 4 * p - 1) | (upper < 4 * p - 1)].sum()
        for p in np.linspace(0.01, 0.99, 99)
    ]
    assert 0 < max(misses) <= LEVEL


def test_the_betting_interval_gains_from_a_small_variance():
    values = np.random.default_rng(0).uniform(0.49, 0.51, 2_000)
    lower, upper = mean_interval(values, 1e-12)
    hoeffding = np.sqrt(np.log(2e12) / (2 * len(values)))
    assert lower < 0.5 < upper < lower + hoeffding / 2


@pytest.mark.parametrize("draw", [coin(0.305), lambda rng, n: rng.uniform(0, 0.61, n)])
def test_a_small_true_violation_is_found(draw):
    assert verdicts(mean <= 0.3, draw, 1, trials=250_000) == ["violated"]


@pytest.mark.parametrize(
    ("lower", "upper", "expected"),
    [
        (0.1, 0.2, ("confirmed", "confirmed", "violated", "violated")),
        (0.2, 0.3, ("confirmed", "inconclusive", "inconclusive", "inconclusive")),
        (0.29, 0.31, ("inconclusive", "inconclusive", "inconclusive", "confirmed")),
        (0.4, 0.5, ("violated", "violated", "confirmed", "violated")),
    ],
)
def test_verdicts_of_an_interval(lower, upper, expected):
    relations = ("<=", "<", ">=", "==")
    assert tuple(decide(lower, upper, r, 0.3, resolution=0.05) for r in relations) == expected
