"""The weighted majority vote that AdaBoost returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from impl.compiled import kernel
from impl.sample import Array, Hypothesis, as_points
from impl.stumps import Stump

_BLOCK = 256  # rows that are scored together, feature by feature


@dataclass(frozen=True)
class Vote:
    """Label 1 where the sum of alpha_t h_t is positive, reading the labels of h_t as -1 and +1.

    A tie is label 0, and so the empty vote is the all-zero classifier.
    """

    hypotheses: Sequence[Hypothesis]
    alphas: Sequence[float]

    def __post_init__(self) -> None:
        if len(self.hypotheses) != len(self.alphas):
            raise ValueError("a vote needs one step for each hypothesis")
        if not all(0 < alpha < np.inf for alpha in self.alphas):
            raise ValueError("the steps of a vote must be positive and finite")

    def __call__(self, x: ArrayLike) -> Array:
        return (self.score(x) > 0).view(np.uint8)

    def score(self, x: ArrayLike) -> Array:
        """The sum of alpha_t h_t(x)."""
        x = as_points(x)
        # In units of the largest step, equal steps are whole votes, and their ties are exact.
        unit = max(self.alphas, default=1.0)
        votes = np.divide(self.alphas, unit)
        if self._stumps is None:
            score = np.zeros(len(x))
            for hypothesis, vote in zip(self.hypotheses, votes, strict=True):
                score += np.where(labels_of(hypothesis, x), vote, -vote)
        else:
            features, slots, thresholds, signs = self._stumps
            table = np.asarray(x[:, None] if x.ndim == 1 else x, np.float64)
            for feature in features[[0, -1]]:
                if not 0 <= feature < table.shape[1]:
                    raise ValueError(f"the vote reads feature {feature}, which x does not have")
            score = _score_stumps(table, features, slots, thresholds, votes * signs)
        score *= unit
        return score

    @cached_property
    def _stumps(self) -> tuple[Array, Array, Array, Array] | None:
        """A vote of stumps as arrays: the features read, and each stump's place among them."""
        stumps = [(h.feature, h.threshold, h.above) for h in self.hypotheses if type(h) is Stump]
        if not stumps or len(stumps) != len(self.hypotheses):
            return None
        feature, threshold, above = zip(*stumps, strict=True)
        features, slots = np.unique(feature, return_inverse=True)
        return features, slots, np.array(threshold, np.float64), np.where(above, 1.0, -1.0)


def labels_of(hypothesis: Hypothesis, x: Array) -> Array:
    """What a weak hypothesis says, as booleans. Anything but one 0 or 1 a point is refused."""
    labels = np.asarray(hypothesis(x))
    if labels.shape != x.shape[:1]:
        raise ValueError(f"a weak hypothesis returned shape {labels.shape} for {len(x)} points")
    if labels.dtype.kind == "b":
        return labels
    positive = labels == 1
    if np.count_nonzero(positive) != np.count_nonzero(labels):
        raise ValueError("a weak hypothesis returned a label other than 0 and 1")
    return positive


@kernel
def _score_stumps(
    x: Array, features: Array, slots: Array, thresholds: Array, votes: Array
) -> Array:
    score = np.zeros(len(x))
    columns = np.empty((len(features), _BLOCK + 8))  # padded, or they would share cache sets
    for start in range(0, len(x), _BLOCK):
        rows, sums = x[start : start + _BLOCK], score[start : start + _BLOCK]
        for i in range(len(rows)):
            for slot in range(len(features)):  # An unsigned index spares the test for wrap-around.
                columns[slot, i] = rows[i, np.uint64(features[slot])]
        for t in range(len(votes)):
            column, threshold, vote = columns[slots[t]], thresholds[t], votes[t]
            for i in range(len(sums)):
                sums[i] += vote if column[i] > threshold else -vote
    return score
