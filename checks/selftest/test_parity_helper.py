"""The role `parity-helper` passes right implementations, and names what is wrong with others."""

import numpy as np
import pytest

from checks.selftest.plain_grouping import grouping_with, helper_with, shuffled
from checks.selftest.support import run_checks
from impl.parity_helper import parity_helper

PLAIN = helper_with(grouping_with())


def failures(implementation, *ids):
    results = run_checks(*ids, impl={"parity-helper": implementation})
    assert results
    return [result for result in results if result.verdict != "confirmed"]


def test_plain_python_passes_even_if_it_overwrites_its_input():
    def careless(x, y, *rest):
        guess = PLAIN(x, y, *rest)
        x[:], y[:] = 0, 0
        return np.bool_(guess)

    assert not failures(careless, "lemma-11/possible-guess", "lemma-11/guess-law", "lemma-11-sharp")


def looks_up(x, y, query, *rest):
    return y[x == query][0] if query in x else PLAIN(x, y, query, *rest)


def one_when_unmatched(x, y, *rest):
    return 1 - PLAIN(x, 1 - y, *rest)


def ordered_when(condition):
    def order(bucket, rng, t, a, b):
        return bucket if condition(len(bucket), t) else shuffled(bucket, rng, t, a, b)

    return helper_with(grouping_with(order))


def rounds_the_query(x, y, query, *rest):
    return parity_helper(x, y, np.uint64(min(int(float(query)), 2**64 - 1)), *rest)


def by_spare_bits(bucket, rng, t, a, b):
    return [bucket[i] for i in rng.integers(2 ** (64 - b), size=len(bucket)).argsort(stable=True)]


@pytest.mark.parametrize(
    ("helper", "check"),
    [
        (looks_up, "lemma-11-sharp/random-noise"),
        (one_when_unmatched, "lemma-11/possible-guess"),
        (ordered_when(lambda k, t: t == 2), "lemma-11/uniform-partner"),
        (ordered_when(lambda k, t: k > 100), "lemma-11/uniform-partner"),
        (ordered_when(lambda k, t: t == 1), "lemma-11/guess-law"),
        (lambda *given: 1 - parity_helper(*given), "lemma-11/one-query"),
        (rounds_the_query, "lemma-11/forced-guess[a=1,sets=7]"),
        (lambda x, y, *rest: parity_helper(x[: 2**16], y[: 2**16], *rest), "lemma-11/forced-guess"),
        (helper_with(grouping_with(by_spare_bits)), "lemma-11/partner-at-any-width[b=63]"),
        (lambda *_: 0, "lemma-11-sharp/one-query"),
    ],
)
def test_a_wrong_helper_is_caught(helper, check):
    assert "violated" in [failure.verdict for failure in failures(helper, check)]


@pytest.mark.parametrize("guess", [None, 2, -1, 0.5, "1", [1]])
def test_a_guess_that_is_no_bit_is_an_error(guess):
    (failure,) = failures(lambda *_: guess, "lemma-11/guess-law[points=pairs]")
    assert failure.verdict == "error"
    assert "must return 0 or 1" in failure.detail
