"""The value of a claim's bound, and the least value of a symbol that is sufficient."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sympy as sp

from theory.claim import Claim, Proposition
from theory.enclosure import mp
from theory.evaluate import Undefined, exact, holds, missing, unmet_premises, value
from theory.least import least
from theory.lookup import find_claim


@dataclass(frozen=True)
class Answer:
    value: Any  # an mpmath number; None where failing premises leave it undefined
    reads: str  # the statement, with {} in the value's place
    unmet: list[str]  # premises that fail
    unchecked: list[str]  # premises about symbols that were not given
    vacuous: bool | None
    holds: bool | None  # the statement, if the values give both its sides
    derived: dict[str, Any]  # defined symbols, and the bounds of the claim's parts

    @property
    def premises_hold(self) -> bool:
        return not self.unmet


def bound(claim: Claim | str, /, **given: Any) -> Answer:
    """Evaluate the bound. Values are numbers, or text such as "1e6" and "1/4"."""
    claim = find_claim(claim) if isinstance(claim, str) else claim
    values = _checked(claim, given)
    formula = _formula(claim)
    _require(claim, formula, values)
    unmet = unmet_premises(claim, **values)
    try:
        number = value(claim, formula, **values)
    except Undefined as undefined:
        if not unmet:
            raise ValueError(f"the bound of {claim.id} is undefined here: {undefined}") from None
        number = None
    derived = {s.name: _try(value, claim, s, values) for s in claim.where if s.name not in values}
    for name, part in claim.parts.items():
        if part.quantity.is_Symbol and part.bound.free_symbols and _applies(part, values):
            derived[f"{name} (bound on {part.quantity})"] = _try(value, part, part.bound, values)
    relation = claim.relation.replace("==", "=")
    left, right = ("{}", claim.bound) if formula is claim.quantity else (claim.quantity, "{}")
    return Answer(
        value=number,
        reads=f"{left} {relation} {right}",
        unmet=unmet,
        unchecked=[str(p) for p in claim.premises if missing(claim, p, values)],
        vacuous=_try(holds, claim, claim.vacuous, values),
        holds=_try(holds, claim, claim.statement, values),
        derived={name: number for name, number in derived.items() if number is not None},
    )


def solve(claim: Claim | str, name: str, /, **given: Any) -> int | float:
    """The least value at which the premises hold and the bound is not vacuous.

    A value for the quantity that the claim bounds is a goal: the bound must then guarantee it.
    """
    claim = find_claim(claim) if isinstance(claim, str) else claim
    values = _checked(claim, given)
    _known(claim, name, claim.named_symbols)
    if name in values:
        raise ValueError(f"{name} is both given and asked for")
    symbol = claim.named_symbols[name]
    if symbol in claim.where and not missing(claim, symbol, values):
        number = value(claim, symbol, **values)
        return int(mp.nint(number)) if symbol.is_integer else float(number)
    known = {**values, name: None}
    _require(claim, _formula(claim), known)
    conditions = [*claim.conditions, sp.Not(claim.vacuous), _goal(claim)]
    decidable = [claim.expand(c, keep=known) for c in conditions if not missing(claim, c, known)]
    if not any(symbol in condition.free_symbols for condition in decidable):
        raise ValueError(f"nothing in {claim.id} limits {name}; give {claim.quantity} a value")
    found = least(decidable, symbol, values)
    if found is None:
        unmet = unmet_premises(claim, **values)
        raise ValueError(
            f"no value of {name} is sufficient{f': {unmet[0]} fails' if unmet else ''}"
        )
    return found


def _formula(claim: Claim) -> sp.Expr:
    """The side that says something: the right, unless that is a mere symbol or number."""
    bare = claim.bound.is_Atom and claim.bound not in claim.where
    return claim.quantity if bare and not claim.quantity.is_Symbol else claim.bound


def _goal(claim: Claim) -> Any:
    """`error <= bound` guarantees error = 0.3 when bound <= 0.3: the statement, turned round."""
    if claim.quantity.is_Symbol and claim.relation != "==":
        guarantee = sp.Le if claim.relation[0] == "<" else sp.Ge
        return guarantee(claim.bound, claim.quantity, evaluate=False)
    return claim.statement


def _checked(claim: Claim, given: Mapping[str, Any]) -> dict[str, Any]:
    symbols = {s: None for part in (claim, *claim.parts.values()) for s in part.named_symbols}
    values = {}
    for name, number in given.items():
        _known(claim, name, symbols)
        try:
            values[name] = exact(number)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return values


def _known(claim: Claim, name: str, symbols: Mapping[str, Any]) -> None:
    if name not in symbols:
        raise ValueError(
            f"unknown symbol {name!r}: {claim.id} has {', '.join(claim.named_symbols)}"
        )


def _require(claim: Claim, formula: sp.Expr, values: Mapping[str, Any]) -> None:
    if names := missing(claim, formula, values):
        defined = sorted(s.name for s in formula.free_symbols & claim.where.keys())
        instead = [name for name in defined if missing(claim, claim.named_symbols[name], values)]
        hint = f" (or give {', '.join(instead)} directly)" if instead else ""
        raise ValueError(f"{claim.id} needs a value for {', '.join(names)}{hint}")


def _applies(part: Proposition, values: Mapping[str, Any]) -> bool:
    return not missing(part, part.bound, values) and not unmet_premises(part, **values)


def _try(how: Any, proposition: Proposition, expression: Any, values: Mapping[str, Any]) -> Any:
    """None if the values do not determine it."""
    try:
        return how(proposition, expression, **values)
    except ValueError:
        return None
