"""Figures of what was measured against the bound, over one parameter."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from sympy.printing.pretty.pretty_symbology import greek_unicode

from checks.harness.definition import Definition, Point
from reports.results import CheckResult, Figure, Series
from theory.evaluate import Undefined, holds, unmet_premises, value

BOUND_POINTS = 48
LONGEST_LABEL = 80
LOG_AXIS_RATIO = 30  # values that span more than this get a logarithmic axis


def across_checks(
    definition: Definition, results: Sequence[CheckResult], swept: bool
) -> list[Figure]:
    """One curve for each setting of the other parameters."""
    results = [r for r in results if r.estimate is not None and r.bound is not None]
    over = _axis(definition, results, swept)
    if over is None:
        return []
    curves = _curves(results, over)
    # Lone points beside real curves are other scenarios, and would only crowd the legend.
    curves = {label: curve for label, curve in curves.items() if len(curve) > 1} or curves
    measured, vacuous, bounds = [], [], dict[Any, Any]()
    for label, curve in curves.items():
        x = [float(result.parameters[over]) for result in curve]
        banded = curve[0].lower is not None
        measured.append(
            Series(
                label=label or ("measured" if banded else "closest case"),
                x=x,
                y=[result.estimate for result in curve],
                lower=[result.lower for result in curve] if banded else None,
                upper=[result.upper for result in curve] if banded else None,
            )
        )
        x, bound, trivial = _bound_curve(definition, curve, over)
        bounds.setdefault((*x, *bound), (label, x, bound))
        vacuous.append(stretches(x, trivial))
    word = "exact law" if definition.proposition.relation == "==" else "bound"
    for label, x, bound in bounds.values():
        name = f"{word}, {label}" if len(bounds) > 1 else word
        measured.append(Series(label=name, x=x, y=bound, style="bound"))
    # With several bounds, shade only where the least vacuous of them is.
    shaded = min(vacuous, key=lambda spans: sum(high - low for low, high in spans))
    family = results[0].id.partition("[")[0].partition("/")[2]
    return [curve_figure(definition, family, {}, over, measured, shaded)]


def curve_figure(
    definition: Definition,
    name: str,
    fixed: Point,
    over: str,
    series: list[Series],
    vacuous: list[tuple[float, float]],
) -> Figure:
    """`fixed` holds the parameters that tell it from its siblings."""
    meanings = {symbol.name: meaning for symbol, meaning in definition.claim.symbols.items()}

    def label(symbol: str) -> str:
        gist = re.split(r"[:;] | \(", meanings.get(symbol, ""))[0]
        return f"{_letter(symbol)}: {gist}" if 0 < len(gist) <= LONGEST_LABEL else _letter(symbol)

    at = ", ".join(f"{_letter(parameter)} = {number}" for parameter, number in fixed.items())
    proposition = definition.proposition
    banded = any(each.lower for each in series)
    side = {"<": "below", ">": "above", "=": "on"}[proposition.relation[0]]
    what = "Estimates with their confidence bands" if banded else "The closest cases found"
    return Figure(
        name="-".join(map(str, [name, *fixed.values()])),
        title=definition.title.rstrip(".") + (f" ({at})" if at else ""),
        caption=f"{what}. The claim puts them {side} the {'law' if side == 'on' else 'bound'}.",
        x_label=label(over),
        y_label=label(str(proposition.quantity)) if proposition.quantity.is_Symbol else "left side",
        log_x=_wide([x for each in series for x in each.x if x is not None]),
        log_y=_wide([y for each in series for y in each.y if y is not None]),
        series=series,
        vacuous=vacuous,
    )


def stretches(x: Sequence[float], flags: Sequence[Any]) -> list[tuple[float, float]]:
    """Where the flag is set, from halfway to the point before to halfway to the point after."""
    edges = [x[0], *((a + b) / 2 for a, b in pairwise(x)), x[-1]]
    runs = [list(run) for flag, run in groupby(range(len(x)), lambda i: bool(flags[i])) if flag]
    return [(edges[run[0]], edges[run[-1] + 1]) for run in runs]


def _letter(name: str) -> str:
    return str(greek_unicode.get(name, name))


def _wide(values: Sequence[float]) -> bool:
    return bool(values) and min(values) > 0 and max(values) > LOG_AXIS_RATIO * min(values)


def _axis(definition: Definition, results: Sequence[CheckResult], swept: bool) -> str | None:
    """The declared axis if it varies; or, for means and sweeps, the number that varies most."""
    counts = {
        name: len({result.parameters[name] for result in results})
        for name in (results[0].parameters if results else ())
        if all(type(result.parameters.get(name)) in (int, float) for result in results)
    }
    if definition.over and counts.get(definition.over, 0) > 1:
        return definition.over
    if results and results[0].lower is None and not swept:
        return None
    varying = [name for name in counts if counts[name] > (1 if swept else 2)]
    return max(varying, key=counts.__getitem__, default=None)


def _curves(results: Sequence[CheckResult], over: str) -> dict[str, list[CheckResult]]:
    names = {name for result in results for name in result.parameters} - {over}
    varying = sorted(n for n in names if len({str(r.parameters.get(n)) for r in results}) > 1)

    def grouped(by: list[str]) -> dict[str, list[CheckResult]]:
        curves: dict[str, list[CheckResult]] = {}
        for result in sorted(results, key=lambda result: result.parameters[over]):
            label = ", ".join(f"{_letter(name)} = {result.parameters.get(name)}" for name in by)
            curves.setdefault(label, []).append(result)
        return curves

    curves = grouped(varying)
    if len(curves) == len(results):  # The other numbers move with the axis.
        return grouped([n for n in varying if isinstance(results[0].parameters.get(n), str)])
    return curves


def _bound_curve(
    definition: Definition, curve: Sequence[CheckResult], over: str
) -> tuple[list[float], list[float | None], list[bool]]:
    """Smooth where the parameters alone give the bound; otherwise at the measured points."""
    claim = definition.proposition
    x = [float(result.parameters[over]) for result in curve]
    fixed = definition.symbol_values(curve[0].parameters)

    def at(position: float) -> tuple[float | None, bool]:
        point = {**fixed, over: position}
        try:
            trivial = bool(unmet_premises(claim, **point)) or holds(claim, claim.vacuous, **point)
            return float(value(claim, claim.bound, **point)), trivial
        except Undefined:
            return None, True

    try:
        if over in fixed and [at(each)[0] for each in x] == [result.bound for result in curve]:
            dense = (np.geomspace if _wide(x) else np.linspace)(x[0], x[-1], BOUND_POINTS)
            whole = claim.named_symbols[over].is_integer
            smooth = sorted({*x, *(dense.round() if whole else dense[1:-1]).tolist()})
            bound, trivial = zip(*map(at, smooth), strict=True)
            return smooth, list(bound), list(trivial)
    except ValueError:  # It needs a symbol that only the experiment knew.
        pass
    return x, [r.bound for r in curve], [r.verdict == "vacuous" for r in curve]
