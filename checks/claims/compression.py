"""A compression scheme that fits its sample generalises: the theorem and its corollary."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, experiment, for_all, grid, proof, require
from checks.roles.compression_scheme import Scheme
from checks.scenarios.boosting import (
    around,
    circle_scheme_fails,
    short_samples,
    threshold_on_atoms,
)
from impl import Sample
from impl.sample import Array
from theory.evaluate import value
from theory.lecture import COMPRESSION_COROLLARY, COMPRESSION_THEOREM
from theory.lecture.symbols import epsilon as EPSILON

LIMITS = {"m": 2_000}


@experiment(
    COMPRESSION_THEOREM,
    part="circle-law",
    grid=grid(m=20, k=1, epsilon=0.25),
    trials=200_000,
    resolution=0.01,
    limits=LIMITS,
)
@experiment(
    COMPRESSION_THEOREM, grid=grid(m=20, k=1, epsilon=0.25), trials=280_000, over="m", limits=LIMITS
)
@experiment(
    COMPRESSION_THEOREM,
    grid=grid(m=[4, 8, 12, 16], k=1, epsilon=0.25),
    trials=20_000,
    over="m",
    limits=LIMITS,
)
def circle(rng: Generator, trials: int, m: int, k: int, epsilon: float) -> Array:
    """A scheme that tries to fail comes close to the bound."""
    return circle_scheme_fails(rng, trials, m, k, epsilon)


@cases(COMPRESSION_THEOREM, part="tuples", kind="step")
def tuples() -> Iterator[Case]:
    """The closed form counts the tuples of at most k indices."""
    for m, k in [(2, 0), (2, 1), (3, 2), (7, 4), (20, 1), (20, 6)]:
        yield Case({"m": m, "k": k, "tuples": sum(m**length for length in range(k + 1))})


@for_all(
    COMPRESSION_THEOREM,
    given={"sample": short_samples()},
    trials=60,
    kind="conformance",
    figure="the definition of a compression scheme",
)
def is_compressing(
    compression_scheme: Callable[[], Scheme], sample: tuple[Array, Array], rng: Generator
) -> None:
    """The premise: at most k examples are kept, and they alone give the classifier back."""
    _require_compressing(compression_scheme, *sample, rng)


@cases(
    COMPRESSION_THEOREM,
    trials=24,
    kind="conformance",
    figure="the definition of a compression scheme",
)
def compresses_at_scale(
    compression_scheme: Callable[[], Scheme], rng: Generator, trials: int
) -> Iterator[None]:
    """The same on up to 600 points that are close, far apart or far from zero."""
    for trial, m in enumerate(np.geomspace(2, 600, trials).astype(int)):
        z = rng.normal(size=m)
        y = (abs(z) < 1) ^ (rng.random(m) < rng.choice([0, 0.2]))
        x = (z, z * 1e-12, z * 1e12, z + 1e9)[trial % 4]
        _require_compressing(compression_scheme, x, y.astype(int), rng)
        yield None


def _require_compressing(
    compression_scheme: Callable[[], Scheme], x: Array, y: Array, rng: Generator
) -> None:
    scheme, fitted = compression_scheme(), []
    far = np.outer([-1, 1], [10, 1e3, 1e9, 1e30]).ravel()
    probes = np.concatenate([around(x), np.linspace(-2, 2, 41), far])
    # Samples that overlap often keep the same examples, which exposes a decompressor with a memory.
    for rows in (np.arange(len(x)), np.arange(len(x))[::2], np.arange(len(x))[len(x) // 3 :]):
        classifier, kept = scheme.fit(x[rows], y[rows], rng)
        require(len(kept) <= scheme.k, "it keeps at most k examples", k=scheme.k, kept=rows[kept])
        fitted.append((rows, rows[kept], classifier(probes)))
    for rows, kept, labels in fitted:
        same = compression_scheme().decompress(x[kept], y[kept])(probes) == labels
        about = {"x": x, "y": y, "fitted on": rows, "kept": kept, "differs at": probes[~same][:3]}
        require(same, "the kept examples alone give the classifier back", **about)


def _fits_but_errs(
    scheme: Scheme, truth: Sample, m: int, epsilon: float, rng: Generator, trials: int
) -> Outcomes:
    errors, fits = np.empty(trials), np.empty(trials, bool)
    for trial in range(trials):
        rows = np.searchsorted(truth.mass.cumsum()[:-1], rng.random(m), "right")
        wrong = scheme.fit(truth.x[rows], truth.y[rows], rng)[0](truth.x) != truth.y
        errors[trial], fits[trial] = truth.mass @ wrong, not wrong[rows].any()
    return Outcomes(fits & (errors > epsilon), {"k": scheme.k, "m": m}, {"true error": errors})


@experiment(
    COMPRESSION_THEOREM,
    grid=grid(m_over_k=18, epsilon=0.25),
    trials=400,
    limits={"m_over_k": 10**4},
)
def any_scheme(
    compression_scheme: Callable[[], Scheme],
    rng: Generator,
    trials: int,
    m_over_k: int,
    epsilon: float,
) -> Outcomes:
    """A scheme seldom fits a sample of a threshold and still errs by more than ε."""
    scheme = compression_scheme()
    m = m_over_k * max(scheme.k, 1)
    return _fits_but_errs(scheme, threshold_on_atoms(), m, epsilon, rng, trials)


@experiment(COMPRESSION_THEOREM, grid=grid(m=16, epsilon=0.25), trials=200, limits=LIMITS)
def first_feature(
    compression_scheme: Callable[[], Scheme],
    data: Sample,
    rng: Generator,
    trials: int,
    m: int,
    epsilon: float,
) -> Outcomes:
    """The same on the first feature of real data, which no threshold need fit."""
    truth = Sample(data.points.columns[0], data.y, data.weight)
    return _fits_but_errs(compression_scheme(), truth, m, epsilon, rng, trials)


proof(COMPRESSION_COROLLARY, part="solved", by="sympy")


@cases(COMPRESSION_COROLLARY, part="from-theorem", kind="step", trials=30, needs=10)
def from_theorem(rng: Generator, trials: int) -> Iterator[Case]:
    """At the corollary's ε the theorem's bound is at most δ, up to m = 10¹² and k = 10⁵."""
    part = COMPRESSION_COROLLARY.parts["from-theorem"]
    for _ in range(trials):
        m = int(10 ** rng.uniform(1.5, 12))
        at = {"m": m, "k": int(min(m / 100, 1e5) ** rng.random()), "delta": rng.uniform(0.01, 1)}
        # Doubles overflow here, so both sides go through interval arithmetic.
        left, right = (value(part, side, **at) for side in (part.quantity, part.bound))
        require(0 < left <= right, "the theorem's bound is at most δ", **at)
        yield Case()


def _corollary_epsilon(m: int, k: int, delta: float) -> float:
    return float(value(COMPRESSION_COROLLARY.parts["probability"], EPSILON, m=m, k=k, delta=delta))


@experiment(
    COMPRESSION_COROLLARY,
    part="probability",
    grid=grid(m=30, k=1, delta=[0.01, 0.03, 0.1, 0.3, 0.9]),
    trials=5_000,
    over="delta",
    limits=LIMITS,
)
def on_the_circle(rng: Generator, trials: int, m: int, k: int, delta: float) -> Array:
    """The scheme that tries to fail exceeds the corollary's ε less often than δ."""
    return circle_scheme_fails(rng, trials, m, k, _corollary_epsilon(m, k, delta))


@experiment(
    COMPRESSION_COROLLARY,
    part="probability",
    grid=grid(m=200, delta=0.2),
    trials=140,
    limits=LIMITS,
)
def of_any_scheme(
    compression_scheme: Callable[[], Scheme], rng: Generator, trials: int, m: int, delta: float
) -> Outcomes:
    """A scheme that fits its sample exceeds the corollary's ε less often than δ."""
    scheme = compression_scheme()
    epsilon = _corollary_epsilon(m, scheme.k, delta)
    return _fits_but_errs(scheme, threshold_on_atoms(), m, epsilon, rng, trials)
