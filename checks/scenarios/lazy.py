"""The lazy learner: it keeps the promise of Definition 1, and does nothing more.

Interval ERM is so good that a broken booster still succeeds with it. This learner is not.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from checks.scenarios.line import noisy
from impl.sample import Array, Sample

ATOMS = 4096  # With 256, luck gives larger edges than γ, and bugs go unnoticed.


@dataclass(frozen=True, eq=False)
class Table:
    """A hypothesis on the atoms 0, 1, ..."""

    labels: Array

    def __call__(self, x: ArrayLike) -> Array:
        return self.labels[np.asarray(x).astype(np.intp)]


@dataclass(frozen=True, eq=False)
class LazyLearner:
    """An (α, γ)-weak learner for the class that holds `concept` alone.

    Its answer depends only on which atoms have weight, and how much: not on their order, nor on
    earlier calls. So a booster may remember answers or ask again, and still get the same run.
    """

    concept: Array
    alpha: float
    gamma: float
    seed: int

    def __call__(self, x: Array, y: Array, weight: Array) -> Table:
        x, size = x.astype(np.intp), len(self.concept)
        atoms = np.flatnonzero(np.bincount(x, weight, size) > 0)
        # What each atom adds to the edge if it is labelled as the concept does; else the opposite.
        agreement = np.where(y == self.concept[x], weight, -weight)
        edge = np.bincount(x, agreement, size)[atoms] / (2 * weight.sum())
        labels = np.zeros(size, np.uint8)
        if edge.sum() < self.alpha * (1 - 1e-9):  # The promise does not bind.
            return Table(labels)

        # Start from a random half, and correct atoms only until the edge reaches γ.
        rng = np.random.default_rng([self.seed, len(atoms), int(atoms @ atoms)])
        order = rng.permutation(len(atoms))
        wrong = order[: len(order) // 2]
        edges = edge.sum() - 2 * np.append(edge[wrong][::-1].cumsum()[::-1], 0)
        enough = np.append(edges[:-1] >= self.gamma, True)
        labels[atoms] = self.concept[atoms]
        labels[atoms[wrong[enough.argmax() :]]] ^= 1
        return Table(labels)


def lazy_problem(
    noise: str, alpha: float, gamma: float, rng: np.random.Generator, atoms: int = ATOMS
) -> tuple[Sample, LazyLearner, float]:
    """A random concept under 10% noise, its lazy learner, and opt."""
    if not 0 < gamma <= alpha <= 0.5:
        raise ValueError(f"0 < gamma <= alpha <= 1/2 must hold, unlike {gamma} and {alpha}")
    concept = rng.integers(2, size=atoms, dtype=np.uint8)
    distribution = noisy(concept, noise, 0.1, rng)
    learner = LazyLearner(concept, alpha, gamma, int(rng.integers(2**32)))
    return distribution, learner, distribution.error(Table(concept))
