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
_CHUNKS = 1024  # the most stretches of one feature's order: their sums fit the fastest cache
_BLOCK = 1024  # rows whose places in the histogram are worked out together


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
    if points.chunks is None:
        points.chunks = _chunks(points.order)
    return Stump(*_search(sample.mass, sample.y, points.order, points.sorted, points.chunks))


@kernel
def _width(m: int) -> int:
    return max(m // _CHUNKS + 1, 64)


@kernel
def _chunks(order: Array) -> Array:
    """For each feature and row, the stretch of that feature's order in which the row lies."""
    chunks, width = np.empty(order.shape, np.uint16), _width(order.shape[1])
    for feature in range(len(order)):
        for chunk, first in enumerate(range(0, order.shape[1], width)):
            for row in order[feature, first : first + width]:
                chunks[feature, row] = chunk
    return chunks


@kernel
def _add_up(sums: Array, shift: Array, y: Array, chunks: Array) -> None:
    """Sum the shifts of label 0 and of label 1 in each chunk, reading the rows in memory order."""
    slots = np.empty(_BLOCK, np.uint16)
    for feature in range(len(chunks)):
        histogram = sums[feature]
        for first in range(0, len(y), _BLOCK):
            last = first + _BLOCK
            chunk, label, amount = chunks[feature, first:last], y[first:last], shift[first:last]
            for i in range(len(label)):  # apart from the loop below, so that it is vectorised
                slots[i] = 2 * chunk[i] + label[i]
            for i in range(len(label)):
                histogram[slots[i]] += amount[i]


@kernel
def _search(
    mass: Array, y: Array, order: Array, values: Array, chunks: Array
) -> tuple[int, float, bool]:
    """The stump that labels 1 above a cut errs by (1 + lead) / 2, and its mirror by (1 - lead) / 2.

    `lead` is the signed mass (label 1 counts +, label 0 counts -) below the cut minus that above.
    The sums of a chunk bound it there, so only the few chunks that could win are walked.
    """
    features, m = order.shape
    shift = np.empty(m, np.int64)  # what `lead` gains when the cut passes a point
    total = 0
    for i in range(m):
        size = int(mass[i] * _UNIT)
        signed = size if y[i] else -size
        shift[i] = 2 * signed
        total += signed
    width, slack = _width(m), _TIE + 2 * m  # each mass was rounded down by less than one unit
    count = (m - 1) // width + 1
    sums = np.zeros((features, 2 * count), np.int64)
    _add_up(sums, shift, y, chunks)

    # The best of the cuts between chunks, and the most that a cut within each could reach.
    starts, peaks = np.empty(features * count, np.int64), np.empty(features * count, np.int64)
    best = abs(total)
    for feature in range(features):
        lead, value = -total, values[feature]
        for chunk in range(count):
            if abs(lead) > best and value[chunk * width - 1] < value[chunk * width]:
                best = abs(lead)
            down, up = sums[feature, 2 * chunk], sums[feature, 2 * chunk + 1]
            starts[feature * count + chunk] = lead
            peaks[feature * count + chunk] = max(lead + up, -lead - down)
            lead += up + down
    for place in range(len(peaks)):
        if peaks[place] >= best - slack:
            feature, first = place // count, place % count * width
            rows, value = order[feature, first:], values[feature, first : first + width + 1]
            lead, peak = starts[place], 0
            for i in range(len(value) - 1):
                lead += shift[rows[i]]
                peak = max(peak, abs(lead) * (value[i] < value[i + 1]))
            peaks[place], best = peak, max(best, peak)

    enough = best - slack
    if abs(total) >= enough:
        return 0, -np.inf, total > _TIE
    place = 0
    while peaks[place] < enough:
        place += 1
    feature, cut = place // count, place % count * width
    rows, value = order[feature], values[feature]
    lead = starts[place] + shift[rows[cut]]
    while abs(lead) < enough or value[cut] == value[cut + 1]:
        cut += 1
        lead += shift[rows[cut]]
    following = cut + 1
    while mass[rows[following]] == 0:
        following += 1
    low, high = value[cut], value[following]
    middle = low / 2 + high / 2  # low + high can overflow
    return feature, middle if middle < high else low, lead < 0
