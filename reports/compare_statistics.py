"""Did a quantity change? A paired test that is valid at every sample size.

If the code is unchanged, the old and the new value of a trial are exchangeable: equal under one
seed, independent copies under two. Given the sizes of the differences, their signs are then fair
coins, whatever the distribution. Wilcoxon's signed-rank test needs nothing more.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Summing 2^20 doubles in another order moves the result by at most this share of it.
ROUNDING = 2.0**-33
EXACT_UP_TO = 200  # differences; the exact law costs n^3 steps


def differences(old: Floats, new: Floats) -> Floats:
    """New less old, and exactly zero where rounding could explain it."""
    size = np.maximum(np.abs(old), np.abs(new))
    # The second term is for a sum that cancels, such as an excess error of 1e-17.
    noise = ROUNDING * size + np.finfo(float).eps * size.max(initial=0)
    return np.where(np.abs(new - old) > noise, new - old, 0.0)


def signed_rank_test(changes: Floats) -> tuple[float, int]:
    """A two-sided p-value, and the direction of the change: +1, -1 or 0."""
    changes = changes[changes != 0]
    _, group, ties = np.unique(np.abs(changes), return_inverse=True, return_counts=True)
    ranks = (2 * np.cumsum(ties) - ties + 1)[group]  # doubled, so that mid-ranks are whole
    up, down = int(ranks[changes > 0].sum()), int(ranks[changes < 0].sum())
    if len(ranks) > EXACT_UP_TO:
        tail = np.exp(-((up - down) ** 2) / (2 * np.square(ranks, dtype=float).sum()))  # Hoeffding
    else:
        law = np.zeros(min(up, down) + 1)  # of the sum of the ranks that get a plus, cut off
        law[0] = 1
        for rank in ranks:
            law[rank:] += law[:-rank]
            law /= 2
        tail = law.sum()
    return min(1.0, 2 * float(tail)), int(np.sign(up - down))


def holm(p_values: Sequence[float], level: float) -> list[bool]:
    """Which to report, so that the chance of even one false alarm is at most `level`.

    Holm's method allows any dependence among the tests.
    """
    found = [False] * len(p_values)
    for done, index in enumerate(np.argsort(p_values)):
        if p_values[index] * (len(p_values) - done) > level:
            break
        found[index] = True
    return found
