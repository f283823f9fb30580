"""The weak learners, the sampler and the vote, each against its definition."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, for_all, require
from checks.oracles.adaboost import first_best_ray, first_best_stump, ray_errors
from checks.scenarios.boosting import AWKWARD, Table, around, numbered, tables
from impl import Sample
from impl.rays import best_of_three
from impl.sample import Array, Points
from impl.stumps import Stump, best_stump
from impl.vote import Vote
from impl.weights import draw_rows, initial_weights
from theory.lecture import TRAINING_ERROR, WEAK_TO_STRONG

AS_DEFINED: dict[str, Any] = {"kind": "conformance", "figure": "its definition"}


@for_all(TRAINING_ERROR, given={"table": tables(features=2)}, trials=80, **AS_DEFINED)
def best_stump_on_awkward_values(table: Table) -> None:
    """The stump is the first of least error, on ties, adjacent doubles and huge values."""
    feature, low, high, above = first_best_stump(*table)
    stump = best_stump(Sample(*table))
    require((stump.feature, stump.above) == (feature, above), "it is the first best", got=stump)
    if low == high:
        require(stump.threshold == -np.inf, "a constant has the threshold -inf", got=stump)
    else:
        middle = float((Fraction(low) + Fraction(high)) / 2)
        require(low <= stump.threshold < high, "it cuts between the two points", got=stump)
        halfway = np.isclose(stump.threshold, middle, 2**-51, 1e-323)
        require(halfway, "it cuts halfway", got=stump)
    expected = (table.x[:, feature] > low) == above
    require((stump(table.x) == expected)[table.weight > 0], "it labels as it was scored")


def _is_first_best(x: Array, y: Array, weight: Array, sample: Sample) -> Case:
    feature, low, high, above = first_best_stump(x, y, weight)
    got, due = best_stump(sample), Stump(feature, (low + high) / 2, above)
    require(got == due, "it is the first best", got=got, due=due, x=x, y=y, weight=weight)
    return Case()


@cases(TRAINING_ERROR, trials=3, **AS_DEFINED)
def best_stump_at_any_position(rng: Generator, trials: int) -> Iterator[Case]:
    """The same on longer samples, with the best cut at either end and around every 64th row."""
    places = [
        (1100, cut) for cut in (0, 1, 62, 63, 64, 1023, 1098, *rng.integers(1099, size=trials))
    ]
    for m, cut in [*places, (70_000, 69_990)]:  # The last has the most chunks, and wider ones.
        rank, feature = rng.permutation(m), int(rng.integers(3))
        x = rng.integers(4, size=(m, 3)).astype(float)
        x[:, feature] = np.clip(rank, cut - 20, cut + 20)
        y = (rank > cut) ^ (rng.random(m) < 0.05) * (abs(rank - cut) > 20) ^ rng.integers(2)
        weight = np.where(abs(rank - cut) < 2, m, rng.integers(4, size=m))
        yield _is_first_best(x, y, weight, Sample(x, y, weight))


@cases(TRAINING_ERROR, trials=24, **AS_DEFINED)
def best_stump_among_close_rivals(rng: Generator, trials: int) -> Iterator[Case]:
    """The same on random labels, where many cuts come close, and again under other weights."""
    for _ in range(trials):
        m = rng.choice([64, 65, 128, 129, 300])
        x, y = rng.integers([3, 20, 99], size=(m, 3)).astype(float), rng.integers(2, size=m)
        sample = Sample(x, y)
        for weight in (np.ones(m, int), rng.integers(4, size=m)):
            yield _is_first_best(x, y, weight, sample.reweighted(weight / 1))


@cases(TRAINING_ERROR, trials=12, **AS_DEFINED)
def features_are_sorted(rng: Generator, trials: int) -> Iterator[Case]:
    """Each feature's order is right, also for values that differ only in their last bits."""
    for m in [1, 2, 3, 4, 255, 256, 257, *rng.integers(1, 600, trials)]:
        close = rng.choice([-1, 1], m) * (1 + rng.integers(99, size=m) * 2**-52)
        swapped = np.arange(m) * 2**-52 + 1
        swapped[-2:], swapped[0] = swapped[:-3:-1].copy(), -8
        x = np.column_stack([rng.normal(size=m), close, swapped, rng.choice(AWKWARD, m)])
        for points in (Points(x), Points(rng.integers(2**64, size=m, dtype=np.uint64))):
            columns = np.atleast_2d(points.x.T)
            require(np.sort(points.order) == np.arange(m), "each order lists each row once", x=x)
            for values in (points.sorted, np.take_along_axis(columns, points.order, axis=1)):
                require(values == np.sort(columns), "each order is increasing", x=x)
        yield Case()


@cases(TRAINING_ERROR, trials=150, **AS_DEFINED)
def best_stump_on_ties(rng: Generator, trials: int) -> Iterator[Case]:
    """Neither rounding nor the scale of the weights decides a tie, and a lead of 2⁻⁴⁰ does."""
    for trial in range(trials):
        m = rng.integers(1, 9)
        x, y = rng.integers(4, size=(m, 2)).astype(float), rng.integers(2, size=m)
        weight = rng.integers(1, 4, m) * 2**35 + rng.integers(2, size=m) * (trial % 2)
        scaled = weight * rng.choice([0.1, 1e-300, 1e280])
        yield _is_first_best(x, y, weight, Sample(x, y, scaled))


@for_all(WEAK_TO_STRONG, given={"table": tables()}, trials=80, **AS_DEFINED)
def best_of_three_rays(table: Table) -> None:
    """The three-hypothesis learner returns the best of its three, and the first on a tie."""
    x, y, weight = table.x[:, 0], table.y, table.weight
    error = weight @ (best_of_three(Sample(x, y, weight))(x) != y)
    require(error == min(ray_errors(x, y, weight)), "it has the least weighted error")
    equal, probes = np.minimum(weight, 1), around(x)  # Only equal weights tie without rounding.
    labels = best_of_three(Sample(table.x, y, equal))(probes)
    require(labels == first_best_ray(x, y, equal, probes), "it is the first best of the three")


@cases(TRAINING_ERROR, trials=3, **AS_DEFINED)
def draws_invert_the_distribution(rng: Generator, trials: int) -> Iterator[Case]:
    """A uniform number draws the row whose stretch of [0, 1) holds it, so never one of weight 0."""
    for m in [1, 2, 63, 64, 65, 129, 448, *rng.integers(1, 3000, trials)]:
        # With 2^12 units in all, every mass and every end of a stretch is exact.
        weight = rng.multinomial(2**12, rng.dirichlet(np.full(m, 0.3)))
        units = rng.permutation(2**12)
        uniforms = (units + rng.choice([0, 0.5, 1 - 2**-40], 2**12)) / 2**12
        source: Any = SimpleNamespace(random=lambda count, given=uniforms: given[:count])
        rows = draw_rows(initial_weights(numbered(np.zeros(m), weight)), 2**12, source)
        expected = np.repeat(np.arange(m), weight)[units]
        require(np.array_equal(rows, expected), "draws follow D_t", weight=weight)
        yield Case()


@cases(TRAINING_ERROR, trials=6, **AS_DEFINED)
def vote_is_the_weighted_sum(rng: Generator, trials: int) -> Iterator[Case]:
    """Compiled for stumps or not, the score is Σ α h, and a tie is label 0."""
    for m in [0, 1, 255, 256, 257, 600, *rng.integers(1, 1500, trials)]:
        features, voters = rng.integers(1, 6), rng.integers(0 if m == 1 else 1, 12)
        x = rng.integers(4, size=(m, features)) / 10
        stumps = [
            Stump(int(rng.integers(features)), rng.choice([-np.inf, 0.1, 0.2]), rng.random() < 0.5)
            for _ in range(voters)
        ]
        signs = np.array([2 * ((x[:, h.feature] > h.threshold) == h.above) - 1 for h in stumps])
        signs = signs.reshape(voters, m)
        points = x[:, 0] if features == 1 else x
        mixed = [*stumps[:1], *(lambda x, h=h: h(x).astype(int) for h in stumps[1:])]
        for hypotheses in (stumps, mixed):
            alphas = rng.random(voters) + 0.01
            score = Vote(hypotheses, alphas.tolist()).score(points)  # type: ignore[arg-type]
            require(np.isclose(score, alphas @ signs, 0, 1e-13), "the score is Σ α h", h=stumps)
            labels = Vote(hypotheses, [0.1] * voters)(points)  # type: ignore[arg-type]
            require(labels == (signs.sum(axis=0) > 0), "equal steps tie exactly, to 0", h=stumps)
        yield Case()
    require(Vote([], [])([1.0]) == 0, "the empty vote says 0")
    require(
        Stump(0, 0.1, True)(np.array([0.1], np.float32)),
        "float32 points do not round the threshold",
    )
