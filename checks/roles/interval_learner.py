"""The weak learner of Claim 5: any interval of least weighted error."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from checks.harness.role import BadOutput, Role, guard
from impl.sample import Array, Hypothesis, predict


def checked_hypothesis(returned: Any, learned_from: dict[str, Any]) -> Hypothesis:
    """Hands it a copy of the points, and insists on one 0 or 1 for each."""
    name = "the returned hypothesis"
    if not callable(returned):
        raise BadOutput(f"{name} must be callable, not {type(returned).__name__}", learned_from)
    guarded = guard(returned, name)

    def labels(x: Array) -> Array:
        try:
            return predict(guarded, np.array(x, np.float64))
        except ValueError as error:
            raise BadOutput(f"{name} must give one 0 or 1 a point: {error}", learned_from) from None

    return labels


def door(target: Callable[..., Any]) -> Callable[..., Hypothesis]:
    def learn(x: ArrayLike, y: ArrayLike, weight: ArrayLike) -> Hypothesis:
        # Copies, which it may overwrite; and signed labels, so that 2y - 1 does not wrap.
        returned = target(np.array(x, float), np.array(y, np.int64), np.array(weight, float))
        return checked_hypothesis(returned, {"x": x, "y": y, "weight": weight})

    return learn


ROLE = Role(
    name="interval-learner",
    ours="impl.intervals:best_interval",
    signature="(x: float64[m], y: {0,1}[m], weight: float64[m]) -> h",
    door=door,
)
