"""Monte Carlo checks: the mean of independent trials against a bound or an exact law."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from checks.harness.definition import Definition, Metrics, Point, Trial
from checks.harness.statistics import ERROR_LEVEL, binomial_interval, decide, mean_interval
from reports.results import Evidence, Metric
from theory import Claim
from theory.evaluate import holds, missing, unmet_premises, value

BATCH = 2**16  # the most trials asked for in one call, which bounds the memory that it needs


@dataclass
class Outcomes:
    """One outcome a trial, with symbols that only the experiment knows, and metrics."""

    values: ArrayLike
    symbols: Mapping[str, Any] = field(default_factory=dict)
    metrics: Mapping[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True, eq=False)
class Experiment(Definition):
    """Takes `trials` trials, and doubles them while the verdict is open.

    The error level is split evenly among the possible looks, so stopping early keeps it.
    """

    span: tuple[float, float] = (0, 1)  # the range of one outcome
    resolution: float | None = None  # the widest interval that confirms an exact law
    doublings: int = 3
    level: float = ERROR_LEVEL

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.proposition.quantity.is_Symbol:
            raise ValueError(
                f"an experiment measures the left side of {self.claim.id}, so that must be one "
                f"symbol, not {self.proposition.quantity}: write it as `mean <= bound` or "
                "`mean >= bound`"
            )
        if self.proposition.relation == "==" and self.resolution is None:
            raise ValueError(f"an experiment on the exact law of {self.claim.id} needs resolution=")

    def run(self, trial: Trial) -> Evidence:
        looks = 1 if trial.fixed_budget else self.doublings + 1
        stream = _Stream(self, trial)
        try:
            outcomes = stream.extend(trial.trials or 1)
            at = self.symbol_values({**trial.parameters, **stream.symbols})
            bound = float(value(self.proposition, self.proposition.bound, **at))
        except (ValueError, ArithmeticError):
            if unmet := unmet_premises(self.proposition, **self.symbol_values(trial.parameters)):
                return Evidence(verdict="vacuous", detail=f"the premise {unmet[0]} fails")
            raise
        # Only the first look is sure to be taken, so only its metrics are free of selection.
        stream.metrics.add(self._own_metric(outcomes))
        metrics = stream.metrics.stored()
        evidence = self._look(outcomes, bound, self.level / looks)
        if why := self._why_vacuous(at, violated=evidence.verdict == "violated"):
            evidence.verdict, evidence.detail, evidence.tightness = "vacuous", why, None
        for _ in range(looks - 1):
            if evidence.verdict == "inconclusive":
                outcomes = stream.extend(len(outcomes))
                evidence = self._look(outcomes, bound, self.level / looks)
        evidence.metrics = metrics
        evidence.example = dict(trial.parameters) if evidence.verdict == "violated" else None
        return evidence

    def _look(self, outcomes: NDArray[Any], bound: float, level: float) -> Evidence:
        relation, estimate = self.proposition.relation, float(outcomes.mean())
        if outcomes.dtype == bool:
            lower, upper = binomial_interval(int(outcomes.sum()), len(outcomes), level)
        else:
            lower, upper = mean_interval(outcomes, level, self.span)
        verdict = decide(lower, upper, relation, bound, self.resolution or 0)
        detail = f"{estimate:.4g} in [{lower:.4g}, {upper:.4g}], claimed {relation} {bound:.4g}"
        if verdict == "inconclusive":
            gaps = {"<": upper - bound, ">": bound - lower, "=": max(upper - bound, bound - lower)}
            detail += f"; a violation by more than {gaps[relation[0]]:.2g} is excluded"
        small, large = (estimate, bound) if relation[0] == "<" else (bound, estimate)
        return Evidence(
            verdict=verdict,
            detail=detail,
            estimate=estimate,
            lower=lower,
            upper=upper,
            bound=bound,
            trials=len(outcomes),
            tightness=small / large if relation != "==" and small >= 0 and large > 0 else None,
        )

    def _why_vacuous(self, at: Point, violated: bool) -> str | None:
        claim = self.proposition
        for premise in claim.premises:
            if names := set(missing(claim, premise, at)) - {str(claim.quantity)}:
                raise ValueError(f"the premise {premise} needs a value for {', '.join(names)}")
        if unmet := unmet_premises(claim, **at):
            return f"the premise {unmet[0]} fails"
        if not violated and holds(claim, claim.vacuous, **at):
            return "the bound is trivial here"
        return None

    def _own_metric(self, outcomes: NDArray[Any]) -> dict[str, Any]:
        if self.proposition.relation == "==":
            return {}
        lower = self.proposition.relation[0] == "<"
        metric = Metric(values=outcomes.tolist(), better="lower" if lower else "higher")
        return {f"mean {self.proposition.quantity}": metric}


class _Stream:
    """The outcomes so far, drawn in batches from one generator."""

    def __init__(self, experiment: Experiment, trial: Trial) -> None:
        self.experiment = experiment
        self.arguments = {**trial.arguments, "rng": np.random.default_rng(trial.seed)}
        self.batches: list[NDArray[Any]] = []
        self.symbols: Mapping[str, Any] = {}
        self.metrics = Metrics()

    def extend(self, trials: int) -> NDArray[Any]:
        for done in range(0, trials, BATCH):
            self._draw(min(BATCH, trials - done))
        return np.concatenate(self.batches)

    def _draw(self, trials: int) -> None:
        experiment = self.experiment
        given = experiment.function(**experiment.bind({**self.arguments, "trials": trials}))
        outcomes = given if isinstance(given, Outcomes) else Outcomes(given)
        values, (low, high) = np.asarray(outcomes.values), experiment.span
        if values.shape != (trials,):
            raise ValueError(f"{trials} trials need {trials} outcomes, not shape {values.shape}")
        if not ((low <= values) & (values <= high)).all():
            raise ValueError(f"outcomes must lie within span=({low}, {high})")
        if self.batches and dict(outcomes.symbols) != dict(self.symbols):
            raise ValueError("an experiment's symbols must be the same in every call")
        self.batches.append(values)
        self.symbols = outcomes.symbols
        self.metrics.add(outcomes.metrics)


def experiment(claim: Claim, *, trials: int = 10_000, **options: Any) -> Callable[..., Any]:
    """Register `function(rng, trials, **parameters)`, which returns one outcome for each trial."""
    return Experiment(claim=claim, trials=trials, **options)
