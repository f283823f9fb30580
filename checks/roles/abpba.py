"""ABPBA on exact probabilities. The checks supply the weak learner, and watch through it."""

from __future__ import annotations

from collections.abc import Callable
from operator import index
from typing import Any, NamedTuple

import numpy as np

from checks.harness.role import BadOutput, Role, checked_hypothesis
from checks.oracles.replay import Step
from impl.abpba import abpba
from impl.intervals import Interval
from impl.sample import Array, Hypothesis, Sample

Learner = Callable[[Array, Array, Array], Hypothesis]


def figure_one(
    x: Array, y: Array, weight: Array, learner: Learner, iterations: int, **options: Any
) -> tuple[Hypothesis, list[Step]]:
    """Ours, with the signature that an outsider's has."""
    run = abpba(
        Sample(x, y, weight),
        lambda leaf: learner(leaf.x, leaf.y, leaf.weight),
        iterations=iterations,
        **options,
    )
    return run.program, [(step.leaf, step.hypothesis, step.merged) for step in run.steps]


class Output(NamedTuple):
    program: Hypothesis
    steps: list[Step] | None


Booster = Callable[[Sample, Learner, int], Output]


def door(target: Callable[..., Any]) -> Booster:
    def boost(distribution: Sample, learner: Learner, iterations: int) -> Output:
        def learn(x: Any, y: Any, weight: Any) -> Hypothesis:
            weight = np.asarray(weight, float)
            if not weight.any():  # A literal reading of Figure 1 also asks about empty leaves.
                return Interval(np.inf, -np.inf)
            return learner(np.asarray(x, float), np.asarray(y), weight)

        rows = distribution.mass > 0
        x, y, mass = distribution.x[rows], distribution.y[rows], distribution.mass[rows]
        given = target(x, y.astype(np.int64), mass, learn, iterations)
        if callable(given) or not isinstance(given, tuple | list) or len(given) != 2:
            return Output(checked_hypothesis(given, "the returned program"), None)
        return Output(
            checked_hypothesis(given[0], "the returned program"), _steps(given[1], iterations)
        )

    return boost


def _steps(given: Any, iterations: int) -> list[Step] | None:
    if given is None:
        return None
    try:
        steps: list[Step] = []
        for leaf, hypothesis, pair, *_ in given:
            first, second = (0, 0) if pair is None else map(index, pair)
            merged = None if pair is None else (first, second)
            steps.append(
                (index(leaf), checked_hypothesis(hypothesis, "a step's hypothesis"), merged)
            )
    except (TypeError, ValueError):
        raise BadOutput("a step must be (leaf, hypothesis, None or two leaves)") from None
    if len(steps) > iterations:
        raise BadOutput(f"{iterations} iterations were allowed, but there are {len(steps)} steps")
    leaves, made = {0}, 1
    for t, (leaf, _, merged) in enumerate(steps, 1):
        for used, new in [([leaf], 2), *([(list(merged), 1)] if merged else [])]:
            if len(leaves.intersection(used)) < len(used):
                raise BadOutput(f"step {t} names {used}, but the leaves are {sorted(leaves)}")
            leaves.difference_update(used)
            leaves.update(range(made, made := made + new))
    return steps


ROLE = Role(
    name="abpba",
    ours="checks.roles.abpba:figure_one",
    door=door,
)
