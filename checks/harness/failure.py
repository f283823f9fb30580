"""The ways in which a check ends early, and the evidence that each leaves."""

from __future__ import annotations

import dataclasses
import math
import re
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Set, ValuesView
from pathlib import Path
from typing import Any

import numpy as np

from reports.results import Evidence

LONGEST_LIST = 64  # entries of an example that are stored; its replay command has the rest
REQUIRED: Counter[str] = Counter()  # tells a check that passed from one that compared nothing


class Finding(Exception):
    """Ends a check. `example` is the input that caused it."""

    def __init__(self, message: str, example: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.example = example


class Broken(Finding):
    """A property that must hold does not."""


class BadOutput(Finding):
    """An implementation raised, or returned something that its role does not allow."""


class NotApplicable(Finding):
    """The check has nothing to say about this data or implementation."""


def require(condition: Any, property: str, **example: Any) -> None:
    """Fail the check unless the condition holds everywhere. `property` says what should be true."""
    # NumPy takes text, a function, a generator or a set for one true value, whatever it holds.
    if isinstance(condition, str) or callable(condition):
        raise TypeError(f"require takes a condition and then its description, not {condition!r}")
    if isinstance(condition, Iterator | Set | ValuesView):
        for each in condition:
            require(each, property, **example)
        return
    REQUIRED["calls"] += 1
    if not np.all(condition):
        raise Broken(f"broken property: {property}", example or None)


def evidence_of(error: BaseException, example: Mapping[str, Any] | None = None) -> Evidence:
    shown = plain({**(getattr(error, "example", None) or {}), **(example or {})}) or None
    if isinstance(error, NotApplicable):
        return Evidence(verdict="vacuous", detail=f"not applicable: {error}")
    if isinstance(error, Broken):
        return Evidence(verdict="violated", detail=str(error), example=shown)
    if isinstance(error, AssertionError):
        return Evidence(verdict="violated", detail=describe(error), example=shown)
    detail = str(error) if isinstance(error, BadOutput) else f"the check raised {describe(error)}"
    return Evidence(verdict="error", detail=detail, example=shown)


def describe(error: BaseException, within: str | None = None) -> str:
    """One line: the exception, and where it came from. A line of the file `within` is preferred."""
    stack = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith("<")]
    frames = [frame for frame in stack if frame.filename == within]
    frames = frames or [frame for frame in stack if "site-packages" not in frame.filename] or stack
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    message = " ".join(str(error).split())[:400]
    return f"{type(error).__name__}{': ' if message else ''}{message}{place}"


def plain(value: Any) -> Any:
    """The value as JSON data that is the same in every process."""
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, list | tuple | np.ndarray):
        rest = [f"... {len(value) - LONGEST_LIST} more"] if len(value) > LONGEST_LIST else []
        return [plain(item) for item in value[:LONGEST_LIST]] + rest
    if all(hasattr(value, name) for name in ("x", "y", "weight")):
        return plain({"x": value.x, "y": value.y, "weight": value.weight})
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    return re.sub(r" at 0x[0-9a-fA-F]+", "", str(value))[:400]
