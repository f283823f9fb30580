"""What every kind of check has in common: a claim, a function and a grid of parameters."""

from __future__ import annotations

import inspect
import itertools
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args

import numpy as np

from reports.results import Evidence, Kind, Metric
from theory import Claim, Proposition

Function = TypeVar("Function", bound=Callable[..., Any])
Point = Mapping[str, Any]

DEEP_FACTOR = 24  # how many times more trials `deep` runs
METRIC_VALUES = 200  # kept for each metric

DEFINITIONS: defaultdict[Claim, list[Definition]] = defaultdict(list)


def grid(**axes: Any) -> list[dict[str, Any]]:
    """Every combination of the values. Grids are lists, so `+` joins them."""
    several = (list, tuple, range, np.ndarray)
    values = (axis if isinstance(axis, several) else [axis] for axis in axes.values())
    return [dict(zip(axes, point, strict=True)) for point in itertools.product(*values)]


@dataclass(frozen=True)
class Trial:
    """What one run of a definition is given."""

    parameters: Point
    arguments: Point  # parameters, implementations and data, as the function takes them
    seed: np.random.SeedSequence
    trials: int | None
    fixed_budget: bool = False  # the user chose the number of trials


@dataclass(kw_only=True, eq=False)
class Definition:
    claim: Claim
    function: Callable[..., Any] = field(init=False)
    name: str = ""
    kind: Kind = "run"
    part: str | None = None  # the part of the claim to test, if not its statement
    figure: str = "the source"  # what a conformance failure differs from
    grid: Sequence[Point] = field(default_factory=lambda: [{}])
    trials: int | None = None
    deep_grid: Sequence[Point] = ()  # further points for `deep`
    deep_trials: int | None = None  # at those points; `trials` by default
    over: str | None = None  # the x axis of its figure
    limits: Mapping[str, float] = field(default_factory=dict)  # the most that `simulate` may ask

    def __post_init__(self) -> None:
        if not isinstance(self.claim, Claim):
            raise ValueError(f"a check's first argument must be a Claim, not {self.claim!r}")
        if self.kind not in get_args(Kind):
            raise ValueError(f"kind must be one of {', '.join(get_args(Kind))}")
        self.claim.part(self.part)
        DEFINITIONS[self.claim].append(self)

    def __call__(self, function: Function) -> Function:
        """Decorate the function. It stays a plain function, so decorators stack."""
        self.function = function
        self.name = self.name or function.__name__.strip("_").replace("_", "-")
        return function

    @property
    def proposition(self) -> Proposition:
        return self.claim.part(self.part)

    @property
    def title(self) -> str:
        return (inspect.getdoc(self.function) or self.proposition.title).partition("\n")[0]

    @property
    def takes(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    def bind(self, arguments: Point) -> dict[str, Any]:
        """Those of the arguments that the function asks for."""
        takes = self.takes
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in takes.values()):
            return dict(arguments)
        return {name: value for name, value in arguments.items() if name in takes}

    def symbol_values(self, values: Point) -> dict[str, Any]:
        return {k: v for k, v in values.items() if k in self.proposition.named_symbols}

    def run(self, trial: Trial) -> Evidence:
        raise NotImplementedError


class Metrics:
    """Collects each named quantity, trial by trial."""

    def __init__(self) -> None:
        self.values: defaultdict[str, list[float]] = defaultdict(list)
        self.better: dict[str, Any] = {}

    def add(self, metrics: Mapping[str, Any]) -> None:
        for name, given in metrics.items():
            metric = given if isinstance(given, Metric) else Metric(values=given)
            self.values[name] += np.asarray(metric.values, float).ravel().tolist()
            self.better[name] = metric.better

    def stored(self) -> dict[str, Metric]:
        """Long series shrink to the means of equal blocks, which are independent too."""
        stored = {}
        for name, values in self.values.items():
            block = max(1, -(-len(values) // METRIC_VALUES))
            means = np.reshape(values[: len(values) // block * block], (-1, block)).mean(axis=1)
            stored[name] = Metric(values=means.tolist(), better=self.better[name])
        return stored
