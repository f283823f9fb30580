"""Sampled ABPBA does what the proof of Theorem 3 assumes, and keeps to its budget."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Outcomes, cases, experiment, grid, require
from checks.oracles.replay import ROUNDING, replay
from checks.scenarios.refusals import require_refusal
from checks.scenarios.sampling import noisy_union, unreliable, watch
from impl.balanced_draws import draw_balanced
from impl.branching_program import BranchingProgram
from impl.intervals import Interval, fit_interval
from impl.leaf import Leaf
from impl.sample import Sample
from impl.sampled_abpba import Budget, leaves_to_try, sampled_abpba
from theory.agnostic import THEOREM_3

CONFORMANCE: dict[str, Any] = {"kind": "conformance", "figure": "the proof of Theorem 3"}
conformance = partial(cases, THEOREM_3, **CONFORMANCE)

SMALL = Budget(examples=40, estimation=2000, held_out=500, patience=4)
# Leaf 1 holds the atoms 1 and 2. Label 1 is rare there, and common elsewhere.
ATOMS = Sample([0, 0, 1, 1, 2, 2], [0, 1, 0, 1, 0, 1], [2, 20, 5, 3, 9, 1])
PROGRAM = BranchingProgram([Interval(1, 2)], [[1, 2]], [1, 0])
MASSES = {0: (2 / 40, 20 / 40), 1: (14 / 40, 4 / 40)}


@experiment(
    THEOREM_3,
    part="balanced",
    grid=grid(source=["rows", "counts"], y=[0, 1]),
    trials=40_000,
    resolution=0.04,
    **CONFORMANCE,
)
def balanced_law(source: str, y: int, rng: Generator, trials: int) -> Outcomes:
    """The first half of a leaf's examples are i.i.d. from its balanced distribution."""

    def draw(count: int) -> Sample:
        if source == "counts":
            return ATOMS.draw(count, rng)
        return ATOMS.take(rng.choice(len(ATOMS), count, p=ATOMS.mass))

    # Estimates that are too hopeful force several batches.
    hopeful = {leaf: (3 * negative, 3 * positive) for leaf, (negative, positive) in MASSES.items()}
    drawn = draw_balanced(draw, PROGRAM, hopeful, 2 * trials, 10**4 * trials, rng)[1]
    require(len(drawn) == 2 * trials and np.isin(drawn.x, [1, 2]).all(), "it gets the leaf's rows")
    hits = (drawn.x == 1) & (drawn.y == y)
    return Outcomes(hits[:trials], symbols={"cell": ATOMS.mass[2 + y], "label": MASSES[1][y]})


@conformance()
def bounded_draws(rng: Generator) -> None:
    """It draws little more than the rarest label needs, and gives a leaf up at the limit."""
    batches: list[int] = []

    def draw(count: int) -> Sample:
        batches.append(count)
        return ATOMS.draw(count, rng)

    def drawn(size: int, limit: int) -> dict[int, Sample]:
        batches.clear()
        return draw_balanced(draw, PROGRAM, MASSES, size, limit, rng)

    # Leaf 0 needs about 10 draws an example and leaf 1 needs 5. Each margin is over 10 deviations.
    require(len(drawn(40_000, 10**7)) == 2, "a generous limit serves every leaf")
    require(360_000 < batches[0] <= sum(batches) < 440_000, "draws are not wasted", draws=batches)
    require(list(drawn(40_000, 300_000)) == [1], "only a leaf that is short is left out")
    require(sum(batches) == 300_000, "the limit is used and not passed", draws=batches)
    # Were the coins for the labels not tossed, each leaf would get one of each every time.
    positives = {int(each.y.sum()) for _ in range(50) for each in drawn(2, 10**4).values()}
    require(positives == {0, 1, 2}, "each example's label is a coin of its own")


@conformance(trials=6)
def sampled_records(rng: Generator, trials: int) -> Iterator[None]:
    """Masses come from the first sample, the result is picked by the second, and all is counted."""
    line, _ = noisy_union(2, "random", 0.2)
    for _ in range(trials):
        watched = watch(line, unreliable(rng), SMALL, rng)
        run, (estimation, held_out, *_) = watched.run, watched.draws
        sizes = [estimation.weight.sum(), held_out.weight.sum(), *map(len, watched.shown)]
        require(sizes == [2000, 500] + [40] * run.calls, "samples have the budget's sizes")
        require(run.samples == watched.samples, "every draw is counted")
        totals = np.cumsum([draw.weight.sum() for draw in watched.draws])
        require(np.isin(run.samples_by_iteration, totals[1:]), "draws are counted by iteration")
        require(np.diff(run.samples_by_iteration) >= 0, "counts of draws never fall")
        require(len(run.samples_by_iteration) == len(run.steps) + 1, "there is one count a step")
        history = replay(line.x, line.y, estimation.mass, [step[:3] for step in run.steps])
        gains = [0, *(step.gain for step in run.steps)]
        require(abs(history.gain - gains) <= ROUNDING, "gains are those of the first sample")
        errors = np.array([held_out.error(run.program_at(t)) for t in range(len(gains))])
        require(abs(errors - run.held_out_errors) <= ROUNDING, "held-out errors are true")
        best = np.argmax(errors <= errors.min() + ROUNDING)
        require(run.chosen == best, "the earliest best is chosen", errors=errors, chosen=run.chosen)
        require(abs(held_out.error(run.program) - errors[best]) <= ROUNDING, "and is returned")
        yield None


@conformance()
def sampled_stops(rng: Generator) -> None:
    """It retries a leaf whose learner failed, skips a nearly pure one, and stops at each limit."""
    even, useless = Sample([0, 1], [0, 1]), lambda _: Interval(5, 6)
    rare = Sample([0, 1], [0, 1], [1, 1e-3])
    many = replace(SMALL, estimation=10**9)
    scenes: list[tuple[Sample, Any, Budget, tuple[str, int, int]]] = [
        (even, useless, SMALL, ("no improvement", 0, 2 * 4)),
        (even, useless, replace(SMALL, repeats=3, iterations=2), ("iteration limit", 0, 3 * 2)),
        (even, useless, replace(SMALL, samples=2500), ("sample limit", 0, 0)),
        (even, useless, replace(SMALL, samples=2550), ("sample limit", 0, 0)),
        (even, fit_interval, SMALL, ("no improvement", 1, 2)),
        (even, fit_interval, replace(SMALL, iterations=5), ("no improvement", 1, 2)),
        (even, fit_interval, replace(SMALL, iterations=4), ("iteration limit", 1, 2)),
        (rare, useless, many, ("no improvement", 0, 0)),
        (rare, useless, replace(many, draw_limit=10**6), ("no improvement", 0, 2 * 4)),
    ]
    for distribution, learner, budget, due in scenes:
        watched = watch(distribution, learner, budget, rng)
        found = (watched.run.stop, len(watched.run.steps), len(watched.shown))
        require(found == due, "the reason, steps and calls are as due", found=found, budget=budget)
        require(watched.samples <= (budget.samples or np.inf), "the limit on samples is kept")
    # The default limit of 16,000 draws is expected to bring 40 examples of mass 1/400.
    for mass in (0.99 / 400, 1.01 / 400):
        edge = Sample([0, 1], [0, 1], [1 - mass, mass])
        draws = watch(edge, useless, replace(many, iterations=1), rng).draws[2:]
        require(bool(draws) == (mass > 1 / 400), "a label is given up below a mass of 1/400")
        require(sum(each.weight.sum() for each in draws) <= 16_000, "an iteration keeps its limit")

    # Rows are the masses of the two labels, and the tries so far.
    table = [(8, 8, 4), (3, 3, 1), (1, 1, 0), (9, 0.5, 0), (2, 2, 1), (5, 1, 0), (50, 0.9, 1)]
    leaves = [Leaf(0, Sample([0, 1], [0, 1], masses)) for *masses, _ in table]
    for leaf, (*_, tries) in zip(leaves, table, strict=True):
        for _ in range(tries):
            leaf.consider()
    require(leaves_to_try(leaves, 1) == [2, 5, 1], "new leaves and the most promising are tried")
    leaves[2].consider(Interval(5, 6), Interval(1, 1), Interval(0, 1))
    require(leaves[2].gain > 0, "a leaf keeps the best of the hypotheses that it is shown")


@conformance()
def sampled_limits(rng: Generator) -> None:
    """A budget that cannot work, or a source that gives the wrong thing, is refused by name."""
    for name in vars(SMALL):
        for value in (0, -1, 1.5, *([] if name in ("draw_limit", "samples") else [None])):
            require_refusal(name, partial(replace, SMALL, **{name: value}))
    require_refusal("samples must cover", partial(replace, SMALL, samples=2499))
    require_refusal("draw_limit", partial(replace, SMALL, draw_limit=159))
    require(replace(SMALL, draw_limit=160).draws_per_iteration == 160, "the least limit is allowed")
    boost = partial(sampled_abpba, learner=fit_interval, rng=rng, budget=SMALL)
    require_refusal("Sample", partial(boost, lambda count: ([0], [0])))
    for weight in ([1, 1], [2000, 1], [1999.5, 0.5]):
        wrong = Sample([0, 1], [0, 1], weight)
        require_refusal("2000 rows", partial(boost, lambda _, wrong=wrong: wrong))
    require_refusal(
        "merge_threshold", partial(boost, partial(ATOMS.draw, rng=rng), merge_threshold=1)
    )
