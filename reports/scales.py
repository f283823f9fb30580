"""Limits, ticks and tick labels of an axis. Matplotlib's own need its slow formula parser."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from reports.results import Numbers

Floats = NDArray[np.float64]
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def positions(values: Numbers, log: bool) -> Floats:
    """Where values lie on an axis: NaN is a gap, and -inf is off the foot of a log scale."""
    array = np.array(values, dtype=np.float64)
    if not log:
        return np.where(np.abs(array) < 1e300, array, np.nan)  # beyond it, spans overflow
    with np.errstate(divide="ignore"):
        return np.log10(np.maximum(array, 0))


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: list[float]
    labels: list[str]

    def clip(self, at: Floats) -> Floats:
        return np.clip(at, self.low, self.high)


def scale(at: Floats, log: bool, tick_each: bool = False) -> Scale:
    """An axis that holds these positions. `tick_each` marks a short grid at its own values."""
    finite = np.unique(at[np.isfinite(at)])
    low, high = (float(finite[0]), float(finite[-1])) if len(finite) else (0.0, 1.0)
    if high - low <= 1e-9 * max(abs(low), abs(high), 1e-280):
        margin = 0.5 if log else abs(low) / 2 or 1
        low, high = low - margin, high + margin
    # Room for a row of zeros below the smallest value on a log scale.
    foot = 0.14 if np.isneginf(at).any() else 0.05
    low, high = low - foot * (high - low), high + 0.05 * (high - low)
    apart = 0 < len(finite) <= 8 and (np.diff(finite) > (high - low) / 9).all()
    if tick_each and apart:
        ticks, digits = finite.tolist(), 4
    else:
        whole = bool((finite == np.round(finite)).all() and high - low > 2)
        ticks = _log_ticks(low, high) if log else _round_numbers(low, high, whole)
        digits = 10
    return Scale(low, high, ticks, _labels(ticks, log, digits))


def _round_numbers(low: float, high: float, whole: bool) -> list[float]:
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
    return [0.0 if abs(t) < 1e-9 * (high - low) else float(t) for t in ticks if low <= t <= high]


def _log_ticks(low: float, high: float) -> list[float]:
    if high - low > 2.5:
        return _round_numbers(low, high, whole=True)
    if high - low < 0.9 and high < 300:
        return [math.log10(tick) for tick in _round_numbers(10**low, 10**high, whole=False)]
    decades = range(math.floor(low), math.ceil(high))
    ticks = (decade + math.log10(factor) for decade in decades for factor in (1, 2, 5))
    return [tick for tick in ticks if low <= tick <= high]


def _labels(ticks: Sequence[float], log: bool, digits: int) -> list[str]:
    values = [10 ** min(tick, 308) if log else tick for tick in ticks]
    if all(value == 0 or 0.99e-4 < abs(value) < 0.99e6 for value in values):
        plain = (f"{value:,.{digits + 2 * (abs(value) > 999)}g}" for value in values)
        return [label.replace("-", "−") for label in plain]
    return [_scientific(value, min(digits - 2, 6)) for value in values]


def _scientific(value: float, decimals: int) -> str:
    mantissa, exponent = f"{value:.{decimals}e}".split("e")
    mantissa = mantissa.rstrip("0").rstrip(".").replace("-", "−")
    if int(exponent) == 0:
        return mantissa
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
    return power if mantissa == "1" else f"{mantissa}×{power}"
