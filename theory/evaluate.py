"""Evaluate a proposition's formulas at given values, without overflow or underflow."""

from __future__ import annotations

import numbers
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy as sp

from theory.claim import Proposition
from theory.enclosure import Box, Interval, Undefined, iv, mp

__all__ = ["Undefined", "exact", "holds", "missing", "unmet_premises", "value"]

# A decimal, a fraction of two, or a power such as 2^20. Exponents are short, so parsing is quick.
DECIMAL = r"[+-]?(?:\d{1,400}\.?\d{0,400}|\.\d{1,400})(?:[eE][+-]?\d{1,3})?"
NUMBER = re.compile(rf"({DECIMAL})(?:/({DECIMAL})|(?:\^|\*\*)([+-]?\d{{1,4}}))?")


def exact(number: Any) -> Fraction:
    """The rational that a number or its text stands for: 0.1 is 1/10. Text is never run as code."""
    if isinstance(number, numbers.Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    match = NUMBER.fullmatch(str(number).strip().replace("_", ""))
    if not match:
        raise ValueError(f"{str(number)!r} is not a number such as 20, 0.1, 1e6, 1/4 or 2^20")
    try:
        return (Fraction(match[1]) / Fraction(match[2] or 1)) ** int(match[3] or 1)
    except ZeroDivisionError:
        raise ValueError(f"{number} divides by zero") from None


def value(proposition: Proposition, expression: Any, /, **values: Any) -> Any:
    """The expression's value as an mpmath number. Raises `Undefined` outside its domain."""
    expression, box = _at(proposition, expression, values)
    return mp.mpf(box.enclose(expression).mid)


def holds(proposition: Proposition, condition: Any, /, **values: Any) -> bool:
    """Whether the condition is true. Sides that agree to 100 digits count as equal."""
    condition, box = _at(proposition, condition, values)
    return bool(box.decide(condition))


def missing(proposition: Proposition, expression: Any, values: Mapping[str, Any]) -> list[str]:
    """The symbols that the expression still needs."""
    needed = proposition.expand(expression, keep=values).free_symbols
    return sorted({symbol.name for symbol in needed} - values.keys())


def unmet_premises(proposition: Proposition, /, **values: Any) -> list[str]:
    """The premises that fail, among those that the values decide."""
    unmet = [
        f"{name} is a whole number"
        for name, symbol in proposition.named_symbols.items()
        if symbol.is_integer and name in values and exact(values[name]).denominator != 1
    ]
    for premise in proposition.conditions:
        try:
            if missing(proposition, premise, values) or holds(proposition, premise, **values):
                continue
        except Undefined:
            pass
        unmet.append(str(premise))
    return unmet


def interval(number: Any) -> Interval:
    if isinstance(number, sp.Basic):
        return Box({}).enclose(number)
    if hasattr(number, "_mpf_"):
        return iv.mpf(number)
    rational = exact(number)
    return iv.mpf(rational.numerator) / rational.denominator


def _at(proposition: Proposition, expression: Any, values: Mapping[str, Any]) -> tuple[Any, Box]:
    if names := missing(proposition, expression, values):
        raise ValueError(f"{proposition.title!r} needs a value for {', '.join(names)}")
    expression = proposition.expand(expression, keep=values)
    return expression, Box({s.name: interval(values[s.name]) for s in expression.free_symbols})
