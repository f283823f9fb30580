"""Differential evolution (Storn and Price, 1997), on several populations at once.

It needs no gradient, and only compares scores, so kinks, steps and forbidden regions do no harm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

POPULATION = 32
CROSSOVER = 0.9


def evolve(
    score: Callable[[NDArray[Any]], NDArray[Any]],
    seeds: NDArray[Any],
    generations: int,
    rng: np.random.Generator,
) -> Iterator[NDArray[Any]]:
    """Yield each population's best point, generation by generation.

    `seeds` is [populations, points, coordinates], and `score` maps such an array to [populations,
    points]. Higher is better.
    """
    island = np.arange(len(seeds))[:, None]
    scores = score(seeds)
    fittest = np.argsort(-scores, axis=1, kind="stable")[:, :POPULATION]
    points, scores = seeds[island, fittest], scores[island, fittest]
    for _ in range(generations):
        ranking = np.argsort(-scores, axis=1, kind="stable")
        yield points[island, ranking[:, :1]][:, 0]
        leader = ranking[island, rng.integers(POPULATION // 4, size=scores.shape)]
        one, other = rng.integers(POPULATION, size=(2, *scores.shape))
        step = points[island, leader] - points + points[island, one] - points[island, other]
        step *= rng.uniform(0.3, 1, (*scores.shape, 1)) * (rng.random(points.shape) < CROSSOVER)
        children = points + step
        child_scores = score(children)
        better = child_scores >= scores  # Equal counts, so that a population drifts over a plateau.
        points[better], scores[better] = children[better], child_scores[better]
