"""What the two scikit-learn estimators share: validation and two-class label handling."""

from __future__ import annotations

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from impl.sample import Array, Sample


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """A subclass supplies `_fit` and `_score`, and sees `classes_` as the labels 0 and 1."""

    random_state: Any

    def _fit(self, sample: Sample, rng: np.random.Generator) -> None:
        raise NotImplementedError

    def _score(self, x: Array) -> Array:
        """Positive exactly where the prediction is label 1. `x` is finite float64[m, d]."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        # Sample refuses NaN and infinity, so scikit-learn need not look for them as well.
        x, labels = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=False)
        classes = np.unique(labels)
        check_classification_targets(classes)
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(classes)} classes: "
                "wrap this estimator in sklearn.multiclass.OneVsRestClassifier."
            )
        if len(classes) < 2:
            raise ValueError("y has only one class; two are needed")
        self._fit(Sample(x, labels == classes[1], sample_weight), _generator(self.random_state))
        self.classes_ = classes
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Positive where the prediction is `classes_[1]`."""
        return self._score(self._validated(X))

    def predict(self, X: ArrayLike) -> Array:
        positive = self.decision_function(X) > 0
        return self.classes_.take(positive.view(np.uint8))

    def _validated(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "classes_")
        # scikit-learn looks for infinity in a sum, which overflows harmlessly near 1e308.
        with np.errstate(invalid="ignore", over="ignore"):
            return validate_data(self, X, dtype=np.float64, reset=False)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _generator(random_state: Any) -> np.random.Generator:
    if isinstance(random_state, Integral | np.random.Generator):
        return np.random.default_rng(random_state)  # type: ignore[arg-type]
    return np.random.default_rng(check_random_state(random_state).randint(2**31, size=4))
