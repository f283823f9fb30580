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
    """A subclass supplies `_fit` and `_predict`, and sees `classes_` as the labels 0 and 1.

    Samples, votes and programs refuse NaN and infinity, so scikit-learn is not asked to look too.
    """

    random_state: Any

    def _fit(self, sample: Sample, rng: np.random.Generator) -> None:
        raise NotImplementedError

    def _predict(self, x: Array) -> Array:
        """Labels 0 and 1, as uint8."""
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        x, labels = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=False)
        try:
            classes = _two_classes(labels)
        except TypeError as error:
            raise ValueError(f"y has missing labels, or labels of mixed types: {error}") from None
        self._fit(Sample(x, labels == classes[1], sample_weight), _generator(self.random_state))
        self.classes_ = classes
        return self

    def predict(self, X: ArrayLike) -> Array:
        labels = self._predict(self._validated(X))
        return self.classes_[labels]

    def _validated(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "classes_")
        return validate_data(self, X, dtype=np.float64, ensure_all_finite=False, reset=False)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _two_classes(labels: Array) -> Array:
    """Two comparisons find them ten times faster than `np.unique`."""
    other = labels != labels[0]
    if not other.any():
        raise ValueError("y has only one class; two are needed")
    pair = labels[[0, other.argmax()]]
    if np.array_equal(other, labels == pair[1]):
        return np.sort(pair)
    check_classification_targets(labels)
    raise ValueError(
        f"Only binary classification is supported. y has {len(np.unique(labels))} classes: "
        "wrap this estimator in sklearn.multiclass.OneVsRestClassifier."
    )


def _generator(random_state: Any) -> np.random.Generator:
    if isinstance(random_state, Integral | np.random.Generator):
        return np.random.default_rng(random_state)  # type: ignore[arg-type]
    return np.random.default_rng(check_random_state(random_state).randint(2**31, size=4))
