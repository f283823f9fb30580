"""AdaBoost, classical and with sampling.

The source is the lecture notes "Equivalence between weak and strong learning". Their D_t is
`weights`, S_t is `sample.take(rows)`, WL is `learner`, T is `rounds`, m0 is `subsample_size` and L
is `attempts`.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Literal, NamedTuple

import numpy as np

from impl.sample import Array, Hypothesis, Sample, WeakLearner
from impl.vote import Vote, labels_of
from impl.weights import Weights, draw_rows, initial_weights, measure, tilt

# A weighted error is a sum of rounded masses, and is trusted this far: 2/5 passes the edge test at
# gamma = 1/10, and 1/2 never does, whichever way they were rounded.
ROUNDING = 1e-12
MAX_COUNT = 10**7  # of rounds, of attempts, and of points in a subsample

Stop = Literal["rounds", "perfect", "no-edge"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a round is played. Without `subsample_size` the learner gets the weighted sample."""

    subsample_size: int | None = None
    gamma: float = 0.0  # the edge that a hypothesis must have; 0 accepts any error below 1/2
    fixed_step: bool = False  # alpha comes from gamma, and not from the measured error
    attempts: int = 32

    def __post_init__(self) -> None:
        require_count("attempts", self.attempts)
        if self.subsample_size is not None:
            require_count("subsample_size", self.subsample_size)
        if not 0 <= self.gamma < 0.5:
            raise ValueError(f"gamma must be at least 0 and below 1/2, not {self.gamma}")
        if self.fixed_step and self.gamma == 0:
            raise ValueError("the fixed step is computed from gamma, which must then be positive")


class Round(NamedTuple):
    """The accepted attempt of a round, or the last one of a round that failed."""

    hypothesis: Hypothesis
    error: float  # under D_t
    alpha: float  # inf for a perfect hypothesis, 0 in a round that failed
    normaliser: float  # Z_t; the product of these bounds the training error
    attempts: int
    rows: Array | None  # S_t, in the order drawn


@dataclass(frozen=True)
class Boosted:
    """A run. It is called like its vote."""

    sample: Sample
    settings: Settings
    rounds: tuple[Round, ...]  # the accepted ones
    stop: Stop
    failure: Round | None = None  # the round in which no attempt passed the edge test

    @property
    def voters(self) -> tuple[Round, ...]:
        """An infinite step outvotes all others, so a perfect hypothesis stands alone."""
        return self.rounds[-1:] if self.stop == "perfect" else self.rounds

    @cached_property
    def vote(self) -> Vote:
        alphas = [1.0] if self.stop == "perfect" else [each.alpha for each in self.voters]
        return Vote([each.hypothesis for each in self.voters], alphas)

    def __call__(self, x: Array) -> Array:
        return self.vote(x)


def adaboost(
    sample: Sample,
    learner: WeakLearner,
    rounds: int,
    *,
    subsample_size: int | None = None,
    gamma: float = 0.0,
    fixed_step: bool = False,
    attempts: int = Settings.attempts,
    rng: np.random.Generator | int | None = None,
) -> Boosted:
    """Play up to `rounds` rounds; stop early at a perfect hypothesis or a round without an edge."""
    require_count("rounds", rounds)
    settings = Settings(
        subsample_size=subsample_size, gamma=gamma, fixed_step=fixed_step, attempts=attempts
    )
    rng = np.random.default_rng(rng)
    weights = initial_weights(sample)
    played: list[Round] = []
    for _ in range(rounds):
        weights, record = step(sample, weights, learner, settings, rng)
        if record.alpha == 0:
            return Boosted(sample, settings, tuple(played), "no-edge", failure=record)
        played.append(record)
        if record.alpha == math.inf:
            return Boosted(sample, settings, tuple(played), "perfect")
    return Boosted(sample, settings, tuple(played), "rounds")


def step(
    sample: Sample,
    weights: Weights,
    learner: WeakLearner,
    settings: Settings,
    rng: np.random.Generator,
) -> tuple[Weights, Round]:
    """One round: D_t in, D_(t+1) and the record out."""
    for attempt in range(1, settings.attempts + 1):  # noqa: B007
        if settings.subsample_size is None:
            rows, shown = None, sample.reweighted(weights.mass)
            shown.mass = weights.mass  # they sum to 1 already
        else:
            rows = draw_rows(weights, settings.subsample_size, rng)  # S_t, i.i.d. from D_t
            shown = sample.take(rows)
        hypothesis = learner(shown)  # h_t = WL(S_t)
        wrong = labels_of(hypothesis, sample.points.by_feature) ^ sample.y.view(np.bool_)
        error, log_error = measure(weights, wrong)
        if error <= 0.5 - settings.gamma + ROUNDING and error < 0.5 - ROUNDING:  # the edge test
            break
    else:
        return weights, Round(hypothesis, error, 0.0, 1.0, attempt, rows)
    if log_error == -math.inf:
        return weights, Round(hypothesis, 0.0, math.inf, 0.0, attempt, rows)

    log_right = math.log1p(-error)
    alpha = (log_right - log_error) / 2  # (1/2) ln((1 - error) / error)
    if settings.fixed_step:
        alpha = math.atanh(2 * settings.gamma)  # the same with 1/2 - gamma for the error
    # Z_t = (1 - error) e^-alpha + error e^alpha, in logarithms because alpha has no upper limit.
    log_z = log_right - alpha + math.log1p(math.exp(log_error - log_right + 2 * alpha))
    weights = tilt(weights, wrong, alpha - log_z, -alpha - log_z)  # D_t e^(-alpha y h_t) / Z_t
    return weights, Round(hypothesis, error, alpha, math.exp(log_z), attempt, rows)


def require_count(name: str, value: int) -> None:
    if not isinstance(value, Integral) or not 1 <= value <= MAX_COUNT:
        raise ValueError(f"{name} must be a whole number from 1 to {MAX_COUNT:,}, not {value!r}")
