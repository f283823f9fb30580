"""Theorem 10 and its sharp form, and what they give for unions of intervals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import sympy as sp
from numpy.random import Generator

from checks import Case, NotApplicable, cases, grid, proof, require, witness
from checks.oracles.figure_one import FigureOne
from checks.oracles.replay import ROUNDING
from checks.roles.abpba import Booster
from checks.scenarios.line import NOISES, noisy, union_of_intervals
from checks.scenarios.problems import Problem, arrive, family, intervals, lazy
from impl.abpba import Promise
from impl.abpba import abpba as our_abpba
from impl.sample import Sample
from reports.results import Metric
from theory.agnostic import INTERVAL_UNIONS, THEOREM_10, THEOREM_10_SHARP

proof(THEOREM_10_SHARP, part="safe-merge", by="sympy")
proof(THEOREM_10_SHARP, part="growth", by="sympy")
proof(THEOREM_10_SHARP, part="printed-rate")


@cases(THEOREM_10_SHARP, part="rate", kind="step", trials=4000)
def closed_form(rng: Generator, trials: int) -> Case:
    """The bound is at most its closed form, wherever doubles resolve ln(1 + growth)."""
    alpha, share, epsilon = 10 ** (-1.5 * rng.random((3, trials)) ** 3)  # It is tightest near 1.
    return Case({"alpha": alpha / 2, "gamma": share * alpha / 2, "epsilon": epsilon / 2})


@witness(THEOREM_10)
def uncertainty_is_no_lower_bound() -> Case:
    """Under 10% noise the error reaches 1/10, while U/2 stays at 3/10."""
    figure = FigureOne([(9, 1), (1, 9)], lambda leaf: frozenset([1]))
    (partition,) = figure.successors(figure.start())
    roots = (sp.sqrt(negative * positive) for negative, positive in map(figure.masses, partition))
    return Case(
        {"err": str(figure.error(partition)), "U": 2 * sum(roots) / figure.total()},
        about={"distribution": "x uniform on {0, 1}, and y = x with probability 9/10"},
    )


LIMITS = {"alpha": 0.5, "atoms": 2**16}
# Both bounds are within reach here, so a booster that never arrives is seen to break them.
WITHIN_REACH = grid(learner="lazy", alpha=0.25, epsilon=0.1, atoms=128)
INTERVAL_ERM = grid(learner="intervals", alpha=0.01, epsilon=0.01, atoms=128)
FAMILY = grid(learner="lazy", alpha=0.1, epsilon=0.01, atoms=256)


@cases(THEOREM_10, grid=WITHIN_REACH + INTERVAL_ERM, trials=12, limits=LIMITS)
@cases(THEOREM_10, grid=FAMILY, trials=60, limits=LIMITS)
def reaches_the_target(
    abpba: Booster,
    learner: str,
    alpha: float,
    epsilon: float,
    atoms: int,
    rng: Generator,
    trials: int,
) -> Iterator[Case]:
    """The error reaches opt + α + ε in time, on random distributions with each kind of noise."""
    for problem in family(learner, alpha, epsilon, atoms, trials, rng):
        arrival = arrive(abpba, problem)
        metrics = {"excess error": arrival.early_error - problem.symbols["opt"]}
        if arrival.history:
            metrics |= {"iterations": arrival.t, "leaves": arrival.history.leaves.max()}
        yield Case(
            {**problem.symbols, "t": arrival.t},
            about={"problem": problem.name},
            metrics={name: Metric(values=[v], better="lower") for name, v in metrics.items()},
        )


@cases(THEOREM_10_SHARP, grid=WITHIN_REACH + INTERVAL_ERM, trials=12, limits=LIMITS)
def reaches_it_sooner(
    abpba: Booster,
    learner: str,
    alpha: float,
    epsilon: float,
    atoms: int,
    rng: Generator,
    trials: int,
) -> Iterator[Case]:
    """The error reaches opt + α + ε within the sharper bound."""
    for problem in family(learner, alpha, epsilon, atoms, trials, rng):
        t = arrive(abpba, problem, THEOREM_10_SHARP).t
        yield Case({**problem.symbols, "t": t}, about={"problem": problem.name})


@cases(THEOREM_10)
@cases(THEOREM_10_SHARP)
def reaches_it_on_data(abpba: Booster, data: Sample) -> Case:
    """Intervals of any feature come within 0.02 of the best three on one feature, in time."""
    problem = intervals(data, 3, 0.01, 0.01, "all features")
    return Case({**problem.symbols, "t": arrive(abpba, problem).t})


@cases(THEOREM_10_SHARP, part="leaves", trials=2)
def stays_narrow(abpba: Booster, rng: Generator, trials: int) -> Iterator[Case]:
    """Until then there are at most L* leaves. A tree would need several times as many."""
    for noise in rng.choice(["random", "adversarial", "one-sided"], trials):
        problem = lazy(noise, 0.1, 0.04, 2048, rng)
        history = arrive(abpba, replace(problem, likely_enough=50)).history
        if history is None:
            raise NotApplicable("the implementation returns no step records")
        yield Case({**problem.symbols, "L": history.leaves.max()}, about={"problem": problem.name})


@cases(THEOREM_10, part="error", trials=6, rounding=ROUNDING)
def stops_without_opt(rng: Generator, trials: int) -> Iterator[Case]:
    """Told only α, γ and ε, it stops by itself, at an error of at most opt + α + ε."""
    for learner in ("lazy", "intervals"):
        for problem in family(learner, 0.1, 0.02, 256, trials, rng):
            promise = Promise(*(problem.symbols[name] for name in ("alpha", "gamma", "epsilon")))
            run = our_abpba(problem.distribution, problem.on_samples, promise=promise)
            require(run.stop == "certified", "the promise stops the run", stop=run.stop)
            error = problem.distribution.error(run.program)
            yield Case({**problem.symbols, "err": error}, about={"problem": problem.name})


def nearly_optimal(abpba: Booster, problem: Problem, epsilon: float) -> Case:
    """The problem gives half of ε to α, and half to Theorem 10."""
    values = {"err": arrive(abpba, problem).error, "opt": problem.symbols["opt"]}
    return Case({**values, "epsilon": epsilon}, about={"problem": problem.name})


@cases(
    INTERVAL_UNIONS,
    grid=grid(n=[1, 10]),
    trials=3,
    over="epsilon",
    limits={"n": 100},
    rounding=ROUNDING,
)
def noisy_unions(abpba: Booster, n: int, rng: Generator, trials: int) -> Iterator[Case]:
    """Boosted intervals come within ε of the best union, under each kind of 20% noise."""
    for epsilon in np.geomspace(0.002, 0.05, trials).tolist():
        for noise in NOISES:
            line = noisy(union_of_intervals(n, 64 + 12 * n, rng), noise, 0.2, rng)
            problem = intervals(line, n, epsilon / 2, epsilon / 2, f"{noise} noise")
            yield nearly_optimal(abpba, problem, epsilon)


@cases(INTERVAL_UNIONS, trials=8, rounding=ROUNDING)
def features_of_data(abpba: Booster, data: Sample, rng: Generator, trials: int) -> Iterator[Case]:
    """On one feature at a time, boosted intervals come within 0.01 of the best union of three."""
    for feature in rng.permutation(len(data.points.columns))[:trials]:
        line = Sample(data.points.columns[feature], data.y, data.weight)
        yield nearly_optimal(abpba, intervals(line, 3, 0.005, 0.005, f"feature {feature}"), 0.01)
