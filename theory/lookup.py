"""Find a claim by its id."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module

from theory.claim import Claim

TOPICS = ("theory.lecture", "theory.agnostic", "theory.parity")


@cache
def builtin_claims() -> dict[str, Claim]:
    """In the order of the ledger."""
    return {claim.id: claim for topic in TOPICS for claim in import_module(topic).CLAIMS}


def find_claim(claim_id: str, claims: Mapping[str, Claim] | None = None) -> Claim:
    claims = claims or builtin_claims()
    if claim_id not in claims:
        raise unknown("claim", claim_id, claims)
    return claims[claim_id]


def unknown(what: str, name: str, known: Iterable[str]) -> ValueError:
    """The error for a mistyped name, with the nearest real one."""
    by_lower = {each.lower(): each for each in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0)
    hint = f"; the nearest is {by_lower[nearest[0]]}" if nearest else ""
    return ValueError(f"unknown {what} {name!r}{hint}")
