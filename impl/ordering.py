"""Sort a sample on the line without `argsort`, which takes three times as long as `sort`."""

import numpy as np

from impl.rows import merge_sorted
from impl.sample import Array, Points, Sample


def presorted(sample: Sample) -> Sample:
    """The same rows with their order worked out. They may be listed in another order."""
    x, weight = sample.x, sample.weight
    if x.ndim > 1 or x.dtype != np.float64:
        return sample
    if weight.min() == weight.max():
        return _by_label(x, sample.y, weight)
    order, values = _sort_with_order(x)
    points = Points(x)
    points.order, points.sorted = order.astype(np.uint32)[None], values[None]
    return Sample.trusted(points, sample.y, weight)


def _by_label(x: Array, y: Array, weight: Array) -> Sample:
    """Rows of one label and equal weight differ only in x, so sort each label's x, and merge."""
    points, first_positive = Points(np.empty_like(x)), len(y) - np.count_nonzero(y)
    negatives, positives = np.split(points.x, [first_positive])
    for label, part in enumerate([negatives, positives]):
        x.take(np.flatnonzero(y == label), out=part, mode="clip")  # This mode needs no buffer.
        part.sort()
    rows = np.arange(len(x), dtype=np.uint32)
    points.order, points.sorted = merge_sorted(
        rows[None, : len(negatives)], negatives[None], rows[None, : len(positives)], positives[None]
    )
    return Sample.trusted(points, (rows >= first_positive).view(np.uint8), weight)


def _sort_with_order(x: Array) -> tuple[Array, Array]:
    """Each value carries its row in its last bits. Any that this misplaces are then put right."""
    row_bits = (1 << len(x).bit_length()) - 1
    # A common offset, as of timestamps, would waste the first bits. Halves cannot overflow.
    keys = (x / 2 - x[0] / 2).view(np.int64)
    keys &= ~row_bits
    keys |= np.arange(len(x), dtype=np.uint32)
    keys.view(np.float64).sort()
    order = np.bitwise_and(keys, row_bits, out=keys)
    values = x.take(order)
    repair = values.argsort(kind="stable")  # This kind takes linear time on what is nearly sorted.
    return order.take(repair), values.take(repair)
