"""AdaBoost and its weak learners, straight from their definitions."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class ExactRun:
    stop: str = "rounds"
    accepted: list[int] = field(default_factory=list)  # positions in the script
    errors: list[Fraction] = field(default_factory=list)  # these two have an entry for each attempt
    shown: list[list[Fraction]] = field(default_factory=list)
    odds: list[Fraction] = field(default_factory=list)  # exp(2 alpha), for each finite step

    def odds_of(self, says_yes: Iterable[Any]) -> Fraction:
        """exp(2 sum alpha_t h_t) at a point, given each h_t there."""
        factors = (o if yes else 1 / o for o, yes in zip(self.odds, says_yes, strict=True))
        return math.prod(factors, start=Fraction(1))


def exact_run(
    weight: Sequence[int],
    script: Sequence[Sequence[Any]],
    rounds: int,
    gamma: Fraction = Fraction(0),
    fixed_step: bool = False,
    attempts: int = 1,
) -> ExactRun:
    """Boost in fractions. The learner's n-th hypothesis is wrong where `script[n]` is true."""
    run, half, weights = ExactRun(), Fraction(1, 2), [Fraction(w) for w in weight]
    for _ in range(rounds):
        total = sum(weights)
        weights = [w / total for w in weights]
        for _ in range(attempts):
            wrong = script[len(run.errors)]
            error = sum((w for w, miss in zip(weights, wrong, strict=True) if miss), Fraction(0))
            run.errors.append(error)
            run.shown.append(weights)
            if error <= half - gamma and error < half:
                break
        else:
            run.stop = "no-edge"
            break
        run.accepted.append(len(run.errors) - 1)
        if error == 0:
            run.stop = "perfect"
            break
        odds = (half + gamma) / (half - gamma) if fixed_step else (1 - error) / error
        run.odds.append(odds)
        weights = [w * odds if miss else w for w, miss in zip(weights, wrong, strict=True)]
    return run


def log_sum(logs: Array) -> float:
    top = logs.max(initial=-math.inf)
    return float(top + np.log(np.exp(logs - top).sum())) if top > -math.inf else -math.inf


def step_size(log_error: float, fixed_gamma: float | None) -> float:
    if fixed_gamma is not None:
        return math.log((1 + 2 * fixed_gamma) / (1 - 2 * fixed_gamma)) / 2
    return (math.log(1 - math.exp(log_error)) - log_error) / 2


def replay(
    weight: Array, wrong: Iterable[Array], alphas: Iterable[float]
) -> Iterator[tuple[float, float, Array]]:
    """For each round: the logarithms of its error and of the potential after it, and the margins.

    D_t is proportional to weight * exp(-margin), and is computed afresh from the margins.
    """
    with np.errstate(divide="ignore"):
        log_mass = np.log(weight) - log_sum(np.log(weight))
    margin, log_potential = np.zeros(len(weight)), 0.0
    for misses, alpha in zip(wrong, alphas, strict=True):
        log_error = log_sum((log_mass - margin)[misses]) - log_potential
        margin = margin + np.where(misses, -alpha, alpha)
        log_potential = log_sum(log_mass - margin)
        yield log_error, log_potential, margin


def first_best_stump(x: Array, y: Array, weight: Array) -> tuple[int, float, float, bool]:
    """Feature, the two values that it cuts between, and the label above. Weights are integers."""
    x, y, weight = x[weight > 0], y[weight > 0], weight[weight > 0]
    constant = -math.inf
    stumps = [(0, constant, constant, False), (0, constant, constant, True)]
    errors = [weight @ (y != 0), weight @ (y != 1)]
    for feature, column in enumerate(x.T):
        values = np.unique(column)
        for low, high in pairwise(values):
            for above in (False, True):
                stumps.append((feature, low, high, above))
                errors.append(weight @ (((column > low) == above) != y))
    return stumps[int(np.argmin(errors))]


def threshold_errors(x: Array, y: Array, weight: Array) -> Array:
    """The weight that each distinct classifier [x <= theta] gets wrong."""
    return np.array([weight @ ((x <= theta) != y) for theta in (-math.inf, *x)])


def _three_rays(x: Array, y: Array, weight: Array, probes: Array) -> list[Array]:
    positives = x[(y == 1) & (weight > 0)]
    smallest, largest = min(positives, default=math.inf), max(positives, default=-math.inf)
    return [np.zeros(len(probes), bool), probes >= smallest, probes <= largest]


def ray_errors(x: Array, y: Array, weight: Array) -> list[int]:
    """The weight that each of the three hypotheses gets wrong. Weights are integers."""
    return [weight @ (labels != y) for labels in _three_rays(x, y, weight, x)]


def first_best_ray(x: Array, y: Array, weight: Array, probes: Array) -> Array:
    """What the three-hypothesis learner says at the probes."""
    return _three_rays(x, y, weight, probes)[int(np.argmin(ray_errors(x, y, weight)))]
