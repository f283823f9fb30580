"""Samples and distributions for the lecture notes' algorithms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from checks import NotApplicable
from impl.sample import Array, Hypothesis, Sample, WeakLearner

_LARGEST = np.finfo(float).max
# Few values, so that ties are common; neighbouring doubles; and sums that overflow.
AWKWARD = [0.0, 1.0, 2.0, 3.0, -1.0, 1e-7, 1 + 2**-52, 1 + 2**-51, 5e-324, 1.7e308, _LARGEST]
AWKWARD += [-1.7e308, -_LARGEST]


class Table(NamedTuple):
    """Whole weights, so that an oracle's sums are exact."""

    x: Array
    y: Array
    weight: Array


def tables(features: int = 1, rows: int = 10) -> st.SearchStrategy[Table]:
    def build(drawn: list[tuple]) -> Table:
        y, weight, *columns = map(np.array, zip(*drawn, strict=True))
        return Table(np.column_stack(columns), y, weight + (not weight.any()))

    weights = st.sampled_from([1, 2, 0, 3, 1, 2**30, 2**30 + 1])
    row = st.tuples(st.integers(0, 1), weights, *[st.sampled_from(AWKWARD)] * features)
    return st.lists(row, min_size=1, max_size=rows).map(build)


def short_samples() -> st.SearchStrategy[tuple[Array, Array]]:
    """Points on the line with any labels. Tenths repeat often, and float32 cannot hold them."""
    rows = st.lists(st.tuples(st.integers(-9, 9), st.integers(0, 1)), min_size=1, max_size=12)
    return rows.map(lambda drawn: (np.array(drawn)[:, 0] / 10, np.array(drawn)[:, 1]))


def around(x: Array) -> Array:
    """The points, the doubles next to them, and the points halfway between them."""
    values = np.unique(x)
    neighbours = [np.nextafter(values, end) for end in (-_LARGEST, _LARGEST)]
    return np.concatenate([values, *neighbours, values[:-1] / 2 + values[1:] / 2])


def ball(rng: np.random.Generator, m: int, features: int = 3) -> Sample:
    """Gaussian points, positive inside a ball with a random centre."""
    x = rng.normal(size=(m, features))
    distance = ((x - rng.normal(size=features) / 2) ** 2).sum(axis=1)
    return Sample(x, distance <= np.median(distance))


def threshold_on_atoms() -> Sample:
    """1,000 equally likely points of [0, 1], positive up to 0.6."""
    x = (np.arange(1_000) + 1 / 2) / 1_000
    return Sample(x, x <= 0.6)


def interval_with_tails(rng: np.random.Generator, atoms: int) -> Sample:
    """One interval, with masses that fall to 1e-9 at its ends, so that some atoms stay unseen.

    Left, inside and right hold about a third each, the worst case for the three hypotheses.
    """
    x = (np.arange(atoms) + rng.random(atoms)) / atoms
    low, high = rng.uniform(0.25, 0.4), rng.uniform(0.6, 0.75)
    weight = np.minimum(abs(x - low), abs(x - high)) ** 3 + 1e-9
    part = np.digitize(x, [low, high])
    weight *= (rng.dirichlet([200] * 3) / np.bincount(part, weight))[part]
    return Sample(x, part == 1, weight)


def interval_on_the_line(rng: np.random.Generator, m: int) -> Sample:
    """m uniform points, positive in the middle third."""
    x = rng.random(m)
    return Sample(x, abs(x - 1 / 2) <= 1 / 6)


def numbered(y: Array, weight: Array | None = None) -> Sample:
    """Point i is the number i, so that a hypothesis can be a table."""
    return Sample(np.arange(len(y)), y, weight)


def looked_up(labels: Array) -> Hypothesis:
    return lambda x: labels[np.ravel(x).astype(int)]


def scripted(hypotheses: Iterable[Hypothesis], shown: list[Sample] | None = None) -> WeakLearner:
    """Returns the hypotheses in turn, whatever it is shown."""
    script = iter(hypotheses)

    def learner(sample: Sample) -> Hypothesis:
        if shown is not None:
            shown.append(sample)
        return next(script)

    return learner


def first_two_rows(sample: Sample) -> Hypothesis:
    """The label of the nearer of the first two rows: to this learner, order matters."""
    centres, labels = sample.x[:2], sample.y[:2]
    return lambda x: labels[((x[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)]


class CoinLearner:
    """Has an edge on half of its attempts, on `numbered` points that outnumber the rounds by 3.

    A success errs on one point that no earlier round erred on, so that it is never perfect.
    """

    def __init__(self, y: Array, rng: np.random.Generator) -> None:
        self.rng, self.miss = rng, looked_up(1 - y)
        self.hits = [looked_up(y ^ (np.arange(len(y)) == row)) for row in range(len(y))]
        self.tosses: list[bool] = []

    def __call__(self, *_: object) -> Hypothesis:
        self.tosses.append(self.rng.random() < 1 / 2)
        return self.hits[sum(self.tosses) % len(self.hits)] if self.tosses[-1] else self.miss


def uniform_samples(rng: np.random.Generator, trials: int, m: int) -> Iterator[Array]:
    """Samples of m points of [0, 1) as rows, in blocks that stay in the cache."""
    block = 2**16 // m + 1
    return (rng.random((min(block, trials - done), m)) for done in range(0, trials, block))


def circle_scheme_fails(
    rng: np.random.Generator, trials: int, m: int, k: int, epsilon: float
) -> Array:
    """A scheme that tries to fail, on a circle of length 1. It keeps one example, whatever k is.

    All labels are 0. phi(x) says 1 on an arc just longer than epsilon that starts after x, and the
    algorithm keeps a point whose arc holds no other. So it fails when some gap exceeds epsilon.
    """
    if k < 1:
        raise NotApplicable("the scheme on the circle needs k >= 1")
    samples = (np.sort(x, axis=1) for x in uniform_samples(rng, trials, m))
    gaps = [np.diff(x, axis=1, append=x[:, :1] + 1).max(axis=1) for x in samples]
    return np.concatenate(gaps) > epsilon
