"""A problem as a function of unconstrained coordinates, in double precision, for a search."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from theory.problem import Problem, is_inequality

Array = NDArray[Any]

REACH = 300.0  # Coordinates are logarithms: magnitudes run from 1e-130 to 1e130.
ROUNDING = 2.0**-48
# Sums and products are evaluated point by point, at a cost that grows with their limits.
SLOW = (sp.Sum, sp.Product)
SLOW_REACH, NESTED_REACH = 5.5, 4.0


class View(NamedTuple):
    """What a batch of points looks like."""

    met: Array  # the premises hold and both sides are finite
    informative: Array  # met, and not vacuous
    shortfall: Array  # how far the premises are from holding
    excess: Array  # small - large, less what rounding could account for; positive is a violation
    size: Array  # |small| + |large|
    terms: Array  # the same over each term of the two sides


class Landscape:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.ranges = [problem.range_of(symbol) for symbol in problem.symbols]
        gaps = [c.lts - c.gts for c in problem.conditions if is_inequality(c)]
        terms = [*sp.Add.make_args(problem.small), *sp.Add.make_args(problem.large)]
        wobble = sp.Dummy(real=True)
        factors = (1 + wobble * (-1) ** i * (1 + i * np.e % 2) for i in count())
        outputs = [
            *(_shaken(side, factors) for side in (problem.small, problem.large)),
            problem.vacuous,
            *problem.conditions,
            *gaps,
            *terms,
        ]
        self.cuts = np.cumsum([3, len(problem.conditions), len(gaps)])
        series = sp.Tuple(*outputs).atoms(*SLOW)
        nested = any(len(each.limits) > 1 or each.function.has(*SLOW) for each in series)
        self.slow = bool(series)
        self.reach = NESTED_REACH if nested else SLOW_REACH if series else REACH
        # Printed as a ratio of gamma functions, a binomial would overflow from n = 171 on.
        outputs = [each.replace(sp.binomial, sp.Function("binom")) for each in sp.Tuple(*outputs)]
        arguments, modules = [wobble, *problem.symbols], ["scipy", "numpy"]
        self.function = sp.lambdify(arguments, outputs, modules, dummify=True, docstring_limit=0)
        self.function.__globals__["range"] = lambda first, stop: range(int(first), int(stop))
        self.width = len(outputs)

    def scatter(self, shape: tuple[int, int], rng: np.random.Generator) -> Array:
        """Points at many scales, some with round or equal coordinates or on their limits."""
        full = (*shape, len(self.ranges))
        points = rng.normal(size=full) * rng.choice([0.5, 1, 2, 2, 5, 5, 15, 80], (*shape, 1))
        if self.slow:  # So few points must not crowd on the smallest whole numbers.
            points[:, ::2] = self.reach - rng.exponential(size=points[:, ::2].shape)
        special = rng.choice([-REACH, 0, 0, REACH, np.arcsinh(1), -np.arcsinh(1)], full)
        points = np.where(rng.random(full) < rng.choice([0, 0, 0.3], (*shape, 1)), special, points)
        return np.where(rng.random((*shape, 1)) < 0.05, points[..., :1], points)

    def values(self, points: Array) -> list[Array]:
        """Each symbol's value, inside its range."""
        columns = []
        for i, (symbol, limits) in enumerate(zip(self.problem.symbols, self.ranges, strict=True)):
            z = np.clip(points[..., i], -REACH, self.reach)
            low, high = float(limits.low), float(limits.high)
            if symbol.is_integer:  # Beyond 2^53 floats cannot tell odd from even.
                z, low, high = np.clip(z, -30, 30), low - 0.499, high + 0.499
            distance = np.where(z > -REACH, np.exp(z), 0)
            if np.isfinite(low) and np.isfinite(high):
                near = (high - low) / (1 + np.exp(abs(z))) * (abs(z) < REACH)
                value = np.where(z < 0, low + near, high - near)
            elif np.isfinite(low) or np.isfinite(high):
                value = low + distance if np.isfinite(low) else high - distance
            else:
                value = np.sinh(np.maximum(z, -self.reach))
            columns.append(np.rint(value) + 0.0 if symbol.is_integer else value)
        return columns

    def view(self, points: Array) -> View:
        values, shape = self.values(points), points.shape[:-1]
        with np.errstate(all="ignore"):
            rows = self._rows(0.0, values, shape)
            (small, large, vacuous), conditions, gaps, terms = np.split(rows, self.cuts)
            shaken = self._rows(ROUNDING, values, shape)
            size = abs(small) + abs(large)
            noise = abs(shaken[0] - small) + abs(shaken[1] - large) + ROUNDING * size
            excess = abs(small - large) if self.problem.relation == "==" else small - large
            met = (conditions == 1).all(axis=0) & np.isfinite(size)
            # Near underflow the digits are gone; a shaken zero under a root has no noise estimate.
            excess -= np.where(np.isfinite(noise), noise, 0) + 1e-290
            shortfall = np.nan_to_num(gaps, nan=np.inf).clip(0).sum(axis=0)
            return View(met, met & (vacuous != 1), shortfall, excess, size, abs(terms).sum(axis=0))

    def _rows(self, wobble: float, values: list[Array], shape: tuple[int, ...]) -> Array:
        rows = np.full((self.width, *shape), np.nan, dtype=np.complex128)
        for at in np.ndindex(shape) if self.slow else [(...,)]:
            try:
                outputs = self.function(np.float64(wobble), *(value[at] for value in values))
            except (ArithmeticError, ValueError):
                continue
            for row, output in zip(rows, outputs, strict=True):
                row[at] = output
        return np.where(rows.imag == 0, rows.real, np.nan)


def _shaken(expression: sp.Expr, factors: Iterator[sp.Expr]) -> sp.Expr:
    """Scale each term of a sum, and the argument of a logarithm, by its own factor near 1.

    That shows what cancellation amplifies. Without it a search climbs the rounding noise of a ratio
    such as (1 - cos x) / x^2 near 0.
    """
    if not isinstance(expression, sp.Add | sp.Mul | sp.Pow | sp.Function) or expression.is_integer:
        return expression
    if not all(isinstance(argument, sp.Expr) for argument in expression.args):
        return expression
    parts = [_shaken(argument, factors) for argument in expression.args]
    if expression.is_Add or isinstance(expression, sp.log):
        parts = [sp.Mul(part, next(factors), evaluate=False) for part in parts]
    return expression.func(*parts, evaluate=False)
