"""Weak learning implies strong learning, at the theorem's own T, m and L."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, experiment, grid, proof, require
from checks.scenarios.audit import audit
from checks.scenarios.boosting import interval_on_the_line, interval_with_tails
from impl.adaboost import Boosted
from impl.compression import compress, decompress
from impl.rays import best_of_three
from impl.weak_to_strong import plan, weak_to_strong
from reports.results import Figure, Series
from theory.evaluate import unmet_premises, value
from theory.lecture import SAMPLE_SIZE, WEAK_TO_STRONG
from theory.lecture.symbols import L, T

# What the three-hypothesis learner promises for one interval, on every distribution.
GAMMA, M0 = 0.1, 65
LIMITS = {"atoms": 10**6}

proof(SAMPLE_SIZE, part="large-enough")


def _planned(gamma: float, m0: int, epsilon: float, delta: float) -> dict[str, Any]:
    """The symbols at the planned m, which must meet the theorem's premises."""
    planned = plan(gamma=gamma, subsample_size=m0, epsilon=epsilon, delta=delta)
    at = {"gamma": gamma, "m0": m0, "epsilon": epsilon, "delta": delta, "m": planned.sample_size}
    require(not unmet_premises(WEAK_TO_STRONG, **at), "m meets the theorem's premises", **at)
    return at


@cases(SAMPLE_SIZE, trials=30, needs=20)
def planned_size(rng: Generator, trials: int) -> Iterator[Case]:
    """The planned m meets the inequality, for parameters over several orders of magnitude."""
    for _ in range(trials):
        gamma, epsilon, delta = 10 ** rng.uniform([-1.7, -2.5, -9], [-0.31, -0.01, -0.01])
        at = _planned(gamma, int(10 ** rng.uniform(0, 2.5)), epsilon, delta)
        yield Case(at, metrics={"examples": at["m"]})


@cases(SAMPLE_SIZE, trials=12, kind="conformance", figure="the least valid m")
def least_size(rng: Generator, trials: int) -> Iterator[Case]:
    """The plan has the notes' T and L, and the least m. Valid m do not form an interval."""
    drawn = rng.uniform([0.3, 1, 0.2, 0.01], [0.499, 4, 0.99, 0.99], (trials, 4))
    # The first has a gap above its least m. In the others 2T/δ is 2⁷, or just above.
    chosen = [(0.3, 2, 0.1, 0.1), (0.4, 1, 0.9, 15 / 64), (0.4, 1, 0.9, 15 / 64 - 2**-20)]
    for gamma, m0, epsilon, delta in [*chosen, *drawn]:
        at = _planned(gamma, int(m0), epsilon, delta)
        rounds, _, attempts = plan(
            gamma=gamma, subsample_size=int(m0), epsilon=epsilon, delta=delta
        )
        require(rounds == value(WEAK_TO_STRONG, T, **at), "T is the notes'", **at)
        require(attempts == value(WEAK_TO_STRONG, L, **at), "L is the notes'", **at)
        smaller = at | {"m": np.arange(1.0, at["m"])}
        with np.errstate(divide="ignore"):
            valid = [SAMPLE_SIZE.floats(c, **smaller) for c in SAMPLE_SIZE.premises]
            valid.append(SAMPLE_SIZE.floats(SAMPLE_SIZE.statement, **smaller))
        require(~np.all(np.broadcast_arrays(*valid), axis=0), "no smaller m is valid", **at)
        yield Case()


@cases(SAMPLE_SIZE, kind="conformance", figure="the least valid m")
def not_monotone() -> list[Figure | Case]:
    """T jumps as m grows, so a valid m can be followed by invalid ones."""
    sizes = np.arange(8_000, 12_000, 10)
    at = {"gamma": 0.3, "m0": 2, "epsilon": 0.1, "delta": 0.1, "m": sizes}
    valid = SAMPLE_SIZE.floats(SAMPLE_SIZE.statement, **at)
    require(np.any(valid[:-1] & ~valid[1:]), "a larger m can fail again")
    x, y = sizes.tolist(), SAMPLE_SIZE.floats(SAMPLE_SIZE.quantity, **at).tolist()
    figure = Figure(
        name="not-monotone",
        title="A sufficient m can be followed by insufficient ones",
        caption="γ = 0.3, m₀ = 2 and δ = 0.1. An m is sufficient where the curve is below ε.",
        x_label="m: the number of examples",
        y_label="the true error that m guarantees",
        series=[
            Series(label="guarantee", x=x, y=y),
            Series(label="ε", x=[x[0], x[-1]], y=[0.1, 0.1], style="bound"),
        ],
    )
    return [figure, Case()]


@experiment(
    WEAK_TO_STRONG,
    part="weak-learner",
    kind="step",
    grid=grid(m0=[15, M0], gamma=GAMMA),
    trials=1_000,  # The verdict needs a fifth of these; `compare` needs them all.
    limits={"m0": 10**6},
)
def weak_learner(rng: Generator, trials: int, m0: int, gamma: float) -> Outcomes:
    """The premise: from m₀ examples the three-hypothesis learner usually has its edge."""
    errors = np.empty(trials)
    for trial, own in enumerate(rng.spawn(trials)):
        truth = interval_with_tails(own, 128)
        errors[trial] = truth.error(best_of_three(truth.draw(m0, own)))
    return Outcomes(errors > 1 / 2 - gamma, metrics={"weak error": errors})


def _boost(draw: Any, epsilon: float, delta: float, rng: Generator) -> Boosted:
    return weak_to_strong(
        draw, best_of_three, gamma=GAMMA, subsample_size=M0, epsilon=epsilon, delta=delta, rng=rng
    )


# With no failure, these are the fewest trials that confirm each δ.
@experiment(
    WEAK_TO_STRONG,
    grid=grid(epsilon=0.2, delta=0.25, atoms=256),
    trials=104,
    deep_grid=grid(epsilon=0.1, delta=0.1, atoms=4_096),
    deep_trials=290,
    over="delta",
    limits=LIMITS,
)
@experiment(WEAK_TO_STRONG, grid=grid(epsilon=0.2, delta=0.75, atoms=256), trials=22, limits=LIMITS)
def one_interval(rng: Generator, trials: int, epsilon: float, delta: float, atoms: int) -> Outcomes:
    """From millions of examples, the true error is at most ε with probability 1 − δ."""
    at = _planned(GAMMA, M0, epsilon, delta)
    failed, errors, attempts = np.empty(trials, bool), np.empty(trials), np.empty(trials)
    for trial, own in enumerate(rng.spawn(trials)):
        truth = interval_with_tails(own, atoms)
        run = _boost(truth.draw, epsilon, delta, own)
        errors[trial], attempts[trial] = truth.error(run), sum(r.attempts for r in run.rounds)
        failed[trial] = run.stop == "no-edge" or errors[trial] > epsilon
    return Outcomes(failed, symbols=at, metrics={"true error": errors, "attempts": attempts})


@cases(
    WEAK_TO_STRONG,
    grid=grid(epsilon=0.1, delta=0.1, points="atoms"),
    deep_grid=grid(epsilon=0.9, delta=0.5, points="distinct"),
    trials=1,
    kind="conformance",
    figure="the proof of the equivalence",
)
def every_round(
    rng: Generator, trials: int, epsilon: float, delta: float, points: str
) -> Iterator[Case]:
    """One such run has the notes' T, m and L, is right in each round, fits and compresses."""
    at = _planned(GAMMA, M0, epsilon, delta)
    for _ in range(trials):
        atoms = interval_with_tails(rng, 512).draw
        draw = atoms if points == "atoms" else lambda m, rng: interval_on_the_line(rng, m)
        run = _boost(draw, epsilon, delta, rng)
        require(run.sample.weight.sum() == at["m"], "it draws m examples")
        require(len(run.rounds) == value(WEAK_TO_STRONG, T, **at), "it plays T rounds")
        require(run.settings.attempts == value(WEAK_TO_STRONG, L, **at), "it allows L attempts")
        require(run.settings.gamma == GAMMA, "it asks for the edge γ")
        audit(run)
        require(run.sample.error(run) == 0, "it fits its sample")
        kept, probes = compress(run), rng.random(2_000)
        require(len(kept.x) == len(run.rounds) * M0, "it keeps T m₀ examples")
        require(decompress(kept, best_of_three, M0)(probes) == run(probes), "they determine it")
        yield Case()
