"""Runs of our ABPBA that are drawn for the report. Each is judged too, so none can mislead."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, cases, grid, require
from checks.oracles.replay import ROUNDING
from checks.roles.abpba import door, figure_one
from checks.scenarios.frames import frames
from checks.scenarios.lazy import ATOMS, LazyLearner
from checks.scenarios.line import noisy
from checks.scenarios.problems import Problem, arrive, history_of, intervals, lazy
from impl.abpba import abpba
from impl.sample import Sample
from reports.results import Figure, Series
from theory.agnostic import INTERVAL_UNIONS, THEOREM_10, THEOREM_10_SHARP

OURS, TREE = door(figure_one), door(partial(figure_one, merge_threshold=-1))
LEAVES = THEOREM_10_SHARP.part("leaves")


def line(label: str, x: Any, y: Any, style: Any = "measured") -> Series:
    x, y = (each.astype(float).tolist() for each in np.broadcast_arrays(x, y))
    return Series(label=label, x=x, y=y, style=style)


@cases(THEOREM_10, part="error", rounding=ROUNDING)
def error_by_iteration(rng: Generator) -> Iterator[Case | Figure]:
    """The error meets the target, while half the uncertainty never does."""
    problem = lazy("random", 0.1, 0.01, ATOMS, rng)
    history = history_of(OURS, problem, 4 * arrive(OURS, problem).t)
    yield Case({**problem.symbols, "err": history.error.min()})
    t = np.arange(len(history.error))
    yield Figure(
        name="error-by-iteration",
        title="The error reaches opt + α + ε; half the uncertainty does not",
        caption="The lazy learner under 10% noise, with α = γ = 0.1 and ε = 0.01. U/2 stays above "
        "the error, and this noise keeps it above 0.3 for ever.",
        x_label="iteration",
        y_label="error",
        series=[
            line("error", t, history.error),
            line("U/2", t, history.uncertainty / 2),
            line("opt + α + ε", t[[0, -1]], problem.target, "bound"),
            line("opt", t[[0, -1]], problem.symbols["opt"], "reference"),
        ],
    )


@cases(THEOREM_10_SHARP, grid=grid(smallest=0.05), deep_grid=grid(smallest=0.025))
def as_gamma_shrinks(smallest: float, rng: Generator) -> Iterator[Case | Figure]:
    """Iterations and leaves stay within their bounds as the edge shrinks."""
    gammas = np.geomspace(0.2, smallest, 5).round(3).tolist()
    problems = [lazy("random", gamma, 0.01, ATOMS, rng) for gamma in gammas]
    arrivals = [arrive(OURS, problem) for problem in problems]
    iterations = [arrival.t for arrival in arrivals]
    leaves = [arrival.history.leaves.max() for arrival in arrivals if arrival.history]
    limits = [problem.bound(LEAVES) for problem in problems]
    require(
        np.less_equal(leaves, limits), "there are at most L* leaves", leaves=leaves, L_star=limits
    )
    for problem, t in zip(problems, iterations, strict=True):
        yield Case({**problem.symbols, "t": t})
    figure = partial(Figure, x_label="γ: the edge", log_x=True, log_y=True)
    setting = "The lazy learner under 10% noise, with α = γ and ε = 0.01."
    yield figure(
        name=f"iterations-to-{smallest}",
        title="Iterations until the error reaches opt + α + ε",
        caption=f"{setting} Even the sharp bound is far from tight.",
        y_label="iterations",
        series=[
            line("measured", gammas, iterations),
            line("sharp bound", gammas, [p.bound(THEOREM_10_SHARP) for p in problems], "bound"),
            line("printed bound", gammas, [p.bound(THEOREM_10) for p in problems], "bound"),
        ],
    )
    yield figure(
        name=f"leaves-to-{smallest}",
        title="The most leaves until the error reaches opt + α + ε",
        caption=f"{setting} From L* leaves on, a merge is always safe.",
        y_label="leaves",
        series=[line("measured", gammas, leaves), line("L*", gammas, limits, "bound")],
    )


@cases(THEOREM_10_SHARP, part="leaves")
def without_merges(rng: Generator) -> Iterator[Case | Figure]:
    """Merges keep the program within L* leaves. Without them the tree outgrows that bound."""
    problems = [lazy("random", gamma, 0.01, ATOMS, rng) for gamma in (0.2, 0.16, 0.13, 0.1)]
    gammas, limits = [p.symbols["gamma"] for p in problems], [p.bound(LEAVES) for p in problems]
    tree, program = [], []
    for problem in problems:
        tree.append(arrive(TREE, problem).t + 1)
        history = arrive(OURS, problem).history
        program.append(history.leaves.max() if history else np.nan)
        yield Case({**problem.symbols, "L": program[-1]})
    require(tree[-1] > limits[-1], "without merges the tree outgrows L*", leaves=tree[-1])
    yield Figure(
        name="without-merges",
        title="Without merges the tree blows up",
        caption="Leaves when the error first reaches opt + α + ε, for the lazy learner with α = γ "
        f"and ε = 0.01. Only the {ATOMS:,} atoms of the distribution limit the tree.",
        x_label="γ: the edge",
        y_label="leaves",
        log_y=True,
        series=[
            line("tree", gammas, tree),
            line("branching program", gammas, program),
            line("L*", gammas, limits, "bound"),
        ],
    )


@cases(THEOREM_10, part="error", rounding=ROUNDING)
def alpha_is_needed(rng: Generator) -> Iterator[Case | Figure]:
    """Where opt is just above 1/2 − α the learner may say nothing, and almost all of α is lost."""
    alpha, concept = 0.2, rng.permutation(128).astype(np.uint8) % 2
    rates, errors = [0.0, 0.1, 0.2, 0.25, 0.29, 0.301, 0.35, 0.4, 0.5], []
    learner = LazyLearner(concept, alpha, alpha, int(rng.integers(2**32)))
    for opt in rates:
        symbols = {"alpha": alpha, "gamma": alpha, "epsilon": 0.001, "opt": opt}
        problem = Problem(noisy(concept, "random", opt, rng), learner, symbols, "lazy learner")
        errors.append(history_of(OURS, problem, 200 + arrive(OURS, problem).t).error.min())
        yield Case({**symbols, "err": errors[-1]})
    excess = np.subtract(errors, rates)
    require(excess.max() >= 0.99 * alpha, "an (α, γ)-weak learner can cost almost α", excess=excess)
    yield Figure(
        name="alpha-is-needed",
        title="The +α cannot be avoided",
        caption="The lazy learner with α = γ = 0.2. Once opt passes 1/2 − α it may return a "
        "constant, and then no booster learns anything from it.",
        x_label="opt",
        y_label="least error − opt",
        series=[line("measured", rates, excess), line("α", [0, 0.5], alpha, "bound")],
    )


@cases(INTERVAL_UNIONS, rounding=ROUNDING)
def step_by_step() -> Iterator[Case | Figure]:
    """A short run on a union of three intervals, split by split and merge by merge."""
    positive = np.array([1, 9, 9, 1, 1, 9, 9, 9, 1, 1, 9, 1])
    x, y = np.tile(np.arange(12), 2), np.repeat([0, 1], 12)
    problem = intervals(Sample(x, y, np.append(10 - positive, positive)), 3, 0.005, 0.005, "")
    t = arrive(OURS, problem).t
    run = abpba(problem.distribution, problem.on_samples, iterations=t)
    error = problem.distribution.error(run.program)
    yield Case({"err": error, "opt": problem.symbols["opt"], "epsilon": 0.01})
    yield Figure(
        name="step-by-step",
        title="ABPBA learns three intervals under 10% noise",
        caption="Each iteration splits the leaf that gains most, then merges the two most alike if "
        "that gives back at most half of the gain. A leaf shows its label and its mass.",
        frames=frames(problem.distribution, run.steps[:11]),
    )
