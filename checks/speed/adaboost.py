"""AdaBoost on stumps, 100 rounds: fitting, fitting on subsamples, and predicting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from checks.scenarios.audit import audit
from checks.speed.job import Contestant, Job, Peer
from impl.adaboost import Boosted, adaboost
from impl.estimators import SamplingAdaBoostClassifier
from impl.sample import Array, Sample
from impl.stumps import best_stump

ROUNDS = 100
SUBSAMPLE_SIZE = 64
LARGE = [(10_000, 20), (100_000, 20), (250_000, 1)]

Predictor = Callable[[Array], Any]


class Problem(NamedTuple):
    x: Array
    y: Array
    test_x: Array
    test_y: Array


def problem(m: int, features: int) -> Problem:
    """Gaussian points, positive outside a ball in the first ten features, with 5% noise."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(2 * m, features)).astype(np.float32).astype(float)  # OpenCV's precision
    radius = (x[:, :10] ** 2).sum(axis=1)
    y = ((radius > np.median(radius)) ^ (rng.random(2 * m) < 0.05)).astype(np.int32)
    return Problem(x[:m], y[:m], x[m:], y[m:])


def function(data: Problem, subsample_size: int | None = None) -> Boosted:
    return adaboost(
        Sample(data.x, data.y), best_stump, ROUNDS, subsample_size=subsample_size, rng=0
    )


def estimator(data: Problem, subsample_size: int | None = None) -> Predictor:
    return SamplingAdaBoostClassifier(ROUNDS, subsample_size, 0).fit(data.x, data.y).predict


def opencv(data: Problem) -> Predictor:
    import cv2

    cv2.setNumThreads(1)
    model = cv2.ml.Boost.create()
    model.setBoostType(cv2.ml.BOOST_DISCRETE)
    model.setWeakCount(ROUNDS)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)
    model.train(data.x.astype(np.float32), cv2.ml.ROW_SAMPLE, data.y)
    return lambda x: model.predict(x.astype(np.float32))[1].ravel()


def scikit_learn(data: Problem) -> Predictor:
    from sklearn.ensemble import AdaBoostClassifier

    return AdaBoostClassifier(n_estimators=ROUNDS, random_state=0).fit(data.x, data.y).predict


def lightgbm(data: Problem) -> Predictor:
    from lightgbm import Dataset, train

    options = {"objective": "binary", "max_depth": 1, "num_leaves": 2, "learning_rate": 1}
    model = train(options | {"num_threads": 1, "verbose": -1}, Dataset(data.x, data.y), ROUNDS)
    return lambda x: model.predict(x, num_threads=1) > 1 / 2  # type: ignore[operator]


def xgboost(data: Problem) -> Predictor:
    from xgboost import DMatrix, train

    options = {"objective": "binary:logistic", "max_depth": 1, "eta": 1, "nthread": 1}
    model = train(options, DMatrix(data.x, data.y, nthread=1), ROUNDS)
    return lambda x: model.inplace_predict(x, predict_type="margin") > 0


def accuracy(data: Problem, predictor: Predictor) -> float:
    return float(np.mean(predictor(data.test_x) == data.test_y))


def is_right(data: Problem, predictor: Predictor, subsample_size: int | None) -> bool:
    """Every round agrees with the oracle's replay, and the vote with the plain sum."""
    run = function(data, subsample_size)
    audit(run)
    score = sum(each.alpha * (2.0 * each.hypothesis(data.test_x) - 1) for each in run.rounds)
    return len(run.rounds) == ROUNDS and np.array_equal(predictor(data.test_x), score > 0)


OPENCV = partial(Peer, "OpenCV Boost", opencv, accuracy, note="discrete, without weight trimming")
SCIKIT_LEARN = partial(
    Peer, "scikit-learn AdaBoost", scikit_learn, accuracy, note="picks each stump by Gini impurity"
)
LIGHTGBM = partial(
    Peer,
    "LightGBM",
    lightgbm,
    accuracy,
    note="logistic loss on 255 bins a feature, real-valued leaves, every row in every round",
)


def fitting(m: int, features: int, subsample_size: int | None, peers: list[Peer]) -> Job:
    return Job(
        name=f"Sampling AdaBoost, m0 = {subsample_size}" if subsample_size else "Weighted AdaBoost",
        size=f"{m:,} x {features}",
        prepare=partial(problem, m, features),
        ours=[
            Contestant(fit.__name__, partial(fit, subsample_size=subsample_size), accuracy)
            for fit in (function, estimator)
        ],
        peers=peers,
        verify=partial(is_right, subsample_size=subsample_size),
    )


class Fitted(NamedTuple):
    data: Problem
    predictors: dict[Any, Predictor]


def predicting(m: int, features: int) -> Job:
    def prepare() -> Fitted:
        data = problem(m, features)
        return Fitted(data, {fit: fit(data) for fit in (function, estimator, xgboost)})

    def with_model(fit: Any) -> Callable[[Fitted], Array]:
        return lambda fitted: fitted.predictors[fit](fitted.data.test_x)

    def score(fitted: Fitted, labels: Array) -> float:
        return accuracy(fitted.data, lambda _: labels)

    note = "its own 100 depth-1 trees, through inplace_predict"
    return Job(
        name="AdaBoost prediction",
        size=f"{m:,} x {features}",
        prepare=prepare,
        ours=[Contestant(fit.__name__, with_model(fit), score) for fit in (function, estimator)],
        peers=[Peer("XGBoost", with_model(xgboost), score, target=10, note=note)],
        verify=lambda fitted, labels: is_right(fitted.data, lambda _: labels, None),
    )


JOBS = [
    *(
        fitting(*size, None, [OPENCV(target=75), SCIKIT_LEARN(target=100), LIGHTGBM(target=4)])
        for size in LARGE
    ),
    fitting(200, 2, None, [OPENCV(target=2)]),
    *(fitting(*size, SUBSAMPLE_SIZE, [LIGHTGBM(target=20)]) for size in LARGE),
    *(predicting(*size) for size in LARGE),
]
