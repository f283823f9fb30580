"""Observed counts against an exact law, at a stated error level."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from checks import require
from checks.harness.statistics import ERROR_LEVEL

COMPARISONS = 100  # the most calls that one check may make: they share its error level


def require_counts(
    seen: ArrayLike, expected: ArrayLike, draws: int, property: str, /, **example: Any
) -> None:
    """Each count sums `draws` bits, independent or drawn without replacement.

    By Hoeffding (1963, Theorems 1 and 4) it strays so far to one side with probability at most
    exp(-surprise). An impossible count has infinite surprise.
    """
    from scipy.special import rel_entr

    seen, expected = (np.ravel(side) for side in np.broadcast_arrays(seen, expected))
    surprise = rel_entr(seen, expected) + rel_entr(draws - seen, draws - expected)
    worst = surprise.argmax()
    if names := example.pop("events", None):
        example["event"] = names[worst]
    allowed = math.log(2 * len(seen) * COMPARISONS / ERROR_LEVEL)
    counts = {"seen": seen[worst], "expected": round(float(expected[worst]), 2), "out_of": draws}
    require(surprise[worst] <= allowed, property, **example, **counts)


def require_law(
    seen: Mapping[Any, int],
    law: Mapping[Any, Any],
    events_in: Callable[[Any], Iterable[Hashable]],
    property: str,
    /,
    **example: Any,
) -> None:
    """Compare the frequency of each event. `seen` counts independent outcomes."""

    def by_event(outcomes: Mapping[Any, Any]) -> Counter[Hashable]:
        totals: Counter[Hashable] = Counter()
        for outcome, weight in outcomes.items():
            for event in events_in(outcome):
                totals[event] += weight
        return totals

    draws, counts, chances = sum(seen.values()), by_event(seen), by_event(law)
    events = sorted({*counts, *chances}, key=str)
    expected = [float(draws * chances[event]) for event in events]
    require_counts([counts[e] for e in events], expected, draws, property, events=events, **example)
