import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_iris, make_moons
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from impl.estimators import BranchingProgramClassifier, SamplingAdaBoostClassifier

DEFAULTS = [SamplingAdaBoostClassifier(random_state=0), BranchingProgramClassifier(random_state=0)]
both = pytest.mark.parametrize("estimator", DEFAULTS, ids=["adaboost", "programs"])
X, Y = make_moons(300, noise=0.15, random_state=0)


@parametrize_with_checks(
    [
        *DEFAULTS,
        SamplingAdaBoostClassifier(subsample_size=None),
        BranchingProgramClassifier(n_folds=None, weak_learner="interval"),
    ]
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "size"), list(zip(DEFAULTS, ["n_estimators", "max_iterations"], strict=True))
)
def test_a_grid_search_over_a_pipeline_finds_the_better_size(estimator, size):
    pipeline = make_pipeline(StandardScaler(), estimator)
    name = f"{pipeline.steps[-1][0]}__{size}"
    search = GridSearchCV(pipeline, {name: [1, 30]}, scoring="roc_auc", cv=3).fit(X, Y)
    assert search.best_params_ == {name: 30}
    assert search.best_score_ > 0.95


@both
def test_a_pickle_predicts_the_same_and_does_not_hold_the_data(estimator):
    x, y = make_moons(5000, noise=0.1, random_state=0)
    model = clone(estimator).fit(x, y)
    expected = model.predict_proba(X)  # First, so that compiled forms are pickled too.
    stored = pickle.dumps(model)
    assert np.array_equal(pickle.loads(stored).predict_proba(X), expected)
    assert len(stored) < x.nbytes / 2


@both
@pytest.mark.parametrize(
    "names", [[-1, 1], [False, True], [0.0, 1.0], ["ill", "well"], np.array(["a", "b"], object)]
)
def test_labels_come_back_as_given(estimator, names):
    names = np.asarray(names)
    predicted = clone(estimator).fit(X, names[Y]).predict(X)
    assert predicted.dtype == names.dtype
    assert np.array_equal(predicted, names[clone(estimator).fit(X, Y).predict(X)])


@both
@pytest.mark.parametrize("labels", [["a", None], [None, None], ["a", 1], ["a", np.nan]])
def test_missing_or_mixed_labels_are_refused(estimator, labels):
    with pytest.raises(ValueError, match=r"label|NaN|one class"):
        clone(estimator).fit([[0], [1]], np.array(labels, object))


@both
def test_three_classes_work_one_against_the_rest(estimator):
    x, y = load_iris(return_X_y=True)
    assert cross_val_score(OneVsRestClassifier(estimator), x, y, cv=3).mean() > 0.9


@both
def test_the_defaults_beat_an_unpruned_tree_on_noisy_labels(estimator):
    x, y = load_breast_cancer(return_X_y=True)
    noisy = y[::2] ^ (np.random.default_rng(0).random(285) < 0.15)
    ours, tree = (
        clone(model).fit(x[::2], noisy).score(x[1::2], y[1::2])
        for model in (estimator, DecisionTreeClassifier(random_state=0))
    )
    assert ours > tree + 0.05


def test_repeated_rows_are_evidence():
    """Folds of distinct rows would see each pattern never, and conclude that nothing is learned."""
    patterns = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    model = BranchingProgramClassifier(random_state=0)
    model.fit(patterns.repeat(20, axis=0), np.repeat([0, 0, 0, 1], 20))
    assert model.predict(patterns).tolist() == [0, 0, 0, 1]
    assert model.cv_errors_ == pytest.approx([0.25, 0.25, 0])


def test_class_weights_do_not_leak_between_folds():
    rng = np.random.default_rng(0)
    x, y = rng.random((400, 2)), np.arange(400) % 4 == 0
    model = BranchingProgramClassifier(random_state=0).fit(x, y, np.where(y, 3, 1))
    assert model.cv_errors_[-1] > 0.4  # The labels are noise; memorising them must not look good.


def test_the_order_of_the_rows_does_not_choose_the_folds():
    forwards, backwards = (
        BranchingProgramClassifier(random_state=0).fit(X[::step], Y[::step]) for step in (1, -1)
    )
    assert np.array_equal(forwards.cv_errors_, backwards.cv_errors_)
