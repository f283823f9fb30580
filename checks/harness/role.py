"""A role is the door through which checks reach an implementation, ours or anyone's."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any

import numpy as np

from checks.harness.child import timed
from checks.harness.failure import BadOutput, Finding, describe
from checks.harness.loading import import_all
from impl.sample import Array, Hypothesis, predict

__all__ = ["BadOutput", "Role", "checked_hypothesis", "guard", "roles"]


@dataclass(frozen=True, kw_only=True)
class Role:
    name: str
    ours: str  # module:name
    door: Callable[[Any], Any]  # validates what goes into an implementation and what comes out

    @property
    def argument(self) -> str:
        """The name by which a check asks for this role."""
        return self.name.replace("-", "_")


@cache
def roles() -> dict[str, Role]:
    found = (getattr(module, "ROLE", None) for module in import_all("checks.roles"))
    return {role.name: role for role in found if role}


def guard(function: Any, name: str = "the returned function") -> Callable[..., Any]:
    """Report what an implementation raises as its failure, with the input, and time its calls."""
    if not callable(function):
        raise BadOutput(f"{name} must be callable, not {type(function).__name__}")

    @wraps(function, updated=())
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        try:
            with timed():
                return function(*arguments, **keywords)
        except Finding:
            raise
        except (Exception, SystemExit) as error:
            given = {**_name_arguments(function, arguments), **keywords}
            raise BadOutput(f"{name} raised {describe(error)}", given) from error

    return guarded


def checked_hypothesis(
    returned: Any, name: str, learned_from: Mapping[str, Any] | None = None
) -> Hypothesis:
    """Hands it a copy of the points, and insists on one 0 or 1 for each."""
    if not callable(returned):
        raise BadOutput(f"{name} must be callable, not {type(returned).__name__}", learned_from)
    guarded = guard(returned, name)

    def labels(x: Array) -> Array:
        try:
            return predict(guarded, np.array(x, np.float64))
        except ValueError as error:
            raise BadOutput(f"{name} must give one 0 or 1 a point: {error}", learned_from) from None

    return labels


def _name_arguments(function: Any, arguments: tuple[Any, ...]) -> dict[str, Any]:
    try:
        return dict(inspect.signature(function).bind_partial(*arguments).arguments)
    except (TypeError, ValueError):
        return {"arguments": arguments}
