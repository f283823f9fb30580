"""AdaBoost, classical or sampling. The checks supply the weak learner, and watch through it."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from checks import NotApplicable
from checks.harness.role import BadOutput, Role, checked_hypothesis
from impl.adaboost import adaboost
from impl.sample import Array, Hypothesis, Sample

SUBSAMPLE_SIZE = 64


def sampling_adaboost(
    x: Array,
    y: Array,
    learner: Callable[..., Hypothesis],
    rounds: int,
    gamma: float,
    rng: np.random.Generator,
    attempts: int,
) -> tuple[Hypothesis, list[float]]:
    """The repaired algorithm of the notes, with the signature that an outsider's has."""
    run = adaboost(
        Sample(x, y),
        lambda drawn: learner(drawn.x, drawn.y),
        rounds,
        subsample_size=SUBSAMPLE_SIZE,
        gamma=gamma,
        fixed_step=True,
        attempts=attempts,
        rng=rng,
    )
    return run, [each.alpha for each in run.rounds]


class Output(NamedTuple):
    classifier: Hypothesis
    steps: Array | None


def door(target: Callable[..., Any]) -> Callable[..., Output]:
    retries = "attempts" in inspect.signature(target).parameters

    def boost(
        x: Array,
        y: Array,
        learner: Callable[..., Hypothesis],
        rounds: int,
        gamma: float,
        rng: np.random.Generator,
        attempts: int | None = None,
    ) -> Output:
        if attempts and not retries:
            raise NotApplicable("the implementation has no `attempts` parameter, so no edge test")

        def learn(x: Any, y: Any, weight: Any = None) -> Hypothesis:
            return learner(x, y, weight)  # A plain function survives a deep copy as itself.

        limit = {"attempts": attempts or 1} if retries else {}
        given = target(x.copy(), y.astype(np.int64), learn, rounds, gamma, rng, **limit)
        if given is None:  # It reports a failure, and the notes then output 0.
            return Output(lambda x: np.zeros(len(x), np.uint8), None)
        if not isinstance(given, tuple) or callable(given):
            return Output(checked_hypothesis(given, "the returned classifier"), None)
        try:
            classifier, steps = given
            return Output(
                checked_hypothesis(classifier, "the returned classifier"),
                np.array(list(steps), float),
            )
        except (TypeError, ValueError):
            raise BadOutput("AdaBoost must return h, or h and a list of its steps") from None

    return boost


ROLE = Role(
    name="adaboost",
    ours="checks.roles.adaboost:sampling_adaboost",
    door=door,
)
