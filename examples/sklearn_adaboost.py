"""Check scikit-learn's AdaBoostClassifier against the lecture notes.

    boostcheck verify --impl adaboost=examples/sklearn_adaboost.py:boost

It passes weights and has no edge test, so `training-error` applies to it and `retry` does not.
"""

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier


class WeakLearner(ClassifierMixin, BaseEstimator):
    """The checks' weak learner, as the estimator that scikit-learn expects."""

    def __init__(self, learner=None):
        self.learner = learner

    def fit(self, X, y, sample_weight=None):
        self.classes_ = np.array([0, 1])
        self.hypothesis_ = self.learner(X, y, sample_weight)
        return self

    def predict(self, X):
        return self.hypothesis_(X)


def boost(x, y, learner, rounds, gamma, rng, learning_rate=1.0):
    model = AdaBoostClassifier(WeakLearner(learner), n_estimators=rounds)
    model.set_params(learning_rate=learning_rate).fit(x, y)
    return model.predict, model.estimator_weights_[: len(model.estimators_)]
