"""python -m checks.speed.accuracy [TEXT ...]: the estimators' defaults against scikit-learn's.

Labels are flipped in the training folds only, and every classifier gets the same folds and flips.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, StratifiedShuffleSplit
from sklearn.tree import DecisionTreeClassifier

from impl.estimators import BranchingProgramClassifier, SamplingAdaBoostClassifier
from impl.sample import Array

NOISES = (0.0, 0.1, 0.2)
PRUNING = [0, 0.0003, 0.001, 0.002, 0.004, 0.008, 0.016, 0.032]  # the tree's ccp_alpha


class Task(NamedTuple):
    name: str
    x: Array
    y: Array
    splitter: Any


def classifiers(seed: int) -> dict[str, Any]:
    tree = DecisionTreeClassifier(random_state=seed)
    return {
        "Sampling AdaBoost": SamplingAdaBoostClassifier(random_state=seed),
        "Weighted AdaBoost": SamplingAdaBoostClassifier(subsample_size=None),
        "scikit-learn AdaBoost": AdaBoostClassifier(n_estimators=100, random_state=seed),
        "Branching programs": BranchingProgramClassifier(random_state=seed),
        "scikit-learn pruned tree": GridSearchCV(tree, {"ccp_alpha": PRUNING}),
    }


def tasks() -> Iterator[Task]:
    def repeated(repeats: int) -> Any:
        return RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=0)

    def trained_on(rows: int, splits: int) -> Any:
        return StratifiedShuffleSplit(splits, train_size=rows, random_state=0)

    x, y = datasets.load_breast_cancer(return_X_y=True)
    yield Task("Breast cancer", x, y == 1, repeated(3))
    x, y = datasets.load_wine(return_X_y=True)
    yield Task("Wine, second cultivar", x, y == 1, repeated(4))
    x, y = datasets.load_digits(return_X_y=True)
    pair = np.isin(y, [3, 8])
    yield Task("Digits, 3 or 8", x[pair], y[pair] == 8, repeated(3))
    yield Task("Digits, odd or even", x, y % 2 == 1, repeated(2))

    x, y = datasets.load_iris(return_X_y=True)
    yield Task("Tiny", x[y > 0], y[y > 0] == 2, trained_on(20, splits=15))
    x, y = datasets.make_classification(2000, weights=[0.95], flip_y=0, random_state=0)
    yield Task("Imbalanced", x, y == 1, repeated(1))
    x = np.random.default_rng(0).normal(size=(1000, 8))
    yield Task("XOR", x, x[:, 0] * x[:, 1] > 0, repeated(1))
    x, y = datasets.make_hastie_10_2(40_000, random_state=0)
    yield Task("Large", x, y == 1, trained_on(20_000, splits=1))


def accuracies(task: Task, noise: float) -> Array:
    """The mean accuracy of each classifier on clean test labels."""
    rng = np.random.default_rng(0)
    scores = []
    for seed, (train, test) in enumerate(task.splitter.split(task.x, task.y)):
        noisy = task.y[train] ^ (rng.random(len(train)) < noise)
        fitted = [each.fit(task.x[train], noisy) for each in classifiers(seed).values()]
        scores.append([each.score(task.x[test], task.y[test]) for each in fitted])
    return np.mean(scores, axis=0)


def main() -> None:
    names = ["Data", "Noise", *classifiers(0)]
    print(f"| {' | '.join(names)} |\n| --- {'| ---: ' * (len(names) - 1)}|")
    for task in tasks():
        if all(text in task.name for text in sys.argv[1:]):
            for noise in NOISES:
                scores = (100 * accuracies(task, noise)).round(1)
                cells = [f"**{each}**" if each == scores.max() else f"{each}" for each in scores]
                print(f"| {task.name} | {noise:.0%} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
