"""ABPBA on intervals, as a scikit-learn classifier."""

from __future__ import annotations

from typing import Any

import numpy as np

from impl.abpba import abpba
from impl.adaboost import require_count
from impl.estimators.base import BinaryClassifier
from impl.estimators.folds import folds
from impl.held_out import HeldOut
from impl.intervals import fit_interval
from impl.sample import Array, Sample


class BranchingProgramClassifier(BinaryClassifier):
    """One branching program, whose nodes each test an interval of one feature."""

    def __init__(
        self, max_iterations: int = 200, cv: int | None = 5, random_state: Any = None
    ) -> None:
        self.max_iterations = max_iterations
        self.cv = cv
        self.random_state = random_state

    def _fit(self, sample: Sample, rng: np.random.Generator) -> None:
        require_count("max_iterations", self.max_iterations)
        iterations = self.max_iterations
        if self.cv is not None:
            errors = np.zeros(iterations + 1)
            for training, test in folds(sample, self.cv, rng):
                run = abpba(training, fit_interval, iterations=iterations)
                held_out = HeldOut(test, run.root_label)
                for step in run.steps:
                    held_out.follow(step)
                errors += np.pad(held_out.errors, (0, iterations - len(run.steps)), "edge")
            iterations = int(errors.argmin())
        run = abpba(sample, fit_interval, iterations=iterations)
        self.program_, self.stop_, self.n_iter_ = run.program, run.stop, len(run.steps)

    def _predict(self, x: Array) -> Array:
        return self.program_(x)
