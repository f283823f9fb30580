"""Every public way to learn, behind one signature: (x, y, weight) -> hypothesis."""

import numpy as np

from impl import Sample, best_interval
from impl.abpba import abpba
from impl.adaboost import adaboost
from impl.estimators import BranchingProgramClassifier, SamplingAdaBoostClassifier
from impl.intervals import fit_interval
from impl.sampled_abpba import Budget, sampled_abpba
from impl.stumps import best_stump

BUDGET = Budget(examples=200, estimation=2000, held_out=2000, patience=5)


def from_samples(distribution, learner):
    rng = np.random.default_rng(0)
    return sampled_abpba(lambda count: distribution.draw(count, rng), learner, rng, BUDGET)


def _function(learn):
    return lambda x, y, weight=None: learn(Sample(x, y, weight))


def _estimator(kind, **parameters):
    def fit(x, y, weight=None):
        fitted = kind(random_state=0, **parameters).fit(_table(x), y, weight)
        return lambda points: fitted.predict(_table(points))

    return fit


def _table(x):
    x = np.asarray(x)
    return x[:, None] if x.ndim == 1 else x


FUNCTIONS = {
    "stump": _function(best_stump),
    "interval": best_interval,
    "adaboost": _function(lambda sample: adaboost(sample, best_stump, 20)),
    "sampling-adaboost": _function(
        lambda sample: adaboost(sample, best_stump, 20, subsample_size=64, rng=0)
    ),
    "abpba": _function(lambda sample: abpba(sample, fit_interval).program),
    "abpba-stumps": _function(lambda sample: abpba(sample, best_stump).program),
    "sampled-abpba": _function(lambda sample: from_samples(sample, fit_interval).program),
}
ESTIMATORS = {
    "weighted-classifier": _estimator(SamplingAdaBoostClassifier, subsample_size=None),
    "sampling-classifier": _estimator(SamplingAdaBoostClassifier),
    "program-classifier": _estimator(BranchingProgramClassifier),
    "interval-classifier": _estimator(BranchingProgramClassifier, weak_learner="interval"),
}
LEARNERS = FUNCTIONS | ESTIMATORS
