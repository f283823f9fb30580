"""A branching program of intervals, one point and one node at a time."""

from collections.abc import Sequence


def leaf_of(
    tests: Sequence[tuple[float, float, int]],
    children: Sequence[Sequence[int]],
    point: Sequence[float],
) -> int:
    node = 0
    while node < len(tests):
        low, high, feature = tests[node]
        node = children[node][low <= point[feature] <= high]
    return node - len(tests)
