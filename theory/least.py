"""The least value of a symbol that meets some conditions, which need not be monotone in it."""

from __future__ import annotations

import math
import struct
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import sympy as sp

from theory.enclosure import Box, Undefined, iv
from theory.evaluate import interval

LARGEST_INTEGER = 2**1024
MOST_RANGES = 20_000


def least(conditions: Sequence[Any], symbol: sp.Symbol, values: Mapping[str, Any]) -> Any:
    """Branch and bound, left to right: a range is dropped only if no value in it can do.

    Bisection would not do, since a sample size can be valid where a larger one is not.
    Real symbols run over the doubles, by their rank.
    """
    fixed = {name: interval(number) for name, number in values.items()}
    number: Any = int if symbol.is_integer else _double
    top = LARGEST_INTEGER if symbol.is_integer else _rank(sys.float_info.max)
    ranges = [(0, top), (-top, -1)]
    for _ in range(MOST_RANGES):
        if not ranges:
            return None
        low, high = ranges.pop()
        span = iv.mpf([interval(number(low)).a, interval(number(high)).b])
        if not _possible(conditions, Box({**fixed, symbol.name: span}, point=low == high)):
            continue
        if low == high:
            if low == -top or (low == 1 and not symbol.is_integer):
                raise ValueError(f"there is no least {symbol}: ever smaller values are sufficient")
            return number(low)
        wide = symbol.is_integer and low >= 0 and high > 4 * low + 4
        middle = math.isqrt((low + 1) * high) if wide else (low + high) // 2
        ranges += [(middle + 1, high), (low, middle)]
    raise ValueError(f"could not settle the least {symbol}: the conditions barely change with it")


def _possible(conditions: Sequence[Any], box: Box) -> bool:
    try:
        return all(box.decide(condition) is not False for condition in conditions)
    except Undefined:
        return False


def _rank(double: float) -> int:
    return struct.unpack("q", struct.pack("d", double))[0]


def _double(rank: int) -> float:
    return math.copysign(struct.unpack("d", struct.pack("q", abs(rank)))[0], rank)
