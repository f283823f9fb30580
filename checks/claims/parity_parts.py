"""The parts of the parity learner do what they say, and refuse what they cannot do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from checks import cases, require
from checks.oracles.parity import least_parity_error, walsh_hadamard_entry
from checks.scenarios.buckets import as_sets
from checks.scenarios.laws import require_counts
from checks.scenarios.refusals import require_refusal
from impl.grouping import group
from impl.parity import WeakParityLearner, learn_parity
from impl.parity_helper import Circuit, block_width, parity_helper
from impl.sample import Array, Hypothesis, Sample
from impl.walsh import Parity, best_parity, walsh_hadamard
from theory.parity import THEOREM_2

conforms = partial(cases, THEOREM_2, kind="conformance", figure="its documentation")


@conforms()
def transform(rng: Generator) -> Iterator[None]:
    """The Walsh-Hadamard transform equals its definition. On small integers it is exact."""
    for n in (0, 1, 2, 5, 9, 10, 11, 12, 13, 14, 15):
        values = rng.integers(-9, 10, 2**n).astype(float)
        result, entries = walsh_hadamard(values), rng.integers(2**n, size=2).tolist()
        expected = [walsh_hadamard_entry(values.tolist(), z) for z in entries]
        require(result[entries] == expected, "each entry is the signed sum", n=n, entries=entries)
        twice = walsh_hadamard(result)
        require(np.array_equal(twice, 2**n * values), "twice, it multiplies by 2^n", n=n)
        yield None


@conforms(trials=20)
def least_error(rng: Generator, trials: int) -> Iterator[None]:
    """No parity errs less than the one that the transform finds."""
    for n in rng.integers(1, 7, trials).tolist():
        x, y = rng.integers(2**n, size=16, dtype=np.uint64), rng.integers(2, size=16)
        weight = rng.integers(1, 9, 16)
        wrong = weight @ (best_parity(Sample(x, y, weight), n)(x) != y)
        least = least_parity_error(x.tolist(), y.tolist(), weight.tolist(), n) * int(weight.sum())
        require(int(wrong) == least, "the parity has the least error", x=x, y=y, weight=weight)
        yield None


@conforms()
def packing(rng: Generator) -> None:
    """Points may be lists or any integers. Short ones are padded, and higher bits are ignored."""
    pair = as_sets([[0, 2]])
    require(as_sets(group([2**63, 1, 2**63], 1, 64, rng)) == pair, "a list keeps all 64 bits")
    require(as_sets(group([0, 2**64 - 1, 0], 1, 64, rng)) == pair, "a list keeps all 64 bits")
    require(
        as_sets(group(np.array([5, 0, 1], np.int8), 1, 2, rng)) == pair, "high bits are ignored"
    )
    require(group([], 28, 1, rng).shape == (0, 2**28), "no points give no sets")
    widths = [block_width(n, a) for n, a in [(1, 1), (3, 2), (5, 3), (7, 2), (8, 2), (64, 16)]]
    require(widths == [1, 2, 2, 4, 4, 4], "b is n/a, rounded up", widths=widths)
    # Every point has many copies, so that few queries are left out.
    x, parity = rng.integers(2**5, size=4000, dtype=np.uint64), Parity(0b10101)
    clean = Sample(x, parity(x))
    guesses = Circuit(clean, 5, 2, rng)(x)
    require(guesses <= clean.y, "without noise, a guess is right or the 0 of an unmatched query")
    require(guesses.any(), "a padded circuit matches its queries")


class _Spy:
    """A guesser that records its examples and its queries. Circuit i reads bit i of the point."""

    def __init__(self) -> None:
        self.examples: list[Sample] = []
        self.queries: list[Array] = []

    def __call__(self, examples: Sample, n: int, a: int, rng: Generator) -> Hypothesis:
        parity = Parity(1 << len(self.examples) % n)
        self.examples.append(examples)

        def guess(x: Array) -> Array:
            self.queries.append(x)
            return parity(x)

        return guess


@conforms(trials=20_000)
def weak_learner_draws(rng: Generator, trials: int) -> None:
    """Each candidate, and the test, gets m independent examples. The best candidate is kept."""
    x = np.arange(6, dtype=np.uint64)
    distribution, spy = Sample(x, x >> 1 & 1, [0, 9, 3, 0, 6, 2]), _Spy()
    chosen = WeakParityLearner(3, 1, trials, 3, rng, spy)(distribution)
    for drawn in [examples.x for examples in spy.examples] + spy.queries[:1]:
        seen = np.bincount(drawn.astype(int), minlength=6)
        require(len(drawn) == trials, "it draws m examples", drawn=len(drawn))
        require_counts(seen, trials * distribution.mass, trials, "they follow the distribution")
    require(len(spy.examples) == 3 and distribution.error(chosen) == 0, "it keeps the best of 3")


@conforms()
def held_out(rng: Generator) -> Iterator[None]:
    """A twentieth of the examples is never trained on, and picks the iteration."""
    for n, a, size, m in [(12, 2, 2400, 2048), (13, 3, 2400, 2048), (12, 1, 2000, 2000)]:
        x = rng.choice(2**n, size, replace=False).astype(np.uint64)
        sample, spy = Sample(x, rng.random(size) < 0.2 + 0.6 * (x & 3 == 3)), _Spy()
        learned = learn_parity(sample, n, rng, a=a, iterations=8, circuit=spy)
        require([len(z) == m for z in spy.examples], "m is 8·2^(a+b), or the number of examples")
        # The first two calls test the root's candidates, and the third splits the root.
        kept_back = sample.conditioned(~np.isin(x, spy.queries[2]))
        require(len(kept_back) == size // 20, "a twentieth is held out", rows=len(kept_back))
        seen = np.concatenate([z.x for z in spy.examples])
        require(~np.isin(kept_back.x, seen), "no circuit is built from held-out examples")
        programs = map(learned.run.program_at, range(len(learned.run.steps) + 1))
        mistakes = [np.count_nonzero(program(kept_back.x) != kept_back.y) for program in programs]
        reported = np.rint(np.array(learned.held_out_errors) * len(kept_back)).tolist()
        require(reported == mistakes, "the held-out errors are those of the programs")
        earliest = learned.run.chosen == np.argmin(mistakes) == len(learned.program.tests)
        require(earliest, "the result is the earliest program of least held-out error")
        yield None


@conforms()
def refusals(rng: Generator) -> Iterator[None]:
    """Bad input, and sizes just past each limit, are refused by name."""
    x = np.arange(20, dtype=np.uint64)
    sample, uneven = Sample(x, x & 1), Sample(x, x & 1, x + 1)
    too_many = np.broadcast_to(np.uint64(0), 2**28 + 1)
    learn = partial(learn_parity, sample, 5, rng)
    calls = [
        ("a must be an integer from 1 to 28", lambda: group(x, 0, 1, rng)),
        ("a must be an integer from 1 to 28", lambda: group(x, 29, 1, rng)),
        ("a must be an integer", lambda: group(x, 2.0, 1, rng)),  # type: ignore[arg-type]
        ("b must be an integer from 1 to 64", lambda: group(x, 1, 65, rng)),
        ("a*b = 65 bits", lambda: group(x, 5, 13, rng)),
        ("the limit is 268435456", lambda: group(too_many, 1, 1, rng)),
        ("vector of integers from 0 to 2^64 - 1", lambda: group([0.5], 1, 1, rng)),
        ("vector of integers", lambda: group([2**64], 1, 1, rng)),
        ("vector of integers", lambda: group(x.reshape(4, 5), 1, 1, rng)),
        ("vector of integers", lambda: group(1, 1, 1, rng)),
        ("must not be negative", lambda: group([-1], 1, 1, rng)),
        ("labels must be 0 or 1", lambda: parity_helper(x, x, 0, 1, 1, rng)),
        ("y has shape", lambda: parity_helper(x, [0], 0, 1, 1, rng)),
        ("n must be an integer from 1 to 64", lambda: Circuit(sample, 65, 1, rng)),
        ("a must be an integer from 1 to 16", lambda: Circuit(sample, 64, 17, rng)),
        ("leave none", lambda: Circuit(sample, 6, 4, rng)),
        ("leave none", lambda: Circuit(sample, 7, 5, rng)),
        ("more than n = 4 bits", lambda: Circuit(sample, 4, 2, rng)),
        ("more than n = 63 bits", lambda: Circuit(sample, 63, 2, rng)([2**63])),
        ("equally weighted", lambda: Circuit(uneven, 5, 2, rng)),
        ("equally weighted", lambda: learn_parity(uneven, 5, rng)),
        ("at least 20", lambda: learn_parity(sample.take(np.arange(19)), 5, rng)),
        ("packed bits", lambda: learn_parity(Sample(x / 1, x & 1), 5, rng)),
        ("m must be an integer from 1 to 268435456", lambda: learn(m=2**28 + 1)),
        ("iterations must be an integer from 1 to 10000", lambda: learn(iterations=10_001)),
        ("n must be an integer from 1 to 26", lambda: best_parity(sample, 27)),
        ("power of two up to 2^26", lambda: walsh_hadamard(too_many[: 2**27])),
        ("power of two", lambda: walsh_hadamard([1, 2, 3])),
        ("power of two", lambda: walsh_hadamard([])),
        ("real vector", lambda: walsh_hadamard([[1, 2]])),
        ("real vector", lambda: walsh_hadamard(1)),
        ("real vector", lambda: walsh_hadamard([1j])),
        ("NaN or infinity", lambda: walsh_hadamard([0, np.inf])),
    ]
    for cause, call in calls:
        require_refusal(cause, call)
        yield None
    require(len(learn(iterations=1).held_out_errors) <= 2, "20 examples are accepted")
