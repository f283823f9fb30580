"""Judge what a spy saw of someone's AdaBoost against the two steps that the notes allow."""

from __future__ import annotations

import numpy as np

from checks import require
from checks.harness.failure import Broken
from checks.harness.statistics import ERROR_LEVEL
from checks.oracles.draws import DrawTest
from checks.roles.adaboost import Output
from checks.scenarios.spy import Spy
from impl.sample import Array

# Relative. Twelve rounds in single precision, at a few roundings of 2^-24 each, stay well below.
PRECISION = 1e-4


def require_legal(runs: list[tuple[Spy, Output]]) -> None:
    """One of the two steps must explain everything seen, in every run."""
    objections = {}
    for step in ("adaptive", "fixed"):
        try:
            _require_weights([spy for spy, _ in runs], step)
            for spy, output in runs:
                _require_vote(spy, output, step)
        except Broken as objection:
            objections[f"read with the {step} step"] = objection
        else:
            return
    message = "; ".join(f"{reading}, {objection}" for reading, objection in objections.items())
    raise Broken(message, {reading: each.example for reading, each in objections.items()})


def _require_weights(spies: list[Spy], step: str) -> None:
    draws = DrawTest(ERROR_LEVEL)
    for spy in spies:
        due = spy.rules[step].expected
        for call, (weight, rows) in enumerate(spy.calls):
            about = {**spy.story, "call": call + 1, "D_t": due[call]}
            if weight is None:
                draws.add(rows, due[call], due[max(call - 1, 0)])
                require(not draws.rejects, "S_t is drawn i.i.d. from D_t", rows=rows, **about)
            else:
                near = np.isclose(weight, due[call], PRECISION, 0)
                require(near, "D_(t+1) is D_t exp(−α y h_t) / Z_t", weight=weight, **about)


def _require_vote(spy: Spy, output: Output, step: str) -> None:
    alphas = np.array(spy.rules[step].alphas)
    about = {**spy.story, "alphas": alphas}
    if (steps := output.steps) is not None:
        right = _proportional(steps, alphas)
        require(right, "the steps are the α_t, up to one factor", steps=steps, **about)
    score = alphas @ (2 * np.array(spy.accepted) - 1)
    agrees = output.classifier(spy.everywhere) == (score > 0)
    clear = abs(score) > PRECISION * len(alphas)
    require(agrees[clear], "the output is the vote of the accepted h_t, weighted by α_t", **about)


def _proportional(steps: Array, alphas: Array) -> bool:
    if steps.shape != alphas.shape or not steps[0] > 0:
        return False
    return np.allclose(steps / steps[0] * alphas[0], alphas, 0, PRECISION)
