"""Run one check in this process."""

from __future__ import annotations

import hashlib
import io
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
import sympy as sp

from checks.harness.definition import Trial
from checks.harness.digest import code_digest, digest
from checks.harness.failure import evidence_of
from checks.harness.loading import load_target
from checks.harness.role import guard, roles
from checks.harness.settings import Settings, Table
from checks.harness.suite import Check
from checks.scenarios.datasets import real_data
from impl import Sample
from reports.results import CheckResult, Evidence


def seed_of(run_seed: int, check_id: str) -> np.random.SeedSequence:
    """Depends on nothing else: not on the worker, the order or the selection."""
    return np.random.SeedSequence([run_seed, int(digest(check_id), 16)])


def run_check(
    check: Check, settings: Settings, implementations: Mapping[str, Any] | None = None
) -> CheckResult:
    """`implementations` gives roles as callables, in place of the settings' targets."""
    called: set[str] = set()
    try:
        arguments = dict(check.parameters)
        for name in check.roles:
            target = (implementations or {}).get(name) or load_target(
                settings.targets.get(name, roles()[name].ours), settings.sources
            )
            arguments[roles()[name].argument] = roles()[name].door(_watched(target, name, called))
        if "data" in check.definition.takes:
            table = settings.table
            arguments["data"] = _sample(table) if table else real_data(arguments["data"])
        fixed_budget = bool(settings.sweep and settings.sweep.trials)
        seed = seed_of(settings.seed, check.id)
        trial = Trial(check.parameters, arguments, seed, check.trials, fixed_budget)
        evidence = check.definition.run(trial)
    except (Exception, SystemExit) as error:
        evidence = evidence_of(error)
    result = result_of(check, settings, evidence)
    result.roles = sorted(called)
    return result


def result_of(check: Check, settings: Settings, evidence: Evidence) -> CheckResult:
    definition, proposition = check.definition, check.definition.proposition
    selection = [check.id]
    if settings.sweep:
        selection = [check.family, *(f"{k}={v}" for k, v in check.parameters.items())]
    formulas = (proposition.statement, proposition.vacuous, *proposition.conditions)
    return CheckResult(
        **vars(evidence),
        id=check.id,
        claim=check.claim.id,
        kind=definition.kind,
        title=definition.title,
        part=definition.part,
        conforms_to=definition.figure,
        relation=proposition.relation,
        parameters=dict(check.parameters),
        roles=check.roles,
        digest=digest(
            code_digest(definition.function),
            [sp.sstr(formula, order="none") for formula in (*formulas, *proposition.where.items())],
            (definition.kind, check.trials),
            settings.table and hashlib.sha256(settings.table.arrays).hexdigest(),
        ),
        replay=settings.command(*selection),
    )


def _watched(target: Any, role: str, called: set[str]) -> Callable[..., Any]:
    guarded = guard(target, f"the {role} implementation")

    def watched(*arguments: Any, **keywords: Any) -> Any:
        called.add(role)
        return guarded(*arguments, **keywords)

    watched.__wrapped__ = target  # type: ignore[attr-defined]
    return watched


@cache
def _sample(table: Table) -> Sample:
    arrays = np.load(io.BytesIO(table.arrays))
    return Sample(arrays["x"], arrays["y"])
