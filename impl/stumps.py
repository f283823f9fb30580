"""Decision stumps of least weighted error, in any dimension."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from impl.compiled import kernel
from impl.sample import Array, Sample

# Masses are summed as integers, which is exact and has a third of the latency of floating point.
_UNIT = 2.0**60
# Edges closer than 2^-44 count as tied, so that rounding in the weights never picks the winner.
_TIE = 2**16
_CHUNK = 512  # running sums stay in the fastest cache until their peak is taken


@dataclass(frozen=True, slots=True)
class Stump:
    """Label `above` where x[feature] > threshold, and the other label elsewhere.

    A constant has the threshold -inf.
    """

    feature: int
    threshold: float
    above: bool

    def __call__(self, x: Array) -> Array:
        x = np.asarray(x, np.float64)  # float32 points would round the threshold
        values = x if x.ndim == 1 else x[:, self.feature]
        return values > self.threshold if self.above else values <= self.threshold


def best_stump(sample: Sample) -> Stump:
    """A stump of least weighted error, cut halfway between two points of positive weight.

    Ties go to a constant, then to the lowest feature, then to the lowest threshold.
    """
    points = sample.points
    if points.x.dtype.kind != "f":
        raise ValueError("a stump needs real features, and a uint64 vector means packed bits")
    return Stump(*_search(sample.mass, sample.y, points.order, points.sorted))


@kernel
def _search(mass: Array, y: Array, order: Array, values: Array) -> tuple[int, float, bool]:
    """The stump that labels 1 above a cut errs by (1 + lead) / 2, and its mirror by (1 - lead) / 2.

    `lead` is the signed mass (label 1 counts +, label 0 counts -) below the cut minus that above.
    """
    features, m = order.shape
    shift = np.empty(m, np.int64)  # what `lead` gains when the cut passes a point
    total = np.int64(0)
    for i in range(m):
        size = np.int64(mass[i] * _UNIT)
        signed = size if y[i] else -size
        shift[i] = 2 * signed
        total += signed

    chunks = (m + _CHUNK - 1) // _CHUNK
    starts, peaks = np.empty(features * chunks, np.int64), np.empty(features * chunks, np.int64)
    leads = np.empty(_CHUNK, np.int64)
    best = abs(total)
    for feature in range(features):
        lead = -total
        for chunk in range(chunks):
            starts[feature * chunks + chunk] = lead
            first, last = chunk * _CHUNK, min((chunk + 1) * _CHUNK, m - 1)
            rows, value = order[feature, first:last], values[feature, first : last + 1]
            for i in range(len(rows)):
                lead += shift[rows[i]]
                leads[i] = lead
            peak = 0
            for i in range(len(rows)):  # apart from the loop above, so that it is vectorised
                peak = max(peak, abs(leads[i]) * (value[i] < value[i + 1]))
            peaks[feature * chunks + chunk] = peak
            best = max(best, peak)

    enough = best - _TIE - 2 * m  # each mass was rounded down by less than one unit
    if abs(total) >= enough:
        return 0, -np.inf, total > _TIE
    winner = 0
    while peaks[winner] < enough:
        winner += 1
    feature, cut = winner // chunks, winner % chunks * _CHUNK
    rows, value = order[feature], values[feature]
    lead = starts[winner] + shift[rows[cut]]
    while abs(lead) < enough or value[cut] == value[cut + 1]:
        cut += 1
        lead += shift[rows[cut]]
    following = cut + 1
    while mass[rows[following]] == 0:
        following += 1
    low, high = value[cut], value[following]
    middle = low / 2 + high / 2  # low + high can overflow
    return feature, middle if middle < high else low, lead < 0
