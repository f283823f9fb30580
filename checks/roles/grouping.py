"""The Grouping subroutine of Figure 2."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from checks.harness.role import BadOutput, Role
from impl.sample import Array

Grouping = Callable[[Array, int, int, np.random.Generator], Array]


def door(target: Callable[..., Any]) -> Grouping:
    def grouping(x: Array, a: int, b: int, rng: np.random.Generator) -> Array:
        def refusal(must: str) -> BadOutput:
            return BadOutput(f"grouping must return {must}", {"x": x, "a": a, "b": b})

        given = target(x.copy(), a, b, rng)
        try:
            sets = np.asarray(given)
        except ValueError:
            raise refusal(f"rows of equal length, {2**a}") from None
        if sets.ndim and not len(sets):  # np.array([]) has neither the width nor the type.
            return np.empty((0, 2**a), np.intp)
        if sets.dtype.kind not in "iu" or sets.shape[1:] != (2**a,):
            raise refusal(f"int[m', {2**a}], not {sets.dtype}{list(sets.shape)}")
        if sets.min() < 0 or sets.max() >= len(x):
            raise refusal(f"indices from 0 to {len(x) - 1}, not {sets.min()} to {sets.max()}")
        return sets.astype(np.intp)

    return grouping


ROLE = Role(
    name="grouping",
    ours="impl.grouping:group",
    door=door,
)
