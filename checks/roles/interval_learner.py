"""The weak learner of Claim 5: any interval of least weighted error."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from checks.harness.role import Role, checked_hypothesis
from impl.sample import Hypothesis


def door(target: Callable[..., Any]) -> Callable[..., Hypothesis]:
    def learn(x: ArrayLike, y: ArrayLike, weight: ArrayLike) -> Hypothesis:
        # Copies, which it may overwrite; and signed labels, so that 2y - 1 does not wrap.
        returned = target(np.array(x, float), np.array(y, np.int64), np.array(weight, float))
        return checked_hypothesis(
            returned, "the returned hypothesis", {"x": x, "y": y, "weight": weight}
        )

    return learn


ROLE = Role(
    name="interval-learner",
    ours="impl.intervals:best_interval",
    door=door,
)
