"""The threshold ERM: it has the least error, keeps one example, and has an exact failure law."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from checks import Case, cases, experiment, for_all, grid, require
from checks.oracles.adaboost import threshold_errors
from checks.roles.compression_scheme import through_text
from checks.scenarios.boosting import (
    Table,
    around,
    tables,
    uniform_samples,
)
from impl import Sample
from impl.compression import best_thresholds, compress_threshold, decompress_threshold
from impl.sample import Array
from theory.lecture import THRESHOLD_ERM

LIMITS = {"m": 2_000}


def _threshold_erm(x: Array, y: Array, weight: Array) -> Case:
    kept = compress_threshold(Sample(x, y, weight))
    classifier = decompress_threshold(through_text(*kept))
    own = [(point, label) for point, label, w in zip(x, y, weight, strict=True) if w]
    require(set(zip(*kept, strict=True)) <= set(own), "it keeps examples of the sample", kept=kept)
    probes = around(x)
    changed = np.sum(classifier(probes) != (probes <= max(kept.x, default=-np.inf)))
    require(classifier(probes[:, None]) == classifier(probes), "a column is read as the line")
    train, best = weight @ (classifier(x) != y), threshold_errors(x, y, weight).min()
    errors = {"train": train / weight.sum(), "best": best / weight.sum()}
    require(train == best, "no threshold has a smaller error", **errors)
    return Case({**errors, "kept": len(kept.x), "changed": changed})


@for_all(THRESHOLD_ERM, given={"table": tables()}, trials=80)
@for_all(THRESHOLD_ERM, given={"table": tables()}, trials=30, kind="step", part="size")
@for_all(THRESHOLD_ERM, given={"table": tables()}, trials=30, kind="step", part="round-trip")
def any_sample(table: Table) -> Case:
    """One example gives a threshold of least error, with ties, weights and extreme values."""
    return _threshold_erm(table.x[:, 0], table.y, table.weight)


@cases(THRESHOLD_ERM, trials=8)
def real_data(data: Sample, rng: Generator, trials: int) -> Iterator[Case]:
    """The same on 100 draws of one real feature at a time."""
    for _ in range(trials):
        drawn = data.take(rng.choice(len(data), 100, p=data.mass))
        yield _threshold_erm(rng.choice(drawn.points.columns), drawn.y, np.ones(100, int))


@experiment(
    THRESHOLD_ERM,
    part="law",
    grid=grid(m=[5, 10], epsilon=0.25),
    trials=20_000,
    resolution=0.05,
    limits=LIMITS,
)
@experiment(
    THRESHOLD_ERM,
    part="law",
    grid=grid(m=20, epsilon=0.25),
    trials=160_000,
    resolution=0.003,
    limits=LIMITS,
)
def exact_law(rng: Generator, trials: int, m: int, epsilon: float) -> Array:
    """The threshold ERM fails exactly when no point falls within ε below the true threshold."""
    truth, learned = (1 + epsilon) / 2, []
    for x in uniform_samples(rng, trials, m):
        rows = best_thresholds(x, x <= truth)
        learned.append(np.where(rows < 0, 0, x[np.arange(len(x)), rows]))
    return abs(truth - np.concatenate(learned)) > epsilon
