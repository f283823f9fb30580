"""Figures 2 and 3 by exhaustive enumeration, with exact probabilities. For tiny inputs only."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import xor

Indices = frozenset[int]
Grouping = frozenset[Indices]


def total(x: Sequence[int], indices: Indices) -> int:
    return reduce(xor, (x[i] for i in indices), 0)


def matchings(sets: Sequence[Indices]) -> Iterator[list[Indices]]:
    """Every way to pair the sets off, leaving one out if their number is odd, as unions."""
    if len(sets) % 2:
        for i in range(len(sets)):
            yield from matchings([*sets[:i], *sets[i + 1 :]])
    elif not sets:
        yield []
    else:
        for i in range(1, len(sets)):
            for others in matchings([*sets[1:i], *sets[i + 1 :]]):
                yield [sets[0] | sets[i], *others]


def grouping_law(x: Sequence[int], a: int, b: int) -> dict[Grouping, Fraction]:
    """The probability of each output of Figure 2."""
    law = {frozenset(frozenset([i]) for i in range(len(x))): Fraction(1)}
    for t in range(1, a + 1):
        following: dict[Grouping, Fraction] = defaultdict(Fraction)
        for sets, probability in law.items():
            buckets = defaultdict(list)
            for indices in sets:
                buckets[total(x, indices) // 2 ** ((a - t) * b) % 2**b].append(indices)
            outcomes = list(product(*map(matchings, buckets.values())))
            for outcome in outcomes:
                unions = frozenset(union for matching in outcome for union in matching)
                following[unions] += probability / len(outcomes)
        law = following
    return dict(law)


def query_law(x: Sequence[int], query: int, a: int, b: int) -> dict[Indices, Fraction]:
    """The probability of each set of examples whose labels Figure 3 may add up."""
    m = len(x)
    law: dict[Indices, Fraction] = defaultdict(Fraction)
    for sets, probability in grouping_law([*x, query], a, b).items():
        law[next((indices - {m} for indices in sets if m in indices), frozenset())] += probability
    return dict(law)


def helper_law(x: Sequence[int], y: Sequence[int], query: int, a: int, b: int) -> Fraction:
    """The probability that Figure 3 answers 1."""
    law = query_law(x, query, a, b)
    return sum((chance * total(y, indices) for indices, chance in law.items()), Fraction(0))


def walsh_hadamard_entry(values: Sequence[float], z: int) -> float:
    return sum(value * (-1) ** (x & z).bit_count() for x, value in enumerate(values))


def least_parity_error(
    x: Sequence[int], y: Sequence[int], weight: Sequence[int], n: int
) -> Fraction:
    rows = list(zip(x, y, weight, strict=True))
    errors = (
        sum(w for point, label, w in rows if (point & z).bit_count() % 2 != label)
        for z in range(2**n)
    )
    return Fraction(min(errors), sum(weight))
