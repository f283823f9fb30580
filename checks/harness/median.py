"""A Monte Carlo check of a median: of what is reached "at least half the time"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checks.harness.monte_carlo import Experiment
from checks.harness.statistics import decide
from reports.results import Evidence
from theory import Claim


def median_interval(
    values: NDArray[Any], level: float, span: tuple[float, float]
) -> tuple[float, float]:
    """Two order statistics, each on the wrong side of a median with probability <= level / 2.

    The k-th smallest exceeds a median only if fewer than k values fall at or below it, and each
    does so with probability at least 1/2.
    """
    from scipy.special import bdtr

    k = np.count_nonzero(bdtr(np.arange(len(values)), len(values), 0.5) <= level / 2)
    ordered = np.concatenate([span[:1], np.sort(values), span[1:]])
    return float(ordered[k]), float(ordered[-1 - k])


@dataclass(kw_only=True, eq=False)
class Median(Experiment):
    """For a statement `quantity >= bound`."""

    def _look(self, outcomes: NDArray[Any], bound: float, level: float) -> Evidence:
        relation, estimate = self.proposition.relation, float(np.median(outcomes))
        lower, upper = median_interval(outcomes, level, self.span)
        return Evidence(
            verdict=decide(lower, upper, relation, bound),
            detail=f"median {estimate:.4g} in [{lower:.4g}, {upper:.4g}], "
            f"claimed {relation} {bound:.4g}",
            estimate=estimate,
            lower=lower,
            upper=upper,
            bound=bound,
            trials=len(outcomes),
            tightness=bound / estimate if bound >= 0 and estimate > 0 else None,
        )


def half_the_time(claim: Claim, *, trials: int = 48, **options: Any) -> Callable[..., Any]:
    """Like `experiment`, for the median of the outcomes. Under 43 trials decide nothing."""
    return Median(claim=claim, trials=trials, **options)
