"""Any learner at all. The checks measure its edge, and then boost it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from checks.harness.role import Role, checked_hypothesis
from impl.sample import Hypothesis, Sample


def door(target: Callable[..., Any]) -> Callable[..., Hypothesis]:
    takes_coins = "rng" in inspect.signature(target).parameters

    def learn(distribution: Sample, m: int, rng: np.random.Generator) -> Hypothesis:
        """Train it on m independent examples, as a matrix with a row for each."""
        rows = rng.choice(len(distribution), m, p=distribution.mass)
        x, y = distribution.x[rows].reshape(m, -1), distribution.y[rows]
        coins = {"rng": rng.spawn(1)[0]} if takes_coins else {}
        returned = target(x.copy(), y.astype(np.int64), **coins)
        h = checked_hypothesis(returned, "the returned hypothesis", {"x": x, "y": y})
        return lambda points: h(points.reshape(len(points), -1))

    return learn


ROLE = Role(
    name="weak-learner",
    ours="impl.intervals:best_interval",
    door=door,
)
