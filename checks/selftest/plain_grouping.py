"""Figures 2 and 3 as an outsider might write them, with the matching left open."""

from collections import defaultdict

import numpy as np


def shuffled(bucket, rng, t, a, b):
    return [bucket[i] for i in rng.permutation(len(bucket)).tolist()]


def grouping_with(order=shuffled, block=lambda t, a: a - t):
    """`order` lists a bucket so that neighbours are matched, and an odd last set is left out."""

    def group(x, a, b, rng):
        sets = [(point, [i]) for i, point in enumerate(x.tolist())]
        for t in range(1, a + 1):
            buckets, shift = defaultdict(list), block(t, a) * b
            for each in sets:
                buckets[each[0] >> shift & 2**b - 1].append(each)
            sets = []
            for bucket in buckets.values():
                listed = order(bucket, rng, t, a, b)
                pairs = zip(listed[::2], listed[1::2], strict=False)
                sets += [(u ^ v, first + second) for (u, first), (v, second) in pairs]
        return [members for _, members in sets]

    return group


def helper_with(group):
    def helper(x, y, query, a, b, rng):
        for members in group(np.append(x, query), a, b, rng):
            if len(x) in members:
                return sum(y[i] for i in members if i != len(x)) % 2
        return 0

    return helper
