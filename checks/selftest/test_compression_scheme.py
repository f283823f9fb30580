"""The `compression-scheme` role passes right schemes, and names what a wrong one breaks."""

from functools import partial

import numpy as np
import pytest

from checks.selftest.support import run_checks

PREMISE = "compression-theorem/is-compressing"
AT_SCALE = "compression-theorem/compresses-at-scale"


def tightest_interval(flaw=None, memory=None):
    """Keeps the outermost positives, left then right."""

    def decompress(x, y):
        if flaw == "remembers the last fit":
            return memory["last"]
        if flaw == "remembers each fit":
            return memory[tuple(x)]
        if flaw == "open end":
            return lambda z: [len(x) > 0 and x[0] <= point < x[1] for point in z]
        return lambda z: [len(x) > 0 and x[0] <= point <= x[1] for point in z]

    def fit(x, y, rng):
        positives = sorted((i for i in range(len(x)) if y[i]), key=lambda i: x[i])
        rows = [positives[0], positives[-1]] if positives else []
        low, high = x[rows] if rows else (1, 0)
        if memory is not None:  # It reads a negative that it does not keep.
            high = (high + min([*x[x > high], high + 1])) / 2
            memory["last"] = memory[tuple(x[rows])] = lambda z: (low <= z) & (z <= high)
        x[:] = 0
        return lambda z: (low <= z) & (z <= high), rows

    return 1 if flaw == "understates k" else 2, fit, decompress


def nearest_of_three():
    """Keeps three random rows, and does not fit its sample."""

    def decompress(x, y):
        return lambda z: y[abs(z[:, None] - x).argmin(axis=1)]

    def fit(x, y, rng):
        rows = rng.integers(len(x), size=3)
        return decompress(x[rows], y[rows]), rows

    return 3, fit, decompress


def constant():
    return 0, lambda *_: (np.zeros_like, ()), lambda *_: np.zeros_like


def memoriser():
    """Fits every sample, and claims to keep nothing."""
    return 0, lambda x, y, _: (lambda z: np.isin(z, x[y == 1]), []), lambda *_: np.zeros_like


def check(scheme, *ids):
    return run_checks(*ids, impl={"compression-scheme": scheme})


@pytest.mark.parametrize("scheme", [tightest_interval, nearest_of_three, constant])
def test_a_right_scheme_passes(scheme):
    ids = PREMISE, "compression-theorem/any-scheme", "compression-corollary"
    verdicts = [result.verdict for result in check(scheme, *ids)]
    assert set(verdicts) <= {"confirmed", "inconclusive"}
    assert verdicts.count("confirmed") >= 2


@pytest.mark.parametrize(
    ("flaw", "memory", "message"),
    [
        ("understates k", None, "at most k examples"),
        ("open end", None, "give the classifier back"),
        ("remembers the last fit", {}, "give the classifier back"),
        ("remembers each fit", {}, "give the classifier back"),
    ],
)
def test_a_flaw_is_named_on_a_small_sample(flaw, memory, message):
    (result,) = check(partial(tightest_interval, flaw, memory), PREMISE)
    assert result.verdict == "violated"
    assert message in result.detail
    assert len(result.example["sample"][0]) <= 3


def test_memorising_breaks_the_guarantees():
    results = check(memoriser, "compression-theorem/any-scheme", "compression-corollary")
    assert [result.verdict for result in results] == ["violated"] * 2


@pytest.mark.parametrize(
    ("scheme", "message"),
    [
        (lambda: (1, max), "must return k, fit and decompress"),
        (lambda: (1.5, max, max), "whole number"),
        (lambda: (1, lambda *_: np.zeros_like, max), "must return h and a list"),
        (lambda: (1, lambda x, *_: (np.zeros_like, [len(x)]), max), "must be indices"),
    ],
)
def test_bad_output_is_an_error(scheme, message):
    (result,) = check(scheme, PREMISE)
    assert result.verdict == "error"
    assert message in result.detail


def test_indices_that_wrap_are_noticed():
    def scheme():
        k, fit, decompress = tightest_interval()

        def wrapping(*given):
            h, rows = fit(*given)
            return h, [row % 256 for row in rows]

        return k, wrapping, decompress

    right, wrong = (check(each, AT_SCALE)[0] for each in (tightest_interval, scheme))
    assert (right.verdict, wrong.verdict) == ("confirmed", "violated")
