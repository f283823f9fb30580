"""Lemma 13 and inequality (2): an iteration of Grouping at worst squares the advantage."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, experiment, grid, proof, witness
from checks.roles.grouping import Grouping
from checks.scenarios.parities import (
    LIMITS,
    advantage_after,
    every_scenario,
    examples,
    small_cube,
    some_scenarios,
)
from impl.grouping import group
from impl.sample import Array
from theory.parity import INEQ_2, LEMMA_13, PAIRING_CONVEXITY

proof(PAIRING_CONVEXITY)
proof(PAIRING_CONVEXITY, part="induction")
witness(PAIRING_CONVEXITY)
proof(LEMMA_13, part="noisy-pairs")
proof(INEQ_2, part="induction")


@cases(PAIRING_CONVEXITY, trials=200, over="spread", rounding=1e-14)
def many_buckets(rng: Generator, trials: int) -> Case:
    """The mean squared advantage of 16 buckets, as their advantages spread around 1/2."""
    spread = np.linspace(0, 0.5, trials)
    share, offset = rng.dirichlet(np.ones(16)), rng.uniform(-0.5, 0.5, 16)
    advantage = 0.5 + spread[:, None] * (offset - share @ offset)
    mean, mean_square = advantage @ share, advantage**2 @ share
    return Case({"mean": mean, "mean_square": mean_square, "spread": spread})


def _advantages(
    grouping: Grouping,
    rng: Generator,
    trials: int,
    *,
    t: int,
    a: int,
    b: int,
    m: int,
    opt: float,
    inputs: str,
    noise: str,
) -> Array:
    """One from each of `trials` independent runs."""
    if not 0 <= t <= a:
        raise ValueError(f"t must be from 0 to a = {a}, not {t}")
    cube = small_cube(a, b, opt, inputs, noise)
    draws = (examples(cube, m, rng) for _ in range(trials))
    return np.array([advantage_after(t, grouping, a, b, drawn, rng) for drawn in draws])


@experiment(
    LEMMA_13,
    grid=grid(a=2, b=2, t=2, m=[300, 500], opt=0.1, inputs="uniform", noise="random")
    + some_scenarios(a=2, b=2, t=[1, 2], m=200, opt=0.1),
    deep_grid=every_scenario(a=3, b=2, t=[1, 3], m=2000, opt=0.05),
    trials=192,
    doublings=6,
    span=(-2, 2),
    over="m",
    limits=LIMITS,
)
def squaring(grouping: Grouping, rng: Generator, trials: int, t: int, **scenario: Any) -> Array:
    """How far the advantage falls short of its former square."""
    # The product of two independent runs is unbiased for the squared expectation.
    before, again = (_advantages(grouping, rng, trials, t=t - 1, **scenario) for _ in range(2))
    return before * again - _advantages(grouping, rng, trials, t=t, **scenario)


@experiment(
    INEQ_2,
    grid=some_scenarios(a=2, b=2, t=2, m=1600, opt=0.05),
    deep_grid=every_scenario(a=2, b=2, t=[1, 2], m=8000, opt=0.1),
    trials=128,
    doublings=6,
    span=(-1, 1),
    limits=LIMITS,
)
def advantage(grouping: Grouping, rng: Generator, trials: int, **scenario: Any) -> Array:
    """The advantage after t iterations."""
    return _advantages(grouping, rng, trials, **scenario)


@experiment(
    INEQ_2,
    grid=grid(a=3, b=1, t=[1, 2, 3], m=4000, opt=0.01, inputs="biased", noise=["random", "rare"]),
    trials=128,
    doublings=6,
    span=(-1, 1),
    over="t",
    limits=LIMITS,
)
def by_level(rng: Generator, trials: int, **scenario: Any) -> Array:
    """The advantage, iteration by iteration."""
    return _advantages(group, rng, trials, **scenario)
