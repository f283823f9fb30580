"""Checks that hold case by case: on cases that a function yields, or that hypothesis generates."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from unittest import mock

import numpy as np

from checks.harness.case import Tally, Violation
from checks.harness.definition import Definition, Trial
from checks.harness.failure import NotApplicable, evidence_of, plain
from reports.results import Evidence
from theory import Claim

SHRINK_CALLS = 1_000  # after the first failure


@dataclass(kw_only=True, eq=False)
class Cases(Definition):
    needs: int = 1  # cases that must meet the premises
    rounding: float = 0.0  # absolute error that floating point may put into either side

    def run(self, trial: Trial) -> Evidence:
        tally = Tally(self, trial.parameters, self.rounding)
        supplied = {"rng": np.random.default_rng(trial.seed), "trials": trial.trials}
        try:
            self._feed(tally, {**trial.arguments, **supplied})
        except Violation as violation:
            return tally.evidence(self.needs, violation.evidence)
        return tally.evidence(self.needs)

    def _feed(self, tally: Tally, arguments: Mapping[str, Any]) -> float:
        """Call the function, and return the tightness of its closest case."""
        given = self.function(**self.bind(arguments))
        items = given if isinstance(given, Iterator | list) else [given]
        return max((tally.add(item) or 0.0 for item in items), default=0.0)


class _ShrunkEnough(BaseException):
    """Passes through hypothesis, which would catch an Exception."""


@dataclass(kw_only=True, eq=False)
class Property(Cases):
    given: Mapping[str, Any]  # a hypothesis strategy for each argument
    search: bool = False  # steer towards the tightest case

    def run(self, trial: Trial) -> Evidence:
        import hypothesis
        from hypothesis import strategies as st

        tally = Tally(self, trial.parameters, self.rounding)
        entropy = int(trial.seed.generate_state(1, np.uint64)[0])
        smallest: Evidence | None = None
        shrinks = 0

        @hypothesis.seed(entropy)
        @_settings(trial.trials or 1, self.search)
        @hypothesis.given(st.fixed_dictionaries(dict(self.given)), st.integers(0, 2**32))
        def attempt(example: dict[str, Any], coins: int) -> None:
            nonlocal smallest, shrinks
            shrinks += smallest is not None
            if shrinks > SHRINK_CALLS:
                raise _ShrunkEnough
            rng = {"rng": np.random.default_rng([entropy, coins])} if wants_coins else {}
            try:
                tightness = self._feed(tally, {**trial.arguments, **example, **rng})
            except hypothesis.errors.UnsatisfiedAssumption:
                raise
            except Violation as violation:
                smallest = violation.evidence
                smallest.example = {**(smallest.example or {}), "input": plain(example)}
                raise
            except Exception as error:
                smallest = evidence_of(error, example)
                if isinstance(error, NotApplicable):
                    raise _ShrunkEnough from None
                raise
            if self.search:
                hypothesis.target(min(tightness, 1e9))

        wants_coins = "rng" in self.takes
        try:
            with _isolated_hypothesis():
                attempt()
        except hypothesis.errors.Unsatisfiable:
            pass
        except (Exception, _ShrunkEnough):
            if smallest is None:
                raise
        return tally.evidence(self.needs, smallest)


def _settings(examples: int, search: bool) -> Any:
    """Ours alone: whatever profile is loaded, and whether or not CI is set."""
    from hypothesis import HealthCheck, Phase, Verbosity, settings

    return settings(
        max_examples=examples,
        phases=[Phase.generate, Phase.shrink, *([Phase.target] if search else [])],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        print_blob=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )


@contextmanager
def _isolated_hypothesis() -> Iterator[None]:
    """Keep hypothesis from writing to the working folder, and from harvesting constants.

    It mixes literals of imported local modules into its examples, so that one more import would
    change what a seed generates.
    """
    from hypothesis import configuration
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    providers.CONSTANTS_CACHE.cache.clear()
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch.object(providers, "_get_local_constants", Constants),
    ):
        configuration.set_hypothesis_home_dir(home)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(None)


def cases(claim: Claim, **options: Any) -> Callable[..., Any]:
    """Register a function that yields the `Case`s to judge."""
    return Cases(claim=claim, **options)


def for_all(
    claim: Claim, *, given: Mapping[str, Any], trials: int = 200, needs: int = 20, **options: Any
) -> Callable[..., Any]:
    """Register a property. It returns a `Case` to judge, or calls `require`."""
    return Property(claim=claim, given=given, trials=trials, needs=needs, **options)
