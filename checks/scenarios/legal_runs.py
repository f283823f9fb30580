"""Judge what a spy saw of someone's AdaBoost against the two steps that the notes allow."""

from __future__ import annotations

from typing import Any

import numpy as np

from checks import require
from checks.harness.statistics import ERROR_LEVEL
from checks.oracles.draws import DrawTest
from checks.roles.adaboost import Output
from checks.scenarios.spy import Rule, Spy

# Relative. Twelve rounds in single precision, at a few roundings of 2^-24 each, stay well below.
PRECISION = 1e-4
STEPS = ("adaptive", "fixed")


class LegalRuns:
    """One of the two steps must explain everything seen, in every run."""

    def __init__(self) -> None:
        self.draws = {step: DrawTest(ERROR_LEVEL) for step in STEPS}  # of the steps still possible

    def add(self, spy: Spy, output: Output) -> None:
        rules = dict(zip(STEPS, spy.rules, strict=True))
        about = {"y": spy.y, "gamma": spy.gamma, "wrong on": spy.mistakes()}

        def keep(fits: dict[str, Any], property: str, **seen: Any) -> None:
            self.draws = {step: test for step, test in self.draws.items() if fits[step]}
            require(bool(self.draws), property, **about, **seen)

        for index, call in enumerate(spy.calls):
            expected = {step: rules[step].expected[index] for step in self.draws}
            seen = {"call": index + 1, "D_t by step": expected}
            if call.weight is not None:
                near = {s: np.allclose(call.weight, d, PRECISION, 0) for s, d in expected.items()}
                keep(near, "D_(t+1) is D_t exp(−α y h_t) / Z_t", weight=call.weight, **seen)
                continue
            for step, test in self.draws.items():
                test.add(call.rows, expected[step], rules[step].expected[max(index - 1, 0)])
            plausible = {step: not test.rejects for step, test in self.draws.items()}
            keep(plausible, "S_t is drawn i.i.d. from D_t", rows=call.rows, **seen)
        if output.steps is not None:
            right = {step: _proportional(output.steps, rules[step].alphas) for step in self.draws}
            keep(right, "the steps returned are the α_t, up to one factor", steps=output.steps)
        labels = output.classifier(spy.everywhere)
        votes = {step: _is_vote(labels, spy, rules[step]) for step in self.draws}
        keep(votes, "the output is the vote of the accepted h_t, weighted by α_t")


def _proportional(steps: np.ndarray, alphas: list[float]) -> bool:
    if steps.shape != (len(alphas),) or not steps[0] > 0:
        return False
    return np.allclose(steps / steps[0] * alphas[0], alphas, 0, PRECISION)


def _is_vote(labels: np.ndarray, spy: Spy, rule: Rule) -> bool:
    score = rule.alphas @ (2 * np.array(spy.accepted) - 1)
    return bool((labels == (score > 0))[abs(score) > PRECISION * len(rule.alphas)].all())
