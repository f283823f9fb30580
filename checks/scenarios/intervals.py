"""Inputs that are hard for an interval learner."""

from __future__ import annotations

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from impl.sample import Array, Hypothesis, Sample

LARGEST = sys.float_info.max

# Eight increasing values each. Small samples take their x from one of these.
POSITIONS = {
    "whole numbers": np.arange(-3.0, 5),
    "beyond float32": 1 + 1e-10 * np.arange(8),
    "near zero": np.array([-1e-7, -1e-300, -5e-324, 0, 5e-324, 1e-323, 1e-300, 1e-7]),
    "adjacent floats": 1 + 2.0**-52 * np.arange(8),
    "too large to add 1 to": -(2.0**60) + 256 * np.arange(8),
    "near the largest float": LARGEST * np.array([-1, -0.9, -0.8, -0.7, 0.7, 0.8, 0.9, 1]),
}
# Eight values each, for the weights. No sum of them overflows.
WEIGHTS = {
    "whole numbers": np.arange(1.0, 9),
    "with zeros": np.array([0.0, 0, 0, 0, 1, 1, 2, 3]),
    "fractions": 1 / np.arange(2, 10),
    "beyond float32": 1 + 2.0**-30 * np.arange(8),
    "nearly equal": 1 + 2.0**-36 * np.arange(8),
    "of many sizes": 30.0 ** np.arange(-4, 4),
    "tiny": 1e-300 * np.arange(1, 9),
    "huge": 1e300 * np.arange(1, 9),
}

# A learner is given larger samples until one call takes this much; the next is 1.5 times as large.
AFFORDABLE_SECONDS, AFFORDABLE_BYTES = 1.5, 150e6


def every_labelling(most: int) -> Iterator[Sample]:
    """Of 1, 2, ..., `most` distinct points of equal weight."""
    for m in range(1, most + 1):
        for y in product([0, 1], repeat=m):
            yield Sample(np.arange(m), y)


def small_samples(
    positions: Array, weights: Array, count: int, rng: np.random.Generator
) -> Iterator[Sample]:
    """Unsorted and with repeated x. They grow, so that the first to fail is a small one."""
    for m in np.linspace(1, 12, count).round().astype(int):
        first = rng.integers(len(positions) - 1)
        nearby = positions[first : first + rng.integers(2, len(positions) + 1)]
        x, weight = rng.choice(nearby, m), rng.choice(weights, m)
        x[x == 0] *= rng.choice([-1, 1], np.count_nonzero(x == 0))  # -0.0 ties with 0.0
        if weight.any():
            yield Sample(x, rng.integers(2, size=m), weight)


def probes(x: Array) -> Array:
    """Increasing points: those of x, their neighbours, some in each gap, and some far outside."""
    with np.errstate(over="ignore"):
        values = np.unique(x)
        gaps = [values[:-1] * share + values[1:] * (1 - share) for share in (0.1, 0.5, 0.9)]
        beside = [np.nextafter(values, side) for side in (-LARGEST, LARGEST)]
        far = np.outer([-1, 1], [0.5, 1.5, 10, 1e3, 1e9, 1e30])
        outside = (far + values[[0, -1], None]).ravel()
    return np.unique(np.concatenate([values, *gaps, *beside, outside]).clip(-LARGEST, LARGEST))


def large_sample(m: int, weighted: bool, rng: np.random.Generator) -> Sample:
    """A long interval under noise, with whole weights. One point in eight repeats another's x."""
    x = rng.normal(size=m)
    x[rng.integers(m, size=m // 8)] = rng.choice(x, m // 8)
    y = (abs(x) < rng.uniform(0.5, 2)) ^ (rng.random(m) < rng.choice([0.05, 0.3, 0.48]))
    x += rng.choice([0, 1e9])  # With an offset, neighbours differ only in their last bits.
    return Sample(x, y, rng.integers(1000, size=m) if weighted else None)


def within_means(
    learner: Callable[..., Any], sample: Sample, growth: float = 1.5
) -> tuple[Hypothesis, bool]:
    """What it learns, and whether it could afford `growth` times the points, even if cubic."""
    tracemalloc.start()
    try:
        began = time.process_time()
        hypothesis = learner(sample.x, sample.y, sample.weight)
        seconds, peak = time.process_time() - began, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    spent = max(seconds / AFFORDABLE_SECONDS, peak / AFFORDABLE_BYTES)
    return hypothesis, spent < (1.5 / growth) ** 3


def alternating(n: int, alpha: float) -> Sample:
    """2n - 1 equal atoms with labels 1, 0, ..., 1: the worst case for one interval."""
    return with_margin(np.arange(1, 2 * n) % 2, np.ones(2 * n - 1), np.full(2 * n - 1, alpha))


def uneven(n: int, alpha: float, rng: np.random.Generator) -> Sample:
    """Three atoms in each stretch of a union of n intervals, with uneven masses and noise."""
    concept = np.repeat(np.arange(2 * n + 1) % 2, 3)
    mass, spread = rng.dirichlet(np.full(len(concept), 2)), rng.uniform(-1, 1, len(concept))
    return with_margin(concept, mass, alpha + (spread - mass @ spread) * (0.5 - alpha) / 2)


def balanced_blocks(n: int, alpha: float) -> Sample:
    """A union of n intervals with half of the mass, where no constant has an edge."""
    concept = np.repeat(np.arange(2 * n + 1) % 2, 4)
    return with_margin(concept, np.where(concept, n + 1, n), np.full(len(concept), alpha))


def with_margin(concept: Array, mass: Array, margin: Array) -> Sample:
    """Atoms 0, 1, ... whose label is the concept's with probability 1/2 + margin."""
    weight = np.concatenate([mass * (0.5 + margin), mass * (0.5 - margin)])
    labels = np.concatenate([concept, 1 - concept])
    return Sample(np.tile(np.arange(len(concept)), 2), labels, weight)


def features(data: Sample, most: int = 8) -> Iterator[Sample]:
    """The first few features of a table, each as a distribution on the line."""
    for column in data.points.columns[:most]:
        yield Sample(column, data.y, data.weight)
