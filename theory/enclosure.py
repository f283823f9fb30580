"""Interval arithmetic over sympy expressions, with unbounded exponents."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add, mul
from typing import Any

import mpmath
import sympy as sp
from sympy.core.relational import Relational

iv = mpmath.MPIntervalContext()
mp = mpmath.MPContext()
iv.prec = mp.prec = 400  # bits: about 120 digits

Interval = Any
ANYTHING = iv.mpf(["-inf", "inf"])
LARGEST_LOG = mp.mpf(2) ** 2048  # exp() of more than this is only bounded, not computed
MOST_TERMS = 2_000  # of a sum or product; longer ones need a closed form


class Undefined(ValueError):
    """A root or logarithm of a negative number, or a division by zero."""


def ends(interval: Interval) -> tuple[Any, Any]:
    low, high = interval._mpi_
    return mp.make_mpf(low), mp.make_mpf(high)


@dataclass(frozen=True)
class Box:
    """A range for each symbol.

    At a `point` every range is one number, and two values that agree to the working precision
    are equal. Elsewhere a comparison that the ranges do not settle gives None.
    """

    ranges: Mapping[str, Interval]
    point: bool = True

    def decide(self, condition: Any) -> bool | None:
        if condition in (sp.true, sp.false):
            return bool(condition)
        if isinstance(condition, Relational):
            signs = self._signs(condition.lhs - condition.rhs)
            answers = {bool(condition.func(sign, 0)) for sign in signs}
            return answers.pop() if len(answers) == 1 else None
        if isinstance(condition, sp.Not):
            answer = self.decide(condition.args[0])
            return None if answer is None else not answer
        if not isinstance(condition, sp.And | sp.Or):
            return self.decide(condition.to_nnf(simplify=False))
        decisive = isinstance(condition, sp.Or)
        overall: bool | None = not decisive
        for argument in condition.args:
            answer = self.decide(argument)
            if answer is decisive:
                return decisive
            overall = None if answer is None else overall
        return overall

    def enclose(self, e: Any) -> Interval:
        if e.is_Symbol:
            return self.ranges[e.name]
        if e.is_Rational or e.is_Float:
            return _constant(sp.Rational(str(e)) if e.is_Float else e)
        if isinstance(e, sp.Piecewise):
            return self._piecewise(e.args)
        if isinstance(e, sp.Sum | sp.Product):
            return self._series(e)
        if e.is_Pow:
            return self._power(self.enclose(e.base), self.enclose(e.exp))
        return self._function(e, [self.enclose(argument) for argument in e.args])

    def _function(self, e: Any, arguments: list[Interval]) -> Interval:
        match type(e).__name__:
            case "Add":
                return reduce(add, arguments)
            case "Mul":
                return reduce(mul, arguments)
            case "Min" | "Max" as name:
                pick = min if name == "Min" else max
                return iv.mpf([pick(side) for side in zip(*map(ends, arguments), strict=True)])
            case "Abs":
                return abs(arguments[0])
            case "floor":
                return self._floor(arguments[0])
            case "ceiling":
                return -self._floor(-arguments[0])
            case "exp":
                return _exp(arguments[0])
            case "log":
                return reduce(lambda top, base: top / base, map(self._log, arguments))
            case "Infinity" | "NegativeInfinity":
                return iv.mpf(float(e))
        if arguments and not self.point:
            return ANYTHING
        # Any other function or constant: sympy's value, trusted to 100 of its 120 digits.
        at = [sp.Float(mp.mpf(argument.mid), 120) for argument in arguments]
        value = sp.N(e.func(*at) if at else e, 120)
        if not (value.is_Number and value.is_finite):
            raise Undefined(f"{e} has no real value here")
        return iv.mpf(mp.mpf(value)) * (1 + iv.mpf(["-1e-100", "1e-100"]))

    def _signs(self, difference: Any) -> set[int]:
        low, high = ends(self.enclose(difference))
        if self.point and low <= 0 <= high:
            return {0}
        return set(range(int(mp.sign(low)), int(mp.sign(high)) + 1))

    def _floor(self, x: Interval) -> Interval:
        low, high = map(mp.floor, ends(x))
        return iv.mpf(high if self.point and high - low == 1 else [low, high])

    def _log(self, x: Interval) -> Interval:
        low, high = ends(x)
        if high <= 0 or (self.point and low <= 0):
            raise Undefined("it takes the logarithm of a number that is not positive")
        return iv.log(iv.mpf([max(low, 0), high]))

    def _power(self, base: Interval, exponent: Interval) -> Interval:
        (low, high), (least, most) = ends(base), ends(exponent)
        if most < 0 and low <= 0 <= high and (self.point or low == high):
            raise Undefined("it divides by zero")
        if least == most and mp.isint(least) and abs(least) < 2**64:
            return base ** int(least)
        if low < 0 and mp.ceil(least) <= most and not self.point:
            return ANYTHING  # a negative base is allowed at the whole exponents in the range
        if high < 0:
            raise Undefined("it takes a root of a negative number")
        if high == 0 or (self.point and low <= 0):
            return iv.mpf(0) if least > 0 else ANYTHING
        return _exp(exponent * self._log(base))

    def _piecewise(self, pieces: Any) -> Interval:
        possible = []
        for expression, condition in pieces:
            answer = self.decide(condition)
            if answer is not False:
                possible.append(ends(self.enclose(expression)))
            if answer:
                break
        if not possible:
            raise Undefined("no case of a piecewise formula applies")
        return iv.mpf([min(low for low, _ in possible), max(high for _, high in possible)])

    def _series(self, e: Any) -> Interval:
        *inner, (index, start, stop) = e.limits
        (first, first_high), (last_low, last) = ends(self.enclose(start)), ends(self.enclose(stop))
        if first_high - first >= 1 or last - last_low >= 1:
            return ANYTHING
        if last - first > MOST_TERMS:
            closed = e.doit()
            if closed.has(e.func):
                raise ValueError(f"{e} has no closed form and more than {MOST_TERMS} terms")
            return self.enclose(closed)
        term = e.func(e.function, *inner) if inner else e.function
        terms = (
            Box({**self.ranges, index.name: iv.mpf(i)}, self.point).enclose(term)
            for i in range(int(mp.nint(first)), int(mp.nint(last)) + 1)
        )
        return iv.mpf(sum(terms) if isinstance(e, sp.Sum) else math.prod(terms))


@lru_cache(1024)
def _constant(rational: sp.Rational) -> Interval:
    return iv.mpf(rational.p) / rational.q


def _exp(x: Interval) -> Interval:
    low, high = ends(x)
    low = -mp.inf if low < -LARGEST_LOG else min(low, LARGEST_LOG)
    high = mp.inf if high > LARGEST_LOG else max(high, -LARGEST_LOG)
    return iv.exp(iv.mpf([low, high]))
