"""What a split gains: Equation (1), and half the uncertainty as a bound on the error."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from hypothesis import assume

from checks import Case, cases, for_all, proof, require, witness
from checks.scenarios.intervals import features
from checks.scenarios.leaves import (
    ROUNDING,
    atoms,
    distribution,
    partition,
    quantile_partitions,
    tied,
)
from impl.intervals import Interval, fit_interval
from impl.leaf import Leaf
from impl.sample import Hypothesis, Sample
from impl.uncertainty import gain
from theory.agnostic import EQ_1, EQ_1_SHARP, UNCERTAINTY_BOUND

proof(EQ_1)
witness(EQ_1)
proof(EQ_1_SHARP)
proof(EQ_1_SHARP, part="identity")
proof(UNCERTAINTY_BOUND, part="leaf")
proof(UNCERTAINTY_BOUND, part="gain")


def split(leaf: Leaf, h: Hypothesis) -> Case:
    """Each symbol of Equation (1), as the booster computes it."""
    sample, w = leaf.sample, leaf.positive + leaf.negative
    _, missed, false_alarms, _ = sample.tally(h(sample.x))
    rates = {"a": missed / leaf.positive, "b": false_alarms / leaf.negative}
    leaf.consider(h)
    g = 0.5 - min(sample.balanced().error(h), 1)
    given = {"P": leaf.positive, "N": leaf.negative, **rates}
    return Case(tied(EQ_1, given, Delta=leaf.gain, g=g, w=w, u=leaf.uncertainty / w))


@for_all(EQ_1, given={"masses": atoms(3, 3)}, trials=100, rounding=ROUNDING, search=True)
@for_all(EQ_1_SHARP, given={"masses": atoms(3, 3)}, trials=100, rounding=ROUNDING, search=True)
def generated_splits(masses: Any) -> Case:
    """A leaf of two atoms is split, and a third atom lies outside it."""
    whole = distribution(masses)
    leaf = partition(whole, whole.x == 2)[0]
    assume(leaf.uncertainty > 0)
    return split(leaf, Interval(1, 1))


@cases(EQ_1, over="g", rounding=ROUNDING)
@cases(EQ_1_SHARP, over="g", rounding=ROUNDING)
def least_gain() -> Iterator[Case]:
    """The least gain at each edge, over all ways to divide the error between the labels."""
    for g in np.linspace(0.01, 0.49, 25):
        a = (1 - 2 * g) * np.linspace(0, 1, 21)
        b = 1 - 2 * g - a
        gains = np.vectorize(gain)(a / 2, (1 - b) / 2, (1 - a) / 2, b / 2)
        yield Case({"P": 0.5, "N": 0.5, "a": a, "b": b, "g": g, "Delta": gains})


@cases(EQ_1, name="on-data", rounding=ROUNDING)
@cases(EQ_1_SHARP, name="on-data", rounding=ROUNDING)
def splits_of_data(data: Sample) -> Iterator[Case]:
    """The split that interval ERM proposes on each feature."""
    for line in features(data):
        yield split(Leaf.root(line), fit_interval(line.balanced()))


def totals(leaves: list[Leaf]) -> Case:
    wrong = [leaf.sample.weight @ (leaf.sample.y != leaf.label) for leaf in leaves]
    err = sum(leaf.error for leaf in leaves)
    require(abs(err - sum(wrong)) <= ROUNDING, "a leaf's error is that of its label", wrong=wrong)
    return Case({"err": err, "U": sum(leaf.uncertainty for leaf in leaves)})


@for_all(UNCERTAINTY_BOUND, given={"masses": atoms(1, 8)}, trials=100, search=True)
def generated_partitions(masses: Any) -> Case:
    """Each atom is a leaf."""
    whole = distribution(masses)
    return totals(partition(whole, whole.x))


@cases(UNCERTAINTY_BOUND, over="p")
def one_leaf() -> Iterator[Case]:
    """Error and half the uncertainty of a single leaf."""
    for p in np.linspace(0, 1, 39):
        yield Case({**totals([Leaf.root(distribution([(1 - p, p)]))]).values, "p": p})


@cases(UNCERTAINTY_BOUND, name="on-data")
def partitions_of_data(data: Sample) -> Iterator[Case]:
    """Each feature, cut into ten cells."""
    return map(totals, quantile_partitions(data, 10))
