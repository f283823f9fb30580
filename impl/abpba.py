"""The Agnostic Branching Program Boosting Algorithm (ABPBA).

Figure 1 of Kalai, Mansour and Verbin, "On Agnostic Boosting and Parity Learning" (2008). Its D is
`distribution`, its A is `learner`, its partition L is `leaves`, and its Δ is a gain or a cost.
`step` is one iteration. `abpba` drives it on exact probabilities, `impl.sampled_abpba` on samples.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from impl.leaf import Leaf
from impl.run import Run, Step
from impl.sample import Sample, WeakLearner
from impl.uncertainty import TIE, cheapest_merge

# Step 2d: a merge may give back this share of what the split gained.
MERGE_THRESHOLD = 0.5

Proposer = Callable[[list[Leaf]], None]  # shows weak hypotheses to the leaves that need one


def step(
    leaves: list[Leaf], propose: Proposer, merge_threshold: float
) -> tuple[list[Leaf], Step | None]:
    """One iteration: the next partition and its record, or None if no split gains anything."""
    # 2a. Construct candidate splits. A leaf keeps its candidate from earlier iterations.
    propose(leaves)

    # 2b. Choose the best split.
    most = max([leaf.gain for leaf in leaves])
    best = next(leaf for leaf in leaves if leaf.gain * TIE >= most)
    if best.candidate is None:
        return leaves, None
    name = leaves[-1].name + 1  # Leaves are numbered, and listed, in the order they are made.
    made = best.children(best.candidate, name)
    leaves = [leaf for leaf in leaves if leaf is not best] + made

    # 2c. Consider the candidate merge: of neighbours in the order of p, the cheapest two.
    i, j, cost = cheapest_merge(np.array([leaf.sample.totals for leaf in leaves]))
    first, second = leaves[i], leaves[j]

    # 2d. Merge if safe.
    merged = None
    if cost <= merge_threshold * best.gain * TIE:
        merged = (first.name, second.name)
        made.append(first.union(second, name + 2))
        leaves = [leaf for leaf in leaves if leaf.name not in merged] + made[-1:]

    return leaves, Step(
        leaf=best.name,
        hypothesis=best.candidate.hypothesis,
        merged=merged,
        gain=best.gain,
        cost=cost,
        labels={leaf.name: leaf.label for leaf in made},
        leaves=len(leaves),
        error=sum([leaf.error for leaf in leaves]),
        uncertainty=sum([leaf.uncertainty for leaf in leaves]),
    )


def ask(learner: WeakLearner) -> Proposer:
    """Step 2a on exact probabilities: condition on the leaf, then balance."""

    def propose(leaves: list[Leaf]) -> None:
        for leaf in leaves[-3:]:  # An iteration makes at most three.
            if leaf.is_new:
                leaf.consider(learner(leaf.sample.balanced()))

    return propose


@dataclass(frozen=True)
class Promise:
    """The learner is (α, γ)-weak (Definition 1), and an error of opt + α + ε will do."""

    alpha: float
    gamma: float
    epsilon: float

    def __post_init__(self) -> None:
        if not (0 < self.gamma <= self.alpha <= 0.5 and self.epsilon > 0):
            raise ValueError(f"0 < gamma <= alpha <= 1/2 and epsilon > 0 must hold, unlike {self}")

    def certifies(self, leaves: list[Leaf]) -> bool:
        """By the sharp Lemma 7, a larger error would have left a better split than these."""
        room = self.epsilon + self.alpha * (1 - sum([leaf.uncertainty for leaf in leaves]))
        return max([leaf.gain for leaf in leaves]) < 4 * self.gamma**2 * room / len(leaves)


def abpba(
    distribution: Sample,
    learner: WeakLearner,
    *,
    promise: Promise | None = None,
    iterations: int = 10_000,
    merge_threshold: float = MERGE_THRESHOLD,
) -> Run:
    """Boost on exact probabilities, as in Theorem 10. It is never told opt.

    Figure 1 runs for ever. This stops when the `promise` certifies the error, when no split gains
    anything, or after `iterations`. A negative `merge_threshold` never merges, and grows a tree.
    """
    check_limits(iterations, merge_threshold)
    leaves = [Leaf.root(distribution)]  # 1. Start with the trivial partition.
    run, propose = Run.start(leaves[0]), ask(learner)
    for _ in range(iterations):  # 2.
        following, record = step(leaves, propose, merge_threshold)
        if promise is not None and promise.certifies(leaves):
            return run.finish("certified")
        if record is None:
            return run.finish("no gain")
        leaves = following
        run.steps.append(record)
    return run.finish("iteration limit")


def check_limits(iterations: int, merge_threshold: float) -> None:
    if not isinstance(iterations, Integral) or iterations < 0:
        raise ValueError(f"iterations must be a whole number, not {iterations!r}")
    if not merge_threshold < 1:
        raise ValueError(
            f"merge_threshold must be below 1, not {merge_threshold}, or a merge can undo its split"
        )
