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

    def is_predictor(self, labels: Sequence[int], partition: Partition) -> bool:
        """Whether these labels of the atoms are B(L). Rounding may tip a leaf with p = 1/2."""
        for leaf in partition:
            label, *others = {labels[atom] for atom in leaf}
            if others or self.masses(leaf)[label] < self.masses(leaf)[1 - label]:
                return False
        return True

    def balanced(self, leaf: Leaf) -> dict[tuple[int, int], Fraction]:
        """Definition 6 on the leaf: the mass of each (atom, label)."""
        masses = self.masses(leaf)
        return {(a, y): Fraction(self.atoms[a][y], 2 * masses[y]) for a in leaf for y in (0, 1)}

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
        """Whether further iterations could change nothing: no leaf can split, or merge freely."""
        mixed = frozenset(leaf for leaf in partition if all(self.masses(leaf)))
        free = any(cost <= NEGLIGIBLE for cost in self.neighbours(mixed).values())
        return not free and not any(all(self.children(leaf)) for leaf in mixed)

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

    def runs(self, iterations: int) -> tuple[set[Partition], set[Leaf]] | None:
        """Where legal runs end, and all leaves on their way; None if rounding leaves that open."""
        running, ended = {self.start()}, set()
        leaves = set(self.start())
        for _ in range(iterations):
            following = {partition: set(self.successors(partition)) for partition in running}
            ended |= {partition for partition in running if not following[partition]}
            running = set().union(*following.values())
            leaves = leaves.union(*running)
            if len(running) > 100:
                return None
        if not all(map(self.is_settled, ended)):
            return None
        return running | ended, leaves.union(*map(self.children, leaves))
