"""Where the nodes of a branching program go, so that no edge runs through a node."""

from __future__ import annotations

from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from reports.results import Node

BEND_WIDTH = 0.3  # the room that a passing edge takes in a layer; a node takes 1


@dataclass(frozen=True)
class Layout:
    """Places are the nodes, by index, and then the bends of edges that skip a layer."""

    x: list[float]  # from 0 to `width`
    layer: list[int]
    routes: list[tuple[int, list[int]]]  # the value of h, and the places that its edge visits
    width: float


def lay_out(nodes: list[Node]) -> Layout:
    if any(not 0 <= child < len(nodes) for node in nodes for child in node.children):
        raise ValueError("a node has a child that is not in the frame")
    layer = [0] * len(nodes)
    children_first = TopologicalSorter({i: node.children for i, node in enumerate(nodes)})
    for parent in reversed(list(children_first.static_order())):
        for child in nodes[parent].children:
            layer[child] = max(layer[child], layer[parent] + 1)
    routes = []
    for parent, node in enumerate(nodes):
        for value, child in enumerate(node.children):
            skipped = range(layer[parent] + 1, layer[child])
            routes.append((value, [parent, *range(len(layer), len(layer) + len(skipped)), child]))
            layer += skipped

    pulls: list[list[tuple[int, float]]] = [[] for _ in layer]
    for value, route in routes:
        for above, below in pairwise(route):
            pulls[below].append((above, (value - 0.5) * (above < len(nodes))))
    x = [0.0] * len(layer)
    room = [1 if place < len(nodes) else BEND_WIDTH for place in range(len(layer))]
    for depth in range(max(layer, default=0) + 1):
        # Each place wants to hang below its parents: to the left for h = 0, to the right for 1.
        wanted = sorted(
            (fmean([x[above] + side for above, side in pulls[place]] or [0]), place)
            for place in range(len(layer))
            if layer[place] == depth
        )
        spread = _spread([at for at, _ in wanted], [room[place] for _, place in wanted])
        for (_, place), at in zip(wanted, spread, strict=True):
            x[place] = at
    left = min((at - size / 2 for at, size in zip(x, room, strict=True)), default=0)
    right = max((at + size / 2 for at, size in zip(x, room, strict=True)), default=1)
    return Layout([at - left for at in x], layer, routes, right - left)


def _spread(wanted: list[float], room: list[float]) -> list[float]:
    """The nearest positions, in the same order, that do not overlap (pool adjacent violators)."""
    offsets = [sum(room[:i]) + room[i] / 2 for i in range(len(room))]
    pools: list[list[float]] = []
    for at, offset in zip(wanted, offsets, strict=True):
        pools.append([at - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    starts = [fmean(pool) for pool in pools for _ in pool]
    return [start + offset for start, offset in zip(starts, offsets, strict=True)]
