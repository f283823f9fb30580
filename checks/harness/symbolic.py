"""Checks that need only the formulas: proofs, counterexample searches and witnesses."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import sympy as sp

from checks.harness.case import Case
from checks.harness.definition import Definition, Trial
from checks.harness.failure import plain
from reports.results import Evidence
from theory import Claim, Proposition

SEARCH_STARTS = 8
SEARCH_NEEDS = 100  # points within the premises that a search must have tried, to confirm


@dataclass(kw_only=True, eq=False)
class Search(Definition):
    """Looks numerically for a counterexample, and finds the best constant on the way."""

    def run(self, trial: Trial) -> Evidence:
        from theory.search import closest_case

        rng = np.random.default_rng(trial.seed)
        found = closest_case(self.proposition, rng, trial.trials or SEARCH_STARTS)
        evidence = Evidence(
            verdict="confirmed" if found.premise_met >= SEARCH_NEEDS else "inconclusive",
            detail=f"no counterexample among {found.premise_met:,} points within the premises",
            trials=found.tried,
            premise_met=found.premise_met,
            tightness=found.tightness,
            example=plain(found.example) or None,
        )
        if found.violated:
            evidence.verdict, evidence.detail = "violated", "a search found a counterexample"
        elif found.premise_met == 0:
            evidence.verdict, evidence.detail = "vacuous", "no point tried met the premises"
        return evidence


@dataclass(kw_only=True, eq=False)
class Proof(Search):
    by: Literal["z3", "sympy"] = "z3"

    def run(self, trial: Trial) -> Evidence:
        from theory.prover import prove

        proof = prove(self.proposition, by=self.by)
        if proof.verdict != "inconclusive":
            return Evidence(
                verdict=proof.verdict, detail=proof.detail, example=plain(proof.example)
            )
        evidence = super().run(trial)
        evidence.detail = f"{proof.detail}; {evidence.detail}"
        if evidence.verdict != "violated":
            evidence.verdict = "inconclusive"
        return evidence


@dataclass(kw_only=True, eq=False)
class Witness(Definition):
    """Exact values that meet the printed premises and break the printed statement."""

    @property
    def proposition(self) -> Proposition:
        if self.part is None and self.claim.as_printed is None:
            raise ValueError(f"a witness needs the printed form of {self.claim.id}: as_printed=")
        return self.claim.parts[self.part] if self.part else self.claim.as_printed  # type: ignore[return-value]

    def run(self, trial: Trial) -> Evidence:
        printed = self.proposition
        given = self.function(**self.bind(trial.arguments)) or self.claim.witness
        case = given if isinstance(given, Case) else Case(given)
        values = {name: _exactly(name, number) for name, number in case.values.items()}

        def at(expression: Any) -> Any:
            expanded = printed.expand(expression, keep=values)
            known = {s: values[s.name] for s in expanded.free_symbols if s.name in values}
            return sp.simplify(expanded.subs(known, simultaneous=True))

        left, right = at(printed.quantity), at(printed.bound)
        evidence = Evidence(verdict="error", example=plain({**values, **case.about}))
        unmet = [p for p in printed.premises if at(p) is not sp.true]
        unmet += [c for c in printed.conditions if at(c) is sp.false]
        if unmet:
            evidence.detail = f"the witness does not meet the premise {unmet[0]}"
        elif printed.statement.func(sp.simplify(left - right), 0) is not sp.false:
            evidence.detail = f"the witness does not refute {left} {printed.relation} {right}"
        else:
            evidence.verdict, evidence.estimate, evidence.bound = (
                "refuted",
                float(left),
                float(right),
            )
            evidence.detail = (
                f"as printed it says {left} {printed.relation} {right}, which is false"
            )
        return evidence


def _exactly(name: str, number: Any) -> sp.Expr:
    exact = sp.Rational(number) if isinstance(number, str) else sp.sympify(number, strict=True)
    if exact.has(sp.Float):
        raise ValueError(f"a witness must be exact, but {name} is the float {number}")
    return exact


def _formulas_only() -> None:
    pass


def proof(claim: Claim, *, part: str | None = None, **options: Any) -> None:
    """Ask the prover for the claim, or for one step of its proof."""
    options = {"kind": "step" if part else "proof", "name": part or "proof", **options}
    if part and options["kind"] == "proof":
        raise ValueError(f"a proof of the part {part!r} does not prove all of {claim.id}")
    Proof(claim=claim, part=part, **options)(_formulas_only)


def search(claim: Claim) -> None:
    Search(claim=claim, name="search", trials=SEARCH_STARTS)(_formulas_only)


def witness(claim: Claim, **options: Any) -> Callable[..., Any]:
    """Evaluate `claim.witness`; or, as a decorator, the exact values that a function computes."""
    definition = Witness(claim=claim, kind="witness", **options)
    definition.function = _formulas_only
    return definition
