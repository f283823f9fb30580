"""The lecture notes' algorithms refuse input outside their premises, and name the cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from checks import Case, cases, require
from checks.scenarios.refusals import require_refusal
from impl import Sample
from impl.adaboost import Settings, adaboost
from impl.compression import Examples, compress, decompress, decompress_threshold
from impl.rays import best_of_three
from impl.sample import Array, Hypothesis
from impl.stumps import Stump, best_stump
from impl.vote import Vote
from impl.weak_to_strong import plan, weak_to_strong
from theory.lecture import ADABOOST_COMPRESSION, SAMPLE_SIZE, TRAINING_ERROR

AS_DOCUMENTED: dict[str, Any] = {"kind": "conformance", "figure": "the documented limits"}
X, Y = np.arange(4.0), np.array([0, 1, 1, 0])


def _refused(cause: str, function: Callable[..., Any], *arguments: Any, **options: Any) -> Case:
    require_refusal(cause, lambda: function(*arguments, **options))
    return Case()


def _saying(labels: Array) -> Hypothesis:
    return lambda _: labels


@cases(TRAINING_ERROR, **AS_DOCUMENTED)
def refusals() -> Iterator[Case]:
    """AdaBoost, its learners and its vote refuse what they cannot handle."""
    sample, bits = Sample(X, Y), Sample(X.astype(np.uint64), Y)
    for count in (0, -1, 2.0, 10**7 + 1):
        yield _refused("rounds must", adaboost, sample, best_stump, count)
        yield _refused("attempts must", Settings, attempts=count)
        yield _refused("subsample_size must", Settings, subsample_size=count)
    Settings(attempts=10**7, subsample_size=1, gamma=0.499)
    for gamma in (-1e-9, 0.5, 0.6, np.nan):
        yield _refused("gamma must", Settings, gamma=gamma)
    yield _refused("must then be positive", Settings, fixed_step=True)
    for labels in (2 * Y - 1, 2 * Y, Y / 2, Y * np.nan):
        yield _refused("other than 0 and 1", Vote([_saying(labels)], [1.0]), X)
    for labels in (Y[:3], np.append(Y, 0), Y[:, None]):
        yield _refused("returned shape", Vote([_saying(labels)], [1.0]), X)
    yield _refused("real features", best_stump, bits)
    yield _refused("one real feature", best_of_three, bits)
    yield _refused("one real feature", best_of_three, Sample(np.ones((4, 2)), Y))
    first = Stump(0, 0.0, True)
    for feature in (1, 2, -1):
        vote = Vote([first, first, Stump(feature, 0.0, True)], [1.0] * 3)
        yield _refused(f"reads feature {feature}", vote, X)
    for alphas in ([], [1.0, 1.0]):
        yield _refused("one step for each", Vote, [first], alphas)
    for alpha in (0.0, -1.0, np.inf, np.nan):
        yield _refused("positive and finite", Vote, [first], [alpha])


@cases(ADABOOST_COMPRESSION, name="refusals", **AS_DOCUMENTED)
def compression_refusals() -> Iterator[Case]:
    """A run that its subsamples do not determine is not compressed."""
    boost = partial(adaboost, Sample(X, Y), best_stump, 2, gamma=0.1, rng=0)
    yield _refused("whole sample", compress, boost(fixed_step=True))
    yield _refused("adaptive step", compress, boost(subsample_size=3))
    for kept, size in [(Examples(X, Y), 3), (Examples(X, Y[:2]), 2), (Examples(X[:2], Y), 2)]:
        yield _refused("do not make subsamples", decompress, kept, best_stump, size)
    yield _refused("subsample_size must", decompress, Examples(X, Y), best_stump, 0)
    for size in (2, 3):
        yield _refused("at most one", decompress_threshold, Examples(X[:size], Y[:size]))


@cases(SAMPLE_SIZE, name="refusals", **AS_DOCUMENTED)
def plan_refusals() -> Iterator[Case]:
    """Parameters outside the theorem, or that need too many examples or rounds, are refused."""
    fine: Any = {"gamma": 0.1, "subsample_size": 1, "epsilon": 0.1, "delta": 0.1}
    for name, top in [("gamma", 0.5), ("epsilon", 1), ("delta", 1), ("subsample_size", 0.5)]:
        for bad in (0, -1, top, 1.5, np.nan):
            yield _refused(f"{name} must", plan, **fine | {name: bad})
    for name, tiny in [("gamma", 1e-300), ("epsilon", 1e-300), ("epsilon", 5.5e-11)]:
        yield _refused("more than 1e+15 examples", plan, **fine | {name: tiny})
    require(plan(**fine | {"epsilon": 6.5e-11}).sample_size > 9e14, "the limit is 1e15 examples")
    draw = Sample(X, Y).draw
    yield _refused("rounds that gamma", weak_to_strong, draw, best_stump, **fine | {"gamma": 1e-3})
