"""Prove a proposition for all real values of its symbols, or find values at which it fails.

`proved` needs three things: the premises can be met where the statement says something, both sides
are real numbers wherever the premises hold, and the statement is true there.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
import sympy as sp

from theory.claim import Proposition
from theory.problem import Problem
from theory.search import Closest, closest_case
from theory.signs import Signs

RLIMIT = 500_000  # z3's own count of steps for each query, the same on every machine


@dataclass(frozen=True)
class Proof:
    verdict: Literal["proved", "violated", "inconclusive", "vacuous"]
    detail: str
    example: dict[str, str | float] | None = None  # the counterexample, exact where it is text


def prove(proposition: Proposition, by: str = "z3", rlimit: int = RLIMIT) -> Proof:
    """z3 decides algebraic statements. sympy shows identities and signs, with exp and log too."""
    if by not in ("z3", "sympy"):
        raise ValueError(f'by must be "z3" or "sympy", not {by!r}')
    if by == "sympy":
        return _by_sympy(proposition)
    from theory.smt import Unsupported

    problem = Problem.of(proposition)
    try:
        proof = _by_z3(problem, max(rlimit // 3, 1))
        if proof.verdict != "inconclusive":
            return proof
        # z3 can labour for minutes on a false statement that a search refutes at once.
        return _refutation(_search(proposition)) or _by_z3(problem, rlimit)
    except Unsupported as lacking:
        return Proof("inconclusive", f"z3 cannot express {lacking}")
    except TimeoutError as stall:
        return Proof("inconclusive", str(stall))


def _by_z3(problem: Problem, rlimit: int) -> Proof:
    def ask(question: str) -> tuple[bool | None, dict[str, str | float] | None]:
        return _exists(problem, question, rlimit)

    met, _ = ask("premises")
    if met is False:
        return Proof("vacuous", "the premises contradict each other")
    false, example = ask("false")
    if false:
        return Proof("violated", f"z3 found a counterexample{_at(example)}", example)
    if met is None or false is None:
        return Proof("inconclusive", f"z3 gave up within its budget (rlimit {rlimit:,})")
    undefined, example = ask("undefined")
    if undefined is not False:
        gap = f"it is undefined{_at(example)}" if undefined else "z3 could not show where that is"
        return Proof("inconclusive", f"the statement holds wherever it is defined, but {gap}")
    informative, _ = ask("informative")
    if informative is False:
        return Proof("vacuous", "the statement says nothing wherever the premises hold")
    if informative is None:
        return Proof(
            "inconclusive", "the statement holds, but z3 found no case that is not vacuous"
        )
    return Proof("proved", "z3: the premises can be met, and no counterexample exists")


def _exists(
    problem: Problem, question: str, rlimit: int
) -> tuple[bool | None, dict[str, str | float] | None]:
    """Is there a case of this kind that meets the premises? None if z3 gives up."""
    import z3

    from theory.smt import Translation

    for relaxed in (True, False):
        smt = Translation(problem.symbols, relaxed)
        wanted = [smt.always, *map(smt.true, problem.conditions)]
        if question == "false":
            opposite = {"<=": ">", "<": ">=", "==": "!="}[problem.relation]
            wanted.append(smt.compare(problem.small, opposite, problem.large))
        elif question == "undefined":
            wanted.append(z3.Not(z3.And(smt.term(problem.small)[1], smt.term(problem.large)[1])))
        elif question == "informative":
            wanted.append(smt.true(sp.Not(problem.vacuous)))
        answer, model = smt.solve(z3.And(wanted), rlimit)
        if answer == z3.unsat:
            return False, None
        if not (relaxed and smt.has_integers):  # A relaxed model need not be a real case.
            break
    return (None, None) if model is None else (True, smt.example(model))


def _by_sympy(proposition: Proposition) -> Proof:
    # The search shows that the premises can be met, and is a second opinion on sympy.
    closest = _search(proposition)
    if refutation := _refutation(closest):
        return refutation
    if not closest.premise_met:
        return Proof("inconclusive", "no case was found that meets the premises and is not vacuous")
    if obstacle := Signs(Problem.of(proposition)).obstacle():
        return Proof("inconclusive", f"sympy could not show that {obstacle}")
    return Proof("proved", "sympy: the premises can be met, and the statement follows")


def _search(proposition: Proposition) -> Closest:
    return closest_case(proposition, np.random.default_rng(0), starts=3)


def _refutation(closest: Closest) -> Proof | None:
    example: dict[str, str | float] = dict(closest.example)
    detail = f"a search found a counterexample{_at(example)}"
    return Proof("violated", detail, example) if closest.violated else None


def _at(example: dict[str, str | float] | None) -> str:
    return " at " + ", ".join(f"{name} = {v}" for name, v in example.items()) if example else ""
