"""Were these rows drawn independently from these distributions? A test at any sample size."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

TILTS = np.array([-3, -1, -0.3, -0.1, 0.1, 0.3, 1, 3])


class DrawTest:
    """Bets on rival laws: the claimed one, tilted towards or away from some kind of row.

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
        self.log_ratios = self.log_ratios + gains.ravel()

    @property
    def rejects(self) -> bool:
        return np.logaddexp.reduce(self.log_ratios) >= math.log(len(self.log_ratios) / self.level)
