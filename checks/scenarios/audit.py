"""Recompute a run of our AdaBoost from its hypotheses alone, round by round."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from checks import NotApplicable, require
from checks.oracles.adaboost import replay, step_size
from impl.adaboost import Boosted
from impl.sample import Array, predict

# For logarithms: a round adds a few roundings to margins below 2^13, and there are up to 2^14.
DRIFT = 2.0**-24


def audit(run: Boosted) -> dict[str, Array]:
    """Requires each record to be right. Returns the symbols of `training-error` by round."""
    sample, settings = run.sample, run.settings
    rounds = [each for each in run.rounds if each.alpha < math.inf]
    if not rounds:
        raise NotApplicable("the first hypothesis is perfect or has no edge: nothing is boosted")
    alphas = np.array([each.alpha for each in rounds])
    wrong = (predict(each.hypothesis, sample.x) != sample.y for each in rounds)
    log_error, log_potential, train = np.array(
        [
            (log_error, log_potential, sample.mass @ (margin <= 0))
            for log_error, log_potential, margin in replay(sample.weight, wrong, alphas)
        ]
    ).T
    if run.stop != "perfect":
        train[-1] = sample.error(run)
    error, normaliser = np.exp(log_error), np.exp(np.diff(log_potential, prepend=0))
    steps = [step_size(each, settings.gamma if settings.fixed_step else None) for each in log_error]

    def each_round(holds: Any, property: str) -> None:
        require(holds, property, round=np.argmin(holds) + 1)

    errors, normalisers = np.array([(each.error, each.normaliser) for each in rounds]).T
    each_round(np.isclose(errors, error, DRIFT, 1e-300), "the error is measured under D_t")
    each_round(error <= 1 / 2 - settings.gamma + DRIFT, "an accepted hypothesis has the edge")
    each_round(np.isclose(alphas, steps, 0, DRIFT), "the step follows its formula")
    each_round(np.isclose(normalisers, normaliser, DRIFT, 1e-300), "Z_t normalises D_(t+1)")

    worst = np.maximum.accumulate(error)
    edge = np.full(len(rounds), settings.gamma) if settings.fixed_step else 1 / 2 - worst
    return {
        "T": np.arange(1, len(rounds) + 1),
        "gamma": edge - DRIFT,
        "worst": worst,
        "e": error,
        "Z": normaliser,
        "potential": np.exp(log_potential),
        "train": train,
    }
