"""The claims that a command can name: ours, and those in a user's files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from theory import Claim, builtin_claims


def load_claims(paths: Sequence[str], sources: Mapping[str, str]) -> dict[str, Claim]:
    claims = dict(builtin_claims())
    for path in paths:
        from checks.harness.loading import load_source  # NumPy would slow the calculator.

        names = vars(load_source(path, sources[path])).values()
        values = (v for name in names for v in (name if isinstance(name, list | tuple) else [name]))
        found = [value for value in values if isinstance(value, Claim)]
        if not found:
            raise ValueError(f"{path} defines no claim: write name = Claim(id=..., ...) in it")
        for claim in found:
            if claims.setdefault(claim.id, claim) is not claim:
                raise ValueError(f"{path}: the claim id {claim.id} is already taken")
    return claims
