"""A numeric search for the case in which a proposition is tightest, or false.

Floats only propose cases. Whatever is reported has been evaluated again by `theory.evaluate`.
Finding no counterexample proves nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from theory.claim import Proposition
from theory.enclosure import Box, Interval, ends
from theory.evaluate import holds, interval, value
from theory.evolution import evolve
from theory.landscape import Array, Landscape
from theory.problem import Problem

SEEDS = 512  # random points from which each population is picked
GENERATIONS = 240
SLOW_SEEDS, SLOW_GENERATIONS = 96, 9
# The largest exponent or argument that sympy is asked about. A larger factorial takes too long,
# and its erfc(1e80) has no correct digit.
MAX_EXACT = 10_000
_TAME = (sp.log, sp.Abs, sp.sign, sp.floor, sp.ceiling, sp.Mod, sp.Piecewise)  # at any size
MAGNITUDES = (2, 3, 4, 6, 10, 20, 40, 80, 300)  # powers of ten that are tried without floats

Point = tuple[Any, ...]  # an exact value for each symbol


@dataclass(frozen=True)
class Closest:
    tightness: float | None = None  # the largest share of its bound that a case took; 1 is tight
    example: dict[str, float] = field(default_factory=dict)  # that case, or a plain violating one
    violated: bool = False
    tried: int = 0
    premise_met: int = 0  # distinct cases that met the premises and were not vacuous


class _Judged(NamedTuple):
    violated: bool
    share: float | None
    example: dict[str, float]


def closest_case(proposition: Proposition, rng: np.random.Generator, starts: int = 12) -> Closest:
    """Evolve `starts` independent populations towards a violation, inside the premises."""
    if starts < 1:
        raise ValueError(f"starts must be at least 1, not {starts}")
    whole = Problem.of(proposition)

    def judge(points: Iterable[Point], problem: Problem, solved: Any) -> Iterator[_Judged]:
        for point in points:
            case = dict(zip(problem.symbols, map(sp.sympify, point), strict=True))
            case |= {symbol: formula.xreplace(case) for symbol, formula in solved.items()}
            if verdict := _judge(proposition, whole, case):
                yield verdict

    judged: list[_Judged] = []
    tried = met = 0
    for problem, solved in _without_equalities(whole, {}):
        landscape = Landscape(problem)
        proposals, evaluated, informative = _propose(landscape, rng, starts)
        tried, met = tried + evaluated, met + informative
        judged += judge(proposals, problem, solved)
        if not landscape.slow and not any(case.violated for case in judged):
            far = judge(_extremes(landscape, proposals[0]), problem, solved)
            judged += islice((case for case in far if case.violated), 1)
    if not judged:
        return Closest(tried=tried)
    tightest = max(judged, key=lambda case: -np.inf if case.share is None else case.share)
    violations = [case for case in judged if case.violated]
    shown = min(violations, key=lambda case: len(str(case.example)), default=tightest)
    return Closest(tightest.share, shown.example, bool(violations), tried, max(met, 1))


def _without_equalities(
    problem: Problem, solved: dict[sp.Symbol, sp.Expr]
) -> Iterator[tuple[Problem, dict[sp.Symbol, sp.Expr]]]:
    """No random point meets an equation, so solve each linear or quadratic one for a symbol."""
    options = [
        (polynomial.degree(), bool(symbol.is_integer), symbol, polynomial)
        for premise in problem.conditions
        if isinstance(premise, sp.Eq)
        for symbol in sorted(premise.free_symbols, key=str)
        if (polynomial := sp.numer(sp.together(premise.lhs - premise.rhs)).as_poly(symbol))
        and polynomial.degree() in (1, 2)
    ]
    if not options:
        yield problem, solved
        return
    *_, symbol, polynomial = min(options, key=lambda option: option[:2])
    for root in sp.roots(polynomial):
        # An equation that is now an identity would only be lost to rounding.
        kept = [
            premise
            for premise in problem.conditions
            if not isinstance(premise, sp.Eq)
            or sp.numer(sp.together(premise.lhs - premise.rhs)).as_poly(symbol) != polynomial
        ]
        try:
            rest = problem.assuming(kept).substitute(symbol, root)
        except TypeError:  # The root is not real, and sympy refuses to compare it.
            continue
        known = {other: formula.xreplace({symbol: root}) for other, formula in solved.items()}
        yield from _without_equalities(rest, known | {symbol: root})


def _propose(
    landscape: Landscape, rng: np.random.Generator, starts: int
) -> tuple[list[Point], int, int]:
    """Cases worth a careful look; how many were tried; how many met the premises."""
    seen: list[Array] = []
    tried = 0

    def score(points: Array) -> Array:
        nonlocal tried
        view = landscape.view(points)
        tried += view.met.size
        # Equal sums almost always mean equal cases, and can only make the count smaller.
        mixed = sum((v * np.pi**i for i, v in enumerate(landscape.values(points))), 0.0 * view.met)
        seen.append(mixed[view.informative])
        # The ratio of the sides is flat if one is 0, so every other population uses their terms.
        scale = np.where(np.arange(starts)[:, None] % 2, view.terms, view.size)
        with np.errstate(all="ignore"):
            closeness = np.nan_to_num(view.excess / scale).clip(-1, 1)
            penalty = np.where(view.met, 2, 3 + np.log1p(view.shortfall))
        return np.where(view.informative | (view.met & (view.excess > 0)), closeness, -penalty)

    count, generations = (SLOW_SEEDS, SLOW_GENERATIONS) if landscape.slow else (SEEDS, GENERATIONS)
    seeds = landscape.scatter((starts, count), rng)
    history = np.array(list(evolve(score, seeds, generations, rng)))
    # Earlier leaders stand in for final ones that sit too close to the edge of a premise.
    leaders = np.concatenate(history[[-1, generations // 3, generations // 9, 0]])
    everyone = np.concatenate(seeds)
    view = landscape.view(everyone)
    # Equality breaks a strict inequality, and moderate violations read better than extreme ones.
    suspects = everyone[view.met & (view.excess > -1e-12 * view.terms - 1e-289)]
    moderate = suspects[np.argsort(abs(suspects).clip(max=20).sum(axis=1), kind="stable")]
    points = np.concatenate([leaders, moderate[:8], suspects[:8]])
    if landscape.slow:  # A long sum in high precision takes a tenth of a second.
        points = np.concatenate([history[-1], moderate[:2]])
    columns = landscape.values(points)
    cases = [tuple(float(column[i]) for column in columns) for i in range(len(points))]
    proposals = dict.fromkeys(form for case in cases for form in _roundings(case))
    return list(proposals), tried, len(np.unique(np.concatenate(seen)))


def _roundings(case: tuple[float, ...]) -> Iterator[Point]:
    yield tuple(Fraction(f"{v:.2g}") for v in case)
    yield tuple(Fraction(v).limit_denominator(100) for v in case)
    yield tuple(Fraction(repr(v)) for v in case)


def _extremes(landscape: Landscape, centre: Point) -> Iterator[Point]:
    """Towards the ends of each symbol's range, where floats overflow and the search is blind."""
    for power, digit in product(MAGNITUDES, (1, 3)):
        size = digit * sp.Integer(10) ** power
        lows, highs = [], []
        for symbol, (low, high, *_) in zip(
            landscape.problem.symbols, landscape.ranges, strict=True
        ):
            inwards = 0 if symbol.is_integer else 1 / size
            lows.append(low + inwards if low.is_finite else -size)
            highs.append(high - inwards if high.is_finite else size)
        for end in (highs, lows):
            yield tuple(end)
            if len(end) > 1 and digit == 1:
                yield from ((*centre[:i], end[i], *centre[i + 1 :]) for i in range(len(end)))


def _judge(proposition: Proposition, problem: Problem, case: dict[Any, Any]) -> _Judged | None:
    """In high precision. None if the case is outside the premises, undefined or vacuous."""
    at = {symbol.name: number for symbol, number in case.items()}
    statement = sp.Rel(problem.small, problem.large, problem.relation, evaluate=False)
    try:
        if not all(holds(proposition, premise, **at) for premise in problem.conditions):
            return None
        if any(sp.check_assumptions(case[symbol], against=symbol) is False for symbol in case):
            return None
        box = Box({name: interval(number) for name, number in at.items()})
        small, large = (_resolved(box.enclose(side)) for side in statement.args)
        example = {name: float(value(proposition, at[name])) for name in sorted(at)}
        violated = not holds(proposition, statement, **at)
        if violated and not all(_surely(c, case) for c in (*problem.conditions, statement.negated)):
            return None
        if not violated and holds(proposition, problem.vacuous, **at):
            return None
    except (ValueError, ArithmeticError):
        return None
    if small < 0 and large < 0:
        small, large = -large, -small
    has_share = problem.relation != "==" and small >= 0 and large > 0
    return _Judged(violated, float(min(small / large, 1e300)) if has_share else None, example)


def _resolved(enclosure: Interval) -> Any:
    """Its midpoint; or 0 if that is rounding noise, of which a ratio could be anything."""
    low, high = ends(enclosure)
    return (low + high) / 2 if high - low <= 1e-12 * abs(low) else 0 * low


def _surely(condition: Any, case: dict[Any, Any]) -> bool:
    """`holds` takes tanh(1000) for 1, as they agree to 100 digits. No violation may rest on that.

    So the condition must be settled by interval arithmetic, or else exactly.
    """
    ranges = {symbol.name: interval(number) for symbol, number in case.items()}
    if (settled := Box(ranges, point=False).decide(condition)) is not None:
        return settled
    growing = [power.exp for power in condition.atoms(sp.Pow)]
    inexact = (f for f in condition.atoms(sp.Function) if not isinstance(f, _TAME))
    growing += [argument for f in inexact for argument in f.args]
    sizes = (Box(ranges).enclose(e) for e in growing if e.free_symbols <= case.keys())
    if any(abs(size).b > MAX_EXACT for size in sizes):
        return False
    try:
        return condition.subs(case).doit() is sp.true
    except TypeError:  # sympy refuses to compare what is not real.
        return False
