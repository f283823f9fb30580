"""What our ABPBA adds to Figure 1: its records, its stopping rules and its refusals."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import cases, require
from checks.oracles.replay import ROUNDING, replay
from checks.scenarios.problems import family
from checks.scenarios.refusals import require_refusal
from checks.scenarios.tiny_runs import TinyRun, random_atoms
from impl.abpba import Promise, abpba
from impl.intervals import fit_interval
from impl.run import Run
from impl.sample import Sample
from theory.agnostic import LEMMA_7_SHARP, THEOREM_10

conformance = partial(cases, THEOREM_10, kind="conformance", figure="its documentation")


def tiny_run(tiny: TinyRun, scale: float = 1, **options: Any) -> Run:
    sample = tiny.distribution
    scaled = Sample(sample.x, sample.y, sample.weight * scale)
    return abpba(scaled, lambda leaf: tiny.learner(leaf.x, leaf.y, leaf.weight), **options)


@conformance(trials=30)
def records(rng: Generator, trials: int) -> Iterator[None]:
    """Each step records what happened, and `program_at` gives the program of that time."""
    for _ in range(trials):
        tiny = TinyRun(random_atoms(int(rng.integers(2, 16)), rng), 0)
        run, sample = tiny_run(tiny, iterations=6), tiny.distribution
        history = replay(sample.x, sample.y, sample.mass, [step[:3] for step in run.steps])
        for t, step in enumerate(run.steps, 1):
            recorded = [step.error, step.uncertainty, step.leaves, step.gain]
            true = np.array(history)[:, t]
            require(abs(recorded - true) <= ROUNDING, "a step's totals are true", atoms=tiny.atoms)
            given_back = history.uncertainty[t] - history.uncertainty[t - 1] + step.gain
            require(abs(given_back - step.cost * bool(step.merged)) <= ROUNDING, "the cost is true")
        errors = [sample.error(run.program_at(t)) for t in range(len(run.steps) + 1)]
        require(abs(errors - history.error) <= ROUNDING, "each program has its partition's error")
        stop = "iteration limit" if len(run.steps) == 6 else "no gain"
        require((run.stop, run.chosen) == (stop, len(run.steps)), "the run says why it stopped")
        require(len(tiny.asked) <= 1 + 3 * len(run.steps), "only new leaves go to the learner")
        yield None


@conformance(trials=40)
def ties(rng: Generator, trials: int) -> Iterator[None]:
    """The unit of the weights decides nothing, and p = 1/2 is labelled 0."""
    for _ in range(trials):
        atoms = rng.integers(1, 4, (8, 2)).tolist()
        runs = [tiny_run(TinyRun(atoms, 0), s, iterations=6) for s in (1, 0.1, 1e-300, 1e300 / 7)]
        choices = [[(step.leaf, step.merged, step.labels) for step in run.steps] for run in runs]
        require(choices.count(choices[0]) == 4, "scaled weights give the same run", atoms=atoms)
        weight = rng.random(9)
        shuffled = rng.permutation(18)
        even = Sample(np.zeros(18), shuffled // 9, np.tile(weight, 2)[shuffled])
        run = abpba(even, fit_interval)
        require((run.stop, run.steps) == ("no gain", []), "pure noise is not split")
        require(run.program([0.0]) == 0, "p = 1/2 is labelled 0", weight=weight)
        yield None


@conformance()
def pure_and_light_leaves() -> None:
    """A pure leaf is not shown to the learner, and a label of tiny mass is still separated."""
    for label in (0, 1):
        tiny = TinyRun([(1 - label, label)] * 2, 0)
        run = tiny_run(tiny)
        require(not tiny.asked and run.program([5.0]) == label, "one label gives that constant")
        light = Sample([0, 1, 2], [label, 1 - label, label], [1, 1e-200, 1])
        require(light.error(abpba(light, fit_interval).program) == 0, "a light point is separated")


@conformance(trials=5)
def certificate(rng: Generator, trials: int) -> Iterator[None]:
    """A promise stops the run at the first split that gains less than the sharp Lemma 7 says."""
    for problem in family("lazy", 0.1, 0.2, 256, trials, rng):
        sample, symbols = problem.distribution, problem.symbols
        promise = Promise(symbols["alpha"], symbols["gamma"], symbols["epsilon"])
        run = abpba(sample, problem.on_samples, promise=promise)
        longer = abpba(sample, problem.on_samples, iterations=len(run.steps) + 1)
        _, U, L, gain = replay(sample.x, sample.y, sample.mass, [s[:3] for s in longer.steps])
        due = LEMMA_7_SHARP.floats(LEMMA_7_SHARP.bound, **symbols, tau=promise.epsilon, U=U, L=L)
        first = np.argmax(np.append(gain[1:], 0) < due)
        require(first == len(run.steps), "it stops when a gain first falls short", due=first)
        yield None


@conformance()
def limits() -> None:
    """Impossible settings are refused by name, and the extreme possible ones are not."""
    sample = Sample([0, 1], [0, 1])
    boost = partial(abpba, sample, fit_interval)
    for iterations in (-1, 1.5):
        require_refusal("iterations", partial(boost, iterations=iterations))  # type: ignore[arg-type]
    for threshold in (1, 2, np.nan):
        require_refusal("merge_threshold", partial(boost, merge_threshold=threshold))
    for values in [(0.1, 0, 0.1), (0.1, -1, 0.1), (0.1, 0.2, 0.1), (0.6, 0.1, 0.1), (0.1, 0.1, 0)]:
        require_refusal("gamma <= alpha", partial(Promise, *values))
    for t in (-1, 2):
        require_refusal("from 0 to 1", partial(boost().program_at, t))
    require_refusal("0 or 1", lambda: abpba(sample, lambda _: lambda x: 2 * x))
    require(boost(iterations=0, merge_threshold=0.99).steps == [], "0 iterations make no step")
    require(boost(promise=Promise(0.5, 0.5, 1e-9)).chosen == 1, "a perfect learner is allowed")
