"""Turn settings into the list of checks to run."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from checks.harness.catalogue import load_claims
from checks.harness.definition import DEEP_FACTOR, DEFINITIONS, Definition, Point
from checks.harness.failure import plain
from checks.harness.loading import import_all
from checks.harness.monte_carlo import Experiment
from checks.harness.role import roles
from checks.harness.settings import Settings
from checks.harness.sweep import choose_experiment, sweep_points
from checks.harness.symbolic import proof, search, witness
from checks.scenarios.datasets import REAL_DATA
from theory import Claim, parity
from theory.lookup import find_claim, unknown

KIND_ORDER = ("proof", "run", "step", "witness", "conformance")


@dataclass(frozen=True, eq=False)
class Check:
    """One definition at one grid point."""

    definition: Definition
    family: str  # claim/name
    parameters: Point
    trials: int | None

    @cached_property
    def id(self) -> str:
        settings = ",".join(f"{name}={value}" for name, value in sorted(self.parameters.items()))
        return f"{self.family}[{settings}]" if settings else self.family

    @property
    def claim(self) -> Claim:
        return self.definition.claim

    @cached_property
    def roles(self) -> list[str]:
        return [name for name, role in roles().items() if role.argument in self.definition.takes]


@dataclass(frozen=True)
class Suite:
    checks: list[Check]
    whole: list[Claim]  # selected as a whole, so that the run must find evidence for each
    not_applicable: dict[str, str]


def plan(settings: Settings) -> Suite:
    """Every worker and the controller get the same list from the same settings."""
    import_all("checks.claims")
    claims = load_claims(settings.claim_files, settings.sources)
    for role in settings.targets.keys() - roles().keys():
        raise unknown("role", role, roles())
    if settings.sweep:
        return Suite(_swept(claims, settings), [], {})
    checks = [check for claim in claims.values() for check in _checks_of(claim, settings)]
    checks = _select(checks, settings.ids, claims)
    whole = [claim for claim in claims.values() if claim.id in (settings.ids or claims)]
    if not settings.targets and not settings.table:
        return Suite(checks, whole, {})
    if settings.targets:
        checks = [check for check in checks if settings.targets.keys() & check.roles]
    if settings.table:
        checks = [check for check in checks if "data" in check.parameters]
    if not checks:
        given = [*settings.targets, *(["--data"] if settings.table else [])]
        raise ValueError(f"none of the selected checks uses {' with '.join(given)}")
    left_out = [claim for claim in whole if all(check.claim is not claim for check in checks)]
    if settings.targets and not settings.ids:
        left_out = []
    return Suite(checks, [], {claim.id: _why_left_out(claim, settings) for claim in left_out})


def definitions_of(claim: Claim) -> dict[str, list[Definition]]:
    """By family name. A bare inequality gets a proof, a search and its witness."""
    if not DEFINITIONS[claim]:
        proof(claim)
        search(claim)
        if claim.witness:
            witness(claim)
    definitions = sorted(DEFINITIONS[claim], key=lambda d: KIND_ORDER.index(d.kind))
    families: dict[str, list[Definition]] = {}
    for definition in definitions:
        name = definition.name or "witness"
        # One function may test several parts of a claim.
        if definition.part and any(
            d.name == name and d.part != definition.part for d in definitions
        ):
            name += f".{definition.part}"
        families.setdefault(f"{claim.id}/{name}", []).append(definition)
    return families


def _checks_of(claim: Claim, settings: Settings) -> list[Check]:
    checks: dict[str, Check] = {}
    for family, definitions in definitions_of(claim).items():
        for definition in definitions:
            for point, trials in _points(definition, settings):
                check = Check(definition, family, plain(point), trials)
                if checks.setdefault(check.id, check).definition is not definition:
                    raise ValueError(f"two checks have the id {check.id}")
    return list(checks.values())


def _points(definition: Definition, settings: Settings) -> list[tuple[Point, int | None]]:
    deep, trials = settings.profile == "deep", definition.trials
    points = [(p, trials * DEEP_FACTOR if deep and trials else trials) for p in definition.grid]
    if deep:
        points += [(point, definition.deep_trials or trials) for point in definition.deep_grid]
    if "data" not in definition.takes:
        return points
    names = ["table"] if settings.table else REAL_DATA
    return [({**point, "data": name}, trials) for point, trials in points for name in names]


def _select(checks: list[Check], ids: list[str], claims: dict[str, Claim]) -> list[Check]:
    for wanted in ids:
        known = {check.id if "[" in wanted else check.family for check in checks} | claims.keys()
        if wanted not in known:
            raise unknown("check" if "/" in wanted else "claim", wanted, sorted(known))
    return [c for c in checks if not ids or {c.claim.id, c.family, c.id} & set(ids)]


def _swept(claims: dict[str, Claim], settings: Settings) -> list[Check]:
    assert settings.sweep
    wanted = settings.ids[0]
    claim = find_claim(wanted.partition("/")[0], claims)
    family, definition = choose_experiment(definitions_of(claim), wanted, settings)
    trials = settings.sweep.trials or definition.trials
    points = sweep_points(definition, settings.sweep)
    return [Check(definition, family, plain(point), trials) for point in points]


def _why_left_out(claim: Claim, settings: Settings) -> str:
    if settings.targets:
        return f"none of its checks calls {' or '.join(settings.targets)}"
    if claim in parity.CLAIMS:
        return "it is about parities of bit strings, not about numeric features"
    if claim.about_algorithm or any(isinstance(d, Experiment) for d in DEFINITIONS[claim]):
        return "its checks need a distribution built to meet its premises, which a table may not"
    return "it is a statement about numbers, which no data set bears on"
