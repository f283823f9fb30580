"""AdaBoost does what the notes say in each round: anyone's seen through a spy, ours exactly."""

from __future__ import annotations

import math
import pickle
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, grid, require
from checks.oracles.adaboost import exact_run
from checks.roles.adaboost import Output
from checks.scenarios.audit import audit
from checks.scenarios.boosting import ball, looked_up, numbered, scripted
from checks.scenarios.legal_runs import require_legal
from checks.scenarios.spy import Spy
from impl import Sample
from impl.adaboost import adaboost as our_adaboost
from impl.stumps import best_stump
from theory.lecture import TRAINING_ERROR

AS_IN_THE_NOTES: dict[str, Any] = {"kind": "conformance", "figure": "the notes' AdaBoost"}
EXACT = 1e-9  # relative; six rounds of a few roundings each, which a round can at most triple


@cases(TRAINING_ERROR, trials=24, **AS_IN_THE_NOTES)
def update_and_vote(adaboost: Callable[..., Output], rng: Generator, trials: int) -> Iterator[Case]:
    """The learner is shown D_t, or draws from it, and the output is the weighted vote."""
    runs = []
    for trial in range(trials):  # Small runs come first, so that a failure is easy to read.
        m, rounds, gamma = min(8 + trial, 24), min(2 + trial, 12), rng.choice([0.05, 0.1, 0.2])
        y = rng.permutation(m) % 2
        spy = Spy(y, gamma, rng.uniform(0.4, 1, rounds), rng)
        output = adaboost(spy.x, y, spy.learn, rounds, gamma, rng)
        played = len(spy.calls) == rounds
        require(
            played, "it plays T rounds, if each h_t has its edge under D_t", T=rounds, **spy.story
        )
        runs.append((spy, output))
        yield Case()
    require_legal(runs)


@cases(TRAINING_ERROR, trials=120, grid=grid(fixed_step=[False, True]), **AS_IN_THE_NOTES)
def in_fractions(rng: Generator, trials: int, fixed_step: bool) -> Iterator[Case]:
    """Scripted runs equal exact ones, with errors of 0, 1/2 − γ, 1/2 and 1 among them."""
    for _ in range(trials):
        m = int(rng.choice([2, 4, 5, 10]))
        rounds, attempts = int(rng.integers(1, 7)), int(rng.integers(1, 5))
        gamma = Fraction(int(rng.choice([1, 2, 5] if fixed_step else [0, 0, 2, 5])), 20)
        y, weight = rng.integers(2, size=m), rng.choice([0, 1, 1, 1, 1, 2], m)
        weight[0] = 1
        script = rng.random((rounds * attempts, m)) < 0.35
        exact = exact_run(weight.tolist(), script.tolist(), rounds, gamma, fixed_step, attempts)
        shown: list[Sample] = []
        hypotheses = [looked_up(y ^ wrong) for wrong in script]
        options: Any = {"gamma": float(gamma), "fixed_step": fixed_step, "attempts": attempts}
        run = our_adaboost(numbered(y, weight), scripted(hypotheses, shown), rounds, **options)
        about = {"weight": weight, "wrong": script, "rounds": rounds, **options}

        calls = np.cumsum([each.attempts for each in run.rounds]) - 1
        require(calls.tolist() == exact.accepted, "the edge test decides each attempt", **about)
        require(run.stop == exact.stop, "the run says why it stopped", stop=run.stop, **about)
        require(len(shown) == len(exact.shown), "it stops after the last attempt", **about)
        masses = [(each.mass, each.weight / each.weight.sum()) for each in shown]
        expected = np.array(exact.shown, float)[:, None]
        require(np.isclose(masses, expected, EXACT, 0), "the learner is shown D_t", **about)

        records = [(each.error, each.alpha, each.normaliser) for each in run.rounds]
        errors = [exact.errors[call] for call in exact.accepted]
        due = [
            (e, math.log(odds) / 2, (1 - e + e * odds) / math.sqrt(odds))
            for e, odds in zip(errors, exact.odds, strict=False)
        ] + [(0, math.inf, 0)] * (exact.stop == "perfect")
        failure = run.failure and (run.failure.alpha, run.failure.normaliser, run.failure.attempts)
        no_step = (0, 1, attempts) if exact.stop == "no-edge" else None
        require(failure == no_step, "a failed round is recorded, and takes no step", **about)
        require(np.isclose(records, np.array(due, float), EXACT, 0), "records are true", **about)

        run = replace(run, stop=pickle.loads(pickle.dumps(run.stop)))  # Equal, but not the same.
        says = (y ^ script)[exact.accepted]
        if exact.stop == "perfect":
            scores = 2.0 * says[-1] - 1
        else:
            scores = np.array([math.log(exact.odds_of(at)) / 2 for at in says.T])
        x = np.arange(m)
        require(abs(run.vote.score(x) - scores) <= EXACT, "the score is Σ α h", **about)
        require((run(x) == (scores > 0))[abs(scores) > EXACT], "the label is its sign", **about)
        yield Case()


@cases(TRAINING_ERROR, **AS_IN_THE_NOTES)
def edge_boundary() -> Iterator[Case]:
    """The edge test forgives rounding and nothing more. By default it has 32 attempts."""
    y, hypothesis = np.array([0, 1]), looked_up(np.array([1, 1]))
    for gamma, error, passes in [
        (0.1, 0.4 + 1e-14, True),
        (0.1, 0.4 + 1e-11, False),
        (0.0, 0.5 - 1e-11, True),
        (0.0, 0.5 - 1e-14, False),
    ]:
        options: dict[str, Any] = {"gamma": gamma} if gamma else {}
        sample = numbered(y, np.array([error, 1 - error]))
        run = our_adaboost(sample, scripted(cycle([hypothesis])), 1, **options)
        record, about = run.failure or run.rounds[0], {"gamma": gamma, "error": error}
        due = ("rounds", 1) if passes else ("no-edge", 32)
        require((run.stop, record.attempts) == due, "the edge test decides as it should", **about)
        require(math.isclose(record.error, error), "the record has the error", **about)
        yield Case()


@cases(TRAINING_ERROR, grid=grid(rounds=3_000), deep_grid=grid(rounds=10_000), **AS_IN_THE_NOTES)
def long_run(rng: Generator, rounds: int) -> Iterator[Case]:
    """Weights are never clipped: a row that has fallen below the least double comes back."""
    y = np.array([0, 1, 0, 1])
    missed = [t % 3 for t in range(rounds - 10)] + [3, 0, 1, 2, 3, 0, 1, 2, 3, 0]
    tables = [looked_up(y ^ (np.arange(4) == row)) for row in range(4)]
    run = our_adaboost(numbered(y), scripted(tables[row] for row in missed), len(missed))
    require(run.stop == "rounds", "a tiny error is not taken for zero", stop=run.stop)
    audit(run)
    yield Case()
    for scale in (1e-300, 1e-100, 1.0):  # Weights may span the whole range from the start.
        problem = ball(rng, 70)
        weight = np.append([0, scale, 1 / scale], rng.random(67) / scale)
        audit(our_adaboost(problem.reweighted(weight), best_stump, 20))
        extremes = numbered(y, np.array([1 / scale, 1 / scale, 1 / scale, scale]))
        run = our_adaboost(extremes, scripted(tables[::-1]), 4)
        require(run.stop == "rounds", "a tiny error is not taken for zero", scale=scale)
        audit(run)
        yield Case()
