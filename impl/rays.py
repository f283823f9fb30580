"""A weak learner for one interval on the line, with three hypotheses to choose from."""

from __future__ import annotations

import numpy as np

from impl.compiled import kernel
from impl.sample import Array, Sample
from impl.stumps import Stump


def best_of_three(sample: Sample) -> Stump:
    """The best of constant 0, "x >= smallest positive" and "x <= largest positive", in this order.

    Under labels from an interval the three err on disjoint parts of the sample, so the best errs
    by at most 1/3 there. None of them is the interval itself: boosting has work to do.
    """
    return Stump(0, *_choose(line_of(sample), sample.y, sample.mass))


def line_of(sample: Sample) -> Array:
    """The points as a vector of reals."""
    if sample.x.size != len(sample) or sample.x.dtype.kind != "f":
        raise ValueError(f"one real feature is needed, not {sample.x.dtype}{list(sample.x.shape)}")
    return sample.x.ravel()


@kernel
def _choose(x: Array, y: Array, mass: Array) -> tuple[float, bool]:
    smallest, largest = np.inf, -np.inf
    for i in range(len(x)):
        if y[i] and mass[i] > 0:
            smallest, largest = min(smallest, x[i]), max(largest, x[i])
    constant, upward, downward = 0.0, 0.0, 0.0  # the three errors
    for i in range(len(x)):
        if y[i]:
            constant += mass[i]
        else:
            upward += mass[i] * (x[i] >= smallest)
            downward += mass[i] * (x[i] <= largest)
    if constant <= min(upward, downward):
        return -np.inf, False
    if upward <= downward:
        return np.nextafter(smallest, -np.inf), True
    return largest, False
