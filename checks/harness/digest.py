"""Digests that tell whether two runs ran the same check, or the same implementation."""

from __future__ import annotations

import hashlib
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

OURS = ("checks.claims", "checks.scenarios", "checks.oracles", "_users_")


def digest(*pieces: object) -> str:
    return hashlib.sha256(ascii(pieces).encode()).hexdigest()[:16]


def sources_digest(folder: Path) -> str:
    files = sorted(folder.rglob("*.py"))
    return digest(*((path.relative_to(folder).as_posix(), path.read_bytes()) for path in files))


@cache
def code_digest(function: Any) -> str:
    """Covers the function, and the scenarios, oracles and constants that it reaches by name."""
    return digest(*_reachable(function, set()))


def _reachable(thing: Any, seen: set[int]) -> Iterator[str]:
    if isinstance(thing, dict | list | tuple):
        for item in thing.items() if isinstance(thing, dict) else thing:
            yield from _reachable(item, seen)
    elif isinstance(thing, str | int | float):
        yield repr(thing)
    elif id(thing) not in seen and (module := _our_module(thing)):
        seen.add(id(thing))
        source = _source(inspect.unwrap(thing))
        yield source
        for name in dict.fromkeys(re.findall(r"\b[A-Za-z_]\w*", source)):
            if not name.startswith("__"):
                yield from _reachable(vars(module).get(name), seen)


def _our_module(thing: Any) -> Any:
    if inspect.ismodule(thing):
        name = thing.__name__
    else:
        name = getattr(thing, "__module__", "") if callable(thing) else ""
    return sys.modules.get(name) if str(name).startswith(OURS) else None


@cache
def _source(thing: Any) -> str:
    try:
        return inspect.getsource(thing)
    except (OSError, TypeError):
        return getattr(thing, "__qualname__", "")
