"""The role `grouping` passes right implementations, and names what is wrong with others."""

import numpy as np
import pytest

from checks.selftest.plain_grouping import grouping_with, shuffled
from checks.selftest.support import run_checks
from impl import group

SMALL, LARGE = "lemma-12/small-buckets", "lemma-12/large-buckets"
STRUCTURE, POSSIBLE = "lemma-12/disjoint-zero-sums", "lemma-12/possible-output"


def failures(implementation, *ids):
    results = run_checks(*ids, impl={"grouping": implementation})
    assert results
    return [result for result in results if result.verdict != "confirmed"]


def only_when(condition, order):
    def chosen(bucket, rng, t, a, b):
        return (order if condition(len(bucket), t, a, b) else shuffled)(bucket, rng, t, a, b)

    return grouping_with(chosen)


def as_given(bucket, *_):
    return bucket


def last_left_out(bucket, *rest):
    even = len(bucket) // 2 * 2
    return shuffled(bucket[:even], *rest)


def only_the_leftover_random(bucket, rng, *_):
    if len(bucket) % 2:
        bucket.pop(rng.integers(len(bucket)))
    return bucket


def swapped_with_any(bucket, rng, *_):
    for i in reversed(range(len(bucket))):
        j = int(rng.random() * len(bucket))
        bucket[i], bucket[j] = bucket[j], bucket[i]
    return bucket


def by_byte_keys(bucket, rng, *_):
    return [bucket[i] for i in rng.integers(256, size=len(bucket)).argsort(kind="stable")]


def own_seed(bucket, _, *rest):
    return shuffled(bucket, np.random.default_rng(len(bucket)), *rest)


def test_any_row_order_type_and_use_of_the_generator_passes():
    def unusual(x, a, b, rng):
        sets = group(x, a, b, np.random.default_rng(rng.integers(2**62)))
        x[:] = 0
        return np.asfortranarray(np.sort(sets)[::-1, ::-1], np.min_scalar_type(len(x)))

    assert not failures(unusual, "lemma-12", "lemma-12-sharp")


def test_plain_python_passes():
    ids = STRUCTURE, f"{SMALL}[a=4,b=16]", "lemma-12-sharp/many-points"
    assert not failures(grouping_with(), *ids)


BIASED = {
    "second of three levels": (lambda k, t, a, b: t == 2 < a, as_given, f"{SMALL}[a=3,b=8]", 2),
    "seventh level": (lambda k, t, a, b: t == 7, as_given, f"{SMALL}[a=8,b=8]", 7),
    "64 bits": (lambda k, t, a, b: a * b == 64, as_given, f"{SMALL}[a=2,b=32]", 1),
    "leftover": (lambda k, t, a, b: t == 3, last_left_out, f"{SMALL}[a=4,b=16]", 3),
    "pairs": (lambda k, t, a, b: t == 1, only_the_leftover_random, f"{SMALL}[a=4,b=16]", 1),
    "naive shuffle": (lambda k, t, a, b: t == 1, swapped_with_any, f"{SMALL}[a=3,b=21]", 1),
    "large": (lambda k, t, a, b: k > 999, as_given, f"{LARGE}[a=2,b=32,size=16384]", 1),
    "large, inner level": (
        lambda k, t, a, b: k > 64 and t == 2,
        only_the_leftover_random,
        f"{LARGE}[a=4,b=16,size=16384]",
        2,
    ),
    "large, leftover": (
        lambda k, t, a, b: k > 64,
        last_left_out,
        f"{LARGE}[a=3,b=13,size=8192]",
        1,
    ),
    "large, own seed": (lambda k, t, a, b: k > 64, own_seed, f"{LARGE}[a=3,b=13,size=8192]", 1),
    "short keys": (lambda k, t, a, b: True, by_byte_keys, f"{LARGE}[a=1,b=64,size=65536]", 1),
}


@pytest.mark.parametrize("name", BIASED)
def test_a_biased_matching_is_traced_to_its_iteration(name):
    condition, order, check, iteration = BIASED[name]
    (failure,) = failures(only_when(condition, order), check)
    assert failure.verdict == "violated"
    assert f"iteration {iteration} " in failure.detail


@pytest.mark.parametrize("iteration", [2, 3])
def test_sorting_keys_that_are_used_again_are_noticed(iteration):
    def keys_drawn_once(x, a, b, rng):
        keys = rng.random(len(x)).tolist()
        return grouping_with(lambda bucket, *_: sorted(bucket, key=lambda s: keys[s[1][0]]))(
            x, a, b, rng
        )

    (failure,) = failures(keys_drawn_once, f"lemma-12/mixed-origins[a={iteration}]")
    assert f"iteration {iteration} does not depend" in failure.detail


def reused(bucket, *rest):
    listed = shuffled(bucket, *rest)
    return listed + listed[: len(listed) % 2]


WIDEST = "lemma-12-sharp/many-points[a=8,b=8,m=70000]"
BROKEN = {
    "reused": (grouping_with(reused), STRUCTURE, "no point is used twice"),
    "dropped": (lambda *given: group(*given)[1:], POSSIBLE, "Figure 2 can give"),
    "blocks reversed": (grouping_with(block=lambda t, a: t - 1), SMALL + "[a=2,b=32]", "bucket"),
    "block repeated": (grouping_with(block=lambda t, a: a - 1), STRUCTURE, "sums to zero"),
    "53 bits": (lambda x, *rest: group(x & 2**53 - 1, *rest), WIDEST, "sums to zero"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_structure_is_named_with_a_small_input(name):
    implementation, check, property = BROKEN[name]
    (failure,) = failures(implementation, check)
    assert failure.verdict == "violated"
    assert property in failure.detail
    if "input" in failure.example:
        assert len(failure.example["input"]["points"]["x"]) <= 8


@pytest.mark.parametrize(
    "check",
    [
        "lemma-13/squaring[a=2,b=2,inputs=uniform,m=500,noise=random,opt=0.1,t=2]",
        "ineq-2/advantage[a=2,b=2,inputs=uniform,m=1600,noise=random,opt=0.05,t=2]",
        "lemma-11/all-points[a=2,b=2,inputs=uniform,m=4000,noise=random,opt=0.1]",
    ],
)
def test_the_bounds_notice_a_second_iteration_that_loses_every_set(check):
    (failure,) = failures(lambda x, a, *rest: group(x, a, *rest) if a == 1 else [], check)
    assert failure.verdict == "violated"


@pytest.mark.parametrize(
    ("output", "must"),
    [
        (None, "int[m', 2]"),
        ([0, 1], "int[m', 2]"),
        ([[0.0, 1.0]], "int[m', 2]"),
        ([[0, 1], [2]], "rows of equal length"),
        ([[0, -1]], "indices from 0 to 6"),
        ([[0, 7]], "indices from 0 to 6"),
    ],
)
def test_a_malformed_output_is_an_error(output, must):
    (failure,) = failures(lambda *_: output, "lemma-12/exact-law[points=one-block,wide=False]")
    assert failure.verdict == "error"
    assert must in failure.detail


def by_spare_bits(bucket, rng, t, a, b):
    keys = rng.integers(2 ** min(64 - b, 32), size=len(bucket))
    return (
        shuffled(bucket, rng, t, a, b)
        if b == 64
        else [bucket[i] for i in keys.argsort(stable=True)]
    )


def even_with_odd(bucket, rng, *rest):
    if len(bucket) % 2:
        bucket.pop(rng.integers(len(bucket)))
    bucket[1::2] = shuffled(bucket[1::2], rng, *rest)
    return bucket


def in_two_chunks(x, a, b, rng):
    chunks = np.array_split(rng.permutation(len(x)), 2)
    return np.vstack([rows[group(x[rows], a, b, rng)] for rows in chunks])


MANY = "lemma-12/many-buckets[a=1,lone=262144]"
SHORT_CUTS = {
    "coins in spare bits": (grouping_with(by_spare_bits), "lemma-12/every-width[a=1]", "order"),
    "strides": (grouping_with(even_with_odd), f"{LARGE}[a=2,b=32,size=16384]", "order"),
    "53 bits": (
        lambda x, a, b, rng: group(x >> max(b - 53, 0), a, b, rng),
        "lemma-12/every-bit[a=1]",
        "sums to zero",
    ),
    "hashed": (lambda x, *rest: group(x * 0x9E3779B97F4A7C15 >> 32, *rest), MANY, "sums to zero"),
    "chunks": (in_two_chunks, MANY, "left out only"),
}


@pytest.mark.parametrize(("implementation", "check", "named"), SHORT_CUTS.values(), ids=SHORT_CUTS)
def test_a_short_cut_is_noticed(implementation, check, named):
    (failure,) = failures(implementation, check)
    assert failure.verdict == "violated"
    assert named in failure.detail
