"""Agnostic parity learning: Kalai, Mansour and Verbin (STOC 2008), Theorem 2.

The Parity Helper is a weak guesser (Lemma 11), Lemma 4 makes it a weak learner, and ABPBA boosts
that. The paper's constants need n >= 2^1000, so here they are parameters with practical defaults.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from impl.abpba import abpba
from impl.branching_program import BranchingProgram
from impl.grouping import MAX_POINTS, as_count, as_packed
from impl.guesser import Selection, learn_from_guesser
from impl.held_out import HeldOut
from impl.parity_helper import Circuit, block_width
from impl.run import Run
from impl.sample import Hypothesis, Sample
from impl.uncertainty import TIE

ITERATIONS = 140
MAX_ITERATIONS = 10_000
EXAMPLES_PER_SET = 8  # by default m = 8 * 2^(a+b), so that under an eighth go unmatched
HELD_OUT_ONE_IN = 20


@dataclass(frozen=True)
class WeakParityLearner:
    """Lemma 4 on the Parity Helper: the best of `candidates` circuits of m examples each.

    The test that picks it has m examples too. A control can put another guesser in `circuit`.
    """

    n: int
    a: int
    m: int
    candidates: int
    rng: np.random.Generator
    circuit: Callable[[Sample, int, int, np.random.Generator], Hypothesis] = Circuit

    def __call__(self, distribution: Sample) -> Hypothesis:
        return self.select(distribution).hypothesis

    def select(self, distribution: Sample) -> Selection:
        cumulative = (distribution.weight / distribution.weight.max()).cumsum()

        def draw(count: int) -> Sample:
            # Grouping ignores the order of the examples, and sorted look-ups stay in the cache.
            uniforms = np.sort(self.rng.random(count)) * cumulative[-1]
            return distribution.take(cumulative.searchsorted(uniforms, side="right"))

        def guesser(examples: Sample, coins: np.random.Generator) -> Hypothesis:
            return self.circuit(examples, self.n, self.a, coins)

        return learn_from_guesser(
            guesser, draw, self.rng, m=self.m, candidates=self.candidates, test_size=self.m
        )


class Learned(NamedTuple):
    program: BranchingProgram  # the earliest of least held-out error
    held_out_errors: list[float]  # after 0, 1, 2, ... iterations
    run: Run


def learn_parity(
    sample: Sample,
    n: int,
    rng: np.random.Generator,
    *,
    a: int = 2,
    m: int | None = None,
    candidates: int = 2,
    iterations: int = ITERATIONS,
    circuit: Callable[[Sample, int, int, np.random.Generator], Hypothesis] = Circuit,
) -> Learned:
    """Nearly match the best parity, given only independent examples with n-bit packed points.

    ABPBA runs on their empirical distribution, and a twentieth of them is held out to choose the
    iteration. See `WeakParityLearner` for a, m, `candidates` and `circuit`.
    """
    b = block_width(n, a)
    iterations = as_count("iterations", iterations, MAX_ITERATIONS)
    if sample.x.dtype != np.uint64:
        raise ValueError("the points must be packed bits: give Sample a uint64 vector")
    if len(sample) < HELD_OUT_ONE_IN or sample.weight.min() != sample.weight.max():
        raise ValueError(f"the sample must be at least {HELD_OUT_ONE_IN} equally weighted examples")
    if m is None:
        m = min(EXAMPLES_PER_SET << int(a) + b, len(sample))
    learner = WeakParityLearner(n, a, as_count("m", m, MAX_POINTS), candidates, rng, circuit)

    sample = sample.take(as_packed(sample.x, n).argsort())  # Neighbours then share their buckets.
    training, kept_back = sample.split(rng.permutation(len(sample)) % HELD_OUT_ONE_IN == 0)
    del sample  # At n = 32 each copy is a gigabyte.
    run = abpba(training, learner, iterations=iterations)
    held_out = HeldOut(kept_back, run.root_label)
    for step in run.steps:
        held_out.follow(step)
    least = min(held_out.errors) * TIE
    run.chosen = next(t for t, error in enumerate(held_out.errors) if error <= least)
    return Learned(run.program, held_out.errors, run)
