"""The scikit-learn estimators are the algorithms that the claims speak of, and nothing more."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import cases, grid, require
from checks.scenarios.refusals import require_refusal
from impl.abpba import abpba
from impl.adaboost import adaboost
from impl.intervals import fit_interval
from impl.sample import Array, Sample
from impl.stumps import best_stump
from theory.agnostic import THEOREM_3
from theory.lecture import TRAINING_ERROR

conforms = partial(cases, kind="conformance", figure="the estimators' documentation")
NAMES = np.array(["no", "yes"])


def estimators() -> Any:
    """Imported late: scikit-learn takes a second to load."""
    import impl.estimators

    return impl.estimators


def noisy_table(rng: Generator, m: int = 80) -> Sample:
    x = rng.random((m, 3))
    return Sample(x, (x[:, 1] + x[:, 2] > 1) ^ (rng.random(m) < 0.15), rng.uniform(1, 2, m))


@conforms(TRAINING_ERROR, grid=grid(variant=["default", "weighted", "fixed-step"]))
def adaboost_classifier(rng: Generator, variant: str) -> None:
    """The classifier is AdaBoost on stumps, with the same seed."""
    sample, seed, points = noisy_table(rng), int(rng.integers(2**32)), rng.random((200, 3))
    choices: dict[str, tuple[Any, Any]] = {
        "default": ({}, {"subsample_size": 256}),
        "weighted": ({"subsample_size": None}, {}),
        "fixed-step": (
            {"subsample_size": 9, "gamma": 0.1},
            {"subsample_size": 9, "gamma": 0.1, "fixed_step": True},
        ),
    }
    parameters, options = choices[variant]
    model = estimators().SamplingAdaBoostClassifier(random_state=seed, **parameters)
    model.fit(sample.x, NAMES[sample.y], sample.weight)
    run = adaboost(sample, best_stump, 100, rng=seed, **options)
    errors, odds = [each.error for each in run.rounds], np.exp(2 * run.vote.score(points))
    require((model.stop_, list(model.errors_)) == (run.stop, errors), "it plays the same rounds")
    require(model.predict(points) == NAMES[run(points)], "it predicts the vote")
    expected = np.column_stack([1 / (1 + odds), odds / (1 + odds)])
    require(np.allclose(model.predict_proba(points), expected), "the score is half the log-odds")


@conforms(THEOREM_3, grid=grid(test=["stump", "interval"]))
def program_classifier(rng: Generator, test: str) -> None:
    """Without folds the classifier is one run of ABPBA."""
    sample, points = noisy_table(rng), rng.uniform(-2, 2, (200, 3))
    for iterations in 1, 4, 500:
        model = estimators().BranchingProgramClassifier(iterations, None, weak_learner=test)
        model.fit(sample.x, NAMES[sample.y], sample.weight)
        learner = best_stump if test == "stump" else fit_interval
        run = abpba(sample, learner, iterations=iterations)
        told = (model.stop_, model.n_iter_, len(model.cv_errors_))
        require(told == (run.stop, len(run.steps), 0), "it stops where ABPBA does")
        require(model.predict(points) == NAMES[run.program(points)], "it predicts the program")
        for ours, step in zip(model.programs_[0].tests, run.steps, strict=True):
            ends = [np.full(3, end) for end in (ours.low, ours.high) if np.isfinite(end)]
            probe = np.vstack([points, *ends, *np.nextafter(ends, 2), *np.nextafter(ends, -2)])
            require(ours(probe) == step.hypothesis(probe), "it asks the same questions")


@conforms(THEOREM_3)
def cross_validated_size(rng: Generator) -> None:
    """The folds' programs vote, at the largest size of least held-out error."""
    from impl.estimators.folds import folds

    for count in 2, 3, 4, 5, 5, 5:
        sample, seed, points = noisy_table(rng), int(rng.integers(2**32)), rng.random((200, 3))
        sample = sample if count < 5 else Sample(sample.x, sample.y)  # Equal weights tie.
        model = estimators().BranchingProgramClassifier(n_folds=count, random_state=seed)
        model.fit(sample.x, sample.y, sample.weight)
        parts = folds(sample, count, np.random.default_rng(seed))
        runs = [abpba(training, best_stump) for training, _ in parts]
        sizes = range(1 + max(len(run.steps) for run in runs))
        programs = [[run.program_at(min(t, len(run.steps))) for run in runs] for t in sizes]
        errors = np.array([sum(map(_mass_wrong, row, parts)) for row in programs])
        size = max(t for t in sizes if errors[t] < errors.min() + 1e-13)
        stop = "cross-validation" if size < sizes[-1] else "no gain"
        share = np.mean([program(points) for program in programs[size]], axis=0)
        require(np.allclose(model.cv_errors_, errors), "it measures the held-out errors")
        require((model.n_iter_, model.stop_) == (size, stop), "it keeps the best size")
        require(model.predict(points) == (share > 0.5), "it predicts the majority")
        require(np.allclose(model.predict_proba(points).T, [1 - share, share]), "it counts votes")


def _mass_wrong(program: Any, part: tuple[Sample, Sample]) -> float:
    _, test = part
    return test.weight @ (program(test.x) != test.y)


@conforms(THEOREM_3)
def stratified_folds(rng: Generator) -> None:
    """Each example is held out once, and each label is spread evenly over the folds."""
    from impl.estimators.folds import MOST_COPIES, folds

    x, ones = np.arange(30), np.ones(30)
    y, counts = x % 3 == 0, x % 4
    for weight, examples in [
        (ones, ones),
        (counts * 1e-300, counts),
        (1 + counts * y, 1 + counts * y),
        (np.where(x == 0, MOST_COPIES / 2, 1), np.where(x == 0, MOST_COPIES / 2, 1)),
        (np.where(x == 0, MOST_COPIES * 2, 1), ones),
        (1 + 7 * y, ones),
        (1 + 1e-6 * x, ones),
    ]:
        sample = Sample(x, y, weight)
        spread = np.array([[_on(x, part) for part in fold] for fold in folds(sample, 4, rng)])
        require(np.allclose(spread.sum(axis=1), sample.mass), "a fold trains on all the rest")
        held = spread[:, 1] * examples / np.where(weight > 0, sample.mass, 1)
        require(np.allclose(held, held.round(), rtol=1e-9, atol=1e-6), "examples stay whole")
        require(held.round().sum(axis=0) == examples, "each example is held out once")
        for among in (y, ~y, *np.eye(30)):
            require(np.ptp(held.round() @ among) <= 1, "labels and copies are spread evenly")
    sample = Sample(x, y)
    require([len(folds(sample, k, rng)) for k in (10, 11)] == [10, 0], "a fold needs both labels")
    tests = {folds(sample, 2, rng)[0][1].x.tobytes() for _ in range(3)}
    require(len(tests) > 1, "the folds are random")  # All three agree with probability 5e-16.


def _on(x: Array, part: Sample) -> Array:
    return np.bincount(part.x.ravel().astype(int), part.weight, len(x))


@conforms(TRAINING_ERROR)
def estimator_interface() -> None:
    """Defaults, seeds and refusals are as documented."""
    boosted, programs = (
        estimators().SamplingAdaBoostClassifier,
        estimators().BranchingProgramClassifier,
    )
    x, y = np.arange(12.0)[:, None], np.arange(12) % 2
    defaults = {"max_iterations": 500, "n_folds": 5, "random_state": None, "weak_learner": "stump"}
    require(programs().get_params() == defaults, "the defaults are the documented ones")
    require(not boosted().__sklearn_tags__().classifier_tags.multi_class, "it declares two classes")
    for rows, size in (9, 256), (4003, 1000), (70_000, 16_384):
        numbers = np.arange(2 * rows)
        model = boosted(1).fit(numbers[:, None], numbers > 4, numbers % 2)  # Half have no weight.
        require(model.subsample_size_ == size, "a stump sees a quarter of the rows, within limits")
    for labels in ([7, 3, 3], [7, 7, 3], [3, 7, 7]):
        model = programs(n_folds=100).fit(x[:3], labels)
        require(model.predict(x[:3]) == labels, "labels come back as they were given")
        require(model.classes_ == [3, 7], "the classes are sorted")
    seeds = [np.random.RandomState(seed) for seed in (0, 0, 1)] + [np.random.default_rng(0), 0]
    a, b, c, d, e = (boosted(9, 4, seed).fit(x, y).errors_.tolist() for seed in seeds)
    require(a == b != c and d == e, "random_state decides the run")
    refused = {
        "only one class": lambda: boosted().fit(x, 0 * y),
        "3 classes": lambda: boosted().fit(x, np.arange(12) % 3),
        "continuous": lambda: boosted().fit(x, x.ravel() / 7),
        "missing labels": lambda: boosted().fit(x[:2], np.array(["a", None])),
        "x contains NaN": lambda: boosted().fit(x * np.nan, y),
        "x contains NaN or": lambda: model.predict(x * np.nan),
        "no features": lambda: Sample(x[:, :0], y),
        "expecting 1 features": lambda: model.predict(x.repeat(2, axis=1)),
        "not fitted": lambda: boosted().predict(x),
        "n_estimators": lambda: boosted(0).fit(x, y),
        "max_iterations": lambda: programs(0).fit(x, y),
        "weak_learner": lambda: programs(weak_learner="tree").fit(x, y),
    }
    for cause, call in refused.items():
        require_refusal(cause, call)
    for count in 1, 101, 2.5:
        require_refusal("n_folds", partial(programs(n_folds=count).fit, x, y))
