"""A weak learner that watches an AdaBoost from the inside, and concedes no more than it must."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from checks import NotApplicable
from checks.harness.role import BadOutput
from checks.oracles.adaboost import step_size
from checks.scenarios.boosting import looked_up
from impl.sample import Array, Hypothesis

PROBES = 512  # points outside the sample, on which each hypothesis is random
CLEARANCE = 1e-5  # from the edge test, so that single precision decides it the same way


class Call(NamedTuple):
    """What the learner was given: D_t as weights by row, or rows drawn from D_t."""

    weight: Array | None
    rows: Array


@dataclass
class Rule:
    """The run as it must go under one of the two legal steps."""

    fixed_gamma: float | None
    mass: Array
    expected: list[Array] = field(default_factory=list)  # D_t, for each call of the learner
    alphas: list[float] = field(default_factory=list)

    def accept(self, wrong: Array) -> None:
        # Only a run that has left this rule can bring its error to 0 or 1.
        error = min(max(float(self.mass @ wrong), 1e-300), 1 - 1e-16)
        self.alphas.append(step_size(math.log(error), self.fixed_gamma))
        tilted = self.mass * np.exp(np.where(wrong, self.alphas[-1], -self.alphas[-1]))
        self.mass = tilted / tilted.sum()


def read_call(labels: Array, x: Any, y: Any, weight: Any) -> Call:
    """Point i of the sample is the number i."""
    points, m = np.ravel(x), len(labels)
    if not len(points) or not ((points >= 0) & (points < m) & (points % 1 == 0)).all():
        raise BadOutput("the learner must be given points of the sample")
    rows = points.astype(int)
    if not np.array_equal(y, labels[rows]):
        raise BadOutput("the learner must be given the points' own labels, as 0 and 1")
    if weight is None:
        return Call(None, rows)
    weight = np.asarray(weight, float)
    if weight.shape != rows.shape or not (weight.min() >= 0 and 0 < weight.sum() < math.inf):
        raise BadOutput("the learner needs a finite, non-negative weight a row, not all zero")
    if np.array_equal(np.sort(rows), np.arange(m)):
        return Call(weight[np.argsort(rows)] / weight.sum(), rows)
    if weight.min() < weight.max():
        raise BadOutput("weights go with every row once; a drawn subsample is unweighted")
    return Call(None, rows)


class Spy:
    """Round t gets `refusals[t]` hypotheses that miss the edge, then one that has it.

    That one errs by about `shares[t]` of the 1/2 - gamma allowed, and on one row at least. An
    implementation that samples hides its D_t, so the edge is then kept under both legal steps.
    """

    def __init__(
        self,
        y: Array,
        gamma: float,
        shares: Iterable[float],
        rng: np.random.Generator,
        refusals: Iterable[int] | None = None,
        stubborn: bool = False,  # prefers to be wrong on the same rows every time
    ) -> None:
        if not 2 / len(y) < 1 / 2 - gamma - CLEARANCE:
            raise NotApplicable("an imperfect hypothesis with this edge needs 2/m < 1/2 − γ")
        self.y, self.gamma, self.rng, self.stubborn = y, gamma, rng, stubborn
        self.x = np.arange(len(y), dtype=float)[:, None]
        self.everywhere = np.arange(len(y) + PROBES, dtype=float)[:, None]
        shares = list(shares)
        misses = [0] * len(shares) if refusals is None else refusals
        self.script = [
            s for share, n in zip(shares, misses, strict=True) for s in [None] * n + [share]
        ]
        uniform = np.full(len(y), 1 / len(y))
        self.rules = {"adaptive": Rule(None, uniform), "fixed": Rule(gamma, uniform)}
        self.calls: list[Call] = []
        self.accepted: list[Array] = []  # the labels of each hypothesis with an edge, everywhere

    def learn(self, x: Any, y: Any, weight: Any = None) -> Hypothesis:
        if len(self.calls) == len(self.script):
            raise BadOutput("the learner was called again after the last round")
        share, call = self.script[len(self.calls)], read_call(self.y, x, y, weight)
        self.calls.append(call)
        for rule in self.rules.values():
            rule.expected.append(rule.mass)
        masses = np.array(
            [rule.mass for rule in self.rules.values()] if call.weight is None else [call.weight]
        )
        order = np.arange(len(self.y)) if self.stubborn else self.rng.permutation(len(self.y))
        allowed = 1 / 2 - self.gamma
        if share is None:
            wrong = _just_over(masses, order, allowed + CLEARANCE)
        else:
            wrong = _just_under(masses, order, share * (allowed - CLEARANCE))
        labels = np.concatenate([self.y ^ wrong, self.rng.integers(2, size=PROBES)])
        if share is not None:
            self.accepted.append(labels)
            for rule in self.rules.values():
                rule.accept(wrong)
        return looked_up(labels)

    def retries(self) -> list[tuple[bool, float]]:
        """For each draw after a miss: whether it repeats the last, and the largest mass in D_t."""
        return [
            (
                np.array_equal(call.rows, again.rows),
                max(r.expected[i].max() for r in self.rules.values()),
            )
            for i, (call, again) in enumerate(pairwise(self.calls))
            if self.script[i] is None and call.weight is None
        ]

    @cached_property
    def story(self) -> dict[str, Any]:
        """A finished run, as the input to show with a failure."""
        wrong = [np.flatnonzero(labels[: len(self.y)] != self.y) for labels in self.accepted]
        return {"y": self.y, "gamma": self.gamma, "rows that each h_t gets wrong": wrong}


def _just_under(masses: Array, order: Array, budget: float) -> Array:
    wrong, first, last = np.zeros(len(order), bool), 0.0, 0.0
    for row, one, other in zip(order, *masses[[0, -1]][:, order].tolist(), strict=True):
        if first + one <= budget and last + other <= budget:
            wrong[row], first, last = True, first + one, last + other
    if not wrong.any():
        wrong[masses.sum(axis=0).argmin()] = True
    return wrong


def _just_over(masses: Array, order: Array, least: float) -> Array:
    needed = np.searchsorted(masses[:, order].cumsum(axis=1).min(axis=0), least) + 1
    return np.isin(np.arange(len(order)), order[:needed])
