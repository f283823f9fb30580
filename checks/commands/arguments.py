"""Arguments that several commands share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib.util import decode_source
from pathlib import Path

from checks.harness.catalogue import load_claims
from theory import Claim


def pairs(words: Sequence[str], shape: str) -> dict[str, str]:
    """`NAME=VALUE` words as a dict."""
    found: dict[str, str] = {}
    for word in words:
        name, _, value = word.partition("=")
        if not name or not value:
            raise ValueError(f"{word!r} is not of the form {shape}")
        if name in found:
            raise ValueError(f"{name} is given twice")
        found[name] = value
    return found


def read_sources(paths: Iterable[str]) -> dict[str, str]:
    sources = {}
    for path in paths:
        try:
            sources[path] = decode_source(Path(path).read_bytes())
        except (OSError, SyntaxError, UnicodeError) as error:
            raise ValueError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    return sources


def known_claims(paths: Sequence[str]) -> dict[str, Claim]:
    return load_claims(paths, read_sources(paths))
