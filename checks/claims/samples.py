"""A `Sample` is a finite distribution, and conditioning, balancing and drawing treat it as one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import cases, require
from checks.scenarios.refusals import require_refusal
from impl.sample import Array, Sample
from theory.agnostic import THEOREM_10

conformance = partial(cases, THEOREM_10, kind="conformance", figure="Definition 6")
close = partial(np.allclose, rtol=1e-12, atol=0)  # Sums here have at most 30 terms of one sign.


def says(labels: Array, x: Array) -> Array:
    return labels


def holds(sample: Sample, x: Array, y: Array, weight: Array, after: str) -> None:
    """It has these rows, and its sorted orders, inherited or new, are right."""
    same = map(np.array_equal, (sample.x, sample.y, sample.weight), (x, y, weight))
    require(all(same) and sample.x.dtype == x.dtype, f"{after} gives the right rows", x=x, y=y)
    columns, points = np.atleast_2d(x.T), sample.points
    require(np.sort(points.order) == np.arange(len(y)), f"{after} keeps each row in each order")
    for values in (points.sorted, np.take_along_axis(columns, points.order, axis=1)):
        require(np.array_equal(values, np.sort(columns)), f"{after} keeps features sorted", x=x)
    require(close(sample.totals, np.bincount(y, weight, 2)), f"{after} gives the right totals")


@conformance(trials=48)
def sample_operations(rng: Generator, trials: int) -> Iterator[None]:
    """Each operation agrees with plain indexing, on vectors, matrices and packed bits."""
    for trial in range(trials):
        m, presorted = int(rng.integers(2, 30)), trial % 2
        shapes: list[tuple[int, ...]] = [(m,), (m, 1), (m, 3), (m,)]
        x: Array = rng.integers(6, size=shapes[trial // 2 % 4]).astype(float)
        if trial // 2 % 4 == 3:
            x = x.astype(np.uint64) + np.uint64(2**63)
        y, weight = rng.permutation(m) % 2, rng.random(m) * (rng.permutation(m) != 1 + m // 3 * 2)
        weight[[y.argmin(), y.argmax()]] += 1
        side = rng.random(m) < rng.choice([0, 0.3, 0.7, 1])
        sample = Sample(x, y, weight)
        if presorted:
            holds(sample, x, y, weight, "the constructor")
        zero, one = sample.split(side)
        both, kept = one.union(zero), sample.conditioned(side)
        inherited = {each.points.is_sorted for each in (zero, one, both, kept)}
        require(inherited == {bool(presorted) and x.dtype == float}, "a sort is paid for only once")
        for part, rows, after in [
            (zero, ~side, "split"),
            (one, side, "split"),
            (kept, side, "conditioned"),
            (both, np.argsort(~side, kind="stable"), "union"),
            (sample.union(sample.take(np.arange(m)).reweighted(weight)), [*range(m)] * 2, "union"),
        ]:
            holds(part, x[rows], y[rows], weight[rows], after)
        rows = rng.integers(m, size=5)
        holds(sample.take(rows), x[rows], y[rows], np.ones(5), "take")
        cells = np.bincount(2 * side + y, weight, 4)
        require(close(sample.tally(side.view(np.uint8)), cells), "tally sums by side and label")
        require(close(sample.mass, weight / weight.sum()), "masses are shares of the weight")
        error = sample.error(partial(says, side))
        require(close(error, cells[1:3].sum() / cells.sum()), "error is the mass that is wrong")
        due = weight / (2 * np.bincount(y, weight))[y]
        require(close(sample.balanced().weight, due), "each label gets half", y=y, weight=weight)
        # By Hoeffding, a share of 10^12 draws is 1e-5 off with probability below 1e-86.
        counts = sample.draw(10**12, rng).weight
        require(counts.sum() == 10**12, "draw gives as many examples as asked")
        require(abs(counts / 10**12 - sample.mass) < 1e-5, "draw follows the masses")
        yield None


@conformance()
def sample_limits() -> None:
    """Weights of any size are safe, dtypes are converted, and bad input is refused by name."""
    for unit in (5e-324, 1, np.finfo(float).max):
        sample = Sample([0, 1, 2], [0, 1, 1], [unit] * 3)
        require(close(sample.mass, 1 / 3), "equal weights give equal masses", unit=unit)
        require(close(sample.balanced().weight, [0.5, 0.25, 0.25]), "each label gets half")
    for dtype in (bool, np.int8, np.uint64, np.float32):
        sample = Sample(np.array([[1, 0], [0, 0]], dtype).T[:, :1], np.array([1, 0], dtype))
        holds(sample, np.array([[1.0], [0.0]]), np.array([1, 0]), np.ones(2), "conversion")
    require(Sample([1, 2], [0, 1]).x.dtype == float, "only uint64 vectors are packed bits")
    refused: list[tuple[str, Any, Any, Any]] = [
        ("empty", [], [], None),
        ("numbers", ["a"], [0], None),
        ("vector or matrix", 0, [0], None),
        ("vector or matrix", [[[0]]], [0], None),
        ("NaN", [0, np.nan], [0, 1], None),
        ("infinity", [0, np.inf], [0, 1], None),
        *(("shape", [0, 1], y, None) for y in ([0], [0, 1, 0], [[0], [1]])),
        *(("0 or 1", [0, 1], [1, label], None) for label in (-1, 0.5, 2, np.nan)),
        *(("0 or 1", [0, 1], np.array([1, label], np.uint8), None) for label in (2, 255)),
        *(("shape", [0, 1], [0, 1], weight) for weight in ([1], [1, 1, 1])),
        *(("NaN or infinity", [0, 1], [0, 1], [1, w]) for w in (np.nan, np.inf, -np.inf)),
        ("negative", [0, 1], [0, 1], [1, -1e-9]),
        ("zero", [0, 1], [0, 1], [0, 0]),
    ]
    for cause, x, y, weight in refused:
        require_refusal(cause, partial(Sample, x, y, weight))
    for weight in ([0, 1], [1, 0]):
        require_refusal("one label", Sample([0, 1], [0, 1], weight).balanced)
    require_refusal("shape", partial(sample.split, np.ones(3, bool)))
    require_refusal("shape", partial(sample.conditioned, np.ones(1, bool)))
