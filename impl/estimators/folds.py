"""Cross-validation folds that do not depend on how a sample is written down.

The order of the rows and the unit of the weights do not matter, a row of weight 0 is absent, and
one of weight 2 is two rows.
"""

from __future__ import annotations

import numpy as np

from impl.sample import Array, Sample

MOST_COPIES = 2**24  # of one row; every very large ratio would pass for a whole number


def folds(sample: Sample, count: int, rng: np.random.Generator) -> list[tuple[Sample, Sample]]:
    """Each fold's training and test parts, which add up to `sample.mass`. Labels are stratified.

    There are no folds if a label has too few examples to give one to each.
    """
    sample = sample.reweighted(sample.mass).conditioned(sample.mass > 0)
    copies = _copies(sample)
    if min(sample.reweighted(copies).totals) < count:
        return []
    rows, row = np.unique(np.column_stack([sample.y, sample.x]), axis=0, return_inverse=True)
    order = np.lexsort((rng.random(len(rows)), rows[:, 0]))  # by label, and then at random
    distinct = Sample(rows[order, 1:], rows[order, 0], np.bincount(row, sample.weight)[order])
    copies = np.bincount(row, copies)[order]

    # Deal the copies to the folds in turn, like cards.
    dealt = np.append(0, copies.cumsum())
    shares = [np.diff((dealt + fold) // count) / copies for fold in range(count)]
    return [(_part(distinct, 1 - share), _part(distinct, share)) for share in shares]


def _copies(sample: Sample) -> Array:
    """How many examples each row stands for: one, unless the weights look like counts.

    Counts are whole multiples of the lightest weight. One weight a label is a cost, not a count.
    """
    weight, ones = sample.weight, np.ones(len(sample))
    if weight.max() > MOST_COPIES * weight.min():
        return ones
    ratio = weight / weight.min()
    counts = ratio.round()
    by_label = all(len(np.unique(counts[sample.y == label])) == 1 for label in (0, 1))
    return counts if np.allclose(ratio, counts, rtol=1e-12) and not by_label else ones


def _part(sample: Sample, share: Array) -> Sample:
    return sample.reweighted(sample.weight * share).conditioned(share > 0)
