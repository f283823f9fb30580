"""Uncertainty, and how a split or a merge changes it.

Section 2.1 of Kalai, Mansour and Verbin, "On Agnostic Boosting and Parity Learning" (2008). A leaf
is given by its positive and negative masses P and N, so that w = P + N and p = P / w.
"""

from math import inf, sqrt

import numpy as np

from impl.compiled import kernel
from impl.sample import Array

# Sums of weights closer than this ratio are tied, so that their unit does not decide anything.
TIE = 1 + 2.0**-40


def uncertainty(positive: float, negative: float) -> float:
    """The leaf's term wu of U (Definition 5)."""
    return 2 * sqrt(positive) * sqrt(negative)


@kernel
def gain(positive1: float, negative1: float, positive2: float, negative2: float) -> float:
    """Δ: the wu of the union of two leaves, less the wu of each.

    That difference is rounding noise near zero, so it is written as a square over a sum.
    """
    p1, n1, p2, n2 = sqrt(positive1), sqrt(negative1), sqrt(positive2), sqrt(negative2)
    if max(p1 * n2, p2 * n1) <= min(p1 * n2, p2 * n1) * TIE:
        return 0.0  # The same p. For two pure leaves the formula would give 0/0.
    contrast = p1 * n2 - p2 * n1
    union = sqrt(positive1 + positive2) * sqrt(negative1 + negative2)
    return 2 * contrast * (contrast / (union + p1 * n1 + p2 * n2))


def cheapest_merge(masses: Array) -> tuple[int, int, float]:
    """Step 2c of Figure 1, on rows (N, P): the two rows to merge, and their Δ."""
    # This angle sorts as p does, and still tells leaves apart where p rounds to 1.
    roots = np.sqrt(masses)
    by_p = np.arctan2(roots[:, 1], roots[:, 0]).argsort(kind="stable")
    return _cheapest_neighbours(masses, by_p)


@kernel
def _cheapest_neighbours(masses: Array, order: Array) -> tuple[int, int, float]:
    # Rounding has ordered the leaves of equal p. Put them in the order of their rows instead.
    for position in range(1, len(order)):
        while position and order[position - 1] > order[position]:
            i, j = order[position - 1], order[position]
            if gain(masses[i, 1], masses[i, 0], masses[j, 1], masses[j, 0]) > 0:
                break
            order[position - 1], order[position] = j, i
            position -= 1
    cheapest = (0, 0, inf)
    for position in range(1, len(order)):
        i, j = order[position - 1], order[position]
        cost = gain(masses[i, 1], masses[i, 0], masses[j, 1], masses[j, 0])
        if cost * TIE < cheapest[2]:
            cheapest = (i, j, cost)
    return cheapest
