"""Sampling AdaBoost is a compression scheme with the fixed step, and not so with the adaptive."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from checks import Case, cases, require, witness
from checks.oracles.adaboost import exact_run
from checks.roles.compression_scheme import through_text
from checks.scenarios.boosting import ball, first_two_rows, interval_on_the_line
from impl import Sample
from impl.adaboost import adaboost
from impl.compression import compress, decompress
from impl.rays import best_of_three
from impl.sample import Array, WeakLearner
from impl.stumps import best_stump
from theory.lecture import ADABOOST_COMPRESSION


@witness(ADABOOST_COMPRESSION)
def same_subsamples() -> Case:
    """Two samples draw the same subsamples, fit perfectly, and vote differently at one point."""
    points = 1 - 2 * np.eye(4, dtype=int)  # point j has -1 at coordinate j only
    labels = np.sign(points[:, :3].sum(axis=1))
    wrong = points != labels[:, None]  # by point and coordinate
    subsamples = [[3, 3, 3], [3, 3, 0], [3, 1, 0], [2, 1, 0]]
    chosen = [int(wrong[rows].sum(axis=0).argmin()) for rows in subsamples]
    probe, odds, errors = np.array([1, -1, -1, 1]), [], []
    for sample in ([0, 1, 2, 3, 3], [0, 1, 2, 3, 2]):
        run = exact_run([1] * 5, wrong[sample][:, chosen].T.tolist(), rounds=4)
        fitted = [run.odds_of(point[chosen] > 0) > 1 for point in points]
        require(fitted == (labels > 0), "both runs of the witness fit their samples")
        odds.append(run.odds_of(probe[chosen] > 0))
        errors.append(run.errors)
    about = {"subsamples": subsamples, "errors": errors, "x": probe}
    return Case({"odds_1": odds[0], "odds_2": odds[1]}, about=about)


def _round_trips(
    problems: list[tuple[Sample, WeakLearner, Array]], rng: Generator
) -> Iterator[Case]:
    """Every run is over before the first is decompressed, so nothing left behind can help."""
    finished = []
    for sample, learner, probes in problems:
        T, m0 = int(rng.integers(1, 25)), int(rng.choice([1, 2, 3, 8, 20]))
        run = adaboost(sample, learner, T, subsample_size=m0, gamma=0.03, fixed_step=True, rng=rng)
        finished.append((through_text(*compress(run)), learner, T, m0, probes, run(probes)))
    for kept, learner, T, m0, probes, labels in finished:
        changed = np.sum(decompress(kept, learner, m0)(probes) != labels)
        about = {"T": T, "m0": m0, "kept": kept}
        require(changed == 0, "the kept examples alone give the classifier back", **about)
        yield Case({"kept": len(kept.x), "T": T, "m0": m0, "T m₀": T * m0, "changed": changed})


@cases(ADABOOST_COMPRESSION, trials=12, over="T m₀")
@cases(ADABOOST_COMPRESSION, trials=4, kind="step", part="round-trip")
def generated(rng: Generator, trials: int) -> Iterator[Case]:
    """At most T m₀ examples, passed through JSON, give the same labels off the sample too."""
    problems: list[tuple[Sample, WeakLearner, Array]] = []
    for _ in range(trials):
        sample, line = ball(rng, 40), interval_on_the_line(rng, 30)
        probes = np.concatenate([sample.x, rng.normal(size=(300, 3))])
        easy = Sample(sample.x, sample.x[:, 0] > 0)  # A perfect hypothesis ends this run early.
        problems += [(sample, best_stump, probes), (easy, best_stump, probes)]
        problems += [(sample, first_two_rows, probes)]
        problems += [(line, best_of_three, np.linspace(-0.1, 1.1, 300))]
    return _round_trips(problems, rng)


@cases(ADABOOST_COMPRESSION, trials=6)
def real_data(data: Sample, rng: Generator, trials: int) -> Iterator[Case]:
    """The same for stumps on half of a real data set, compared on all of it."""
    halves = (rng.permutation(len(data))[::2] for _ in range(trials))
    return _round_trips([(data.take(rows), best_stump, data.x) for rows in halves], rng)
