"""What sympy can establish outright: that a difference is zero, or has a sign."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any

import sympy as sp

from theory.problem import Problem, Range, is_inequality

# Simplification has no budget of its own, so the size of its input is capped.
MAX_OPERATIONS = 200
MAX_POWER = 32
MAX_CASES = 16

_REAL_EVERYWHERE = (
    *(sp.Add, sp.Mul, sp.Min, sp.Max, sp.Abs, sp.sign, sp.floor, sp.ceiling),
    *(sp.exp, sp.sin, sp.cos, sp.atan, sp.sinh, sp.cosh, sp.tanh, sp.erf, sp.erfc),
)
_SIGN = {"<=": "nonnegative", "<": "positive", "==": "zero"}


class Signs:
    """Rewrites each symbol so that sympy's assumptions carry its range under the premises."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        forms = [_forms(symbol, problem.range_of(symbol)) for symbol in problem.symbols]
        self.cases: list[dict[Any, Any]] = []
        if math.prod(map(len, forms)) <= MAX_CASES:
            self.cases = [
                dict(zip(problem.symbols, case, strict=True)) for case in itertools.product(*forms)
            ]

    def obstacle(self) -> str | None:
        """The first thing that could not be shown, or None if the statement is proved."""
        sides = self.problem.small, self.problem.large
        for side in sides:
            for node in sp.postorder_traversal(side):
                if not self._is_real(node):
                    return f"{node} is a real number under the premises"
        gap, sign = sides[1] - sides[0], _SIGN[self.problem.relation]
        return None if self.has(gap, sign) else f"{gap} is {sign}"

    def has(self, expression: sp.Expr, sign: str) -> bool:
        def shown(e: sp.Expr) -> bool:
            return any(getattr(form, f"is_{sign}") for form in _rewritings(e))

        if expression.is_Pow and sign != "zero" and self.has(expression.base, "positive"):
            return True  # Its exponent has been shown real.
        return (
            bool(getattr(expression, f"is_{sign}"))
            or self._is_premise(expression, sign)
            or (bool(self.cases) and all(shown(expression.xreplace(c)) for c in self.cases))
            or shown(expression)
            or (expression.is_Mul and all(self.has(factor, sign) for factor in expression.args))
        )

    def _is_premise(self, expression: sp.Expr, sign: str) -> bool:
        for premise in filter(is_inequality, self.problem.conditions):
            strict = "=" not in premise.rel_op
            implied = {"nonnegative", "positive", "nonzero"} if strict else {"nonnegative"}
            if sign in implied and (expression - (premise.gts - premise.lts)).is_nonnegative:
                return True
        return False

    def _is_real(self, node: Any) -> bool:
        """Given that its arguments are."""
        if node.is_Symbol or isinstance(node, _REAL_EVERYWHERE):
            return True
        if isinstance(node, sp.Pow):
            if node.exp.is_integer and node.exp.is_nonnegative:
                return True
            if node.exp.is_integer and self.has(node.base, "nonzero"):
                return True
            return self.has(node.base, "positive") or (
                self.has(node.exp, "positive") and self.has(node.base, "nonnegative")
            )
        if isinstance(node, sp.log | sp.gamma):
            return self.has(node.args[0], "positive")
        if isinstance(node, sp.factorial | sp.binomial):
            return all(self.has(argument, "nonnegative") for argument in node.args)
        return bool(isinstance(node, sp.Expr) and node.is_number and node.is_real)


def _forms(symbol: sp.Symbol, limits: Range) -> list[sp.Expr]:
    """Expressions in fresh symbols whose values together cover the range."""
    low, high, low_open, high_open = limits
    integer = {"integer": True} if symbol.is_integer else {"real": True}

    def step(strict: bool, **kind: bool) -> sp.Dummy:
        return sp.Dummy(**{"positive" if strict else "nonnegative": True}, **kind)

    if low.is_finite and high.is_finite and not symbol.is_integer:
        ends = [end for end, is_open in [(low, low_open), (high, high_open)] if not is_open]
        odds = step(True)
        return [(low + high * odds) / (1 + odds), *ends]
    if low.is_finite:
        return [low + step(low_open, **integer)]
    return [high - step(high_open, **integer) if high.is_finite else sp.Dummy(**integer)]


def _rewritings(expression: sp.Expr) -> Iterator[sp.Expr]:
    yield expression
    powers = [abs(p.exp) for p in expression.atoms(sp.Pow) if p.exp.is_Rational]
    if sp.count_ops(expression) <= MAX_OPERATIONS and max(powers, default=0) <= MAX_POWER:
        tidy = expression.replace(lambda e: e.is_Add, sp.factor)
        yield tidy
        yield sp.factor(sp.expand(tidy))
        yield sp.simplify(tidy)
