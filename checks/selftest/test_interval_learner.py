"""Every legal interval learner passes, and each subtly wrong one fails by name."""

from functools import partial

import numpy as np
import pytest

from checks.scenarios import intervals
from checks.selftest.support import run_checks
from impl import best_interval


def closed(low, high):
    return lambda x: (low <= x) & (x <= high)


def cubic(x, y, weight):
    """Plain Python. The last of equally good intervals wins, and its ends lie on points."""
    rows = list(zip(x.tolist(), y.tolist(), weight.tolist(), strict=True))
    best, ends = sum(w for _, label, w in rows if label), (1, 0)
    for low in x.tolist():
        for high in x.tolist():
            error = sum(w for v, label, w in rows if (low <= v <= high) != label)
            if error <= best:
                best, ends = error, (low, high)
    return lambda points: [int(ends[0] <= v <= ends[1]) for v in points]


def by_prefix_sums(x, y, weight, ends=None, ties=True, empty=True):
    values, atom = np.unique(x, return_inverse=True)
    if not ties:
        values, atom = np.sort(x), np.argsort(np.argsort(x))
    running = np.append(0, np.bincount(atom, weight * (2 * y - 1)).cumsum())
    gains = running[1:] - np.minimum.accumulate(running[:-1])
    if empty and gains.max() <= 0:
        return lambda points: np.zeros(len(points))
    last = gains.argmax()
    first = running[: last + 1].argmin()
    below, low, high, above = np.r_[-np.inf, values, np.inf][[first, first + 1, last + 1, last + 2]]
    with np.errstate(over="ignore"):
        return ends(below, low, high, above) if ends else closed(low, high)


def widest_and_destructive(x, y, weight):
    weight /= weight.sum()
    h = by_prefix_sums(x, y, weight, lambda a, _, __, b: lambda points: (a < points) & (points < b))
    x[:], y[:] = 0, 0
    return h


def altered(x=None, weight=None):
    """Right, but on other inputs."""
    same = np.asarray
    return lambda v, y, w: by_prefix_sums((x or same)(v), y, (weight or same)(w))


def midpoints(halve):
    def ends(below, low, high, above):
        low_end, high_end = halve(below, low), halve(high, above)
        return closed(low if low_end == below else low_end, high if high_end == above else high_end)

    return partial(by_prefix_sums, ends=ends)


def memorises(x, y, weight):
    inside = x[best_interval(x, y, weight)(x) == 1]
    return lambda points: np.isin(points, inside)


def positive_far_out(x, y, weight):
    h = best_interval(x, y, weight)
    return lambda points: h(points) | (points / 2 > x.max() / 2 + 100)


def bounded(x, y, weight):
    return by_prefix_sums(x, y * (x > x.min()), weight)


def first_rows(x, y, weight):
    return best_interval(x[:70_000], y[:70_000], weight[:70_000])


def refits_one_model(x, y, weight, model={}):  # noqa: B006
    model["h"] = best_interval(x, y, weight)
    return lambda points: model["h"](points)


def ignores_new_weights(x, y, weight, cache={}):  # noqa: B006
    return cache.setdefault((x.tobytes(), y.tobytes()), best_interval(x, y, weight))


def from_100_points(learner):
    return lambda x, y, weight: (learner if len(x) >= 100 else best_interval)(x, y, weight)


def verdicts(learner, *ids):
    return run_checks(*ids, impl={"interval-learner": learner})


@pytest.mark.parametrize("learner", [widest_and_destructive, midpoints(lambda a, b: a / 2 + b / 2)])
def test_legal_choices_pass(learner):
    results = verdicts(learner, "claim-5", "claim-5-sharp")
    assert {result.verdict for result in results} == {"confirmed", "vacuous"}


def test_a_cubic_learner_passes_on_what_it_can_afford(monkeypatch):
    monkeypatch.setattr(intervals, "AFFORDABLE_SECONDS", 0.01)
    results = verdicts(cubic, "claim-5/large-samples", "claim-5/awkward-x")
    shapes = verdicts(cubic, "claim-5/special-shapes")
    assert {result.verdict for result in results + shapes} == {"confirmed"}
    assert results[-1].metrics["largest sample"].values[0] < 1000


WRONG = {
    "splits ties": (partial(by_prefix_sums, ties=False), "awkward-x", "ties"),
    "never empty": (partial(by_prefix_sums, empty=False), "every-labelling", "less weighted"),
    "never reaches the first point": (bounded, "every-labelling", "less weighted"),
    "ignores weights": (altered(weight=np.ones_like), "awkward-weights", "whole numbers"),
    "revives zeros": (altered(weight=lambda w: w + (w == 0)), "awkward-weights", "with zeros"),
    "rounds weights": (altered(weight=np.round), "awkward-weights", "fractions"),
    "float32 weights": (altered(weight=np.float32), "awkward-weights", "float32"),
    "float32 x": (altered(x=np.float32), "awkward-x", "float32"),
    "midpoints round": (
        partial(by_prefix_sums, ends=lambda a, b, c, d: closed(a / 2 + b / 2, c / 2 + d / 2)),
        "awkward-x",
        "near zero",
    ),
    "midpoints overflow": (midpoints(lambda a, b: (a + b) / 2), "awkward-x", "largest float"),
    "memorises": (memorises, "every-labelling", "one interval"),
    "positive far out": (positive_far_out, "every-labelling", "one interval"),
    "refits one model": (refits_one_model, "kept-hypotheses", "called again"),
    "clips weights": (
        altered(weight=lambda w: w.clip(0, 1000 * np.median(w))),
        "skewed-weights",
        "skewed",
    ),
    "rounds weights finely": (
        altered(weight=lambda w: (w / w.max()).round(10)),
        "awkward-weights",
        "nearly equal",
    ),
    "stale cache": (ignores_new_weights, "repeated-calls", "order of weight"),
    "large, never empty": (
        from_100_points(partial(by_prefix_sums, empty=False)),
        "special-shapes",
        "all negative",
    ),
    "large, whole weights": (
        from_100_points(altered(weight=np.floor)),
        "special-shapes",
        "below 1",
    ),
    "drops late rows": (first_rows, "large-samples", "m = "),
}


@pytest.mark.parametrize(("learner", "check", "named"), WRONG.values(), ids=WRONG)
def test_a_wrong_learner_fails_by_name(learner, check, named):
    failed = [r for r in verdicts(learner, f"claim-5/{check}") if r.verdict == "violated"]
    assert named in failed[0].detail
    large = ("large-samples", "skewed-weights", "special-shapes", "repeated-calls")
    assert check in large or len(failed[0].example["x"]) <= 12


@pytest.mark.parametrize(
    ("learner", "named"),
    [
        (lambda x, y, weight: (0, 1), "must be callable"),
        (lambda x, y, weight: lambda points: -np.ones(len(points)), "0 or 1"),
        (lambda x, y, weight: lambda points: np.zeros((len(points), 1)), "shape"),
        (lambda x, y, weight: x[1], "IndexError"),
    ],
)
def test_bad_output_is_an_error_with_the_smallest_input(learner, named):
    (result,) = verdicts(learner, "claim-5/every-labelling")
    assert result.verdict == "error"
    assert named in result.detail
    assert len(result.example["x"]) == 1
