"""ABPBA, as a scikit-learn classifier."""

from __future__ import annotations

import math
from functools import reduce
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from impl.abpba import abpba
from impl.adaboost import require_count
from impl.estimators.base import BinaryClassifier
from impl.estimators.folds import folds
from impl.held_out import HeldOut
from impl.intervals import Interval, fit_interval
from impl.run import Run
from impl.sample import Array, Sample
from impl.stumps import best_stump
from impl.uncertainty import TIE

MOST_FOLDS = 100


def _half_line(sample: Sample) -> Interval:
    """The best stump, as an interval: a program of intervals predicts faster."""
    stump = best_stump(sample)
    if stump.above:
        return Interval(math.nextafter(stump.threshold, math.inf), math.inf, stump.feature)
    return Interval(-math.inf, stump.threshold, stump.feature)


LEARNERS = {"stump": _half_line, "interval": fit_interval}


class BranchingProgramClassifier(BinaryClassifier):
    """A vote of branching programs, one a fold, cut to the size that cross-validation prefers.

    Parameters
    ----------
    max_iterations : the most iterations of ABPBA. Each adds one test to a program.
    n_folds : None grows one program on all the data and keeps all of it. So does a class with
        fewer examples than there are folds.
    random_state : a seed, a Generator, a RandomState or None. It chooses the folds.
    weak_learner : "stump" tests a threshold of one feature, and "interval" an interval of one.

    Attributes
    ----------
    programs_ : the programs. They predict 1 for `classes_[1]`.
    n_iter_ : the iterations kept.
    cv_errors_ : entry t is the held-out error after t iterations. Empty if there were no folds.
    stop_ : "cross-validation" if a smaller program did better, "no gain", or "iteration limit".
    """

    def __init__(
        self,
        max_iterations: int = 500,
        n_folds: int | None = 5,
        random_state: Any = None,
        *,
        weak_learner: Literal["stump", "interval"] = "stump",
    ) -> None:
        self.max_iterations = max_iterations
        self.n_folds = n_folds
        self.random_state = random_state
        self.weak_learner = weak_learner

    def _fit(self, sample: Sample, rng: np.random.Generator) -> None:
        self._check_parameters()
        parts = folds(sample, self.n_folds, rng) if self.n_folds else []
        runs = [
            abpba(training, LEARNERS[self.weak_learner], iterations=self.max_iterations)
            for training in [training for training, _ in parts] or [sample]
        ]
        longest = max(runs, key=lambda run: len(run.steps))
        self.n_iter_ = grown = len(longest.steps)
        self.cv_errors_ = errors = np.empty(0)
        if parts:
            pairs = zip(runs, parts, strict=True)
            errors = np.sum([_test_errors(run, test, grown) for run, (_, test) in pairs], axis=0)
            # Of equally good sizes take the largest: a vote gains from voters that differ.
            best = np.flatnonzero(errors <= errors.min() * TIE)
            self.cv_errors_, self.n_iter_ = errors, int(best[-1])
        self.stop_ = "cross-validation" if self.n_iter_ < grown else longest.stop
        self.programs_ = [run.program_at(min(self.n_iter_, len(run.steps))) for run in runs]

    def _check_parameters(self) -> None:
        require_count("max_iterations", self.max_iterations)
        count = self.n_folds
        if not (count is None or (isinstance(count, Integral) and 2 <= count <= MOST_FOLDS)):
            raise ValueError(f"n_folds must be None or from 2 to {MOST_FOLDS}, not {count!r}")
        if self.weak_learner not in LEARNERS:
            known = " or ".join(map(repr, LEARNERS))
            raise ValueError(f"weak_learner must be {known}, not {self.weak_learner!r}")

    def _votes(self, x: Array) -> Array:
        """How many programs say 1. `MOST_FOLDS` keeps the count within a byte."""
        return reduce(np.add, (program(x) for program in self.programs_))

    def _predict(self, x: Array) -> Array:
        return (self._votes(x) > len(self.programs_) // 2).view(np.uint8)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The share of the programs that vote for each class. It is not calibrated."""
        share = self._votes(self._validated(X)) / len(self.programs_)
        return np.column_stack([1 - share, share])


def _test_errors(run: Run, test: Sample, iterations: int) -> Array:
    """The weight that the program gets wrong after each iteration. One that stopped stays put."""
    held_out = HeldOut(test, run.root_label)
    for step in run.steps:
        held_out.follow(step)
    return np.pad(held_out.errors, (0, iterations - len(run.steps)), "edge") * test.weight.sum()
