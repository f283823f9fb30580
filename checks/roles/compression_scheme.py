"""A compression scheme on the line: an algorithm, the examples that it keeps, and phi."""

from __future__ import annotations

import json
from collections.abc import Callable
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from checks.harness.role import BadOutput, Role, checked_hypothesis, guard
from impl.compression import Examples, decompress_threshold, threshold_rows
from impl.sample import Array, Hypothesis, Sample


def threshold_scheme() -> tuple[int, Callable[..., Any], Callable[..., Any]]:
    """The threshold ERM, with the signature that an outsider's scheme has."""

    def fit(x: Array, y: Array, rng: np.random.Generator) -> tuple[Hypothesis, Array]:
        rows = threshold_rows(Sample(x, y))
        return lambda points: points <= x[rows].max(initial=-np.inf), rows

    return 1, fit, lambda x, y: decompress_threshold(Examples(x, y))


def through_text(x: Array, y: Array) -> Examples:
    """Written as JSON and read back, so that nothing but the examples gets through."""
    points, labels = json.loads(json.dumps([x.tolist(), y.tolist()]))
    return Examples(np.array(points, np.float64), np.array(labels, np.int64))


class Scheme(NamedTuple):
    k: int
    fit: Callable[[Array, Array, np.random.Generator], tuple[Hypothesis, Array]]
    decompress: Callable[[Array, Array], Hypothesis]


def door(target: Callable[[], Any]) -> Callable[[], Scheme]:
    def scheme() -> Scheme:
        given = target()
        if not isinstance(given, tuple | list) or len(given) != 3:
            raise BadOutput("a compression scheme must return k, fit and decompress")
        k, algorithm, phi = given[0], guard(given[1], "fit"), guard(given[2], "decompress")
        if not isinstance(k, Integral) or k < 0:
            raise BadOutput(f"k must be a whole number of examples, not {k!r}")

        def fit(x: Array, y: Array, rng: np.random.Generator) -> tuple[Hypothesis, Array]:
            fitted = algorithm(x.copy(), y.astype(np.int64), rng)
            try:
                classifier, kept = fitted
                rows = list(kept)
            except (TypeError, ValueError):
                raise BadOutput("fit must return h and a list of the rows that it keeps") from None
            if not all(isinstance(row, Integral) and 0 <= int(row) < len(x) for row in rows):
                raise BadOutput(f"kept rows must be indices from 0 to {len(x) - 1}, not {rows}")
            return checked_hypothesis(classifier, "the returned classifier"), np.array(rows, int)

        def decompress(x: Array, y: Array) -> Hypothesis:
            return checked_hypothesis(phi(*through_text(x, y)), "the decompressed classifier")

        return Scheme(int(k), fit, decompress)

    return scheme


ROLE = Role(
    name="compression-scheme",
    ours="checks.roles.compression_scheme:threshold_scheme",
    door=door,
)
