"""Grouping against plain NumPy, and the Walsh-Hadamard transform against a copy."""

from __future__ import annotations

import numpy as np

from checks.scenarios.buckets import require_disjoint_zero_sums
from checks.speed.job import Contestant, Job, Peer
from impl.grouping import group
from impl.sample import Array
from impl.walsh import Parity, walsh_hadamard
from theory.parity import LEMMA_12_SHARP

TRANSFORM_BITS = 24


def numpy_group(x: Array, a: int, b: int, rng: np.random.Generator) -> Array:
    """A shuffle and a stable argsort a level. Keys of 16 bits or fewer get NumPy's radix sort."""
    sets = np.arange(len(x), dtype=np.int32)[:, None]
    for t in range(1, a + 1):
        order = rng.permutation(len(x))
        keys = (x >> (a - t) * b).astype(np.min_scalar_type(2**b - 1))
        order = order.take(keys.take(order).argsort(kind="stable"))
        sizes = np.bincount(keys)
        pairs = np.delete(order, sizes.cumsum()[sizes % 2 == 1] - 1).reshape(-1, 2)
        x = x.take(pairs[:, 0]) ^ x.take(pairs[:, 1])
        sets = sets.take(pairs, axis=0).reshape(-1, 2**t)
    return sets


def grouping_job(bits_of_m: int, a: int, b: int) -> Job:
    m, rng = 2**bits_of_m, np.random.default_rng(0)

    def verify(x: Array, sets: Array) -> bool:
        require_disjoint_zero_sums(sets, x, a, b)
        return bool(
            LEMMA_12_SHARP.floats(LEMMA_12_SHARP.statement, groups=len(sets), a=a, b=b, m=m)
        )

    return Job(
        name="Grouping",
        size=f"m = 2^{bits_of_m}, a = {a}, b = {b}",
        prepare=lambda: rng.integers(2 ** (a * b), size=m, dtype=np.uint64),
        ours=Contestant("impl.group", lambda x: group(x, a, b, rng)),
        peers=[
            Peer(
                "NumPy shuffle and stable argsort",
                lambda x: numpy_group(x, a, b, rng),
                target=5 if bits_of_m >= 22 else None,
            )
        ],
        verify=verify,
    )


def is_transform(values: Array, result: Array) -> bool:
    """Three entries by their definition. The values are small integers, so sums are exact."""
    x = np.arange(len(values), dtype=np.uint64)
    masks = (0, 0xA5A5A5, len(values) - 1)
    return all(result[z] == values @ (1.0 - 2.0 * Parity(z)(x)) for z in masks)


JOBS = [
    grouping_job(12, 2, 2),
    *(grouping_job(bits, a, b) for bits in (22, 24) for a, b in ((4, 8), (3, 16))),
    Job(
        name="Walsh-Hadamard transform",
        size=f"n = {TRANSFORM_BITS}",
        prepare=lambda: np.random.default_rng(0).integers(-9, 10, 2**TRANSFORM_BITS).astype(float),
        ours=Contestant("impl.walsh", walsh_hadamard),
        peers=[Peer("one copy of the array", np.copy, at_most=6, note="a floor, not a transform")],
        verify=is_transform,
    ),
]
