"""ABPBA on intervals, against a decision tree with as many splits."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from checks.oracles.replay import ROUNDING, replay
from checks.speed.job import Contestant, Job, Peer
from impl.abpba import abpba
from impl.intervals import fit_interval
from impl.run import Run
from impl.sample import Array, Sample

ITERATIONS, TRAINING, FRESH = 1000, 100_000, 1_000_000
NOTE = (
    "A tree of 1,001 leaves makes as many splits, by thresholds and Gini impurity, and no merges."
)


class Data(NamedTuple):
    x: Array
    y: Array
    fresh_x: Array
    fresh_y: Array


def data(features: int, m: int = TRAINING) -> Data:
    """10% noise on 10 intervals of the line; in more dimensions, on the parity of three cuts."""
    rng = np.random.default_rng(0)
    x = rng.random((m + FRESH, features))
    if features == 1:
        concept = np.sort(rng.random(20)).searchsorted(x[:, 0]) % 2
    else:
        concept = (x[:, :3] > [0.3, 0.6, 0.7]).sum(axis=1) % 2
    y = concept ^ (rng.random(len(x)) < 0.1)
    return Data(x[:m], y[:m], x[m:], y[m:])


def boost(given: Data) -> Run:
    return abpba(Sample(given.x, given.y), fit_interval, iterations=ITERATIONS)


def grow(given: Data) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(max_leaf_nodes=ITERATIONS + 1, random_state=0)
    return tree.fit(given.x, given.y)


def is_true_to_its_steps(given: Data, run: Run) -> bool:
    sample = Sample(given.x, given.y)
    error = replay(sample.x, sample.y, sample.mass, [step[:3] for step in run.steps]).error
    return len(run.steps) == ITERATIONS and abs(error[-1] - sample.error(run.program)) <= ROUNDING


def accuracy(given: Data, labels: Array) -> float:
    return float(np.mean(labels == given.fresh_y))


def fit_job(features: int, target: float) -> Job:
    return Job(
        name="ABPBA, 1,000 iterations",
        size=f"100k x {features}",
        prepare=partial(data, features),
        ours=Contestant("abpba", boost, lambda d, run: accuracy(d, run.program(d.fresh_x))),
        peers=[
            Peer(
                "scikit-learn tree",
                grow,
                lambda d, tree: accuracy(d, tree.predict(d.fresh_x)),
                target=target,
                note=NOTE,
            )
        ],
        verify=is_true_to_its_steps,
    )


class Fitted(NamedTuple):
    data: Data
    program: Any
    tree: Any


def fitted(features: int) -> Fitted:
    given = data(features)
    return Fitted(given, boost(given).program, grow(given))


def agrees_with_routing(given: Fitted, labels: Array) -> bool:
    program = given.program
    reached = program.route(given.data.fresh_x[:TRAINING], range(len(program.labels)))
    return all((labels[rows] == program.labels[leaf]).all() for leaf, rows in reached.items())


def prediction_job(features: int) -> Job:
    def score(given: Fitted, labels: Array) -> float:
        return accuracy(given.data, labels)

    def walk(given: Fitted) -> Array:
        return given.tree.predict(given.data.fresh_x)

    return Job(
        name="Branching-program prediction",
        size=f"1M x {features}",
        prepare=partial(fitted, features),
        ours=Contestant("program", lambda given: given.program(given.data.fresh_x), score),
        peers=[Peer("scikit-learn tree", walk, score, target=2, note=NOTE)],
        verify=agrees_with_routing,
    )


JOBS = [fit_job(1, 10), fit_job(20, 2), prediction_job(1), prediction_job(20)]
