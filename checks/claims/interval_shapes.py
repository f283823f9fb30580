"""Claim 5's algorithm where a fast version takes a short cut: special inputs, and repeated ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from checks import cases, require
from checks.oracles.intervals import least_error_of_many
from checks.scenarios.intervals import within_means
from impl.sample import Array, Hypothesis, Sample
from theory.agnostic import CLAIM_5

conforms = partial(cases, CLAIM_5, kind="conformance", figure="Claim 5's algorithm")

# The sizes double from 17, this many times. Only many equal x can overflow a 16-bit count.
SHAPES = {
    "all negative": 7,
    "all positive": 7,
    "only the least x is positive": 7,
    "only the greatest x is positive": 7,
    "increasing x": 7,
    "decreasing x": 7,
    "weights below 1": 7,
    "weights beyond 32 bits in all": 7,
    "three values of x": 12,
}


def _shaped(shape: str, m: int, rng: Generator) -> tuple[Array, Array, Array]:
    """Points, labels and whole weights, which sum to less than 2^40."""
    x, counts = rng.normal(size=m), np.ones(m, np.int64)
    y = (abs(x - 0.5) < 1) ^ (rng.random(m) < 0.2)
    if shape.startswith("all"):
        y[:] = shape == "all positive"
    elif shape.startswith("only"):
        y = x == (x.min() if "least" in shape else x.max())
    elif shape.endswith("creasing x"):
        order = np.argsort(x if shape == "increasing x" else -x)
        x, y = x[order], y[order]
    elif shape.startswith("weights"):
        counts = rng.integers(1, min(2**39 // m, 2**31), m)
    else:
        x = np.sign(x) * (abs(x) > 1)
        y = (x == 0) ^ (rng.random(m) < 0.05)
    return x, y, counts


def _require_least(h: Hypothesis, x: Array, y: Array, counts: Array, context: str) -> None:
    achieved, least = counts @ (h(x) != y), least_error_of_many(x, y, counts)
    name = f"no interval has less weighted error ({context})"
    require(achieved == least, name, x=x, y=y, weight=counts, error=achieved, least=least)


@conforms()
def special_shapes(interval_learner: Callable[..., Hypothesis], rng: Generator) -> Iterator[None]:
    """Sorted, one-sided and heavily tied samples of many sizes, as far as a learner can afford."""
    interval_learner([0, 1], [0, 1], [1, 2])  # It may compile on its first call.
    for shape, doublings in SHAPES.items():
        unit = 2.0**-39 if shape == "weights below 1" else 1.0
        for m in 17 << np.arange(doublings + 1):
            x, y, counts = _shaped(shape, m, rng)
            h, affordable = within_means(interval_learner, Sample(x, y, counts * unit), growth=2)
            _require_least(h, x, y, counts, shape if unit == 1 else f"{shape}, in units of 2^-39")
            yield None
            if not affordable:
                break


@conforms(trials=12)
def repeated_calls(
    interval_learner: Callable[..., Hypothesis], rng: Generator, trials: int
) -> Iterator[None]:
    """A booster changes one argument and calls again, so a cache must depend on all three."""
    for m in np.geomspace(4, 40, trials).astype(int).tolist():
        given: dict[str, Array] = {
            "x": rng.normal(size=m),
            "y": np.arange(m) % 2,
            "weight": rng.integers(1, 99, m),
        }
        context = "a first call"
        for name in (None, "weight", "y", "x"):
            if name:  # This keeps its length, its sum and both of its ends.
                rng.shuffle(given[name][1:-1])
                context = f"after a call that differs only in the order of {name}"
            x, y, counts = given.values()
            _require_least(interval_learner(x, y, counts), x, y, counts, context)
            yield None
