"""The record of a claim. Prover, checks, calculator, plots and typesetting all read this."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal, get_args

import sympy as sp
from sympy.core.relational import Relational

from theory.vectorise import compiled

Printed = Literal["holds", "misprint", "false", "proof-gap"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Proposition:
    """`statement` holds whenever the `premises` do.

    Write the statement as `quantity <= bound`, `quantity >= bound` or `Eq(quantity, value)`.
    A symbol's assumptions (positive, integer) count as premises.
    """

    title: str
    statement: Relational
    premises: Sequence[Any] = ()
    where: Mapping[sp.Symbol, Any] = field(default_factory=dict)  # definitions of symbols
    vacuous: Any = sp.false  # when the statement says nothing, such as `bound >= 1`

    def __post_init__(self) -> None:
        if not isinstance(self.statement, Relational) or isinstance(self.statement, sp.Ne):
            raise ValueError(
                f"the statement of {self.title!r} must be one sympy inequality or Eq(a, b), not "
                f"{self.statement!r}; if sympy decided it on sight, use Le(a, b, evaluate=False)"
            )
        if isinstance(self.premises, sp.Basic | str | bool):
            raise ValueError(f"the premises of {self.title!r} must be a list of conditions")
        object.__setattr__(self, "premises", list(self.premises))  # A generator is read only once.
        for premise in self.premises:
            if not isinstance(premise, sp.Basic):
                raise ValueError(
                    f"a premise of {self.title!r} is {premise!r}, not a sympy condition; "
                    "write Eq(a, b) for a == b, and Ne(a, b) for a != b"
                )
        for symbol in self.where:
            if not isinstance(symbol, sp.Symbol):
                raise ValueError(f"where= of {self.title!r} needs symbols as keys, not {symbol!r}")

    @property
    def quantity(self) -> sp.Expr:
        return self.statement.lhs

    @property
    def bound(self) -> sp.Expr:
        return self.statement.rhs

    @property
    def relation(self) -> str:
        """One of <=, <, >=, > and ==."""
        return self.statement.rel_op

    @cached_property
    def named_symbols(self) -> dict[str, sp.Symbol]:
        pieces = [self.statement, self.vacuous, *self.premises, *self.where, *self.where.values()]
        symbols = set().union(*(sp.sympify(piece).free_symbols for piece in pieces))
        return {symbol.name: symbol for symbol in sorted(symbols, key=str)}

    @cached_property
    def conditions(self) -> tuple[Any, ...]:
        """The premises, and the signs that the symbols were declared with."""
        assumed = (_assumed(symbol) for symbol in self.named_symbols.values())
        return (*map(sp.sympify, self.premises), *(c for each in assumed for c in each))

    def expand(self, expression: Any, keep: Any = ()) -> Any:
        """Replace defined symbols by their definitions, except those named in `keep`."""
        kept = frozenset(symbol for symbol in self.where if symbol.name in keep)
        return _expanded(self, sp.sympify(expression, strict=True), kept)

    def floats(self, expression: Any, /, **values: Any) -> Any:
        """Evaluate on NumPy arrays in double precision: fast, but it can overflow.

        `theory.evaluate` is the careful way.
        """
        names, function = _vectorised(self, expression, frozenset(values))
        if missing := [name for name in names if name not in values]:
            raise ValueError(f"{self.title!r} needs a value for {', '.join(missing)}")
        return function(*(values[name] for name in names))


@dataclass(frozen=True, kw_only=True, eq=False)
class Claim(Proposition):
    """A proposition with an id and a provenance. Its statement is the repaired one."""

    id: str
    says: str = ""  # the claim in words
    source: str = ""
    symbols: Mapping[sp.Symbol, str] = field(default_factory=dict)  # what each one means
    printed: Printed = "holds"
    as_printed: Proposition | None = None  # the printed statement or proof step, where it is wrong
    repair: str = ""  # what is wrong in print, or which detail had to be fixed
    witness: Mapping[str, Any] = field(default_factory=dict)  # exact values against `as_printed`
    parts: Mapping[str, Proposition] = field(default_factory=dict)  # exact laws, proof steps
    uses: Sequence[str] = ()  # ids of the claims that it rests on
    about_algorithm: bool = False  # if so, a proof alone is not enough: it needs a confirmed run
    scope: str = ""  # what the checks establish, and what they leave open

    def __post_init__(self) -> None:
        super().__post_init__()
        if not re.fullmatch(r"\w[\w.-]*", self.id, re.ASCII):
            raise ValueError(f"the claim id {self.id!r} may hold only letters, digits, - _ and .")
        if self.printed not in get_args(Printed):
            raise ValueError(f"printed must be one of {', '.join(get_args(Printed))}")

    def part(self, name: str | None) -> Proposition:
        """A named part, or the claim itself for None."""
        if name is not None and name not in self.parts:
            raise ValueError(f"claim {self.id} has no part named {name!r}")
        return self if name is None else self.parts[name]


def _assumed(symbol: sp.Symbol) -> list[Relational]:
    signs = [
        (symbol.is_positive, sp.Gt),
        (symbol.is_negative, sp.Lt),
        (symbol.is_nonnegative, sp.Ge),
        (symbol.is_nonpositive, sp.Le),
        (symbol.is_nonzero, sp.Ne),
    ]
    return [relation(symbol, 0, evaluate=False) for assumed, relation in signs if assumed][:1]


@cache
def _expanded(proposition: Proposition, expression: Any, kept: frozenset[sp.Symbol]) -> Any:
    definitions = {s: sp.sympify(e) for s, e in proposition.where.items() if s not in kept}
    for _ in range(len(definitions) + 1):
        if not expression.free_symbols & definitions.keys():
            return expression
        if isinstance(expression, Relational):  # Left undecided, so that it keeps its two sides.
            sides = (side.xreplace(definitions) for side in expression.args)
            expression = expression.func(*sides, evaluate=False)
        else:
            expression = expression.xreplace(definitions)
    raise ValueError(f"the definitions of {proposition.title!r} are circular")


@cache
def _vectorised(
    proposition: Proposition, expression: Any, given: frozenset[str]
) -> tuple[list[str], Callable[..., Any]]:
    expression = proposition.expand(expression, keep=given)
    symbols = sorted(expression.free_symbols, key=str)
    return [symbol.name for symbol in symbols], compiled(symbols, expression)
