"""A branching program predicts what a walk from its root does, however it is evaluated."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial

import numpy as np
from numpy.random import Generator

from checks import cases, require
from checks.oracles.walk import leaf_of
from checks.scenarios.refusals import require_refusal
from impl.branching_program import BranchingProgram
from impl.intervals import Interval
from impl.sample import Array, Hypothesis
from theory.agnostic import THEOREM_10

conformance = partial(cases, THEOREM_10, kind="conformance", figure="a walk from the root")

ENDS = np.array([-np.inf, -np.finfo(float).max, -1, 0, 1e-7, 1, 1 + 2**-52, 2, 3, 4, 5, np.inf])


def opaque(test: Hypothesis) -> Hypothesis:
    """Hides that it is an interval, so that the general path is taken."""
    return lambda x: test(x)


@conformance(trials=40)
def program_predicts(rng: Generator, trials: int) -> Iterator[None]:
    """Random programs, on points that lie on, beside and between the ends of their intervals."""
    with np.errstate(over="ignore"):
        values = np.concatenate([ENDS, np.nextafter(ENDS, np.inf), np.nextafter(ENDS, -np.inf)])
    for trial in range(trials):
        width, inner = 1 + trial % 3, int(rng.integers(1, 40 if trial % 2 else 8))
        lows, highs = np.sort(rng.choice(ENDS, (2, inner)), axis=0).tolist()
        tests = list(map(Interval, lows, highs, rng.integers(width, size=inner).tolist()))
        children = np.arange(inner)[:, None] + rng.integers(1, 5, (inner, 2))
        labels = rng.permutation([0, 0, 1, 1])
        x = rng.choice(values[np.isfinite(values)], (int(rng.choice([0, 1, 300, 1100])), width))
        plain = list(map(astuple, tests))
        reached = np.array([leaf_of(plain, children.tolist(), row) for row in x.tolist()], int)
        about = {"tests": tests, "children": children, "labels": labels}
        for hidden in (0, 1, inner):
            kind: list[Hypothesis] = [*map(opaque, tests[:hidden]), *tests[hidden:]]
            program = BranchingProgram(kind, children, labels, (width,))
            require(np.array_equal(program(x), labels[reached]), "it predicts by its leaf", **about)
        for leaf, rows in program.route(x, [trial % 4]).items():
            require(
                sorted(rows) == np.flatnonzero(reached == leaf).tolist(), "rows reach their leaf"
            )
        yield None


@conformance()
def fifty_thousand_nodes() -> None:
    """Two chains that cross at each threshold count the thresholds up to x, modulo 2."""
    depth, x = 25_000, np.array([-1, 0, 0.5, 1, 12_345, 24_998.5, 30_000])
    tests = [Interval(node // 2, np.inf) for node in range(2 * depth)]
    node = np.arange(2 * depth)
    children = np.column_stack([node + 2, (node + 2) ^ 1])
    parity = np.clip(np.floor(x) + 1, 0, depth) % 2
    on_line = BranchingProgram(tests, children, [0, 1])
    require(on_line(x) == parity, "depth is no limit on the line")
    in_plane = BranchingProgram(tests, children, [0, 1], (2,))
    require(in_plane(np.column_stack([x, -x])) == parity, "depth is no limit in the plane")
    general = BranchingProgram(list(map(opaque, tests)), children, [0, 1])
    require(general(x[3:4]) == parity[3], "depth is no limit for any tests")


@conformance()
def program_limits() -> None:
    """Only the tests on the way to a wanted leaf are called, and a malformed program is refused."""

    def unwanted(x: Array) -> Array:
        require(False, "a test is called only if points reach it on the way to a wanted leaf")
        return x

    test = Interval(0, 1)
    program = BranchingProgram([test, unwanted], [[1, 2], [3, 4]], [1, 0, 1])
    require(program.route(np.array([0.5, 2]), [0])[0].tolist() == [0], "rows reach their leaf")
    require(program([0.5]) == 1, "it predicts by its leaf")
    require(BranchingProgram([], [], [1])([0, 1]).tolist() == [1, 1], "one leaf is a constant")
    for children in ([[0, 1]], [[-1, 1]], [[1, 3]], [[1, 4]]):
        require_refusal("later node", partial(BranchingProgram, [test], children, [0, 1]))
    require_refusal("leaf", partial(BranchingProgram, [], [], []))
    require_refusal("0 or 1", partial(BranchingProgram, [], [], [2]))
    for width in (1, 3):
        wide = BranchingProgram([test], [[1, 2]], [0, 1], (2,))
        require_refusal("2 features", partial(wide, np.zeros((1, width))))
    require_refusal("NaN", partial(program, [np.nan]))
    for feature in (-1, 2, 3):
        astray = BranchingProgram([Interval(0, 1, feature)], [[1, 2]], [0, 1], (2,))
        require_refusal("feature", partial(astray, np.zeros((1, 2))))
