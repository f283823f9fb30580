"""`boostcheck claims`"""

from __future__ import annotations

import argparse
import shutil
import textwrap

import sympy as sp

from checks.commands.arguments import known_claims
from checks.harness.typeset import formula
from theory import Claim, Proposition
from theory.lookup import find_claim


def run(arguments: argparse.Namespace) -> int:
    claims = known_claims(arguments.claims)
    if arguments.id:
        _show(find_claim(arguments.id, claims))
        return 0
    width = max(map(len, claims))
    print(f"{'claim':{width}}  {'printed':9}  title")
    for claim in claims.values():
        print(f"{claim.id:{width}}  {claim.printed:9}  {claim.title}")
    return 0


def _show(claim: Claim) -> None:
    print(f"{claim.id}: {claim.title}")
    _field("Source", claim.source)
    _field("Says", claim.says)
    _proposition("Statement", claim)
    _field("LaTeX", formula(claim).statement, wrap=False)
    _field("Printed", f"{claim.printed}. {claim.repair}" if claim.repair else claim.printed)
    if claim.as_printed:
        _proposition("As printed", claim.as_printed)
    _field("Witness", ", ".join(f"{name} = {value}" for name, value in claim.witness.items()))
    for name, part in claim.parts.items():
        _field("Part", f"{name}: {part.title}")
        _proposition("", part)
    _field("Uses", ", ".join(claim.uses))
    _field("Scope", claim.scope)
    print("Symbols")
    meanings = {symbol.name: meaning for symbol, meaning in claim.symbols.items()}
    for name in {**meanings, **claim.named_symbols}:
        _field(f"  {name}", meanings.get(name, " "))


def _proposition(heading: str, proposition: Proposition) -> None:
    _field(heading, _text(proposition.statement))
    _field("  if", " and ".join(map(_text, proposition.premises)))
    for symbol, definition in proposition.where.items():
        _field("  where", f"{symbol} = {definition}")
    if sp.sympify(proposition.vacuous) is not sp.false:
        _field("  vacuous if", _text(proposition.vacuous))


def _text(condition: sp.Basic) -> str:
    return f"{condition.lhs} = {condition.rhs}" if isinstance(condition, sp.Eq) else str(condition)


def _field(heading: str, text: str, wrap: bool = True) -> None:
    if text:
        width = max(40, min(shutil.get_terminal_size().columns, 110) - 14)
        lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        print(f"{heading:13} " + ("\n" + " " * 14).join(lines if wrap else [text]))
