"""Does an implementation do what Figure 1 says? Any way of breaking a tie is allowed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from checks import cases, for_all, require
from checks.oracles.figure_one import Leaf, Partition
from checks.oracles.replay import ROUNDING, Step
from checks.roles.abpba import Booster
from checks.scenarios.tiny_runs import TinyRun, random_atoms
from theory.agnostic import THEOREM_10

ATOMS = st.lists(
    st.tuples(st.integers(0, 20), st.integers(0, 20)).filter(any), min_size=1, max_size=8
)


@for_all(
    THEOREM_10,
    kind="conformance",
    figure="Figure 1",
    given={"atoms": ATOMS, "seed": st.integers(0, 99), "iterations": st.integers(1, 6)},
    trials=80,
)
def follows_figure_1(
    abpba: Booster, atoms: Sequence[tuple[int, int]], seed: int, iterations: int
) -> None:
    """Each split, merge and label is one that Figure 1 allows, in exact arithmetic."""
    conforms(abpba, TinyRun(atoms, seed), iterations)


@cases(THEOREM_10, kind="conformance", figure="Figure 1", trials=100)
def follows_figure_1_for_longer(abpba: Booster, rng: Generator, trials: int) -> Iterator[None]:
    """The same on up to 24 atoms of uneven weight, smallest first."""
    for size in np.linspace(3, 24, trials).astype(int).tolist():
        conforms(abpba, TinyRun(random_atoms(size, rng), int(rng.integers(100))), size // 2 + 1)
        yield None


@cases(THEOREM_10, kind="conformance", figure="Figure 1", trials=1)
def follows_figure_1_when_wide(abpba: Booster, rng: Generator, trials: int) -> Iterator[None]:
    """The same on 48 atoms, for long enough to make many leaves."""
    for _ in range(trials):
        atoms = [(n, p) for n, p in rng.integers(1, 1000, (48, 2)).tolist()]
        conforms(abpba, TinyRun(atoms, int(rng.integers(100))), 50)
        yield None


def conforms(abpba: Booster, run: TinyRun, iterations: int) -> None:
    program, steps = abpba(run.distribution, run.learner, iterations)
    about = {"atoms (weights of labels 0 and 1)": run.atoms, "iterations": iterations}
    asked = [balanced_leaf(run, *call, about) for call in run.asked]
    last = None if steps is None else each_step(run, steps, iterations, about)
    if last is not None:
        endings = {last}
    elif legal := run.figure.runs(iterations):
        endings, leaves = legal
        for leaf in filter(None, asked):
            require(
                leaf in leaves,
                "2b-2d: the learner is asked only about leaves that Figure 1 makes",
                **{**about, "leaf": sorted(leaf)},
            )
    else:
        return
    labels = program(np.arange(len(run.atoms), dtype=float)).tolist()
    require(
        program(np.arange(len(run.atoms)) + 0.25) == labels,  # No hypothesis tells these apart.
        "the program routes a new point by its hypotheses: x + 1/4 gets the label of x",
        **about,
    )
    require(
        any(run.figure.is_predictor(labels, partition) for partition in endings),
        "the program predicts the majority label of each leaf of Figure 1's last partition",
        **{**about, "predictions": labels, "leaves": sorted(map(sorted, next(iter(endings))))},
    )


def balanced_leaf(
    run: TinyRun, x: np.ndarray, y: np.ndarray, mass: np.ndarray, about: dict
) -> Leaf | None:
    """The leaf that the learner was asked about. A pure one has no balanced distribution."""
    leaf = frozenset(x[mass > 0].tolist())
    if not all(run.figure.masses(leaf)):
        return None
    given = np.zeros((len(run.atoms), 2))
    np.add.at(given, (x, y), mass)
    require(
        all(abs(given[cell] - due) <= ROUNDING for cell, due in run.figure.balanced(leaf).items()),
        "2a: the learner receives the distribution conditioned on a leaf, and then balanced",
        **{**about, "leaf": sorted(leaf), "received": given},
    )
    return leaf


def each_step(run: TinyRun, steps: list[Step], iterations: int, about: dict) -> Partition | None:
    """The last partition; None if the run went on after the gains had sunk into rounding."""
    figure, partition = run.figure, run.figure.start()
    names = count()
    named = {next(names): leaf for leaf in partition}
    for t, (name, hypothesis, merged) in enumerate(steps, 1):
        if not (best := figure.best_splits(partition)):
            return None
        leaf = named[name]
        where = {**about, "t": t, "leaves": sorted(map(sorted, partition)), "split": sorted(leaf)}
        require(leaf in best, "2b: the leaf that is split has the largest gain", **where)
        atoms = np.array(sorted(leaf))
        ones = frozenset(atoms[hypothesis(atoms.astype(float)) == 1].tolist())
        require(ones in figure.children(leaf), "2b: the split is by the leaf's hypothesis", **where)
        named |= {next(names): side for side in (leaf - ones, ones)}
        partition = figure.split(partition, leaf)

        pair = frozenset(named[each] for each in merged or ())
        where["merged"] = sorted(map(sorted, pair))
        legal = figure.merges(partition, figure.gain(leaf))
        if pair:
            require(
                pair in figure.neighbours(partition),
                "2c: merged leaves are neighbours in p",
                **where,
            )
            require(any(legal), "2d: a merge costs at most half of what the split gained", **where)
            require(pair in legal, "2c: the merge is the cheapest among neighbours", **where)
            named[next(names)] = frozenset().union(*pair)
        else:
            require(pair in legal, "2d: a merge that costs at most half the gain is made", **where)
        partition = figure.merge(partition, pair)
    require(
        len(steps) == iterations or not figure.best_splits(partition),
        "2: the run goes on while a split gains anything",
        **{**about, "steps": len(steps)},
    )
    return partition
