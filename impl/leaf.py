"""A leaf of the program under construction, and the best split found for it."""

from __future__ import annotations

from typing import NamedTuple

from impl.sample import Array, Hypothesis, Sample, predict
from impl.uncertainty import TIE, gain, uncertainty


class Candidate(NamedTuple):
    hypothesis: Hypothesis
    side: Array  # what it says on each row of the leaf
    totals: tuple[float, ...]  # of labels 0 and 1 on side 0, then on side 1


class Leaf:
    """The rows that reach one leaf, weighted by their mass in the whole distribution."""

    def __init__(self, name: int, sample: Sample) -> None:
        self.name, self.sample = name, sample
        self.negative, self.positive = sample.totals
        self.label = int(self.positive > self.negative * TIE)  # 1 iff p > 1/2
        self.error = self.negative if self.label else self.positive
        self.uncertainty = uncertainty(self.positive, self.negative)
        self.candidate: Candidate | None = None
        self.gain = 0.0  # the Δ of the candidate
        self.tries = 0

    @classmethod
    def root(cls, distribution: Sample) -> Leaf:
        """The trivial partition. Rows without mass are left out, so no leaf is ever empty."""
        mass = distribution.mass
        whole = distribution.reweighted(mass)
        return cls(0, whole if mass.all() else whole.conditioned(mass > 0))

    @property
    def is_new(self) -> bool:
        """Whether it still awaits the weak learner. A pure leaf has nothing to gain."""
        return self.tries == 0 and self.uncertainty > 0

    def consider(self, *hypotheses: Hypothesis) -> None:
        """One try: keep the hypothesis whose split gains most, if it beats the candidate."""
        self.tries += 1
        for hypothesis in hypotheses:
            side = predict(hypothesis, self.sample.x)
            negative0, positive0, negative1, positive1 = totals = self.sample.tally(side)
            split_gain = gain(positive0, negative0, positive1, negative1)
            if split_gain > self.gain:
                self.gain, self.candidate = split_gain, Candidate(hypothesis, side, totals)

    def children(self, candidate: Candidate, name: int) -> list[Leaf]:
        """The leaves of side 0 and side 1, which take this name and the next."""
        zero, one = self.sample.split(candidate.side)
        zero.totals, one.totals = candidate.totals[:2], candidate.totals[2:]
        return [Leaf(name, zero), Leaf(name + 1, one)]

    def union(self, other: Leaf, name: int) -> Leaf:
        sample = self.sample.union(other.sample)
        sample.totals = self.negative + other.negative, self.positive + other.positive
        return Leaf(name, sample)
