"""Fresh examples from the balanced distribution of a leaf, by rejection.

Definition 6 and footnote 3 of Kalai, Mansour and Verbin, "On Agnostic Boosting and Parity
Learning" (2008): toss a coin for the label, wait for such an example, and give up after a while.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from impl.branching_program import BranchingProgram
from impl.sample import Array, Points, Sample

Draw = Callable[[int], Sample]  # that many fresh examples, as rows or with counts as weights

BATCH = 2**21  # the most examples drawn at once, which bounds the memory


def draw_balanced(
    draw: Draw,
    program: BranchingProgram,
    masses: Mapping[int, Sequence[float]],
    size: int,
    limit: int,
    rng: np.random.Generator,
) -> dict[int, Sample]:
    """`size` i.i.d. balanced rows for each leaf in `masses`, from at most `limit` draws in all.

    One stream serves all the leaves. Their estimated masses (N, P) only set the size of a batch.
    A leaf that is still short at the limit is left out.
    """
    missing = {}
    for leaf in masses:
        positives = int(rng.binomial(size, 0.5))
        missing[leaf, 0], missing[leaf, 1] = size - positives, positives
    found: dict[int, list[Sample]] = {leaf: [] for leaf in masses}
    while (missing := {key: count for key, count in missing.items() if count}) and limit:
        # Two standard deviations to spare, so that one batch usually suffices.
        enough = max((k + 2 * math.sqrt(k)) / masses[leaf][y] for (leaf, y), k in missing.items())
        count = min(math.ceil(enough), BATCH, limit)
        batch, limit = draw(count), limit - count
        wanted = np.isin([0, 1], [y for _, y in missing])
        batch = batch.conditioned(wanted.take(batch.y) & (batch.weight > 0))
        reached = program.route(batch.x, {leaf for leaf, _ in missing})
        for leaf, y in missing:
            rows = reached[leaf].compress(batch.y[reached[leaf]] == y)
            rows = _choose(rows, batch.weight[rows], missing[leaf, y], rng)
            found[leaf].append(batch.take(rows))
            missing[leaf, y] -= len(rows)
    short = {leaf for leaf, _ in missing}
    return {leaf: _shuffled(parts, rng) for leaf, parts in found.items() if leaf not in short}


def _choose(rows: Array, counts: Array, most: int, rng: np.random.Generator) -> Array:
    """Up to `most` examples, uniformly without replacement, where a row stands for `counts`."""
    total = int(counts.sum())
    chosen = rng.choice(total, min(most, total), replace=False)
    if total > len(rows):
        chosen = counts.cumsum().searchsorted(chosen, side="right")
    return rows[chosen]


def _shuffled(parts: list[Sample], rng: np.random.Generator) -> Sample:
    x, y = np.concatenate([part.x for part in parts]), np.concatenate([part.y for part in parts])
    order = rng.permutation(len(y))
    return Sample.trusted(Points(x[order]), y[order], np.ones(len(y)))
