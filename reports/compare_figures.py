"""The old run and the new one in the same axes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from reports.compare import Comparison, Quantity
from reports.results import Figure, Series

MOST_FIGURES = 24  # of each of the two kinds


def overlays(comparison: Comparison) -> list[tuple[str, Figure]]:
    """Each quantity that changed, then each curve that moved, with the id of its claim."""
    surest = sorted(comparison.changed, key=lambda quantity: quantity.p_value)[:MOST_FIGURES]
    earlier = {(claim, figure.name): figure for claim, figure in comparison.old.all_figures()}
    redefined = {check.claim for check in comparison.redefined}
    curves = [
        (claim, _overlaid(before, figure))
        for claim, figure in comparison.new.all_figures()
        if (before := earlier.get((claim, figure.name))) and claim not in redefined
        if _measured(before) != _measured(figure)
    ]
    affected = {quantity.check.claim for quantity in comparison.changed}
    affected |= {change.subject.partition("/")[0] for change in comparison.verdicts}
    curves.sort(key=lambda curve: curve[0] not in affected)
    return [(q.check.claim, _distributions(q)) for q in surest] + curves[:MOST_FIGURES]


def _distributions(quantity: Quantity) -> Figure:
    shares = ((np.arange(len(quantity.old)) + 0.5) / len(quantity.old)).tolist()
    return Figure(
        name=f"compare-{quantity.name}-{quantity.check.id.partition('/')[2]}",
        title=f"{quantity.name}: {quantity.outcome}",
        caption=f"{quantity.check.id}. The trials of each run, in increasing order.",
        x_label="share of the trials",
        y_label=quantity.name,
        series=[
            Series(label=label, x=shares, y=np.sort(values).tolist())
            for label, values in (("old", quantity.old), ("new", quantity.new))
        ],
    )


def _measured(figure: Figure) -> dict[str, Series]:
    return {series.label: series for series in figure.series if series.style == "measured"}


def _overlaid(before: Figure, after: Figure) -> Figure:
    lines = []
    for series in after.series:
        lines.append(series)
        if series.style == "measured" and (old := _measured(before).get(series.label)):
            lines.append(replace(old, label=f"{old.label} (old)", style="earlier"))
    caption = "The new run is solid and the old one dotted. Bounds are those of the new run."
    return replace(after, name=f"compare-{after.name}", caption=caption, series=lines)
