"""Anyone's weighted AdaBoost, on a run so long that one weight all but vanishes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import cases, require
from checks.roles.adaboost import Output
from checks.scenarios.boosting import looked_up
from checks.scenarios.spy import Rule, read_call
from impl.sample import Hypothesis
from theory.lecture import TRAINING_ERROR

GAMMA = 0.1
# Rows 0 to 2 are missed in turn, at an error of at most 1/3. Under the adaptive step, row 3 has
# fallen to about 1e-4 when it is missed, and ends near 1e-13: above where scikit-learn clips.
MISSED = [0, 1, 2] * 6 + [3] + [0, 1, 2] * 20
# Relative. Single precision loses 2^-24 / 1e-4 in that error, and less in all other rounds.
DRIFT = 2.0**-4


@cases(TRAINING_ERROR, kind="conformance", figure="the notes' AdaBoost")
def light_rows(adaboost: Callable[..., Output], rng: Generator) -> None:
    """Neither a small weight nor a small error is clipped. Draws hide the weights, and pass."""
    labels = np.array([0, 1, 0, 1])
    shown: list[Any] = []
    rules = [Rule(gamma, np.full(4, 1 / 4)) for gamma in (None, GAMMA)]

    def learn(x: Any, y: Any, weight: Any = None) -> Hypothesis:
        require(len(shown) < len(MISSED), "it plays T rounds", T=len(MISSED))
        wrong = np.arange(4) == MISSED[len(shown)]
        shown.append(read_call(labels, x, y, weight).weight)
        for rule in rules:
            rule.expected.append(rule.mass)
            rule.accept(wrong)
        return looked_up(labels ^ wrong)

    adaboost(np.arange(4.0)[:, None], labels, learn, len(MISSED), GAMMA, rng)
    about = {"y": labels, "gamma": GAMMA, "row that each h_t gets wrong": MISSED}
    require(len(shown) == len(MISSED), "it plays T rounds", played=len(shown), **about)
    if all(weight is not None for weight in shown):
        require(
            any(np.allclose(np.array(shown), rule.expected, DRIFT, 0) for rule in rules),
            "D_(t+1) is D_t exp(−α y h_t) / Z_t, however small a weight or an error is",
            **about,
            last=shown[-1],
        )
