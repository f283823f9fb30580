"""Load our plug-in modules, and users' files under private names."""

from __future__ import annotations

import hashlib
import linecache
import pkgutil
import sys
from collections.abc import Mapping
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from checks.harness.child import timed
from checks.harness.failure import describe


def import_all(package: str) -> list[ModuleType]:
    found = pkgutil.iter_modules(import_module(package).__path__)
    return [import_module(f"{package}.{module.name}") for module in found if module.name[0] != "_"]


@cache
def load_source(path: str, source: str) -> ModuleType:
    """Run a user's file from its text, so that a worker needs no disk in common with the user."""
    digest = hashlib.sha256(f"{path}\n{source}".encode(errors="replace")).hexdigest()[:12]
    module = sys.modules[f"_users_{digest}"] = ModuleType(f"_users_{digest}")
    module.__file__ = filename = str(Path(path).absolute())
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    _allow_imports_from(Path(filename).parent)
    try:
        exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, SyntaxError) else describe(error, filename)
        raise ValueError(f"cannot load {path}: {cause}") from None
    return module


def split_target(target: str) -> tuple[str, str]:
    home, _, name = target.rpartition(":")
    if not home or not name:
        raise ValueError(f"{target!r} is not a target: write module:name or file.py:name")
    return home, name


@timed()
def load_target(target: str, sources: Mapping[str, str]) -> Any:
    home, name = split_target(target)
    if home in sources:
        module = load_source(home, sources[home])
    else:
        if home.partition(".")[0] not in ("impl", "checks"):
            _allow_imports_from(Path.cwd())
        try:
            module = import_module(home)
        except (Exception, SystemExit) as error:
            raise ValueError(f"cannot import {home}: {type(error).__name__}: {error}") from None
    try:
        found = reduce(getattr, name.split("."), module)
    except AttributeError:
        raise ValueError(f"{home} defines nothing named {name}") from None
    if not callable(found):
        raise ValueError(f"{target} is not callable")
    return found


def why_unloadable(target: str, sources: Mapping[str, str]) -> str | None:
    try:
        load_target(target, sources)
    except ValueError as error:
        return str(error)
    return None


def _allow_imports_from(folder: Path) -> None:
    """Last on the path, so that it shadows nothing; and no bytecode is left among its files."""
    sys.dont_write_bytecode = True
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
