"""Inputs that have broken other boosting libraries, through every function and estimator."""

import sys

import numpy as np
import pytest
from numba.extending import is_jitted

from checks.selftest.learners import ESTIMATORS, FUNCTIONS, LEARNERS, from_samples
from impl import Sample, best_interval
from impl.abpba import abpba
from impl.adaboost import adaboost
from impl.estimators import BranchingProgramClassifier, SamplingAdaBoostClassifier
from impl.intervals import fit_interval
from impl.stumps import best_stump

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # overflow, NaN, division by 0

every_learner = pytest.mark.parametrize("fit", LEARNERS.values(), ids=LEARNERS)
# Sampled ABPBA sees only draws. Equal distributions give it the same law, but not the same draws.
SEE_WEIGHTS = {name: fit for name, fit in LEARNERS.items() if name != "sampled-abpba"}
sees_weights = pytest.mark.parametrize("fit", SEE_WEIGHTS.values(), ids=SEE_WEIGHTS)
LARGEST, TINIEST = np.finfo(float).max, 5e-324


def noisy(seed, m=60):
    """Points on a coarse grid, so that values and errors tie; and a finer grid to compare on."""
    rng = np.random.default_rng(seed)
    x = rng.integers(12, size=(m, 2)).astype(float)
    y = ((x.sum(axis=1) > 11) ^ (rng.random(m) < 0.15)).astype(int)
    return x, y, np.mgrid[-1:13:0.25, -1:13:0.25].reshape(2, -1).T


@every_learner
@pytest.mark.parametrize(
    "pair",
    [
        (0, 1e-7),
        (1, np.nextafter(1, 2)),
        (np.nextafter(1, 0), 1),
        (0, TINIEST),
        (-TINIEST, 0),
        (TINIEST, 2 * TINIEST),
        (1.6e308, 1.7e308),
        (-1.7e308, -1.6e308),
        (-LARGEST, LARGEST),
        (np.nextafter(LARGEST, 0), LARGEST),
        (-LARGEST, np.nextafter(-LARGEST, 0)),
    ],
    ids=str,
)
def test_two_points_are_separated(fit, pair):
    for y in [0, 1], [1, 0]:
        for copies in 1, 6:  # too few to cross-validate, and enough
            assert fit(np.repeat(pair, copies), np.repeat(y, copies))(np.array(pair)).tolist() == y


@every_learner
def test_the_two_zeros_are_one_point(fit):
    h = fit([-0.0, 0.0, 1.0], [0, 1, 0], [1, 3, 2])
    assert h(np.array([-0.0, 0.0, 1.0])).tolist() == [1, 1, 0]


@pytest.mark.parametrize("flip", [0, 1])
def test_points_on_thresholds_are_predicted_as_the_reported_error_assumed(flip):
    x = 1 + np.arange(9) * 2.0**-52  # adjacent doubles: every threshold is one of the points
    y = np.array([0, 0, 1, 0, 1, 1, 0, 1, 1]) ^ flip
    sample = Sample(x, y)
    for size in None, 64:
        model = SamplingAdaBoostClassifier(1, size, 0).fit(x[:, None], y)
        run = adaboost(sample, best_stump, 1, subsample_size=size, rng=0)
        assert run.rounds[0].hypothesis.threshold in x
        assert sample.error(run) == pytest.approx(run.rounds[0].error)
        assert 1 - model.score(x[:, None], y) == pytest.approx(model.errors_[0])
    assert sample.error(best_stump(sample)) == pytest.approx(2 / 9)
    assert sample.error(best_interval(x, y)) == pytest.approx(2 / 9)
    for learner in best_stump, fit_interval:
        run = abpba(sample, learner)
        errors = [sample.error(run.program_at(t + 1)) for t in range(len(run.steps))]
        assert errors == pytest.approx([step.error for step in run.steps])
        assert errors[-1] == sample.error(from_samples(sample, learner).program) == 0
    for features in 1, 2:  # They predict by different kernels.
        table = np.tile(x[:, None], features)
        assert BranchingProgramClassifier(n_folds=None).fit(table, y).score(table, y) == 1


@sees_weights
@pytest.mark.parametrize("seed", range(3))
def test_a_weight_is_a_number_of_copies(fit, seed):
    x, y, grid = noisy(seed)
    copies = np.random.default_rng(seed).integers(3, size=len(y))  # 0, 1 or 2
    weighted, repeated = fit(x, y, copies), fit(x.repeat(copies, axis=0), y.repeat(copies))
    assert np.array_equal(weighted(grid), repeated(grid))


@sees_weights
@pytest.mark.parametrize("seed", range(3))
def test_weight_zero_is_a_removed_row(fit, seed):
    x, y, grid = noisy(seed)
    kept = np.arange(len(y)) % 3 > 0
    assert np.array_equal(fit(x, y, kept)(grid), fit(x[kept], y[kept])(grid))


@sees_weights
@pytest.mark.parametrize("seed", range(3))
def test_the_unit_of_the_weights_changes_nothing(fit, seed):
    x, y, grid = noisy(seed)
    weight = np.random.default_rng(seed).integers(1, 4, size=len(y))
    expected = fit(x, y, weight)(grid)
    for unit in 1e-300, 1e300, TINIEST, LARGEST / 4:
        assert np.array_equal(fit(x, y, weight * unit)(grid), expected), unit


@every_learner
def test_weights_and_copies_decide_the_same_label(fit):
    x, y, copies = np.array([0, 0, 1, 1, 1]), np.array([0, 1, 0, 1, 0]), np.array([2, 1, 1, 2, 0])
    weighted = [fit(x, y, copies * unit) for unit in (1, 1e-300, 1e300)]
    for h in fit(x.repeat(copies), y.repeat(copies)), *weighted:
        assert h(np.array([0, 1])).tolist() == [0, 1]


@every_learner
def test_weights_from_both_ends_of_the_range(fit):
    h = fit([0, 0, 1, 1], [0, 1, 0, 1], [1e300, 1e-300, 1e-300, 1e300])
    assert h(np.array([0, 1])).tolist() == [0, 1]


@pytest.mark.parametrize("fit", FUNCTIONS.values(), ids=FUNCTIONS)
@pytest.mark.parametrize("m", [1, 5])
def test_functions_predict_the_only_class(fit, m):
    for label in 0, 1:
        assert fit(np.arange(m), [label] * m)(np.array([-9.0, 0, 9])).tolist() == [label] * 3


@pytest.mark.parametrize("fit", ESTIMATORS.values(), ids=ESTIMATORS)
@pytest.mark.parametrize("m", [1, 5])
def test_estimators_refuse_one_class(fit, m):
    with pytest.raises(ValueError, match="only one class"):
        fit(np.arange(m), [1] * m)


@every_learner
def test_a_class_without_weight_is_never_predicted(fit):
    x, y = np.arange(20), np.arange(20) % 2
    assert fit(x, y, y)(x).all()
    assert not fit(x, y, 1 - y)(x).any()


@every_learner
@pytest.mark.parametrize("majority", [0, 1])
def test_a_constant_feature_gives_the_majority_and_hides_no_other(fit, majority):
    y = np.repeat([majority, 1 - majority], [14, 6])
    assert fit(np.full(20, 3), y)(np.array([-9, 3, 9])).tolist() == [majority] * 3
    x = np.column_stack([np.full(20, 3), np.arange(20) // 14])
    assert np.array_equal(fit(x, y)(x), y)


@every_learner
def test_a_point_with_both_labels_gets_the_heavier(fit):
    h = fit([0, 0, 1, 1], [0, 1, 0, 1], [30, 10, 10, 30])
    assert h(np.array([0, 1])).tolist() == [0, 1]


def read_only(array):
    array = np.array(array)
    array.flags.writeable = False
    return array


FORMS = {
    "int8": lambda array: array.astype(np.int8),
    "uint8": lambda array: array.astype(np.uint8),
    "float32": lambda array: array.astype(np.float32),
    "big-endian": lambda array: array.astype(">f8"),
    "read-only": read_only,
    "strided": lambda array: array.repeat(2, axis=0)[::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "by-column": np.asfortranarray,
    "list": np.ndarray.tolist,
}


@every_learner
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_the_form_of_the_arrays_changes_nothing(fit, form):
    x, y, _ = noisy(0)
    weight = 1.0 + np.arange(len(y)) % 3
    given = [form(array) for array in (x, y, weight)]
    assert np.array_equal(fit(*given)(given[0]), fit(x, y, weight)(x))
    assert all(map(np.array_equal, given, (x, y, weight)))


@every_learner
def test_adjacent_float32_values_are_separated(fit):
    x = (1 + np.arange(1, 3) * 2.0**-23).astype(np.float32)  # their midpoint rounds up in float32
    assert fit(x, [0, 1])(x).tolist() == [0, 1]


@every_learner
def test_no_points_get_no_labels_or_a_refusal(fit):
    h = fit([0, 1], [0, 1])
    if fit in ESTIMATORS.values():
        with pytest.raises(ValueError, match="0 sample"):
            h(np.empty(0))
    else:
        assert h(np.empty(0)).shape == (0,)


@pytest.fixture
def no_kernels(monkeypatch):
    for module in [module for name, module in sys.modules.items() if name.startswith("impl.")]:
        for name in [name for name, value in vars(module).items() if is_jitted(value)]:
            monkeypatch.setattr(module, name, lambda *_: pytest.fail("a kernel ran"))


@every_learner
@pytest.mark.parametrize(
    ("x", "y", "weight", "cause"),
    [
        ([], [], None, "empty|0 sample"),
        (np.empty((2, 0)), [0, 1], None, "feature"),
        ([0, np.nan], [0, 1], None, "NaN"),
        ([0, np.inf], [0, 1], None, "infinity"),
        (["a", "b"], [0, 1], None, "numbers|string"),
        ([0, 1j], [0, 1], None, "(?i)complex"),
        ([0, 1], [0, np.nan], None, "0 or 1|NaN"),
        ([0, 1, 2], [0, 1, 2], None, "0 or 1|3 classes"),
        ([0, 1, 2], [0, 1, 0.5], None, "0 or 1|continuous"),
        ([0, 1, 2], [0, 1], None, "length|inconsistent"),
        ([0, 1], [0, 1], [1], "length"),
        ([0, 1], [0, 1], [1, -1], "negative"),
        ([0, 1], [0, 1], [1, np.nan], "NaN"),
        ([0, 1], [0, 1], [1, np.inf], "infinity"),
        ([0, 1], [0, 1], [0, 0], "zero"),
    ],
)
def test_bad_input_is_refused_before_any_kernel_runs(fit, x, y, weight, cause, no_kernels):
    with pytest.raises(ValueError, match=cause):
        fit(x, y, weight)
