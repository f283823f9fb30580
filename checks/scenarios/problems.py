"""Problems for ABPBA: a distribution, its exact opt, and a learner whose promise holds on it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np

from checks import NotApplicable, require
from checks.oracles.replay import ROUNDING, History, replay
from checks.roles.abpba import Booster, Learner
from checks.scenarios.lazy import lazy_problem
from checks.scenarios.line import NOISES, noisy, union_of_intervals
from impl.intervals import best_interval, best_union
from impl.sample import Hypothesis, Sample
from theory import Proposition
from theory.agnostic import CLAIM_5_SHARP, THEOREM_10

MOST_ITERATIONS = 30_000


@dataclass(frozen=True)
class Problem:
    distribution: Sample
    learner: Learner
    symbols: dict[str, Any]  # alpha, gamma, epsilon and opt
    name: str
    likely_enough: int = 8  # iterations to ask for at first

    def on_samples(self, sample: Sample) -> Hypothesis:
        """The learner as `impl` calls it."""
        return self.learner(sample.x, sample.y, sample.weight)

    def bound(self, proposition: Proposition) -> float:
        return float(proposition.floats(proposition.bound, **self.symbols))

    @property
    def target(self) -> float:
        return self.bound(THEOREM_10.part("error"))


def lazy(noise: str, alpha: float, epsilon: float, atoms: int, rng: np.random.Generator) -> Problem:
    """The lazy learner, with the largest edge that α allows."""
    distribution, learner, opt = lazy_problem(noise, alpha, alpha, rng, atoms)
    symbols = {"alpha": alpha, "gamma": alpha, "epsilon": epsilon, "opt": opt}
    likely_enough = round(0.1 / alpha**3) + 2
    return Problem(distribution, learner, symbols, f"lazy learner, {noise} noise", likely_enough)


def interval_edge(alpha: float, n: int) -> float:
    """The γ of interval ERM for unions of n intervals, on exact probabilities."""
    population = CLAIM_5_SHARP.part("population")
    return float(population.floats(population.bound, alpha=alpha, n=n))


def intervals(distribution: Sample, n: int, alpha: float, epsilon: float, name: str) -> Problem:
    """Interval ERM, against unions of n intervals on any one feature."""
    lines = (Sample(x, distribution.y, distribution.weight) for x in distribution.points.columns)
    opt = min(line.error(best_union(line, n)) for line in lines)
    symbols = {"alpha": alpha, "gamma": interval_edge(alpha, n), "epsilon": epsilon, "opt": opt}
    return Problem(distribution, best_interval, symbols, f"{n} intervals, {name}")


def family(
    learner: str, alpha: float, epsilon: float, atoms: int, size: int, rng: np.random.Generator
) -> Iterator[Problem]:
    """Random problems that take the kinds of noise in turn."""
    for noise in islice(cycle(NOISES), size):
        if learner == "lazy":
            yield lazy(noise, alpha, epsilon, atoms, rng)
        else:
            n = int(rng.integers(1, 6))
            line = noisy(union_of_intervals(n, atoms, rng), noise, 0.1, rng)
            yield intervals(line, n, alpha, epsilon, f"{noise} noise")


class Arrival(NamedTuple):
    t: int  # when the error first met the target; without step records, an upper bound on that
    error: float  # at that iteration
    early_error: float  # after the iterations that were asked for at first
    history: History | None  # up to that iteration


def history_of(abpba: Booster, problem: Problem, iterations: int) -> History:
    distribution = problem.distribution
    steps = abpba(distribution, problem.learner, iterations).steps
    if steps is None:
        raise NotApplicable("the implementation returns no step records")
    return replay(distribution.x, distribution.y, distribution.mass, steps)


def arrive(abpba: Booster, problem: Problem, claim: Proposition = THEOREM_10) -> Arrival:
    """Run for ever more iterations, up to the claim's bound, until the error meets the target."""
    distribution, target = problem.distribution, problem.target + ROUNDING
    allowed, iterations = int(problem.bound(claim)), problem.likely_enough
    about = {"problem": problem.name, **problem.symbols}
    errors = []
    while True:
        iterations = min(iterations, allowed, MOST_ITERATIONS)
        program, steps = abpba(distribution, problem.learner, iterations)
        errors.append(error := distribution.error(program))
        if steps is None and error <= target:
            return Arrival(iterations, error, errors[0], None)
        if steps is not None:
            history = replay(distribution.x, distribution.y, distribution.mass, steps)
            require(
                error <= max(target, history.error[-1] + ROUNDING),
                "the program errs no more than the majority labels of its leaves",
                **{**about, "error": error, "error of the majorities": history.error[-1]},
            )
            for t in np.flatnonzero(history.error <= target).tolist():
                until = History(*(column[: t + 1] for column in history))
                return Arrival(t, history.error[t], errors[0], until)
        require(
            iterations < allowed and (steps is None or len(steps) == iterations),
            "the error reaches opt + α + ε within the bound on iterations",
            **{**about, "error": error, "iterations": iterations if steps is None else len(steps)},
        )
        if iterations == MOST_ITERATIONS:
            raise NotApplicable(
                f"the target is unmet after {iterations:,} of {allowed:,} iterations"
            )
        iterations *= 3
