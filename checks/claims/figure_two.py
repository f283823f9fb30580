"""Grouping does what Figure 2 says: every iteration draws a uniform matching in each bucket."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import cases, for_all, grid, require
from checks.oracles.parity import grouping_law
from checks.roles.grouping import Grouping
from checks.scenarios.buckets import (
    WIDE,
    Blocks,
    Ladder,
    as_sets,
    blocks,
    events_in,
    neighbours,
    require_disjoint_zero_sums,
)
from checks.scenarios.laws import require_counts, require_law
from impl.matching import uniform_below
from impl.sample import Array
from theory.parity import LEMMA_12

FIGURE_2: dict[str, Any] = {"kind": "conformance", "figure": "Figure 2"}
conforms = partial(cases, LEMMA_12, **FIGURE_2)

TINY = {
    "one-block": Blocks([1, 0, 1, 1, 0, 1, 0], 1, 1),
    "two-blocks": Blocks([0, 3, 1, 2, 0, 3, 1, 2, 1], 2, 1),
    "lopsided": Blocks([4, 0, 0, 8, 0, 4, 0, 8, 12, 12], 2, 2),
    "three-blocks": Blocks([0, 4, 1, 5, 2, 6, 3, 7, 0, 6], 3, 1),
}


@for_all(LEMMA_12, given={"points": blocks(3, 9)}, trials=80, **FIGURE_2)
def possible_output(grouping: Grouping, points: Blocks, rng: Generator) -> None:
    """The output is one that Figure 2 can give."""
    possible = grouping_law(*points)
    for _ in range(4):
        sets = grouping(points.packed, points.a, points.b, rng).tolist()
        valid = as_sets(sets) in possible and len(as_sets(sets)) == len(sets)
        require(valid, "Figure 2 can give these sets", sets=sets)


@conforms(
    grid=[*grid(points=list(TINY), wide=False), *grid(points="lopsided", wide=True)], trials=1200
)
def exact_law(grouping: Grouping, points: str, wide: bool, rng: Generator, trials: int) -> None:
    """On a tiny input, the output has the law that exhaustive enumeration gives."""
    given = TINY[points].widened() if wide else TINY[points]
    x, a, b = given.packed, given.a, given.b
    seen = Counter(as_sets(grouping(x, a, b, rng).tolist()) for _ in range(trials))
    require_law(seen, grouping_law(*given), events_in, "the matching is uniform", x=x, a=a, b=b)


@conforms(trials=3000)
def coins(rng: Generator, trials: int) -> None:
    """Our matching draws from SplitMix64, and its choices are uniform even in the largest range."""

    def draws(k: int, state: int, count: int) -> Iterator[int]:
        for _ in range(count):
            number, state = uniform_below(np.uint64(k), np.uint64(state))
            yield number

    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]  # from the seed 0
    require(list(draws(2**31, 0, 3)) == [z >> 33 for z in published], "it is SplitMix64")
    # Without rejection, half of these would be multiples of 3.
    numbers = np.array(list(draws(3 * 2**30, int(rng.integers(2**63)), trials)))
    require_counts(np.bincount(numbers % 3, minlength=3), trials / 3, trials, "a choice is uniform")


def _matchings(ladder: Ladder, sets: Array) -> Array:
    """A number for each bucket, with a bit for each two of its units that share a set."""
    row = -np.arange(1, ladder.copies * ladder.k + 1)
    row[ladder.units(sets)] = np.arange(len(sets))[:, None]
    rows = row.reshape(ladder.copies, ladder.k)
    pairs = combinations(range(ladder.k), 2)
    return np.sum([(rows[:, i] == rows[:, j]) << bit for bit, (i, j) in enumerate(pairs)], axis=0)


@conforms(grid=[{"a": a, "b": WIDE[a]} for a in (1, 2, 4, 8)] + grid(a=3, b=8), trials=2048)
@conforms(grid=grid(a=3, b=21) + grid(a=2, b=10), trials=16_384)
def small_buckets(grouping: Grouping, a: int, b: int, rng: Generator, trials: int) -> None:
    """At each iteration, all matchings of 3, 4 and 5 sets are equally likely, call after call."""
    for t, k in ((t, k) for t in range(1, a + 1) for k in (3, 4, 5)):
        least = 2 ** (a - t)  # copies, for which later iterations leave nothing out
        wanted = max(trials // 2 ** (t - 1), 160) if k > 3 or a > 3 else trials
        room = min(2**b // (k * 2 ** (t - 2) if t > 1 else 1), 1024, max(wanted // 2, least))
        if room < least:
            continue
        ladder = Ladder(a, b, t, k, room // least * least)
        calls = 2 * -(-wanted // (2 * ladder.copies))
        seen = np.array([_matchings(ladder, grouping(ladder.x, a, b, rng)) for _ in range(calls)])
        pairs = list(map(frozenset, combinations(range(k), 2)))
        legal = {
            sum(1 << pairs.index(pair) for pair in matching): sorted(map(sorted, matching))
            for matching in grouping_law([0] * k, 1, 1)
        }
        # A later iteration may join both pairs of a bucket, which hides how they were matched.
        shown = np.isin(seen, list(legal))
        about = {"x": Ladder(a, b, t, k, least).x, "a": a, "b": b, "bucket_size": k}
        hidden = np.bitwise_count(seen) == 6
        require(shown | hidden, "a set is left out only from a bucket of odd size", **about)

        counts, draws = [np.count_nonzero(seen == each) for each in legal], int(shown.sum())
        events = [f"a bucket's sets are matched as {matching}" for matching in legal.values()]
        uniform = f"the matching of iteration {t} is uniform"
        require_counts(counts, draws / len(legal), draws, uniform, events=events, **about)

        both = shown[::2] & shown[1::2]
        repeats, draws = np.count_nonzero(both & (seen[::2] == seen[1::2])), int(both.sum())
        fresh = f"the matching of iteration {t} is drawn afresh in each call"
        require_counts(repeats, draws / len(legal), draws, fresh, **about)


@conforms(grid=[{"a": a, "b": WIDE[a], "size": 2**14} for a in (2, 4)], trials=8)
@conforms(grid=grid(a=1, b=64, size=2**16) + grid(a=3, b=13, size=2**13), trials=6)
@conforms(grid=grid(a=3, b=21, size=[2**7, 2**9]), trials=64)
def large_buckets(
    grouping: Grouping, a: int, b: int, size: int, rng: Generator, trials: int
) -> None:
    """At each iteration, a set's place in a large bucket does not bear on its fate."""
    for t in range(1, a + 1):
        k = size // 2 ** (t - 1) + 1
        ladder = Ladder(a, b, t, k)
        about = {"x": ladder.x, "a": a, "b": b, "bucket_size": k}
        runs = []
        for _ in range(trials):
            # If the matching is uniform, shuffling the rows and each row leaves a uniform order.
            units = ladder.units(grouping(ladder.x, a, b, rng))
            runs.append(rng.permuted(rng.permutation(units), axis=1).ravel())

        left_out = k * (k - 1) // 2 - np.sum(runs, axis=1)
        for parts in (4, k):
            part = np.arange(k) * parts // k
            seen = np.bincount(part[left_out], minlength=parts)
            at_random = f"iteration {t} ignores one set of an odd bucket at random"
            require_counts(seen, trials * np.bincount(part) / k, trials, at_random, **about)

        earlier = np.append(runs[0], left_out[0]).argsort()
        for name, place in {"the input": np.arange(k), "an earlier output": earlier}.items():
            stretches = {parts: place * parts // k for parts in (2, 8, 64)}
            for parts, colour in {**stretches, 12: place % 12}.items():  # Strides count too.
                seen, expected = neighbours(colour, parts, runs[1:])
                uniform = f"the matching of iteration {t} does not follow the order of {name}"
                require_counts(seen, expected, (trials - 1) * (k // 2), uniform, **about)


@conforms(grid=grid(a=[2, 3, 4]), trials=60_000)
def mixed_origins(grouping: Grouping, a: int, rng: Generator, trials: int) -> None:
    """Sets from buckets of 32 and sets from buckets of two are then matched alike.

    Sorting keys that are drawn once, and used again in a later iteration, tell them apart.
    """
    b, size = WIDE[a], 2**14
    x = Ladder(a - 1, b, a - 1, 2, size >> a - 1).x << b
    # In the first half of the points, every 16 buckets of iteration a - 1 become one.
    heads, block = x[: size // 2 : 2 ** (a - 2)], np.uint64(2**b - 1 << b)
    heads[:] = heads & ~block | np.repeat(heads[::32] & block, 32)
    given, orders = {"x": x, "a": a, "b": b}, []
    for _ in range(-(-trials // (size >> a))):
        sets = grouping(x, a, b, rng)
        require_disjoint_zero_sums(sets, x, a, b)
        require(len(sets) == size >> a, "a set is left out only from a bucket of odd size", **given)
        halves = np.sort(sets, axis=1)[:, [0, -1]]  # These points show where its halves come from.
        orders.append(rng.permuted(halves, axis=1).ravel())
    seen, expected = neighbours(np.arange(size) * 2 // size, 2, orders)
    fresh = f"the matching of iteration {a} does not depend on the sizes of earlier buckets"
    require_counts(seen, expected, len(orders) * (size >> a), fresh, **given)
