"""AdaBoost on decision stumps, as a scikit-learn classifier."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from impl.adaboost import adaboost, require_count
from impl.estimators.base import BinaryClassifier
from impl.sample import Array, Sample
from impl.stumps import best_stump

# Finding an edge γ takes about 1/γ² points, and a larger table has smaller edges worth finding.
FEWEST_POINTS, MOST_POINTS = 256, 16_384


class SamplingAdaBoostClassifier(BinaryClassifier):
    """AdaBoost in which each stump sees only a few points, drawn by their current weights.

    Parameters
    ----------
    n_estimators : the most rounds to play, T.
    subsample_size : the points drawn for a stump, m0. "auto" is a quarter of the rows, but from
        256 to 16,384. None is classical weighted AdaBoost.
    random_state : a seed, a Generator, a RandomState or None.
    gamma : None accepts any stump with an edge, and steps by its measured error. A number is the
        edge that every stump must have, and fixes the step, as in the lecture notes.

    Attributes
    ----------
    vote_ : the stumps and their steps. It predicts 1 for `classes_[1]`.
    subsample_size_ : the m0 that was used.
    errors_ : the weighted error of each round played.
    stop_ : "rounds" if all were played, "perfect" if a stump made no error, or "no-edge".
    """

    def __init__(
        self,
        n_estimators: int = 100,
        subsample_size: int | Literal["auto"] | None = "auto",
        random_state: Any = None,
        *,
        gamma: float | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.subsample_size = subsample_size
        self.random_state = random_state
        self.gamma = gamma

    def _fit(self, sample: Sample, rng: np.random.Generator) -> None:
        require_count("n_estimators", self.n_estimators)
        self.subsample_size_ = (
            int(np.clip(np.count_nonzero(sample.weight) // 4, FEWEST_POINTS, MOST_POINTS))
            if self.subsample_size == "auto"
            else self.subsample_size
        )
        run = adaboost(
            sample,
            best_stump,
            self.n_estimators,
            subsample_size=self.subsample_size_,
            gamma=self.gamma or 0.0,
            fixed_step=self.gamma is not None,
            rng=rng,
        )
        self.vote_, self.stop_ = run.vote, run.stop
        self.errors_ = np.array([each.error for each in run.rounds])

    def _predict(self, x: Array) -> Array:
        return self.vote_(x)

    def decision_function(self, X: ArrayLike) -> Array:
        """F(x), the sum of alpha_t h_t(x). It is positive where the prediction is `classes_[1]`."""
        x = self._validated(X)
        return self.vote_.score(x)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The exponential loss is least where F is half the log-odds. This inverts that."""
        return expit(np.outer(self.decision_function(X), [-2, 2]))
