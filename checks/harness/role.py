"""A role is the door through which checks reach an implementation, ours or anyone's."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any

from checks.harness.child import timed
from checks.harness.failure import BadOutput, Finding, describe
from checks.harness.loading import import_all

__all__ = ["BadOutput", "Role", "guard", "roles"]


@dataclass(frozen=True, kw_only=True)
class Role:
    name: str
    ours: str  # module:name
    signature: str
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


def _name_arguments(function: Any, arguments: tuple[Any, ...]) -> dict[str, Any]:
    try:
        return dict(inspect.signature(function).bind_partial(*arguments).arguments)
    except (TypeError, ValueError):
        return {"arguments": arguments}
