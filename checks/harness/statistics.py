"""Confidence intervals that hold at every sample size, and the verdict that one gives."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reports.results import Verdict

ERROR_LEVEL = 1e-12  # the most often that one check's interval misses the truth

# Shares of its wealth that the bettor may stake. Spaced by a factor 2, one of them earns at least
# 8/9 of the best growth rate when the edge is small; the largest serve data with little variance.
STAKES = np.concatenate([0.5 ** np.arange(1, 15), [0.75, 0.95]])


def binomial_interval(successes: int, trials: int, level: float) -> tuple[float, float]:
    """Clopper and Pearson's exact interval: each end is wrong with probability <= level / 2."""
    from scipy.special import betainccinv, betaincinv

    failures = trials - successes
    lower = betaincinv(successes, failures + 1, level / 2) if successes else 0.0
    upper = betainccinv(successes + 1, failures, level / 2) if failures else 1.0
    return float(lower), float(upper)


def mean_interval(
    values: ArrayLike, level: float, span: tuple[float, float] = (0, 1)
) -> tuple[float, float]:
    """A betting interval for the mean of independent values that lie within `span`."""
    low, high = span
    shares, counts = np.unique((np.asarray(values, float) - low) / (high - low), return_counts=True)
    return (
        low + (high - low) * _least_plausible_mean(shares, counts, level / 2),
        high - (high - low) * _least_plausible_mean(1 - shares, counts, level / 2),
    )


def _least_plausible_mean(values: NDArray[np.float64], counts: NDArray, level: float) -> float:
    """Bet that values in [0, 1] exceed a supposed mean; refuse that mean if the bet pays 1/level.

    At the true mean each round multiplies the wealth by 1 + stake (value / mean - 1), which has
    expectation 1. By Markov's inequality it reaches 1/level with probability at most `level`.
    """
    needed = math.log(len(STAKES) / level)
    refused, plausible = 0.0, float(values @ counts / counts.sum())
    for _ in range(30 if plausible > 0 else 0):  # The wealth falls as the supposed mean grows.
        mean = (refused + plausible) / 2
        returns = values / mean - 1
        wealth = [np.log1p(stake * returns) @ counts for stake in STAKES]
        if np.logaddexp.reduce(wealth) >= needed:
            refused = mean
        else:
            plausible = mean
    return refused


def decide(
    lower: float, upper: float, relation: str, bound: float, resolution: float = 0
) -> Verdict:
    """Where an interval stands to a bound. An exact law needs it narrower than `resolution`."""
    if (lower > bound and relation[0] != ">") or (upper < bound and relation[0] != "<"):
        return "violated"
    settled = {
        "<=": upper <= bound,
        "<": upper < bound,
        ">=": lower >= bound,
        ">": lower > bound,
        "==": upper - lower <= resolution,
    }
    return "confirmed" if settled[relation] else "inconclusive"
