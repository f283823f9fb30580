"""AdaBoost's training error: the proof's steps, the bound on runs, and the misprint's witness."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, grid, proof, witness
from checks.oracles.adaboost import exact_run
from checks.roles.adaboost import Output
from checks.scenarios.audit import DRIFT, audit, recomputed
from checks.scenarios.boosting import ball, looked_up
from checks.scenarios.spy import Spy
from impl import Sample
from impl.adaboost import adaboost as our_adaboost
from impl.stumps import best_stump
from reports.results import Metric
from theory.evaluate import value
from theory.lecture.boosting import ROUNDS_TO_FIT, TRAINING_ERROR

VARIANTS: dict[str, dict[str, Any]] = {
    "classical": {},
    "sampling": {"subsample_size": 32, "gamma": 0.02},
    "fixed-step": {"subsample_size": 32, "gamma": 0.05, "fixed_step": True},
}

proof(TRAINING_ERROR, part="adaptive-step")
proof(TRAINING_ERROR, part="fixed-step")


@cases(TRAINING_ERROR, part="exponential", kind="step", trials=2_000)
def exponential(rng: Generator, trials: int) -> Case:
    """T factors of √(1 − 4γ²) are below the bound."""
    return Case({"gamma": 10 ** rng.uniform(-3, -0.3, trials), "T": rng.integers(1, 300, trials)})


@witness(TRAINING_ERROR)
def literal_reading() -> Case:
    """Four rounds with errors below γ = 0.4 leave one of three points misclassified."""
    wrong = [[1, 0, 0], [0, 1, 0]] * 2
    run = exact_run([1, 1, 1], wrong, rounds=4)
    odds_against = [run.odds_of(misses) for misses in zip(*wrong, strict=True)]
    train = Fraction(sum(odds > 1 for odds in odds_against), 3)
    values = {"train": train, "worst": max(run.errors), "gamma": "2/5", "T": 4, "m": 3}
    return Case(values, about={"errors": run.errors, "wrong": wrong})


def _against_the_spy(
    adaboost: Callable[..., Output], rng: Generator, m: int, gamma: float, T: int, stubborn: bool
) -> Case:
    y = rng.permutation(m) % 2
    spy = Spy(y, gamma, [1.0] * T, rng, stubborn=stubborn)
    train = np.mean(adaboost(spy.x, y, spy.learn, T, gamma, rng).classifier(spy.x) != y)
    values = {"train": train, "worst": 1 / 2 - gamma, "gamma": gamma, "T": T, "m": m}
    return Case(values, about={"y": y, "always wrong on the first rows it can afford": stubborn})


@cases(
    TRAINING_ERROR,
    grid=grid(T=[1, 4, 12, 30, 80], gamma=[0.1, 0.25], m=64),
    trials=4,
    over="T",
    limits={"T": 2_000, "m": 10_000},
)
def least_edge(
    adaboost: Callable[..., Output], rng: Generator, trials: int, T: int, gamma: float, m: int
) -> Iterator[Case]:
    """The training error against a learner that concedes the least edge."""
    for trial in range(trials):
        yield _against_the_spy(adaboost, rng, m, gamma, T, stubborn=trial % 2 == 0)


@cases(TRAINING_ERROR, part="zero", trials=2)
def fits_the_sample(adaboost: Callable[..., Output], rng: Generator, trials: int) -> Iterator[Case]:
    """The first T above ln m / (2γ²) leaves no point misclassified."""
    for trial in range(trials):
        for m, gamma in (8, 0.2), (16, 0.3), (40, 0.15), (100, 0.25):
            rounds = int(value(TRAINING_ERROR, ROUNDS_TO_FIT, m=m, gamma=gamma)) + 1
            yield _against_the_spy(adaboost, rng, m, gamma, rounds, stubborn=trial % 2 == 0)


@cases(TRAINING_ERROR, part="zero")
def perfect_learner(adaboost: Callable[..., Output], rng: Generator) -> Case:
    """A weighted error of 0, where the adaptive step is infinite, still fits the sample."""
    x, y = np.arange(4.0)[:, None], np.array([0, 1, 1, 0])
    output = adaboost(x, y, lambda *_: looked_up(y), 12, 0.25, rng)
    train = np.mean(output.classifier(x) != y)
    return Case({"train": train, "worst": 0, "gamma": 0.25, "T": 12, "m": 4}, about={"y": y})


@cases(TRAINING_ERROR, grid=grid(variant=list(VARIANTS)), trials=40, rounding=DRIFT)
def stumps(rng: Generator, trials: int, variant: str) -> Iterator[Case]:
    """Boosted stumps, on a family of random problems."""
    for own in rng.spawn(trials):  # so that `compare` pairs like with like
        problem = ball(own, 600)
        seen, unseen = problem.split(np.arange(600) >= 200)
        run = our_adaboost(seen, best_stump, 12, rng=own, **VARIANTS[variant])
        rounds = recomputed(run)
        metrics = {
            "test error": unseen.error(run),
            "potential": rounds["potential"][-1],
            "edge": Metric(values=[1 / 2 - rounds["e"].mean()], better="higher"),
            "attempts": np.mean([each.attempts for each in run.rounds]),
        }
        yield Case(rounds, metrics=metrics)


@cases(TRAINING_ERROR, grid=grid(variant=["classical", "fixed-step"]), over="T", rounding=DRIFT)
@cases(TRAINING_ERROR, grid=grid(variant="classical"), kind="step", part="potential", over="T")
@cases(TRAINING_ERROR, grid=grid(variant="classical"), kind="step", part="below-potential")
@cases(TRAINING_ERROR, grid=grid(variant=["classical", "fixed-step"]), kind="step", part="round")
def real_data(data: Sample, rng: Generator, variant: str) -> Case:
    """Boosted stumps on real data, after each round."""
    return Case(recomputed(our_adaboost(data, best_stump, 80, rng=rng, **VARIANTS[variant])))


@cases(
    TRAINING_ERROR,
    grid=grid(variant=list(VARIANTS)),
    kind="conformance",
    figure="the notes' AdaBoost",
)
def real_records(data: Sample, rng: Generator, variant: str) -> None:
    """On real data, each round's error, edge test, step and normaliser are the notes'."""
    audit(our_adaboost(data, best_stump, 80, rng=rng, **VARIANTS[variant]))
