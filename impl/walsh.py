"""The fast Walsh-Hadamard transform, and with it the best parity of a distribution."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from impl.compiled import kernel
from impl.grouping import as_count, as_packed
from impl.sample import Array, Sample

MAX_BITS = 26
QUARTER = 4**4
BLOCK = 4 * QUARTER  # values that are transformed together, inside the first-level cache


@dataclass(frozen=True)
class Parity:
    """The sum modulo 2 of the bits that `mask` selects."""

    mask: int

    def __call__(self, x: Array) -> Array:
        return np.bitwise_count(x & np.uint64(self.mask)) & 1


def best_parity(sample: Sample, n: int) -> Parity:
    """A parity of least error on n-bit points, so that `sample.error` of it is opt."""
    n = as_count("n", n, MAX_BITS)
    x = as_packed(sample.x, n)
    signed = np.bincount(x.astype(np.intp), np.where(sample.y, -sample.mass, sample.mass), 2**n)
    return Parity(int(walsh_hadamard(signed).argmax()))  # entry z is 1 - 2 err(z)


def walsh_hadamard(values: ArrayLike) -> Array:
    """Entry z of the result is the sum of values[x] * (-1)^(z.x) over x. It is not normalised."""
    values = np.asarray(values)
    size = values.size
    if values.ndim != 1 or values.dtype.kind not in "biuf":
        raise ValueError(f"values must be a real vector, not {values.dtype}{list(values.shape)}")
    if size.bit_count() != 1 or size > 2**MAX_BITS:
        raise ValueError(f"the length must be a power of two up to 2^{MAX_BITS}, not {size}")
    values = np.require(values, np.float64, ["C", "W", "A"])
    if not np.isfinite(values).all():
        raise ValueError("values contain NaN or infinity")
    if size < BLOCK:  # Zeros at the end leave the first entries of the transform as they are.
        values = np.pad(values, (0, BLOCK - size))
    out = np.empty_like(values)
    _transform(values, out, np.empty(BLOCK))
    return out[:size]


@kernel
def _transform(values: Array, out: Array, spare: Array) -> None:
    """Depth first: four finished quarters are combined while they are still in a cache."""
    width = BLOCK
    for end in range(BLOCK, len(out) + 1, BLOCK):
        block = out[end - BLOCK : end]
        _rotate(values[end - BLOCK : end], block)
        for _ in range(2):
            _rotate(block, spare)
            _rotate(spare, block)
        width = BLOCK
        while end % (4 * width) == 0:
            part = out[end - 4 * width : end]
            _combine(part, part[width:], part[2 * width :], part[3 * width :])
            width *= 4
    for i in range(len(out) - width):  # An odd n leaves two halves.
        out[i], out[width + i] = out[i] + out[width + i], out[i] - out[width + i]


@kernel
def _rotate(block: Array, out: Array) -> None:
    """Transform the two lowest bits of the index and make them the highest. This vectorises."""
    for i in range(QUARTER):
        out[i], out[QUARTER + i], out[2 * QUARTER + i], out[3 * QUARTER + i] = _butterfly(
            block[4 * i], block[4 * i + 1], block[4 * i + 2], block[4 * i + 3]
        )


@kernel
def _combine(p: Array, q: Array, r: Array, s: Array) -> None:
    for i in range(len(s)):
        p[i], q[i], r[i], s[i] = _butterfly(p[i], q[i], r[i], s[i])


@kernel
def _butterfly(p: float, q: float, r: float, s: float) -> tuple[float, float, float, float]:
    p, q, r, s = p + q, p - q, r + s, r - s
    return p + r, q + s, p - r, q - s
