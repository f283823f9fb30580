"""Figure 1 as an outsider might write it: plain Python, with ties broken the other way."""

from itertools import count, pairwise
from math import sqrt

import numpy as np


def plain_abpba(x, y, weight, learner, iterations, threshold=0.5, records=True, balance=True):
    """Asks about every leaf in every iteration, pure ones too, and never stops early."""
    labels, masses = y.tolist(), weight.tolist()
    weight[:] = 0  # Its input is its own to spoil.

    def totals(rows):
        return [sum(masses[i] for i in rows if labels[i] == label) for label in (0, 1)]

    def wu(rows):
        negative, positive = totals(rows)
        return 2 * sqrt(negative * positive)

    def p(rows):
        negative, positive = totals(rows)
        return positive / (negative + positive) if rows else 0

    def candidate(name):
        rows = leaves[name][::-1]
        scale = totals(rows) if balance else (1, 1)
        h = learner(x[rows], y[rows], [masses[i] / scale[labels[i]] for i in rows])
        bits = h(x[rows]).tolist()
        sides = [[i for i, bit in zip(rows, bits, strict=True) if bit == b] for b in (0, 1)]
        return wu(rows) - sum(map(wu, sides)), name, h, sides

    def merger(a, b):
        return wu(leaves[a] + leaves[b]) - wu(leaves[a]) - wu(leaves[b]), a, b

    names, leaves, steps = count(1), {0: list(range(len(labels)))}, []
    for _ in range(iterations):
        gain, name, h, sides = max(map(candidate, list(leaves)))
        del leaves[name]
        leaves |= {next(names): side for side in sides}
        cost, *pair = min(
            merger(*ab) for ab in pairwise(sorted(leaves, key=lambda n: p(leaves[n])))
        )
        merged = pair if cost <= threshold * gain else None
        if merged:
            leaves[next(names)] = leaves.pop(pair[0]) + leaves.pop(pair[1])
        steps.append((name, h, merged))

    def program(points):
        at, names = np.zeros(len(points), int), count(1)
        for name, h, merged in steps:
            zero, _ = next(names), next(names)
            at[at == name] = zero + h(points[at == name]).astype(int)
            if merged:
                at[np.isin(at, merged)] = next(names)
        label = {name: p(rows) >= 0.5 for name, rows in leaves.items()}
        return [label[name] for name in at.tolist()]

    return (program, steps) if records else program
