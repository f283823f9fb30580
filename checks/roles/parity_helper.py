"""The Parity Helper of Figure 3. It is never shown the query's label."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from checks.harness.role import BadOutput, Role
from impl.sample import Array

Helper = Callable[[Array, Array, int, int, int, np.random.Generator], int]


def door(target: Callable[..., Any]) -> Helper:
    def helper(x: Array, y: Array, query: int, a: int, b: int, rng: np.random.Generator) -> int:
        # Appending a Python integer to a uint64 array would round it to a float.
        guess = target(x.copy(), y.astype(np.int64), np.uint64(query), a, b, rng)
        single = np.isscalar(guess) or getattr(guess, "shape", None) == ()
        if not single or guess not in (0, 1):
            given = {"x": x, "y": y, "query": query, "a": a, "b": b}
            raise BadOutput(f"the Parity Helper must return 0 or 1, not {guess!r}", given)
        return int(guess)

    return helper


ROLE = Role(
    name="parity-helper",
    ours="impl.parity_helper:parity_helper",
    door=door,
)
