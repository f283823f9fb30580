"""ABPBA from samples alone.

Theorem 3 of Kalai, Mansour and Verbin, "On Agnostic Boosting and Parity Learning" (2008), which
leaves the details to the reader. The iteration is that of `impl.abpba`. Masses are estimated on one
sample, the weak learner receives fresh examples, and a held-out sample picks the result.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from numbers import Integral

import numpy as np

from impl.abpba import MERGE_THRESHOLD, check_limits, step
from impl.balanced_draws import Draw, draw_balanced
from impl.held_out import HeldOut
from impl.leaf import Leaf
from impl.run import Run, Stop
from impl.sample import Sample, WeakLearner
from impl.uncertainty import TIE

DRAWS_PER_EXAMPLE = 200  # by default: a leaf is given up if a label has under 1/400 of all mass


@dataclass(frozen=True, kw_only=True)
class Budget:
    """What a run may spend. The defaults are practical; Theorem 3's own are far larger."""

    examples: int  # m, the size of the weak learner's sample
    estimation: int = 50_000  # examples that estimate the masses of all leaves
    held_out: int = 20_000
    repeats: int = 2  # calls of the weak learner for one try at a leaf
    draw_limit: int | None = None  # draws in one iteration
    patience: int = 20  # iterations without a better held-out error
    iterations: int = 1000
    samples: int | None = None  # draws in the whole run

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            optional = value is None and name in ("draw_limit", "samples")
            if not optional and not (isinstance(value, Integral) and int(value) > 0):
                raise ValueError(f"{name} must be a positive integer, not {value!r}")
        if self.samples is not None and self.samples < self.estimation + self.held_out:
            raise ValueError("samples must cover estimation + held_out")
        if self.draws_per_iteration < 2 * self.examples * self.repeats:
            raise ValueError("draw_limit must be at least 2 * examples * repeats")

    @property
    def draws_per_iteration(self) -> int:
        return self.draw_limit or DRAWS_PER_EXAMPLE * self.examples * self.repeats


@dataclass
class SampledRun(Run):
    """The errors and gains in its steps are estimates. Entry t of a list is after t steps."""

    calls: int = 0  # of the weak learner
    samples: int = 0  # drawn in all
    held_out_errors: list[float] = field(default_factory=list)
    samples_by_iteration: list[int] = field(default_factory=list)


def sampled_abpba(
    draw: Draw,
    learner: WeakLearner,
    rng: np.random.Generator,
    budget: Budget,
    *,
    merge_threshold: float = MERGE_THRESHOLD,
) -> SampledRun:
    """Boost an (m, α, γ)-weak learner (Definition 3), given only `draw(count)` for fresh examples.

    It is never told opt, α or γ. The result is the earliest program of least held-out error.
    """
    check_limits(budget.iterations, merge_threshold)
    leaves = [Leaf.root(_checked(draw, budget.estimation))]
    run = SampledRun.start(leaves[0])
    held_out = HeldOut(_checked(draw, budget.held_out), run.root_label)
    run.samples = budget.estimation + budget.held_out
    run.held_out_errors, run.samples_by_iteration = held_out.errors, [run.samples]

    def counted_draw(count: int) -> Sample:
        run.samples += count
        return _checked(draw, count)

    def propose(leaves: list[Leaf]) -> None:
        """Step 2a, with repeats against a learner that fails half the time."""
        size, limit = budget.examples * budget.repeats, budget.draws_per_iteration
        masses = {
            i: leaves[i].sample.totals for i in leaves_to_try(leaves, rarest=size / 2 / limit)
        }
        if budget.samples is not None:
            limit = min(limit, budget.samples - run.samples)
        program = run.program_at(len(run.steps))
        samples = draw_balanced(counted_draw, program, masses, size, limit, rng)
        for i in masses:
            calls = np.arange(size).reshape(-1, budget.examples)
            parts = [samples[i].take(rows) for rows in calls if i in samples]
            leaves[i].consider(*map(learner, parts))
            run.calls += len(parts)

    stop: Stop = "iteration limit"
    improved = 0
    for iteration in range(1, budget.iterations + 1):
        leaves, record = step(leaves, propose, merge_threshold)
        if record is not None:  # Otherwise every call failed, and the next iteration tries again.
            run.steps.append(record)
            run.samples_by_iteration.append(run.samples)
            held_out.follow(record)
            if held_out.errors[-1] * TIE < held_out.errors[run.chosen]:
                run.chosen, improved = len(run.steps), iteration
        if run.samples == budget.samples or iteration - improved == budget.patience:
            stop = "sample limit" if run.samples == budget.samples else "no improvement"
            break
    run.stop = stop
    return run


def leaves_to_try(leaves: list[Leaf], rarest: float) -> list[int]:
    """At most four positions: the new leaves, and the old one with most uncertainty a try.

    A leaf whose minority label is too rare to wait for is nearly pure, and is left (footnote 3).
    """
    mixed = [i for i, leaf in enumerate(leaves) if leaf.error >= rarest]
    new = [i for i in mixed if leaves[i].is_new]
    old = [i for i in mixed if not leaves[i].is_new]
    return new + sorted(old, key=lambda i: -leaves[i].uncertainty / leaves[i].tries)[:1]


def _checked(draw: Draw, count: int) -> Sample:
    sample = draw(count)
    if not isinstance(sample, Sample):
        raise ValueError(f"draw must return a Sample, not {type(sample).__name__}")
    if sample.weight.sum() != count or (sample.weight != sample.weight.round()).any():
        raise ValueError(f"draw({count}) must return {count} rows, or counts that sum to {count}")
    return sample
