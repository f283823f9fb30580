"""A run of the booster drawn step by step, one panel for each split or merge."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from reports import style
from reports.layers import Layout, lay_out
from reports.results import Figure, Node

# Inches. The canvas is as wide as a 16:9 slide.
WIDTH, MARGIN, HEADING = 13.33, 0.3, 0.42
NODE_WIDTH, NODE_HEIGHT, LAYER = 1.15, 0.42, 0.66
MOST_FRAMES, MOST_NODES = 24, 100
SHARES = LinearSegmentedColormap.from_list("share", [style.SKY, "#ffffff", style.ORANGE])


def draw_frames(figure: Figure) -> Canvas:
    frames = figure.frames
    if len(frames) > MOST_FRAMES or any(len(frame.nodes) > MOST_NODES for frame in frames):
        raise ValueError(f"the limit is {MOST_FRAMES} frames of {MOST_NODES} nodes")
    layouts = [lay_out(frame.nodes) for frame in frames]
    columns = len(frames) if len(frames) <= 4 else 3 if len(frames) in (5, 6, 9) else 4
    panel = (WIDTH - 2 * MARGIN) / columns
    unit = min(NODE_WIDTH, (panel - 0.2) / max(layout.width for layout in layouts))
    longest = max((len(line) for f in frames for n in f.nodes for line in _lines(n)), default=1)
    size = min(10.5, 0.86 * unit * 72 / (0.6 * longest))  # a letter is about 0.6 em wide
    rows = [range(len(frames))[i : i + columns] for i in range(0, len(frames), columns)]
    layers = [max(max(layouts[i].layer, default=0) for i in row) + 1 for row in rows]
    height = 1.3 + sum(HEADING + LAYER * count + 0.1 for count in layers)

    canvas = Canvas((WIDTH, height))
    title = "".join(style.wrapped(figure.title, 95, lines=1))
    style.write(canvas, MARGIN, height - 0.2, title, size=17, va="top")
    top = height - 0.75
    for row, count in zip(rows, layers, strict=True):
        for column, index in enumerate(row):
            left = MARGIN + column * panel
            _line(canvas, [(left + 0.1, top), (left + panel - 0.1, top)], edgecolor=style.SHADE)
            heading = style.wrapped(frames[index].title, int(panel * 11.5), lines=2)
            style.write(canvas, left + 0.1, top - 0.07, "\n".join(heading), size=11, va="top")
            corner = (left + (panel - unit * layouts[index].width) / 2, top - HEADING - LAYER / 2)
            _program(canvas, frames[index].nodes, layouts[index], corner, unit, size)
        top -= HEADING + LAYER * count + 0.1
    _key(canvas)
    return canvas


def _program(
    canvas: Canvas,
    nodes: list[Node],
    layout: Layout,
    corner: tuple[float, float],
    unit: float,
    size: float,
) -> None:
    x = [corner[0] + unit * at for at in layout.x]
    y = [corner[1] - LAYER * layer for layer in layout.layer]
    for value, route in layout.routes:
        ends = [(x[route[0]] + (value - 0.5) * unit / 3, y[route[0]] - NODE_HEIGHT / 2)]
        for place in route[1:]:
            ends += [(x[place], y[place] + side * NODE_HEIGHT / 2) for side in (1, -1)]
        _line(canvas, ends[:-1], edgecolor=style.INK, linestyle="-" if value else (0, (3, 2)))
    for index, node in enumerate(nodes):
        _node(canvas, node, x[index], y[index], 0.92 * unit, size)


def _node(canvas: Canvas, node: Node, x: float, y: float, width: float, size: float) -> None:
    leaf = not node.children
    known = leaf and node.positive_share is not None
    box = FancyBboxPatch(
        (x - width / 2, y - NODE_HEIGHT / 2),
        width,
        NODE_HEIGHT,
        boxstyle=f"round,pad=0,rounding_size={min(0.16, width / 3) if leaf else 0.02}",
        facecolor=SHARES(float(node.positive_share or 0)) if known else "#f1f1f3",
        edgecolor=style.INK if node.changed else style.GREY,
        linewidth=2.4 if node.changed else 0.7,
        transform=canvas.dpi_scale_trans,
        zorder=2,
    )
    canvas.add_artist(box)
    style.write(canvas, x, y, "\n".join(_lines(node)), size=size, ha="center", va="center")


def _lines(node: Node) -> list[str]:
    return [line for part in node.label.splitlines() for line in style.wrapped(part, 16, 2)][:2]


def _line(canvas: Canvas, points: list[tuple[float, float]], **look: Any) -> None:
    """A curve through the points that leaves and reaches each one vertically."""
    vertices = [points[0]]
    for (x0, y0), (x1, y1) in pairwise(points):
        vertices += [(x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2), (x1, y1)]
    path = Path(vertices, [Path.MOVETO] + [Path.CURVE4] * (len(vertices) - 1))
    canvas.add_artist(PathPatch(path, fill=False, transform=canvas.dpi_scale_trans, **look))


def _key(canvas: Canvas) -> None:
    y = 0.34
    for x, dashes, text in ((0.4, (0, (3, 2)), "test fails"), (2.0, "-", "test holds")):
        _line(canvas, [(x, y), (x + 0.45, y)], edgecolor=style.INK, linestyle=dashes)
        style.write(canvas, x + 0.55, y, text, va="center")
    style.write(canvas, 6.6, y, "share of label 1 in a leaf", ha="right", va="center")
    for step, share in enumerate((0, 0.25, 0.5, 0.75, 1)):
        _node(
            canvas, Node(label=f"{share:.0%}", positive_share=share), 7.05 + 0.66 * step, y, 0.6, 9
        )
    _node(canvas, Node(label="", positive_share=0.5, changed=True), 10.9, y, 0.6, 9)
    style.write(canvas, 11.3, y, "new in this step", va="center")
