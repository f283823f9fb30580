"""`simulate`: pick a claim's experiment, and put the user's grid in place of its own."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from checks.harness.definition import Definition, Point, grid
from checks.harness.monte_carlo import Experiment
from checks.harness.role import roles
from checks.harness.settings import Settings, Sweep
from checks.scenarios.datasets import REAL_DATA
from theory.evaluate import exact
from theory.lookup import unknown

MOST_POINTS = 1_000  # keeps a run's chance of a false alarm below 1e-9
MOST_TRIALS = 10**7
LARGEST_VALUE = 10**8  # of a parameter whose experiment states no limit


def choose_experiment(
    families: Mapping[str, list[Definition]], wanted: str, settings: Settings
) -> tuple[str, Definition]:
    """The named check; or else the claim's first, Monte Carlo ones before others, that fits."""
    assert settings.sweep
    if "/" in wanted and wanted not in families:
        raise unknown("check", wanted, families)
    asked = {roles()[name].argument for name in settings.targets}
    candidates = [
        (family, definition)
        for family, definitions in families.items()
        for definition in definitions
        if (family == wanted if "/" in wanted else definition.kind == "run")
        and _choices(definition)
        and asked <= definition.takes.keys()
    ]
    if not candidates:
        using = f" that calls {' and '.join(settings.targets)}" if asked else ""
        raise ValueError(f"{wanted} has no experiment with parameters{using}; use verify")
    names = settings.sweep.axes.keys()
    candidates.sort(
        key=lambda c: (
            len(names - _choices(c[1]).keys()),
            "data" in c[1].takes,
            not isinstance(c[1], Experiment),
            c[1].part is not None,
        )
    )
    family, definition = candidates[0]
    for name in sorted(names - _choices(definition).keys()):
        known = ", ".join(_choices(definition))
        raise ValueError(f"unknown parameter {name!r}: {family} takes {known}")
    return family, definition


def sweep_points(definition: Definition, sweep: Sweep) -> list[Point]:
    """A parameter that the user leaves out comes from the nearest point of the default grid."""
    size = math.prod(map(len, sweep.axes.values()))
    if size > MOST_POINTS:
        raise ValueError(f"the grid has {size:,} points; the limit is {MOST_POINTS:,}")
    if not 1 <= (sweep.trials or 1) <= MOST_TRIALS:
        raise ValueError(f"--trials must lie between 1 and {MOST_TRIALS:,}")
    defaults = _default_points(definition)
    if not sweep.axes:
        return defaults
    axes = {
        name: list(dict.fromkeys(_parse(definition, name, text) for text in texts))
        for name, texts in sweep.axes.items()
    }
    nearest = max(defaults, key=lambda p: sum(p.get(name) in axes[name] for name in axes))
    points: list[Point] = [{**nearest, **point} for point in grid(**axes)]
    for name, limit in definition.limits.items():
        if "*" in name and any(math.prod(p[n] for n in name.split("*")) > limit for p in points):
            raise ValueError(f"{name} is past this experiment's limit of {limit:,}")
    return points


def _default_points(definition: Definition) -> list[Point]:
    points = list(definition.grid or definition.deep_grid)
    if "data" in definition.takes:
        return [{**point, "data": name} for point in points for name in REAL_DATA]
    return points


def _choices(definition: Definition) -> dict[str, list[Any]]:
    choices: dict[str, list[Any]] = {}
    for point in (*_default_points(definition), *definition.deep_grid):
        for name, value in point.items():
            if value not in choices.setdefault(name, []):
                choices[name].append(value)
    return choices


def _parse(definition: Definition, name: str, text: str) -> Any:
    choices = _choices(definition)[name]
    for choice in choices:
        if str(choice).lower() == text.lower():
            return choice
    numbers = [c for c in choices if isinstance(c, int | float) and not isinstance(c, bool)]
    if not numbers:
        raise ValueError(f"{name} must be one of {', '.join(map(str, choices))}, not {text!r}")
    number = exact(text)
    symbol = definition.proposition.named_symbols.get(name)
    whole = symbol.is_integer if symbol is not None else all(isinstance(c, int) for c in numbers)
    if whole and number.denominator != 1:
        raise ValueError(f"{name} must be a whole number, not {text}")
    if symbol is not None and symbol.is_positive and number <= 0:
        raise ValueError(f"{name} must be positive, not {text}")
    if number < 0 <= min(numbers) and (symbol is None or symbol.is_nonnegative):
        raise ValueError(f"{name} must not be negative, not {text}")
    limit = definition.limits.get(name, max(LARGEST_VALUE, *numbers))
    if abs(number) > limit:
        raise ValueError(f"{name}={text} is past this experiment's limit of {limit:,}")
    as_int = number.denominator == 1 and (whole or isinstance(numbers[0], int))
    return int(number) if as_int else float(number)
