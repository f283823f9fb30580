"""Lemma 6: a concept that beats the constants still does so after balancing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from hypothesis import assume

from checks import Case, cases, for_all, proof
from checks.scenarios.intervals import features
from checks.scenarios.leaves import ROUNDING, atoms, distribution, tied
from impl.intervals import Interval, fit_interval
from impl.sample import Hypothesis, Sample
from theory.agnostic import LEMMA_6, LEMMA_6_SHARP

proof(LEMMA_6)
proof(LEMMA_6_SHARP)


def balancing(d: Sample, concepts: Sequence[Hypothesis]) -> Case:
    """Each symbol of the lemma, for this class of concepts."""
    d = d.reweighted(d.mass)
    (negative, positive), ranked = d.totals, sorted(concepts, key=d.error)
    tallies = [d.tally(concept(d.x)) for concept in ranked]
    (a, b), *others = [(tally[1] / positive, tally[2] / negative) for tally in tallies]
    rival = max((0.5 - sum(rates) / 2 for rates in others), default=-0.5)
    given = {"p": positive, "a": a, "b": b, "rival": rival}
    g = 0.5 - min(map(d.balanced().error, concepts))
    return Case(tied(LEMMA_6, given, g=g, opt=d.error(ranked[0]), mu=min(d.totals)))


def with_intervals(d: Sample) -> Case:
    """Of all intervals only two matter: the best before balancing, and the best after."""
    return balancing(d, [fit_interval(d), fit_interval(d.balanced())])


@for_all(LEMMA_6, given={"masses": atoms(2, 5)}, search=True, rounding=ROUNDING)
@for_all(LEMMA_6_SHARP, given={"masses": atoms(2, 5)}, search=True, rounding=ROUNDING)
def generated_distributions(masses: Any) -> Case:
    """The class of intervals, on a few atoms."""
    d = distribution(masses)
    assume(all(d.totals))
    return with_intervals(d)


@cases(LEMMA_6, over="p", rounding=ROUNDING)
@cases(LEMMA_6_SHARP, over="p", rounding=ROUNDING)
def one_concept() -> Iterator[Case]:
    """A concept that misses a fifth of label 1 and none of label 0, as label 1 gains mass."""
    for p in np.linspace(0.05, 0.8, 31):
        yield balancing(distribution([(1 - p, 0.2 * p), (0, 0.8 * p)]), [Interval(1, 1)])


@cases(LEMMA_6, rounding=ROUNDING)
@cases(LEMMA_6_SHARP, rounding=ROUNDING)
def on_data(data: Sample) -> Iterator[Case]:
    """The class of intervals, on each feature."""
    return map(with_intervals, features(data))
