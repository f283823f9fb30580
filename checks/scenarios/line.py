"""Unions of intervals on a line of atoms, under several kinds of noise."""

from __future__ import annotations

import numpy as np

from impl.sample import Array, Sample

NOISES = ("none", "random", "adversarial", "one-sided", "skewed", "pure")


def union_of_intervals(n: int, atoms: int, rng: np.random.Generator) -> Array:
    """The labels of a random union of n intervals. No stretch is under half the mean length."""
    shortest = atoms // (2 * (2 * n + 1))
    spare = rng.multinomial(atoms - shortest * (2 * n + 1), rng.dirichlet(np.ones(2 * n + 1)))
    return np.repeat(np.arange(2 * n + 1) % 2, shortest + spare).astype(np.uint8)


def noisy(concept: Array, noise: str, rate: float, rng: np.random.Generator) -> Sample:
    """Atoms 0, 1, ... that each carry both labels. The concept errs on about `rate` of the mass."""
    atoms = len(concept)
    mass, flip = np.ones(atoms), np.full(atoms, rate)
    if noise == "none":
        flip[:] = 0
    elif noise == "pure":
        flip[:] = 0.5
    elif noise == "skewed":
        mass = rng.lognormal(sigma=2, size=atoms)
    elif noise == "one-sided":
        flip *= concept * 2
    elif noise == "adversarial":
        # Labels that are nearly coin flips, on part of the line. Flipping whole blocks instead
        # would be a gift: the booster would learn the blocks and beat opt.
        flip[:] = 0
        stretch = np.arange(round(atoms * rate / 0.425)) + rng.integers(atoms)
        flip[stretch % atoms] = rng.uniform(0.4, 0.45, len(stretch))
    elif noise != "random":
        raise ValueError(f"noise must be one of {', '.join(NOISES)}, not {noise!r}")
    weight = np.concatenate([mass * (1 - flip), mass * flip])
    labels = np.concatenate([concept, 1 - concept])
    return Sample(np.tile(np.arange(atoms), 2), labels, weight)
