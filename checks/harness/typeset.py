"""A claim as the results file stores it: words and LaTeX."""

from __future__ import annotations

from typing import Any

import sympy as sp

from reports.results import ClaimResult, Formula, Symbol, Verdict
from theory import Claim, Proposition


def latex(expression: Any) -> str:
    """Words such as `opt` are set upright, so that they do not read as products."""
    expression = sp.sympify(expression)
    upright = {
        symbol: rf"\mathrm{{{symbol.name.replace('_', chr(92) + ' ')}}}"
        for symbol in expression.atoms(sp.Symbol)
        if _is_word(symbol)
    }
    return sp.latex(expression, symbol_names=upright, ln_notation=True)


def _is_word(symbol: sp.Symbol) -> bool:
    first = symbol.name.partition("_")[0]
    return first.isalpha() and len(first) > 1 and not sp.latex(sp.Symbol(first)).startswith("\\")


def formula(proposition: Proposition) -> Formula:
    vacuous = sp.sympify(proposition.vacuous)
    return Formula(
        title=proposition.title,
        statement=latex(proposition.statement),
        premises=[latex(premise) for premise in proposition.premises],
        where=[f"{latex(symbol)} = {latex(value)}" for symbol, value in proposition.where.items()],
        vacuous=None if vacuous is sp.false else latex(vacuous),
    )


def describe_claim(claim: Claim, verdict: Verdict) -> ClaimResult:
    return ClaimResult(
        id=claim.id,
        printed=claim.printed,
        verdict=verdict,
        title=claim.title,
        says=claim.says,
        source=claim.source,
        repair=claim.repair,
        scope=claim.scope,
        formula=formula(claim),
        as_printed=formula(claim.as_printed) if claim.as_printed else None,
        parts={name: formula(part) for name, part in claim.parts.items()},
        symbols=[Symbol(name=s.name, latex=latex(s), meaning=m) for s, m in claim.symbols.items()],
        uses=list(claim.uses),
    )
