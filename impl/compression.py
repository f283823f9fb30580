"""Compression schemes, as the lecture notes define them.

An algorithm is k-compressing if its output is phi(at most k of its examples), for a decompressor
phi that is fixed in advance. Here `compress` picks the examples and `decompress` is phi.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from impl.adaboost import Boosted, require_count
from impl.rays import line_of
from impl.sample import Array, Sample, WeakLearner
from impl.stumps import Stump
from impl.vote import Vote


class Examples(NamedTuple):
    """An ordered tuple of labelled points. It keeps repeats, has no weights, and may be empty."""

    x: Array
    y: Array


def threshold_rows(sample: Sample) -> Array:
    """ERM over h_0 = 0 and h_x = [x' <= x], x in the sample: no row for h_0, or the row of x."""
    support = np.flatnonzero(sample.weight)
    best = best_thresholds(line_of(sample)[support], sample.y[support], sample.mass[support])
    return support[:0] if best < 0 else support[[best]]


def best_thresholds(x: Array, y: Array, weight: Array | float = 1.0) -> Array:
    """The same ERM on many samples at once, each along the last axis. -1 stands for h_0."""
    order = np.argsort(x, axis=-1)
    values = np.take_along_axis(x, order, axis=-1)
    saved = np.take_along_axis(np.where(y, weight, -weight), order, axis=-1).cumsum(axis=-1)
    saved[..., :-1] *= values[..., :-1] < values[..., 1:]  # h_x cannot part equal points
    best = np.take_along_axis(order, saved.argmax(axis=-1, keepdims=True), axis=-1)
    return np.where(saved.max(axis=-1) > 0, best[..., 0], -1)


def compress_threshold(sample: Sample) -> Examples:
    """The threshold ERM as at most one example."""
    rows = threshold_rows(sample)
    return Examples(line_of(sample)[rows], sample.y[rows])


def decompress_threshold(examples: Examples) -> Stump:
    """phi((x, y)) = h_x, and phi of nothing is h_0."""
    x, y = examples
    if len(x) > 1:
        raise ValueError(f"the threshold scheme keeps at most one example, not {len(x)}")
    return Stump(0, line_of(Sample(x, y))[0] if len(x) else -np.inf, above=False)


def kept_rows(run: Boosted) -> Array:
    """The rows of S_1, S_2, ... end to end: at most T m0 of them."""
    if run.settings.subsample_size is None:
        raise ValueError("classical AdaBoost cannot be compressed: each h_t reads the whole sample")
    if not run.settings.fixed_step:
        raise ValueError(
            "a run with the adaptive step cannot be compressed: each alpha_t depends on the "
            "weighted error on the whole sample, which the subsamples do not determine; "
            "boost with fixed_step=True"
        )
    return np.array([each.rows for each in run.voters], np.int64).ravel()


def compress(run: Boosted) -> Examples:
    """Sampling AdaBoost with the fixed step, as its subsamples."""
    rows = kept_rows(run)
    return Examples(run.sample.x[rows], run.sample.y[rows])


def decompress(examples: Examples, learner: WeakLearner, subsample_size: int) -> Vote:
    """Relearn each h_t from its S_t and take the unweighted vote.

    The learner must be the one that was boosted, and a function of its subsample alone.
    """
    require_count("subsample_size", subsample_size)
    x, y = examples
    if len(x) != len(y) or len(x) % subsample_size:
        raise ValueError(
            f"{len(x)} points and {len(y)} labels do not make subsamples of {subsample_size}"
        )
    chunks = (slice(start, start + subsample_size) for start in range(0, len(x), subsample_size))
    hypotheses = [learner(Sample(x[chunk], y[chunk])) for chunk in chunks]
    return Vote(hypotheses, [1.0] * len(hypotheses))
