"""Partitions on which the weak learner does the least that its promise allows."""

from __future__ import annotations

import numpy as np

from impl.leaf import Leaf
from impl.sample import Array, Sample

LABELS = np.array([0, 0, 1, 1])
CONCEPT = np.array([0, 1, 0, 1])


def laziest_split(masses: Array, alpha: float, gamma: float) -> dict[str, float]:
    """Lemma 7's symbols, where masses[leaf] is spread over the four (label, concept) pairs.

    A leaf that binds the learner is split with an error of 1/2 − γ on each label. By the sharp
    Equation (1), no split with that edge gains less.
    """
    masses = masses / masses.sum()
    leaves = []
    for cells in masses:
        # Each pair becomes a point that the hypothesis gets right, and one that it gets wrong.
        weight = np.concatenate([cells * (0.5 + gamma), cells * (0.5 - gamma)])
        leaf = Leaf(0, Sample(np.append(LABELS, 1 - LABELS), np.tile(LABELS, 2), weight))
        if leaf.is_new and (cells[1] / leaf.negative + cells[2] / leaf.positive) / 2 <= 0.5 - alpha:
            leaf.consider(lambda x: x)
        leaves.append(leaf)
    return {
        "Delta": max(leaf.gain for leaf in leaves),
        "err": sum(leaf.error for leaf in leaves),
        "U": sum(leaf.uncertainty for leaf in leaves),
        "opt": float(masses[:, LABELS != CONCEPT].sum()),
        "L": len(leaves),
        "alpha": alpha,
        "gamma": gamma,
    }
