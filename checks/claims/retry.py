"""The edge test, and the chance that a round uses up its attempts."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, experiment, grid, require
from checks.harness.statistics import ERROR_LEVEL
from checks.roles.adaboost import Output
from checks.scenarios.boosting import CoinLearner
from checks.scenarios.legal_runs import require_legal
from checks.scenarios.spy import Spy
from theory.evaluate import value
from theory.lecture import RETRY
from theory.lecture.symbols import L

LIMITS = {"T": 1_000}


@cases(RETRY, part="union", kind="step", trials=2_000)
def union(rng: Generator, trials: int) -> Case:
    """T rounds that each fail with probability 2⁻ᴸ fail with at most δ/2."""
    return Case({"T": rng.integers(1, 10**4, trials), "delta": 10 ** rng.uniform(-9, 0, trials)})


@experiment(RETRY, grid=grid(T=[3, 5, 9], delta=0.55), trials=600, over="T", limits=LIMITS)
@experiment(
    RETRY,
    part="law",
    kind="conformance",
    figure="the exact law of L attempts",
    grid=grid(T=2, delta=0.9),
    trials=1_800,
    resolution=0.16,
    limits=LIMITS,
)
def coin_learner(
    adaboost: Callable[..., Output], rng: Generator, trials: int, T: int, delta: float
) -> Outcomes:
    """Boosting seldom fails, with a learner that misses the edge half of the time."""
    attempts = int(value(RETRY, L, T=T, delta=delta))
    x, y = np.arange(T + 3.0)[:, None], np.arange(T + 3) % 2
    learner, failed, calls = CoinLearner(y, rng), np.empty(trials, bool), np.empty(trials)
    for trial in range(trials):
        learner.tosses.clear()
        adaboost(x, y, learner, T, 0.1, rng, attempts)
        require(bool(learner.tosses), "it calls the learner")
        failed[trial], calls[trial] = not learner.tosses[-1], len(learner.tosses)
    return Outcomes(failed, metrics={"attempts": calls})


@cases(RETRY, trials=16, kind="conformance", figure="the notes' AdaBoost")
def edge_test(adaboost: Callable[..., Output], rng: Generator, trials: int) -> Iterator[Case]:
    """A hypothesis that just misses the edge is dropped, and S_t is drawn afresh, up to L times."""
    runs = []
    for trial in range(trials):
        m, rounds, attempts = 10 + 2 * min(trial, 15), 1 + min(trial, 5), 1 + (trial + 1) % 4
        y, gamma = rng.permutation(m) % 2, rng.choice([0.1, 0.2])
        refusals = np.append(rng.integers(attempts, size=rounds - 1), attempts - 1)
        about = {"y": y, "gamma": gamma, "attempts": attempts, "misses by round": refusals}

        spy = Spy(y, gamma, np.ones(rounds), rng, refusals)
        output = adaboost(spy.x, y, spy.learn, rounds, gamma, rng, attempts)
        require(len(spy.calls) == len(spy.script), "a miss is retried, up to L times", **about)
        runs.append((spy, output))

        refusals[-1] += 1
        spy = Spy(y, gamma, np.ones(rounds + 1), rng, [*refusals, 0])
        adaboost(spy.x, y, spy.learn, rounds + 1, gamma, rng, attempts)
        due = refusals.sum() + rounds - 1
        require(len(spy.calls) == due, "it gives up after L misses in one round", **about)
        yield Case()
    retries = [retry for spy, _ in runs for retry in spy.retries()]
    # A fair draw repeats a subsample at most as often as it repeats that subsample's first row.
    stale = all(same for same, _ in retries) and np.prod([p for _, p in retries]) < ERROR_LEVEL
    require(not stale, "each attempt draws a fresh subsample", repeats=len(retries))
    require_legal(runs)
