"""Leaves, splits and partitions for the lemmas about uncertainty."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checks import require
from impl.leaf import Leaf
from impl.sample import Array, Sample
from theory import Proposition
from theory.agnostic import LEMMA_8

# A mass is a sum of up to 2^20 rows, off by at most 2^-33, and a formula adds up a few of them.
ROUNDING = 1e-9
_MASS = st.integers(0, 10_000)


def atoms(least: int, most: int) -> st.SearchStrategy[list[tuple[int, int]]]:
    """Lists of masses (negative, positive), none of them empty."""
    return st.lists(st.tuples(_MASS, _MASS).filter(any), min_size=least, max_size=most)


def distribution(masses: Any) -> Sample:
    """Atom i is the point x = i, with each label at its mass."""
    count = len(masses)
    return Sample(np.repeat(np.arange(count), 2), np.tile([0, 1], count), np.ravel(masses))


def partition(sample: Sample, place: Array) -> list[Leaf]:
    """A leaf for each value of `place`, which gives one value a row."""
    whole = sample.reweighted(sample.mass)
    return [Leaf(i, whole.conditioned(place == value)) for i, value in enumerate(np.unique(place))]


def quantile_partitions(data: Sample, cells: int, most: int = 8) -> Iterator[list[Leaf]]:
    """Cut each of the first few features into cells of about equal size."""
    for column in data.points.columns[:most]:
        edges = np.quantile(column, np.arange(1, cells) / cells, method="lower")
        yield partition(data, edges.searchsorted(column))


def masses_of(leaves: list[Leaf]) -> Array:
    return np.array([(leaf.negative, leaf.positive) for leaf in leaves])


def tied(claim: Proposition, given: Mapping[str, Any], **computed: Any) -> dict[str, Any]:
    """All the values, once each computed one is seen to equal the claim's definition of it."""
    for name, number in computed.items():
        defined = claim.floats(claim.named_symbols[name], **given)
        example = {**given, "computed": number, "defined": defined}
        require(abs(number - defined) <= ROUNDING, f"{name} is as the claim defines it", **example)
    return {**given, **computed}


@cache
def worst_partition(L: int) -> Array:
    """Rows (N, P) of L leaves whose cheapest merge is as dear as an optimiser can make it.

    Weights and the gaps between angles are softmax variables, so the leaves stay in order. The
    outer leaves are pure.
    """
    from scipy.optimize import minimize
    from scipy.special import softmax

    def leaves(variables: Array) -> tuple[Array, Array]:
        turned = softmax(variables[..., L:-1], axis=-1).cumsum(axis=-1)
        p = np.sin(np.insert(turned, 0, 0, axis=-1) * np.pi / 2) ** 2
        return softmax(variables[..., :L], axis=-1), p

    def slack(variables: Array) -> Array:
        """The logarithm of each cost, over that of the least, which is the last variable."""
        w, p = leaves(variables)
        pairs = {"w1": w[..., :-1], "w2": w[..., 1:], "p1": p[..., :-1], "p2": p[..., 1:]}
        cost = LEMMA_8.floats(LEMMA_8.quantity, **pairs)
        return np.log(np.maximum(cost * L**3, 1e-9)) - variables[..., -1:]

    def slopes(variables: Array) -> Array:
        steps = 1e-4 * np.eye(2 * L)
        return (slack(variables + steps) - slack(variables - steps)).T / 2e-4

    downhill = np.append(np.zeros(2 * L - 1), -1)
    found = minimize(
        lambda variables: (-variables[-1], downhill),
        np.zeros(2 * L),
        jac=True,
        method="SLSQP",
        bounds=[(-12, 12)] * (2 * L),
        constraints={"type": "ineq", "fun": slack, "jac": slopes},
        options={"maxiter": 300, "ftol": 1e-7},
    )
    w, p = leaves(found.x)
    return np.column_stack([w * (1 - p), w * p])
