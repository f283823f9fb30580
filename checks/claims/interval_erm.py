"""Claim 5's algorithm: does it return an interval of least weighted error? And is opt exact?"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from unittest import mock

import numpy as np
from numpy.random import Generator

from checks import Case, cases, grid, require
from checks.oracles.intervals import error, least_error, least_error_of_many
from checks.scenarios import intervals as hard
from checks.scenarios.refusals import require_refusal
from impl.intervals import Interval, best_interval, best_union
from impl.sample import Array, Hypothesis, Sample
from reports.results import Metric
from theory.agnostic import CLAIM_5

IntervalLearner = Callable[..., Hypothesis]

# Of the total weight. A sum of 12 doubles is off by under 2^-49 of it, and ours ties at 2^-44.
ROUNDING = Fraction(1, 2**40)

conforms = partial(cases, CLAIM_5, kind="conformance", figure="Claim 5's algorithm")


def require_best_interval(learner: IntervalLearner, sample: Sample, context: str) -> None:
    x, y, weight = sample.x.tolist(), sample.y.tolist(), sample.weight.tolist()
    h, given = learner(x, y, weight), {"x": x, "y": y, "weight": weight}
    predicted = h(sample.x)
    achieved, least = error(predicted.tolist(), y, weight), least_error(x, y, weight)
    require(
        achieved <= least + ROUNDING * Fraction(sum(weight)),
        f"no interval has less weighted error ({context})",
        **given,
        predicted=predicted,
        error=float(achieved),
        least=float(least),
    )
    line = hard.probes(sample.x)
    labels = h(line)
    changes = np.flatnonzero(np.diff(labels, prepend=0) == 1)
    require(len(changes) <= 1, "h is one interval on the whole line", **given, starts=line[changes])
    require(
        (predicted == labels[line.searchsorted(sample.x)]).all() and h(line[-1:]) == labels[-1],
        "h labels a point the same whatever other points it is given",
        **given,
    )


@conforms()
def every_labelling(interval_learner: IntervalLearner) -> Iterator[None]:
    """Every labelling of up to six points, the empty interval and the whole line among them."""
    for sample in hard.every_labelling(6):
        require_best_interval(interval_learner, sample, "distinct x, equal weights")
        yield None


@conforms()
def kept_hypotheses(interval_learner: IntervalLearner) -> Iterator[None]:
    """A booster keeps its hypotheses, so a later call must not change an earlier one."""
    for sample in hard.every_labelling(3):
        given = {"x": sample.x, "y": sample.y, "weight": sample.weight}
        h = interval_learner(**given)
        before = np.array(h(sample.x))
        interval_learner(sample.x, 1 - sample.y, sample.weight)
        after, kept = h(sample.x), "h stays the same when the learner is called again"
        require(after == before, kept, **given, before=before, after=after)
        yield None


@conforms(trials=50)
def awkward_x(interval_learner: IntervalLearner, rng: Generator, trials: int) -> Iterator[None]:
    """Equal, adjacent, tiny and huge values of x, against brute force."""
    for name, positions in hard.POSITIONS.items():
        for weights in (np.ones(1), hard.WEIGHTS["with zeros"]):
            for sample in hard.small_samples(positions, weights, trials, rng):
                require_best_interval(interval_learner, sample, f"x with ties: {name}")
                yield None


@conforms(trials=80)
def awkward_weights(
    interval_learner: IntervalLearner, rng: Generator, trials: int
) -> Iterator[None]:
    """Zero, fractional, nearly equal, tiny and huge weights, against brute force."""
    for name, weights in hard.WEIGHTS.items():
        for sample in hard.small_samples(np.arange(8.0), weights, trials, rng):
            require_best_interval(interval_learner, sample, f"weights: {name}")
            yield None


@conforms(grid=grid(weighted=[False, True]))
def large_samples(
    interval_learner: IntervalLearner, rng: Generator, weighted: bool
) -> Iterator[Case]:
    """Samples of 16 to 180,000 points, or as far as a slow learner can afford."""
    interval_learner([0, 1], [0, 1], [1, 1 + weighted])  # It may compile on its first call.
    for m in (16 * 1.5 ** np.arange(24)).astype(int):
        sample = hard.large_sample(m, weighted, rng)
        h, affordable = hard.within_means(interval_learner, sample)
        counts = sample.weight.astype(np.int64)
        achieved = counts @ (h(sample.x) != sample.y)
        least = least_error_of_many(sample.x, sample.y, counts)
        name = f"no interval has less weighted error (m = {m})"
        require(achieved == least, name, error=achieved, least=least, sample=sample)
        yield Case()
        if not affordable:
            break
    yield Case(metrics={"largest sample": Metric(values=[m], better="higher")})


@conforms(trials=60)
def skewed_weights(
    interval_learner: IntervalLearner, rng: Generator, trials: int
) -> Iterator[None]:
    """Up to 100 points, a few of which hold nearly all the weight, as they do late in boosting."""
    for m in np.geomspace(13, 100, trials).astype(int).tolist():
        x, y = rng.normal(size=m), rng.integers(2, size=m)
        counts = (2 ** (30 * rng.random(m) ** 3)).astype(np.int64)  # In all, below 1 / ROUNDING.
        achieved = counts @ (interval_learner(x, y, counts)(x) != y)
        least, given = least_error_of_many(x, y, counts), {"x": x, "y": y, "weight": counts}
        name = "no interval has less weighted error (weights: skewed)"
        require(achieved == least, name, **given, error=achieved, least=least)
        yield None


@conforms(trials=60)
def our_choices(rng: Generator, trials: int) -> Iterator[None]:
    """Ours takes the first best feature, ends halfway between points, and ignores the unit."""
    for sample in hard.small_samples(np.arange(8.0), hard.WEIGHTS["with zeros"], trials, rng):
        x = np.column_stack([sample.x, rng.integers(8, size=(len(sample), 2))])
        for weight in (sample.weight, np.ones(len(x))):
            y, given = sample.y, {"x": x, "y": sample.y, "weight": weight}
            h = best_interval(x, y, weight)
            errors = [least_error(column, y, weight) for column in x.T]
            require(
                h.feature == errors.index(min(errors)), "the first best feature is chosen", **given
            )
            require(error(h(x), y, weight) == min(errors), "its interval is a best one", **given)
            require(h == _widened(h, x[weight > 0]), "ends lie halfway or at infinity", **given)
            for unit in (1e-300, 0.1, 5e307):
                scaled = best_interval(x, y, weight * unit)
                require(scaled == h, "only the ratios of weights matter", **given, unit=unit)
            alone = best_interval(x[:, h.feature], y, weight)
            require(alone == replace(h, feature=0), "other features change nothing", **given)
        yield None
    for unit in (1, 1e308):  # Every interval's error overflows at the second.
        h = best_interval(range(9), np.arange(9) % 2, [unit] * 9)
        require(h == Interval(0.5, 1.5), "of equally good intervals the first wins", unit=unit)


def _widened(h: Interval, x: Array) -> Interval:
    inside, values = x[h(x) == 1, h.feature], x[:, h.feature]
    if len(inside) == 0:
        return Interval(np.inf, -np.inf, h.feature)
    below = values[values < inside.min()].max(initial=-np.inf)
    above = values[values > inside.max()].min(initial=np.inf)
    return Interval((below + inside.min()) / 2, (above + inside.max()) / 2, h.feature)


@conforms(trials=60, figure="the best union of intervals")
def union(rng: Generator, trials: int) -> Iterator[None]:
    """The dynamic program behind opt, against brute force."""
    for m in np.linspace(1, 10, trials).round().astype(int):
        alternating = (np.arange(m) + rng.integers(2) + (rng.random(m) < 0.15)) % 2
        x = np.sort(rng.integers(4 * m, size=m))
        sample, n = Sample(x, alternating, rng.integers(1, 9, m)), int(rng.integers(4))
        h, given = best_union(sample, n), {"sample": sample, "n": n}
        require(len(h.intervals) <= n, "it has at most n intervals", **given)
        least = least_error(x.tolist(), sample.y.tolist(), sample.weight.tolist(), n)
        require(error(h(x), sample.y, sample.weight) == least, "no union errs less", **given)
        yield None
    zigzag = Sample(np.arange(10_002), np.arange(10_002) % 2)
    require_refusal("whole number", lambda: best_union(zigzag, -1))
    require_refusal("whole number", lambda: best_union(zigzag, 1.5))  # type: ignore[arg-type]
    require_refusal("must not exceed", lambda: best_union(zigzag, 2500))
    with mock.patch("impl.intervals.UNION_CELLS", 2 * 3 * 10_002):  # At its own limit it is slow.
        require(len(best_union(zigzag, 3).intervals) == 3, "a size at the limit is accepted")
    require_refusal("1 feature", lambda: best_union(Sample([[0, 0]], [1]), 1))
    require(zigzag.error(best_union(zigzag, 5001)) == 0, "enough intervals fit any labels")
