"""Were these rows drawn independently from these distributions? A test at any sample size."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

TILTS = np.array([-3, -1, -0.3, -0.1, 0.1, 0.3, 1, 3])
SQUEEZES = np.array([-0.3, -0.1, 0.1, 0.3, 1, 3])


class DrawTest:
    """Bets on rival laws: the claimed one, tilted towards or away from some kind of row.

    Others keep the mean number of rows of a kind and change its spread, as dependent draws do.

    Under the claimed law each rival's likelihood ratio has mean 1, and so has their average. By
    Ville's inequality it ever reaches 1/level with probability at most `level`.
    """

    def __init__(self, level: float) -> None:
        self.level = level
        self.log_ratios: Any = np.zeros(1)

    def add(self, rows: Array, mass: Array, earlier: Array) -> None:
        """`earlier` is the distribution of the round before, which a stale sampler would use."""
        place, logs = np.linspace(0, 1, len(mass)), np.log(mass)
        kinds = np.array([logs, logs - np.log(earlier), place, place == 0, place == 1])
        tilts = TILTS[:, None, None] * kinds
        gains = tilts[..., rows].sum(axis=-1) - len(rows) * np.log(np.exp(tilts) @ mass)
        spreads = [_spread_gains(rows, mass, kind) for kind in (place < 0.5, logs == logs.max())]
        self.log_ratios = self.log_ratios + np.concatenate([gains.ravel(), *spreads])

    @property
    def rejects(self) -> bool:
        return np.logaddexp.reduce(self.log_ratios) >= math.log(len(self.log_ratios) / self.level)


def _spread_gains(rows: Array, mass: Array, kind: Array) -> Array:
    """The count of a kind is binomial in any order of the rows. A rival tilts it by exp(-s z²)."""
    n, inside, outside = len(rows), mass[kind].sum(), mass[~kind].sum()
    if not (inside and outside):
        return np.zeros(len(SQUEEZES))
    k = np.arange(n + 1)
    factorials = np.log(k.clip(1)).cumsum()
    logs = factorials[-1] - factorials - factorials[::-1]
    logs += k * np.log(inside) + (n - k) * np.log(outside)
    # The cap, at three standard deviations, keeps the far tails from taking over a rival.
    tilts = -SQUEEZES[:, None] * np.minimum((k - n * inside) ** 2 / (n * inside * outside), 9)
    return tilts[:, kind[rows].sum()] - np.log(np.exp(tilts) @ np.exp(logs))
