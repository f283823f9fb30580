"""`boostcheck bound`"""

from __future__ import annotations

import argparse
import json
import math
from decimal import ROUND_CEILING, Context, Decimal
from typing import Any

import mpmath

from checks.commands.arguments import known_claims, pairs
from theory import bound, solve
from theory.lookup import find_claim


def run(arguments: argparse.Namespace) -> int:
    claim = find_claim(arguments.id, known_claims(arguments.claims))
    values: dict[str, Any] = pairs(arguments.values, "NAME=VALUE")
    solved = {}
    if arguments.solve:
        solved = {arguments.solve: solve(claim, arguments.solve, **values)}
        if claim.relation != "==":  # A value for the quantity was a goal, not a case to judge.
            values.pop(str(claim.quantity), None)
    answer = bound(claim, **values, **solved)
    if arguments.json:
        fields = {
            "claim": claim.id,
            "solved": solved or None,
            "value": _for_json(answer.value),
            "value_text": None if answer.value is None else mpmath.nstr(answer.value, 17),
            "premises_hold": answer.premises_hold,
            "unmet_premises": answer.unmet,
            "unchecked_premises": answer.unchecked,
            "vacuous": answer.vacuous,
            "holds": answer.holds,
            "derived": {name: _for_json(number) for name, number in answer.derived.items()},
        }
        print(json.dumps(fields, indent=2))
        return 0
    for name, least in solved.items():
        print(f"{name} = {least if isinstance(least, int) else _rounded_up(least)}")
    print(answer.reads.format(_shown(answer.value)))
    for name, number in answer.derived.items():
        print(f"  {name} = {_shown(number)}")
    print("premises:", "fail: " + "; ".join(answer.unmet) if answer.unmet else "hold")
    if answer.unchecked:
        print("  assuming", "; ".join(answer.unchecked))
    print("vacuous:", {True: "yes", False: "no", None: "depends on more symbols"}[answer.vacuous])
    if answer.holds is not None:
        print("statement:", "true" if answer.holds else "false")
    return 0


def _rounded_up(least: float) -> str:
    """Twelve digits. To the nearest, they would be insufficient half of the time."""
    below = Decimal(math.nextafter(least, -math.inf))  # the largest double that is insufficient
    rounded = Context(prec=12, rounding=ROUND_CEILING).next_plus(below) if least else 0
    return format(float(rounded), ".12g")


def _shown(number: Any) -> str:
    if number is None:
        return "undefined"
    whole = abs(number) < 1e15 and abs(number - round(float(number))) <= abs(number) * 1e-100
    return str(round(float(number))) if whole else mpmath.nstr(number, 8, min_fixed=-5, max_fixed=9)


def _for_json(number: Any) -> float | str | None:
    """Text, where a double would overflow or underflow."""
    if number is None:
        return None
    fits = math.isfinite(float(number)) and (abs(float(number)) > 1e-300 or number == 0)
    return float(number) if fits else mpmath.nstr(number, 17)
