"""Where claims meet algorithms. These names are the API for built-in and users' checks alike."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from checks.harness.case import Case
    from checks.harness.definition import grid
    from checks.harness.examples import cases, for_all
    from checks.harness.failure import NotApplicable, require
    from checks.harness.monte_carlo import Outcomes, experiment
    from checks.harness.symbolic import proof, witness

__all__ = [
    "Case",
    "NotApplicable",
    "Outcomes",
    "cases",
    "experiment",
    "for_all",
    "grid",
    "proof",
    "require",
    "witness",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `boostcheck --help` loads neither NumPy nor sympy."""
    if name in __all__:
        for home in ("failure", "definition", "case", "examples", "monte_carlo", "symbolic"):
            if found := getattr(import_module(f"checks.harness.{home}"), name, None):
                return found
    raise AttributeError(f"module 'checks' has no attribute {name!r}")
