"""Lemma 7 and its sharp form: while the error is high, the best split gains."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import sympy as sp
from hypothesis import strategies as st
from numpy.random import Generator

from checks import Case, cases, for_all, grid, proof, witness
from checks.oracles.figure_one import FigureOne
from checks.oracles.replay import ROUNDING
from checks.roles.abpba import Booster
from checks.scenarios.partitions import laziest_split
from checks.scenarios.problems import Problem, family, history_of, intervals
from impl.sample import Sample
from theory import Claim
from theory.agnostic import LEMMA_7, LEMMA_7_SHARP
from theory.agnostic.booster import LAG

proof(LEMMA_7_SHARP, part="room")
proof(LEMMA_7_SHARP, part="attained")
proof(LEMMA_7_SHARP, part="implies")


@witness(LEMMA_7)
def printed_indices() -> Case:
    """A perfect split is not merged, so the printed form compares a partition with itself."""
    figure = FigureOne([(1, 0), (0, 1)], lambda leaf: frozenset([1]))
    start = figure.start()
    (after_merge,) = figure.successors(start)
    after_split = figure.split(start, *start)
    quarter = sp.Rational(1, 4)
    return Case(
        {
            "U_split": str(figure.uncertainty(after_split)),  # Exact: both leaves are pure.
            "U_merged": str(figure.uncertainty(after_merge)),
            "L": len(after_merge),
            "err": str(figure.error(start)),
            "opt": str(figure.error(after_split)),
            **dict.fromkeys(("alpha", "gamma", "tau"), quarter),
        },
        about={"distribution": "y = x, uniform on {0, 1}"},
    )


def with_largest_tau(symbols: Mapping[str, Any]) -> dict[str, Any]:
    lag = LEMMA_7.floats(LAG, **symbols)
    return {**symbols, "tau": lag - ROUNDING, "U": np.minimum(symbols["U"], 1)}


def splits(abpba: Booster, problem: Problem, iterations: int) -> Case:
    """Each gain, beside the partition before that split."""
    error, uncertainty, leaves, gain = history_of(abpba, problem, iterations)
    before = {"err": error[:-1], "U": uncertainty[:-1], "L": leaves[:-1]}
    symbols = with_largest_tau({**problem.symbols, **before, "Delta": gain[1:]})
    return Case(symbols, about={"problem": problem.name})


RUNS = grid(learner="lazy", alpha=[0.1, 0.025]) + grid(learner="intervals", alpha=0.05)
ON_RUNS: dict[str, Any] = {"rounding": ROUNDING, "over": "L", "limits": {"alpha": 0.5}}


@cases(LEMMA_7, grid=RUNS, trials=5, **ON_RUNS)
@cases(LEMMA_7_SHARP, grid=RUNS, trials=5, **ON_RUNS)
def every_split(
    abpba: Booster, learner: str, alpha: float, rng: Generator, trials: int
) -> Iterator[Case]:
    """Every split of a run gains enough, under each kind of noise."""
    for problem in family(learner, alpha, alpha, 512, trials, rng):
        yield splits(abpba, problem, 60 if learner == "lazy" else 12)


@cases(LEMMA_7, rounding=ROUNDING)
@cases(LEMMA_7_SHARP, rounding=ROUNDING)
def splits_on_data(abpba: Booster, data: Sample) -> Case:
    """Every split gains enough when intervals of any feature are boosted."""
    return splits(abpba, intervals(data, 2, 0.01, 0.01, "all features"), 10)


# Rows are leaves. The two cells in which the concept errs stay light, so that most cases lag.
_RIGHT, _WRONG = st.integers(1, 100), st.integers(0, 30)
PARTITIONS = {
    "masses": st.lists(st.tuples(_RIGHT, _WRONG, _WRONG, _RIGHT), min_size=1, max_size=5),
    "alpha": st.floats(0.001, 0.2),
}


@for_all(LEMMA_7, given=PARTITIONS, trials=80, needs=10, search=True, rounding=ROUNDING)
@for_all(LEMMA_7_SHARP, given=PARTITIONS, trials=80, needs=10, search=True, rounding=ROUNDING)
def any_partition(masses: list[tuple[int, ...]], alpha: float) -> Case:
    """The lemma holds on any partition, for the laziest learner that keeps its promise."""
    return Case(with_largest_tau(laziest_split(np.array(masses, float), alpha, alpha)))


def worst_partitions(claim: Claim, rng: Generator, starts: int) -> Iterator[Case]:
    from scipy.optimize import minimize

    def case(logs: Any, gamma: float) -> dict[str, Any]:
        masses = np.exp(np.clip(logs, -30, 30)).reshape(-1, 4)
        return with_largest_tau(laziest_split(masses, gamma, gamma))

    def slack(logs: Any, gamma: float) -> float:
        symbols = case(logs, gamma)
        return -claim.floats(claim.bound, **symbols) / max(symbols["Delta"], ROUNDING)

    for gamma in np.geomspace(0.003, 0.2, 5).tolist():
        for leaves in range(starts):
            start = rng.normal(np.tile([0, -3, -3, 0], leaves % 4 + 1), 0.3)
            found = minimize(slack, start, (gamma,), "Nelder-Mead", options={"maxfev": 120})
            yield Case(case(found.x, gamma), about={"masses": np.exp(found.x).reshape(-1, 4)})


@cases(LEMMA_7, name="worst-case", trials=2, over="gamma", rounding=ROUNDING)
def worst_case(rng: Generator, trials: int) -> Iterator[Case]:
    """The partitions on which an optimiser finds the least gain."""
    return worst_partitions(LEMMA_7, rng, trials)


@cases(LEMMA_7_SHARP, name="worst-case", trials=2, over="gamma", rounding=ROUNDING)
def sharp_worst_case(rng: Generator, trials: int) -> Iterator[Case]:
    """The partitions on which an optimiser finds the least gain."""
    return worst_partitions(LEMMA_7_SHARP, rng, trials)
