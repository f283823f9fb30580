"""Figure 1 in slow, exact arithmetic, with every tie left open.

A distribution is a list of atoms, each a pair of whole weights (negative, positive). A leaf is a
frozenset of atoms, and a partition a frozenset of leaves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

Leaf = frozenset[int]
Partition = frozenset[Leaf]

# The naive Δ in doubles is off by a few 1e-16, and ours treats a ratio of 1 + 1e-12 as a tie.
ROUNDING = Decimal("1e-11")
NEGLIGIBLE = Decimal("1e-9")  # a gain so small that an implementation may stop, or go on


@dataclass(frozen=True)
class FigureOne:
    atoms: Sequence[tuple[int, int]]
    ones: Callable[[Leaf], Leaf]  # where the weak hypothesis of a leaf says 1

    def start(self) -> Partition:
        return frozenset([frozenset(range(len(self.atoms)))])

    def masses(self, leaf: Leaf) -> tuple[int, int]:
        return sum(self.atoms[a][0] for a in leaf), sum(self.atoms[a][1] for a in leaf)

    def total(self) -> int:
        return sum(map(sum, self.atoms))

    def p(self, leaf: Leaf) -> Fraction:
        negative, positive = self.masses(leaf)
        return Fraction(positive, negative + positive)

    def uncertainty(self, leaves: Iterable[Leaf]) -> Decimal:
        roots = [Decimal(n * p).sqrt() for n, p in map(self.masses, leaves)]
        return 2 * sum(roots, Decimal(0)) / self.total()

    def error(self, leaves: Iterable[Leaf]) -> Fraction:
        return Fraction(sum(min(self.masses(leaf)) for leaf in leaves), self.total())

    def labels(self, partition: Partition) -> list[int]:
        """What B(L) predicts on each atom."""
        label = {atom: int(2 * self.p(leaf) > 1) for leaf in partition for atom in leaf}
        return [label[atom] for atom in range(len(self.atoms))]

    def delta(self, first: Leaf, second: Leaf) -> Decimal:
        return self.uncertainty([first | second]) - self.uncertainty([first, second])

    def children(self, leaf: Leaf) -> tuple[Leaf, Leaf]:
        ones = leaf & self.ones(leaf) if all(self.masses(leaf)) else frozenset()
        return leaf - ones, ones

    def gain(self, leaf: Leaf) -> Decimal:
        return self.delta(*self.children(leaf))

    def best_splits(self, partition: Partition) -> list[Leaf]:
        """Steps 2a and 2b. Empty once nothing is left to gain."""
        gains = {leaf: self.gain(leaf) for leaf in partition}
        most = max(gains.values())
        return [leaf for leaf in partition if most > NEGLIGIBLE and gains[leaf] >= most - ROUNDING]

    def is_settled(self, partition: Partition) -> bool:
        """Whether further iterations could change nothing, since every hypothesis is constant."""
        return not any(all(self.children(leaf)) for leaf in partition)

    def neighbours(self, partition: Partition) -> dict[Partition, Decimal]:
        """Step 2c: the Δ of each pair with no leaf strictly between them in the order of p."""
        p = {leaf: self.p(leaf) for leaf in partition}
        rank = {value: i for i, value in enumerate(sorted(set(p.values())))}
        place = {leaf: rank[p[leaf]] for leaf in partition}
        pairs = [(a, b) for a, b in combinations(partition, 2) if abs(place[a] - place[b]) <= 1]
        return {frozenset(pair): self.delta(*pair) for pair in pairs}

    def merges(self, partition: Partition, gain: Decimal) -> list[Partition]:
        """Step 2d: the pairs that may be merged, with the empty set if none need be."""
        costs = self.neighbours(partition)
        least = min(costs.values())
        cheapest = [pair for pair in costs if costs[pair] <= least + ROUNDING]
        may, must = least <= gain / 2 + ROUNDING, least <= gain / 2 - ROUNDING
        return (cheapest if may else []) + ([] if must else [frozenset()])

    def split(self, partition: Partition, leaf: Leaf) -> Partition:
        return partition - {leaf} | set(self.children(leaf))

    def merge(self, partition: Partition, pair: Partition) -> Partition:
        return partition - pair | {frozenset().union(*pair)} if pair else partition

    def successors(self, partition: Partition) -> Iterator[Partition]:
        """Every partition that one iteration may lead to."""
        for leaf in self.best_splits(partition):
            finer = self.split(partition, leaf)
            yield from (self.merge(finer, pair) for pair in self.merges(finer, self.gain(leaf)))

    def outcomes(self, iterations: int) -> list[list[int]] | None:
        """The predictions of every legal run, or None if rounding leaves them open."""
        running, ended = {self.start()}, set()
        for _ in range(iterations):
            following = {partition: set(self.successors(partition)) for partition in running}
            ended |= {partition for partition in running if not following[partition]}
            running = set().union(*following.values())
            if len(running) > 100:
                return None
        if not all(map(self.is_settled, ended)):
            return None
        return [self.labels(partition) for partition in running | ended]
