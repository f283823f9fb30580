"""From a weak agnostic guesser to a weak agnostic learner.

Lemma 4 of Kalai, Mansour and Verbin, "On Agnostic Boosting and Parity Learning" (2008).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from numbers import Integral
from typing import NamedTuple

import numpy as np

from impl.sample import Hypothesis, Sample

# Given a training set Z and coins, returns Q_Z: what the guesser would predict at each point.
Guesser = Callable[[Sample, np.random.Generator], Hypothesis]

MAX_CANDIDATES = 100_000


class Selection(NamedTuple):
    hypothesis: Hypothesis
    errors: list[float]  # of each Q_i on the test set; a lone candidate is not tested
    examples: int  # drawn in all


def learn_from_guesser(
    guesser: Guesser,
    draw: Callable[[int], Sample],
    rng: np.random.Generator,
    *,
    m: int,
    gamma: float | None = None,
    candidates: int | None = None,
    test_size: int | None = None,
) -> Selection:
    """Train several Q_i on m examples each, and keep the one that errs least on a test set.

    `draw(k)` returns k fresh examples. `candidates` (the paper's m') and `test_size` default to the
    lemma's values at the guesser's edge `gamma`; smaller ones are cheaper and void its guarantee.
    """
    if candidates is None or test_size is None:
        if gamma is None or not 0 < gamma < 0.5:
            raise ValueError("give gamma between 0 and 1/2, or both candidates and test_size")
        if candidates is None:
            candidates = math.ceil(1 / gamma)
        if test_size is None:
            test_size = math.ceil(32 / gamma**2 * math.log(20 / gamma))
    for name, count in [("m", m), ("candidates", candidates), ("test_size", test_size)]:
        if not isinstance(count, Integral) or count < 1:
            raise ValueError(f"{name} must be a positive integer, not {count!r}")
    if candidates > MAX_CANDIDATES:
        raise ValueError(f"{candidates:,} candidates exceed the limit of {MAX_CANDIDATES:,}")

    # With shared coins, a guesser that is good only on average could fail in every Q_i at once.
    circuits = [guesser(draw(m), coins) for coins in rng.spawn(candidates)]
    if candidates == 1:
        return Selection(circuits[0], [], m)
    test = draw(test_size)
    errors = [test.error(circuit) for circuit in circuits]
    return Selection(circuits[int(np.argmin(errors))], errors, candidates * m + test_size)
