"""A proposition as the provers and the search read it: definitions expanded, numbers exact."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

import sympy as sp
from sympy.core.relational import Relational

from theory.claim import Proposition


class Range(NamedTuple):
    """The constant limits that the premises put on one symbol."""

    low: Any = -sp.oo
    high: Any = sp.oo
    low_open: bool = True
    high_open: bool = True


@dataclass(frozen=True)
class Problem:
    """`large - small` is non-negative, positive or zero wherever the `conditions` hold."""

    small: sp.Expr
    large: sp.Expr
    relation: str  # <=, < or ==
    conditions: tuple[Any, ...]
    vacuous: Any
    symbols: tuple[sp.Symbol, ...]

    @classmethod
    def of(cls, proposition: Proposition) -> Problem:
        def prepared(expression: Any) -> Any:
            expression = proposition.expand(expression)
            if expression.has(sp.Integral, sp.Derivative, sp.Limit):
                raise ValueError(f"write {expression} in closed form, for example with .doit()")
            return expression.xreplace({f: _as_meant(f) for f in expression.atoms(sp.Float)})

        sides = [prepared(proposition.quantity), prepared(proposition.bound)]
        small, large = sides[::-1] if ">" in proposition.relation else sides
        whole = [sp.Eq(sp.floor(e), e) for s, e in proposition.where.items() if s.is_integer]
        conditions = tuple(
            part
            for condition in (*proposition.conditions, *whole)
            for part in sp.And.make_args(prepared(condition))
        )
        vacuous = prepared(proposition.vacuous)
        symbols = sorted(sp.Tuple(small, large, vacuous, *conditions).free_symbols, key=str)
        names = [symbol.name for symbol in symbols]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{proposition.title!r} has two different symbols named {twice[0]}")
        relation = proposition.relation.replace(">", "<")
        return cls(small, large, relation, conditions, vacuous, tuple(symbols))

    def assuming(self, conditions: list[Any]) -> Problem:
        return replace(self, conditions=tuple(conditions))

    def substitute(self, symbol: sp.Symbol, value: sp.Expr) -> Problem:
        """The problem with one symbol fewer."""
        small, large, vacuous, *conditions = (
            piece.xreplace({symbol: value})
            for piece in (self.small, self.large, self.vacuous, *self.conditions)
        )
        symbols = tuple(other for other in self.symbols if other != symbol)
        changed = {"small": small, "large": large, "vacuous": vacuous}
        return replace(self, conditions=tuple(conditions), symbols=symbols, **changed)

    def range_of(self, symbol: sp.Symbol) -> Range:
        """Read off the premises that are linear in this symbol alone."""
        lows, highs = [(-sp.oo, True)], [(-sp.oo, True)]  # Highs are negated.
        for condition in self.conditions:
            if not is_inequality(condition) or condition.free_symbols != {symbol}:
                continue
            offset, term = (condition.gts - condition.lts).as_independent(symbol, as_Add=True)
            slope = term / symbol
            if slope.is_number and slope.is_nonzero and offset.is_real:
                limit, strict = -offset / abs(slope), "=" not in condition.rel_op
                if symbol.is_integer:
                    limit, strict = sp.floor(limit) + 1 if strict else sp.ceiling(limit), False
                (lows if slope > 0 else highs).append((limit, strict))
        (low, low_open), (high, high_open) = max(lows), max(highs)
        return Range(low, -high, low_open, high_open)


def is_inequality(condition: Any) -> bool:
    return isinstance(condition, Relational) and condition.rel_op not in ("==", "!=")


def _as_meant(number: sp.Float) -> sp.Rational:
    """0.41 is 41/100 and Python's 1/3 is a third: nobody means the nearest binary fraction."""
    if number != sp.Float(float(number)):  # More digits or range than a Python float holds.
        return sp.Rational(str(number))
    simple = Fraction(float(number)).limit_denominator(10**4)
    return sp.Rational(simple if float(simple) == float(number) else repr(float(number)))
