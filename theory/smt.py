"""sympy expressions as z3 formulas, with the conditions under which they are defined.

z3 gives x/0 and the root of a negative number some value. Here they have none: a comparison is
true or false only where both of its sides are real numbers.
"""

from __future__ import annotations

import operator
import time
from functools import reduce
from itertools import permutations
from typing import Any

import sympy as sp
import z3
from sympy.core.relational import Relational

# z3 counts the steps of its polynomial arithmetic, not their size, so the size is capped here.
MAX_POWER = 64
MAX_ROOT = 12
# Steps vary so much in cost that a few inputs would take hours to spend their rlimit.
WATCHDOG_SECONDS = 20

_NLSAT = "qfnra-nlsat"  # It decides real arithmetic, at a cost that depends on the variable order.
_VARIABLE_ORDERS: tuple[dict[str, bool], ...] = ({}, {"reorder": False})

_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_KNOWN = "real integer even odd positive negative nonnegative nonpositive nonzero".split()  # noqa: SIM905


class Unsupported(Exception):
    """Something that z3's arithmetic cannot express."""


class Translation:
    """One z3 context. With `relaxed`, integers range over the reals: more cases, but decidable."""

    def __init__(self, symbols: tuple[sp.Symbol, ...], relaxed: bool) -> None:
        self.context = z3.Context()  # A fresh one, so that earlier proofs cannot steer this one.
        self.relaxed = relaxed
        self.has_integers = False
        self.facts: list[Any] = []  # about auxiliary variables; they exclude no real case
        self.roots: list[tuple[Any, Any, int]] = []  # variable, radicand, degree
        self.always = z3.BoolVal(True, self.context)
        self.variables = {symbol: self._variable(symbol) for symbol in symbols}
        self.terms = {symbol: (value, self.always) for symbol, value in self.variables.items()}

    def solve(self, formula: Any, rlimit: int) -> tuple[Any, Any]:
        """z3's answer, and a model if it is `sat`. Each attempt may take `rlimit` steps."""
        exact = [z3.Or(base < 0, z3.Product([root] * q) == base) for root, base, q in self.roots]
        if self.has_integers and not self.relaxed:
            return self._check("smt", {}, [formula, *exact], rlimit)
        # It is often enough, and far cheaper, to know only that a root grows with its argument.
        monotone = [
            z3.Implies(z3.And(base >= 0, base <= other_base), root <= other_root)
            for (root, base, q), (other_root, other_base, other_q) in permutations(self.roots, 2)
            if q == other_q
        ]
        if monotone and self._check(_NLSAT, {}, [formula, *monotone], rlimit)[0] == z3.unsat:
            return z3.unsat, None
        for order in _VARIABLE_ORDERS:
            answer, model = self._check(_NLSAT, order, [formula, *exact], rlimit)
            if answer != z3.unknown:
                break
        return answer, model

    def _check(self, method: str, options: Any, formulas: Any, rlimit: int) -> tuple[Any, Any]:
        last = z3.With(z3.Tactic(method, self.context), **options)
        solver = z3.Then(
            "simplify", "purify-arith", "elim-term-ite", last, ctx=self.context
        ).solver()
        solver.set(rlimit=rlimit, timeout=WATCHDOG_SECONDS * 1000)
        solver.add(*self.facts, *formulas)
        began = time.monotonic()
        answer = solver.check()
        if answer == z3.unknown and time.monotonic() - began >= WATCHDOG_SECONDS:
            raise TimeoutError(f"z3 stalled, and was stopped after {WATCHDOG_SECONDS} s")
        return answer, solver.model() if answer == z3.sat else None

    def example(self, model: Any) -> dict[str, str | float]:
        """Rational values as exact text, irrational ones rounded."""
        values = {s.name: model.eval(v, model_completion=True) for s, v in self.variables.items()}
        return {
            name: str(value.as_fraction())
            if z3.is_rational_value(value)
            else float(value.approx(30).as_fraction())
            for name, value in values.items()
        }

    def true(self, condition: Any) -> Any:
        """Where the condition is defined and holds."""
        if isinstance(condition, Relational):
            return self.compare(condition.lhs, condition.rel_op, condition.rhs)
        if condition in (sp.true, sp.false):
            return z3.BoolVal(bool(condition), self.context)
        if isinstance(condition, sp.And | sp.Or):
            join = z3.And if isinstance(condition, sp.And) else z3.Or
            return join([self.true(part) for part in condition.args])
        if (plain := sp.to_nnf(condition, simplify=False)) != condition:
            return self.true(plain)
        raise Unsupported(f"the condition {condition}")

    def compare(self, left: sp.Expr, relation: str, right: sp.Expr) -> Any:
        (a, a_defined), (b, b_defined) = self.term(left), self.term(right)
        return z3.And(a_defined, b_defined, _COMPARE[relation](a, b))

    def term(self, expression: sp.Expr) -> tuple[Any, Any]:
        """The value, and where it is defined."""
        if expression not in self.terms:
            self.terms[expression] = self._term(expression)
        return self.terms[expression]

    def _term(self, e: sp.Expr) -> tuple[Any, Any]:
        if e.is_Rational:
            return z3.RealVal(f"{e.p}/{e.q}", self.context), self.always
        if isinstance(e, sp.Pow):
            return self._power(e)
        if isinstance(e, sp.Piecewise):
            value, defined = z3.RealVal(0, self.context), z3.Not(self.always)
            for piece, condition in reversed(e.args):
                taken, passed = self.true(condition), self.true(sp.Not(condition))
                value = z3.If(taken, self.term(piece)[0], value)
                defined = z3.Or(z3.And(taken, self.term(piece)[1]), z3.And(passed, defined))
            return value, defined
        if isinstance(e, sp.Mod):
            a, b = e.args
            (whole, defined), (divisor, _) = self.term(sp.floor(a / b)), self.term(b)
            value, a_defined = self.term(a)
            defined = z3.And(defined, a_defined, self.compare(b, "!=", sp.S.Zero))
            return value - divisor * whole, defined
        operations: dict[Any, Any] = {
            sp.Add: lambda *terms: z3.Sum(terms),
            sp.Mul: lambda *terms: z3.Product(terms),
            sp.Min: lambda *terms: reduce(lambda a, b: z3.If(a <= b, a, b), terms),
            sp.Max: lambda *terms: reduce(lambda a, b: z3.If(a >= b, a, b), terms),
            sp.Abs: lambda a: z3.If(a >= 0, a, -a),
            sp.sign: lambda a: z3.If(a == 0, a, z3.If(a > 0, 0 * a + 1, 0 * a - 1)),
            sp.floor: self._floor,
            sp.ceiling: lambda a: -self._floor(-a),
        }
        if e.func not in operations:
            raise Unsupported(e.func.__name__ if e.args else str(e))
        values, defined = zip(*map(self.term, e.args), strict=True)
        return operations[e.func](*values), z3.And(defined)

    def _power(self, e: sp.Pow) -> tuple[Any, Any]:
        if not e.exp.is_Rational or abs(e.exp.p) > MAX_POWER or e.exp.q > MAX_ROOT:
            raise Unsupported(f"the power {e}")
        if e.exp.q > 1 and e.exp.p == 1:
            base, defined = self.term(e.base)
            root = z3.FreshReal(ctx=self.context)
            self.facts.append(root >= 0)
            self.roots.append((root, base, e.exp.q))
            return root, z3.And(defined, base >= 0)  # sympy's cube root of -1 is not real either.
        root = e.base if e.exp.q == 1 else sp.Pow(e.base, sp.Rational(1, e.exp.q), evaluate=False)
        base, defined = self.term(root)
        power = z3.Product([z3.RealVal(1, self.context), *[base] * abs(e.exp.p)])
        return (power, defined) if e.exp >= 0 else (1 / power, z3.And(defined, base != 0))

    def _floor(self, value: Any) -> Any:
        whole = self._integer()
        self.facts += [whole <= value, value < whole + 1]
        return whole

    def _integer(self) -> Any:
        self.has_integers = True
        if not self.relaxed:
            return z3.ToReal(z3.FreshInt(ctx=self.context))
        whole = z3.FreshReal(ctx=self.context)
        self.facts.append(z3.Or(whole <= -1, whole == 0, whole >= 1))
        return whole

    def _variable(self, symbol: sp.Symbol) -> Any:
        """Signs are among the premises already; integrality and parity are added here."""
        declared = symbol.assumptions0
        known = sp.Dummy(**{name: True for name in _KNOWN if declared.get(name)} | {"real": True})
        if not declared.items() <= known.assumptions0.items():
            raise Unsupported(f"the assumptions of {symbol}")
        if symbol.is_even or symbol.is_odd:
            return 2 * self._integer() + int(bool(symbol.is_odd))
        return self._integer() if symbol.is_integer else z3.FreshReal(ctx=self.context)
