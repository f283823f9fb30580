"""Distributions small enough for the exact oracle, with a learner that answers at random."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from checks.oracles.figure_one import FigureOne, Leaf
from checks.scenarios.lazy import Table
from impl.sample import Array, Sample


@dataclass
class TinyRun:
    """The answer depends only on the leaf, so the oracle knows what any implementation was told."""

    atoms: Sequence[tuple[int, int]]  # whole weights of labels 0 and 1
    seed: int
    asked: list[tuple[Array, Array, Array]] = field(default_factory=list)

    @property
    def figure(self) -> FigureOne:
        return FigureOne(self.atoms, self.ones)

    @property
    def distribution(self) -> Sample:
        x = np.repeat(np.arange(len(self.atoms)), 2)
        return Sample(x, np.tile([0, 1], len(self.atoms)), np.ravel(self.atoms))

    def ones(self, leaf: Leaf) -> Leaf:
        coins = random.Random(hash((self.seed, *sorted(leaf))))
        return frozenset(coins.sample(sorted(leaf), (len(leaf) + coins.getrandbits(1)) // 2))

    def learner(self, x: Array, y: Array, weight: Array) -> Table:
        self.asked.append((x.astype(int), y.astype(int), weight / weight.sum()))
        ones = self.ones(frozenset(x[weight > 0].astype(int).tolist()))
        return Table(np.isin(np.arange(len(self.atoms)), list(ones)).astype(np.uint8))


def random_atoms(size: int, rng: np.random.Generator) -> list[tuple[int, int]]:
    """Small weights give ties. Light atoms among heavy ones give gains of many sizes."""
    scale = rng.choice([1, 1, 8, 60], (size, 1)) if rng.random() < 0.7 else 1
    weights = rng.integers(0, rng.choice([4, 30]), (size, 2)) * scale
    weights[weights.sum(axis=1) == 0] = 1
    return [(negative, positive) for negative, positive in weights.tolist()]
