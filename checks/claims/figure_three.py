"""The Parity Helper, and the circuit Q_Z, answer with the law of Figure 3."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import cases, for_all, grid, require
from checks.oracles.parity import Indices, helper_law, query_law, total
from checks.roles.parity_helper import Helper
from checks.scenarios.buckets import WIDE, Blocks, Ladder, as_sets, blocks, events_in
from checks.scenarios.laws import require_counts, require_law
from impl.parity_helper import Circuit
from impl.sample import Array, Points, Sample
from theory.parity import LEMMA_11

FIGURE_3: dict[str, Any] = {"kind": "conformance", "figure": "Figure 3"}
conforms = partial(cases, LEMMA_11, **FIGURE_3)

# Examples, and queries that in one way or another displace their pairs.
TINY = {
    "one-block": (Blocks([1, 0, 1, 1, 0, 1, 1], 1, 2), [0, 1, 2]),
    "two-blocks": (Blocks([0, 3, 1, 2, 0, 3, 1, 3], 2, 1), [0, 1, 2, 3]),
    "pairs": (Blocks([0, 0, 4, 4, 8, 8, 12, 13], 2, 2), [0, 1, 4, 12, 13, 14]),
    "three-blocks": (
        Blocks([0, 0, 16, 16, 32, 36, 48, 52, 0, 0, 32, 32], 3, 2),
        [0, 16, 20, 32, 52],
    ),
}


@for_all(LEMMA_11, given={"points": blocks(3, 9, fewest_points=1)}, trials=80, **FIGURE_3)
def possible_guess(parity_helper: Helper, points: Blocks, rng: Generator) -> None:
    """The guess is one that Figure 3 can make. The last point is the query."""
    (*x, query), a, b = points
    sets = query_law(x, query, a, b)
    for y in (np.ones(len(x), int), *rng.integers(2, size=(4, len(x)))):
        guess = parity_helper(points.packed[:-1], y, query, a, b, rng)
        possible = {total(y.tolist(), indices) for indices in sets}
        require(guess in possible, "Figure 3 can make this guess", y=y, guess=guess)


@conforms(grid=grid(points=["two-blocks", "pairs"]), trials=800)
def guess_law(parity_helper: Helper, points: str, rng: Generator, trials: int) -> None:
    """On a tiny input, the guess has the law that exhaustive enumeration gives."""
    given, queries = TINY[points]
    x, a, b, y = given.packed, given.a, given.b, np.array([1, 0, 0, 1, 0, 0, 1, 1])
    for query in queries[:2]:
        ones = sum(parity_helper(x, y, query, a, b, rng) for _ in range(trials))
        expected = float(trials * helper_law(given.x, y.tolist(), query, a, b))
        about = {"x": x, "y": y, "query": query, "a": a, "b": b}
        require_counts(ones, expected, trials, "the guess is 1 as often as in Figure 3", **about)


@conforms(grid=grid(a=[1, 2, 3], k=3) + grid(a=[1, 2], k=5), trials=400)
@conforms(grid=grid(a=[1, 2], k=1025), trials=100)
def uniform_partner(parity_helper: Helper, a: int, k: int, rng: Generator, trials: int) -> None:
    """In a last bucket of k sets, the query's is left out or paired with any other alike."""
    ladder = Ladder(a, WIDE[a], a, k)
    x, query, y = ladder.x[:-1], ladder.x[-1], np.zeros(len(ladder.x) - 1, int)
    y[: k // 2 * ladder.unit : ladder.unit] = 1  # The earlier half of the others has label 1.
    ones = sum(parity_helper(x, y, query, a, ladder.b, rng) for _ in range(trials))
    about = {"x": x, "y": y, "query": query, "a": a, "b": ladder.b}
    require_counts(ones, trials * (k // 2) / k, trials, "the query's partner is uniform", **about)


@conforms(grid=grid(b=[23, 31, 52, 63]), trials=80)
def partner_at_any_width(parity_helper: Helper, b: int, rng: Generator, trials: int) -> None:
    """A sorting key that holds block and coins has few coins left just below a word's size."""
    x, query, y = np.full(256, 2**b - 1, np.uint64), 2**b - 1, np.zeros(256, int)
    y[:8] = y[-8:] = 1
    ones = sum(parity_helper(x, y, query, 1, b, rng) for _ in range(trials))
    about = {"x": x, "y": y, "query": query, "a": 1, "b": b}
    require_counts(ones, trials * 16 / 257, trials, "the query's partner is uniform", **about)


@conforms(grid=[{"a": a, "sets": 2 if a == 8 else 7} for a in WIDE], trials=20)
@conforms(grid=grid(a=2, sets=2**15), trials=3)
def forced_guess(parity_helper: Helper, a: int, sets: int, rng: Generator, trials: int) -> None:
    """On shuffled points of full width that leave no choice, the guess is the one sum possible."""
    points, b = Ladder(a, WIDE[a], a, 2, sets).x, WIDE[a]
    for trial in range(trials):
        order = rng.permutation(len(points))
        if trial % 2:  # The query's first partner comes last, where an index may have overflowed.
            order = np.append(order[order != order[0] ^ 1], order[0] ^ 1)
        x, query = points[order[1:]], int(points[order[0]])
        y, others = rng.integers(2, size=len(x)), np.flatnonzero(order[1:] >> a == order[0] >> a)
        due = int(trial % 3 > 0)  # Mostly 1, which a query that is lost does not give.
        y[others[0]] ^= (y[others].sum() + due) % 2
        guess, about = parity_helper(x, y, query, a, b, rng), {"query": query, "a": a, "b": b}
        require(guess == due, "Figure 3 can make this guess", x=x, y=y, **about, guess=guess)


def _members(points: Blocks, queries: Array, rng: Generator) -> list[Indices]:
    """The examples whose labels Q_Z adds up, for each query. Each example gets a bit of its own."""
    x, seed = points.packed, rng.integers(2**63)
    labels = np.packbits(np.eye(len(x), dtype=bool), axis=0)
    answers = []
    for y in labels:
        examples = Sample.trusted(Points(x), y, np.ones(len(x)))
        circuit = Circuit(examples, points.a * points.b, points.a, np.random.default_rng(seed))
        answers.append(circuit(queries))
    return [frozenset(bits.nonzero()[0].tolist()) for bits in np.unpackbits(answers, axis=0).T]


@conforms(grid=grid(points=list(TINY), wide=False) + grid(points="pairs", wide=True), trials=1200)
def circuit_law(points: str, wide: bool, rng: Generator, trials: int) -> None:
    """On a tiny input, Q_Z adds up each set of labels as often as Figure 3 does."""
    given, queries = TINY[points]
    if wide:
        given, queries = given.widened(), Blocks(queries, given.a, given.b).widened().x
    runs = [_members(given, np.array(queries, np.uint64), rng) for _ in range(trials)]
    for query, seen in zip(queries, zip(*runs, strict=True), strict=True):
        require_law(
            Counter(seen),
            query_law(given.x, query, given.a, given.b),
            lambda members: events_in(as_sets([members])),
            "Q_Z has the law of Figure 3",
            **given._asdict(),
            query=query,
        )


@for_all(LEMMA_11, given={"points": blocks(5, 100, fewest_points=1)}, trials=100, **FIGURE_3)
def circuit_sets(points: Blocks, rng: Generator) -> None:
    """Q_Z adds up 2^a - 1 examples that sum to the query, or none. It is a fixed function."""
    queries = np.unique(points.packed)
    found = _members(points, np.concatenate([queries, queries[::-1]]), rng)
    require(found == found[::-1], "an answer does not depend on earlier queries")
    for query, members in zip(queries.tolist(), found, strict=False):
        about = {"query": query, "members": sorted(members)}
        require(len(members) in (0, 2**points.a - 1), "the set has 2^a points", **about)
        require(not members or total(points.x, members) == query, "it sums to zero", **about)


@conforms(grid=grid(b=[6, 16]), trials=40)
def circuit_without_noise(b: int, rng: Generator, trials: int) -> Iterator[None]:
    """Q_Z answers with the parity, or 0. Block 3 is sparse, so that queries open new buckets."""
    cube = np.indices((4, 4, 64, 2), np.uint64).reshape(4, -1)
    queries = cube[0] << 3 * b | cube[1] << 2 * b | cube[2] << b | cube[3]
    for _ in range(trials):
        masks = rng.integers(2 ** (4 * b), size=(8, 1), dtype=np.uint64)
        parities = np.packbits(np.bitwise_count(queries & masks) % 2, axis=0)[0]
        rows = rng.integers(len(queries), size=60)
        examples = Sample.trusted(Points(queries[rows]), parities[rows], np.ones(len(rows)))
        answers = Circuit(examples, 4 * b, 4, rng)(queries)
        right = (answers == parities) | (answers == 0)
        require(right, "each set sums to zero", x=examples.x, query=queries[right.argmin()])
        yield None
