"""Measured curves with their bands, against bounds, with the vacuous stretches shaded."""

from __future__ import annotations

from itertools import count
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from reports import style
from reports.results import Figure, Series
from reports.scales import Floats, Scale, positions, scale

# Inches. The margins are worked out from the text, as a layout engine would draw everything twice.
WIDTH, PLOT_HEIGHT, LINE = 6.0, 2.9, 0.19
DASHES = ((5, 2), (7, 2, 1.5, 2), (2.5, 1.5), (10, 3))
MARKED = 24  # a curve of more points is drawn without markers
MOST_ENTRIES = 24  # of a legend

Entry = tuple[Artist, str]


def draw_curves(figure: Figure) -> Canvas:
    points = [_points(series, figure) for series in figure.series]
    x_scale = scale(np.concatenate([[], *(p[0] for p in points)]), figure.log_x, tick_each=True)
    heights = np.concatenate([[], *(p[1] for p in points), *(_finite(p[2:]) for p in points)])
    y_scale = scale(heights, figure.log_y)

    canvas = Canvas()
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(x_scale.low, x_scale.high))
    axes.set_ylim(y_scale.low, y_scale.high)
    axes.set_xticks(x_scale.ticks, x_scale.labels)
    axes.set_yticks(y_scale.ticks, y_scale.labels)
    entries: list[Entry] = [
        (_curve(axes, at, look, y_scale), series.label)
        for series, at, look in zip(figure.series, points, _looks(figure.series), strict=True)
    ]
    if np.isneginf(heights).any():
        zero = Line2D([], [], color=style.GREY, marker="v", linestyle="")
        entries.append((zero, "zero, off the log scale"))
    for stretch in figure.vacuous:
        ends = positions(stretch, figure.log_x)
        ends = x_scale.clip(np.where(np.isnan(ends), [-np.inf, np.inf], ends))
        # The outline keeps a stretch of one point visible.
        axes.axvspan(*ends, color=style.SHADE, linewidth=8 * (ends[0] == ends[1]), zorder=0)
    if figure.vacuous:
        entries.append((Patch(color=style.SHADE), "the bound is vacuous"))
    _arrange(canvas, axes, figure, entries, max(map(len, y_scale.labels), default=0))
    return canvas


def _points(series: Series, figure: Figure) -> Floats:
    """Rows x, y, lower and upper."""
    band = [
        end if end is not None else [None] * len(series.y) for end in (series.lower, series.upper)
    ]
    if len({len(row) for row in (series.x, series.y, *band)}) > 1:
        raise ValueError(f"the columns of the series {series.label!r} differ in length")
    x = positions(series.x, figure.log_x)
    rows = [positions(row, figure.log_y) for row in (series.y, *band)]
    return np.array([np.where(np.isfinite(x), x, np.nan), *rows])


def _finite(values: Floats) -> Floats:
    return values[np.isfinite(values)]


def _looks(all_series: list[Series]) -> list[dict[str, Any]]:
    """Bounds are black, unless each belongs to one curve: by its label, or by following it."""
    order = "".join(series.style[0] for series in all_series if series.style[0] in "mb")
    paired = order.count("mb") == order.count("m") > 1 and order[0] == "m"
    measured, dashed, dotted = count(), count(), count()
    colour, colours = style.INK, dict[str, str]()
    looks: list[dict[str, Any]] = []
    for series in all_series:
        if series.style == "measured":
            index = next(measured)
            own = style.COLOURS[index % len(style.COLOURS)]
            looks.append({"color": own, "marker": style.MARKERS[index % len(style.MARKERS)]})
            colours[series.label] = own
            if paired:
                colour, dashed = own, count()
        elif series.style == "earlier":
            hollow = {"markerfacecolor": "white", "linestyle": ":", "linewidth": 1.2, "zorder": 1.9}
            looks.append((looks[-1] if looks else {"color": style.GREY}) | hollow)
        elif series.style == "bound":
            named = colours.get(series.label.partition(", ")[2])  # "bound, m = 100"
            dashes = DASHES[0 if named else next(dashed) % len(DASHES)]
            looks.append(
                {"color": named or colour, "dashes": dashes, "linewidth": 1.3, "zorder": 3}
            )
        else:
            dots = ((1, 1.6), (1, 4), (4, 1.5, 1, 1.5, 1, 1.5))[next(dotted) % 3]
            looks.append({"color": style.GREY, "dashes": dots, "linewidth": 1.4, "zorder": 3})
    return looks


def _curve(axes: Axes, points: Floats, look: dict[str, Any], y_scale: Scale) -> Line2D:
    x, y, lower, upper = points
    zero = np.isneginf(y)
    y = np.where(zero, np.nan, y)
    drawn = np.pad(np.isfinite(x + y), 1)
    alone = drawn[1:-1] & ~drawn[:-2] & ~drawn[2:]  # no line reaches these
    if alone.any():
        look = {"marker": "_", "markersize": 4.5 if "marker" in look else 22} | look
    if len(x) > MARKED or "dashes" in look:
        look = look | ({"markevery": alone.tolist()} if alone.any() else {"marker": ""})
    line = Line2D(x, y, linewidth=1.7, markersize=4.5)
    line.set(**look)
    axes.add_line(line)
    colour = look["color"]
    if zero.any():
        foot = np.full(zero.sum(), y_scale.low + 0.025 * (y_scale.high - y_scale.low))
        axes.add_line(Line2D(x[zero], foot, color=colour, marker="v", linestyle="", markersize=5))
    lower, upper = y_scale.clip(lower), y_scale.clip(upper)
    if (lower < upper).any():
        axes.fill_between(x, lower, upper, color=colour, alpha=0.16, linewidth=0)
        if len(x) <= MARKED:
            axes.vlines(x, lower, upper, color=colour, alpha=0.5, linewidth=1)
    return line


def _arrange(canvas: Canvas, axes: Axes, figure: Figure, entries: list[Entry], digits: int) -> None:
    """Stack the legend, the x label, the plot and the title, and size the canvas to them."""
    if len(entries) > MOST_ENTRIES:
        rest = f"and {len(entries) - MOST_ENTRIES + 1} more: see the CSV file"
        entries = [*entries[: MOST_ENTRIES - 1], (Patch(visible=False), rest)]
    longest = max((len(label) for _, label in entries), default=0)
    columns = 3 if longest <= 19 else 2 if longest <= 34 else 1
    labels = [style.wrapped(label, 72, lines=2) or [""] for _, label in entries]
    legend_lines = -(-sum(map(len, labels)) // columns)
    title = style.wrapped(figure.title, 60)
    x_label = style.wrapped(figure.x_label + " (log scale)" * figure.log_x, 66, lines=2)
    y_label = style.wrapped(figure.y_label + " (log scale)" * figure.log_y, 38)

    left = 0.3 + 0.17 * len(y_label) + 0.078 * digits
    right = WIDTH - 0.25
    legend_top = 0.1 + LINE * legend_lines
    bottom = legend_top + 0.42 + LINE * len(x_label)
    height = bottom + PLOT_HEIGHT + 0.24 + LINE * len(title)
    canvas.set_size_inches(WIDTH, height)
    axes.set_position((left / WIDTH, bottom / height, (right - left) / WIDTH, PLOT_HEIGHT / height))
    # With the labels placed by hand, matplotlib does not measure every tick to place them.
    axes.xaxis.set_label_coords(0, 0)
    axes.yaxis.set_label_coords(0, 0)
    axes.set_title("", y=1)
    style.write(canvas, 0.1, height - 0.1, "\n".join(title), va="top", size=11.5)
    style.write(
        canvas, (left + right) / 2, bottom - 0.32, "\n".join(x_label), ha="center", va="top"
    )
    upright = {"rotation": 90, "va": "center", "multialignment": "center"}
    style.write(canvas, 0.1, bottom + PLOT_HEIGHT / 2, "\n".join(y_label), **upright)
    if entries:
        legend = canvas.legend(
            [handle for handle, _ in entries],
            ["?"] * len(entries),  # a label that starts with _ would be left out
            loc="upper center",
            bbox_to_anchor=(0.5, legend_top / height),
            ncols=columns,
            borderpad=0,
            borderaxespad=0,
            handlelength=2.8,
            columnspacing=1.4,
            labelspacing=0.45,
        )
        for text, lines in zip(legend.get_texts(), labels, strict=True):
            text.set_text("\n".join(lines))
