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


def recomputed(run: Boosted) -> dict[str, Array]:
    """The symbols of `training-error` after each round with a finite step."""
    sample, rounds = run.sample, [each for each in run.rounds if each.alpha < math.inf]
    if not rounds:
        raise NotApplicable("the first hypothesis is perfect or has no edge: nothing is boosted")
    wrong = (predict(each.hypothesis, sample.x) != sample.y for each in rounds)
    replayed = replay(sample.weight, wrong, [each.alpha for each in rounds])
    log_error, log_potential, train = np.array(
        [(*logs, sample.mass @ (margin <= 0)) for *logs, margin in replayed]
    ).T
    if run.stop != "perfect":
        train[-1] = sample.error(run)
    worst = np.exp(np.maximum.accumulate(log_error))
    edge = np.full(len(rounds), run.settings.gamma) if run.settings.fixed_step else 1 / 2 - worst
    return {
        "T": np.arange(1, len(rounds) + 1),
        "gamma": edge - DRIFT,
        "worst": worst,
        "e": np.exp(log_error),
        "log e": log_error,
        "Z": np.exp(np.diff(log_potential, prepend=0)),
        "potential": np.exp(log_potential),
        "train": train,
    }


def audit(run: Boosted) -> None:
    """Require each round's record to be what the recomputation gives."""
    due, gamma = recomputed(run), run.settings.gamma
    records = [(each.error, each.alpha, each.normaliser) for each in run.rounds[: len(due["T"])]]
    errors, alphas, normalisers = np.array(records).T

    def each_round(holds: Any, property: str) -> None:
        require(holds, property, round=np.argmin(holds) + 1)

    each_round(np.isclose(errors, due["e"], DRIFT, 1e-300), "the error is measured under D_t")
    each_round(due["e"] <= 1 / 2 - gamma + DRIFT, "an accepted hypothesis has the edge")
    steps = [step_size(each, gamma if run.settings.fixed_step else None) for each in due["log e"]]
    each_round(np.isclose(alphas, steps, 0, DRIFT), "the step follows its formula")
    each_round(np.isclose(normalisers, due["Z"], DRIFT, 1e-300), "Z_t normalises D_(t+1)")
