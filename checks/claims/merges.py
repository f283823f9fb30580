"""What a merge costs: Lemma 8 for two given leaves, Lemma 9 for the cheapest neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, for_all, grid, proof, require
from checks.harness.symbolic import search
from checks.scenarios.leaves import (
    ROUNDING,
    atoms,
    masses_of,
    quantile_partitions,
    tied,
    worst_partition,
)
from impl.sample import Array, Sample
from impl.uncertainty import cheapest_merge, gain, uncertainty
from reports.results import Figure, Series
from theory.agnostic import LEMMA_8, LEMMA_8_SHARP, LEMMA_9, LEMMA_9_SHARP

proof(LEMMA_8)
for step in LEMMA_8_SHARP.parts:
    proof(LEMMA_8_SHARP, part=step)
search(LEMMA_8_SHARP)


def merge(one: Array, other: Array) -> Case:
    """Each symbol of Lemma 8 as the booster computes it, for rows (N, P) or arrays of them."""
    (n1, p1), (n2, p2) = one.T, other.T
    w1, w2, term = n1 + p1, n2 + p2, np.vectorize(uncertainty)
    given = {"w1": w1, "w2": w2, "p1": p1 / w1, "p2": p2 / w2}
    cost = np.vectorize(gain)(p1, n1, p2, n2)
    return Case(tied(LEMMA_8, given, Delta=cost, u1=term(p1, n1) / w1, u2=term(p2, n2) / w2))


def all_pairs(masses: Array) -> Case:
    """In both orders, since the lemma names the purer leaf first."""
    pairs = np.array(list(combinations(masses, 2)))
    return merge(*np.concatenate([pairs, pairs[:, ::-1]]).swapaxes(0, 1))


@for_all(LEMMA_8, given={"masses": atoms(2, 4)}, trials=100, rounding=ROUNDING, search=True)
@for_all(LEMMA_8_SHARP, given={"masses": atoms(2, 4)}, trials=100, rounding=ROUNDING, search=True)
def generated_leaves(masses: Any) -> Case:
    """Every pair among a few leaves."""
    return all_pairs(np.array(masses) / np.sum(masses))


@cases(LEMMA_8, over="p2", rounding=ROUNDING)
@cases(LEMMA_8_SHARP, over="p2", rounding=ROUNDING)
def dearest_merge() -> Iterator[Case]:
    """A pure leaf and another, at the weights that make their merge dearest."""
    w2 = np.linspace(0.2, 0.4, 41)[:, None]
    for p2 in np.linspace(0.02, 0.5, 25):
        case = merge((1 - w2) * [1, 0], w2 * [1 - p2, p2])
        yield Case({**case.values, "p2": p2})


@cases(LEMMA_8, name="on-data", rounding=ROUNDING)
@cases(LEMMA_8_SHARP, name="on-data", rounding=ROUNDING)
def merges_in_data(data: Sample) -> Iterator[Case]:
    """Every pair among ten cells of each feature."""
    for leaves in quantile_partitions(data, 10):
        if len(leaves) > 1:
            yield all_pairs(masses_of(leaves))


def neighbours(masses: Array) -> Case:
    by_p = masses[np.argsort(masses[:, 1] / masses.sum(axis=1))]
    return merge(by_p[:-1], by_p[1:])


def cheapest(masses: Array) -> Case:
    cost, costs = cheapest_merge(masses)[2], neighbours(masses).values["Delta"]
    property = "the merge is a cheapest one among neighbours in p"
    require(abs(cost - costs.min()) <= ROUNDING, property, masses=masses, cost=cost, costs=costs)
    return Case({"L": len(masses), "Delta": cost}, {"masses": masses})


@for_all(LEMMA_9, given={"masses": atoms(13, 20)}, trials=40, search=True)
@for_all(LEMMA_9_SHARP, given={"masses": atoms(3, 8)}, trials=100, search=True)
def generated_partitions(masses: Any) -> Case:
    """The cheapest merge in a partition."""
    return cheapest(np.array(masses) / np.sum(masses))


@cases(LEMMA_9_SHARP, part="distance", kind="step", trials=20, rounding=ROUNDING)
def distance(rng: Generator, trials: int) -> Iterator[Case]:
    """The step of the proof, on near and far neighbours of either majority."""
    from scipy.special import beta, betainc

    for _ in range(trials):
        masses = rng.integers(1, 100, (rng.integers(2, 50), 2)) ** 2
        pairs = neighbours(masses / masses.sum()).values
        # In terms of p, the integral of dθ/√(sin θ) is an incomplete beta function.
        s1, s2 = (betainc(0.25, 0.25, pairs[p]) * beta(0.25, 0.25) / 2**0.5 for p in ("p1", "p2"))
        yield Case({**pairs, "length": abs(s2 - s1)})


SEARCHED: dict[str, Any] = {"deep_grid": grid(L=[32, 64]), "limits": {"L": 128}, "over": "L"}


@cases(LEMMA_9, grid=grid(L=[13, 16]), **SEARCHED)
@cases(LEMMA_9_SHARP, grid=grid(L=[3, 4, 8, 16]), **SEARCHED)
def worst_case(L: int) -> Case:
    """The partition that an optimiser finds hardest to merge."""
    return cheapest(worst_partition(L)) if L > 1 else Case({"L": L, "Delta": 0})


@cases(LEMMA_9, grid=grid(most=64), limits={"most": 128})
def both_bounds(most: int) -> Iterator[Case | Figure]:
    """The worst partitions found, beside the printed and the cubic bound."""
    sizes = [L for L in (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128) if max(most, 2) >= L]
    found = [cheapest(worst_partition(L)) for L in sizes]
    yield from found
    series = [Series(label="worst partition", x=sizes, y=[c.values["Delta"] for c in found])]
    for label, claim in (("printed bound", LEMMA_9), ("cubic bound", LEMMA_9_SHARP)):
        x = np.arange(2.0, sizes[-1] + 1)
        y = claim.floats(claim.bound, L=x)
        series.append(Series(label=label, x=x.tolist(), y=y.tolist(), style="bound"))
    trivial = x[LEMMA_9.floats(LEMMA_9.vacuous, L=x)]
    yield Figure(
        name=f"both-bounds-{most}",
        title=f"The cheapest merge among up to {sizes[-1]} leaves, at its dearest",
        caption="The worst partitions follow the cubic bound. The printed one is far above them, "
        "and vacuous in the shaded range.",
        x_label="L: the number of leaves",
        y_label="Δ: the cost of the cheapest merge",
        log_x=True,
        log_y=True,
        series=series,
        vacuous=[(None, float(trivial.max()))] if len(trivial) else [],
    )


@cases(LEMMA_9, name="on-data")
@cases(LEMMA_9_SHARP, name="on-data")
def partitions_of_data(data: Sample) -> Iterator[Case]:
    """Each feature, cut into twenty cells."""
    for leaves in quantile_partitions(data, 20):
        if len(leaves) > 1:
            yield cheapest(masses_of(leaves))
