"""Noisy parities on a few bits, and what one run of Grouping makes of them."""

from __future__ import annotations

from typing import Any

import numpy as np

from checks import grid
from checks.roles.grouping import Grouping
from impl.grouping import as_count
from impl.sample import Array, Sample
from impl.walsh import Parity

BIAS = 3 / 8  # the probability that a biased bit is 1
MAX_LISTED_BITS = 20
BUCKET_FLIP_RATE = 0.4  # Flipping a whole bucket would cancel in its pairs.
LIMITS = {"a": 10, "b": 10, "a*b": MAX_LISTED_BITS, "m": 10**7, "opt": 0.5}  # for `simulate`


def some_scenarios(**axes: Any) -> list[dict[str, Any]]:
    """A grid for `small_cube` in which each kind of input and of noise occurs."""
    noises = {"uniform": "random", "biased": "heavy", "skewed-prefix": "rare", "low-rank": "heavy"}
    return [point for i, n in noises.items() for point in grid(**axes, inputs=i, noise=n)]


def every_scenario(**axes: Any) -> list[dict[str, Any]]:
    inputs = ["uniform", "biased", "skewed-prefix", "low-rank"]
    return grid(**axes, inputs=inputs, noise=["random", "heavy", "rare"])


def small_cube(a: int, b: int, opt: float, inputs: str, noise: str) -> Sample:
    """Each point of a*b bits with both labels. A parity errs on a mass of `opt`.

    No label is flipped more than half the time, so that no other parity does better.
    """
    if not 0 <= opt <= 0.5:
        raise ValueError(f"opt must be from 0 to 0.5, not {opt}")
    n = a * b
    x = all_points(n)
    bucket = (x >> n - b).astype(np.intp)
    masses = {
        "uniform": np.ones(len(x)),
        "biased": biased_mass(x, n),
        "skewed-prefix": 0.25 ** np.minimum(bucket, 20),
        "low-rank": 1.0 * (x & 1 == x >> n - 1),  # The last bit repeats the first.
        "constant-bit": 1.0 * (x & 1),
    }
    mass = option("inputs", inputs, masses)
    mass /= mass.sum()
    bucket_mass, bucket_rate = np.bincount(bucket, mass)[bucket], max(BUCKET_FLIP_RATE, opt)
    plans = {  # the order in which the adversary visits the points, and how often it flips each
        "random": (x, opt),
        "heavy": (np.lexsort((bucket, -bucket_mass)), bucket_rate),
        "rare": (np.lexsort((-bucket, bucket_mass)), bucket_rate),
    }
    order, rate = option("noise", noise, plans)
    flipped = np.empty(len(x))
    flipped[order] = np.diff(np.minimum(np.cumsum(rate * mass[order]), opt), prepend=0)
    # With a constant last bit, its parity is y = 1: then every unmatched query is a mistake.
    parity = Parity(1 if inputs == "constant-bit" else 2**n - 1)
    return with_both_labels(x, parity(x), mass, flipped)


def examples(distribution: Sample, m: int, rng: np.random.Generator) -> Sample:
    """m independent examples, in the order drawn."""
    counts = rng.multinomial(m, distribution.mass)
    return distribution.take(rng.permutation(np.repeat(np.arange(len(counts)), counts)))


def advantage_after(
    t: int, grouping: Grouping, a: int, b: int, drawn: Sample, rng: np.random.Generator
) -> float:
    """Quiet minus noisy sets after t iterations, as a share of all, in a draw from `small_cube`."""
    noisy = drawn.y ^ Parity(2 ** (a * b) - 1)(drawn.x)
    if t > 0:
        noisy = _sums(noisy, grouping(drawn.x >> (a - t) * b, t, b, rng))
    return 1 - 2 * float(noisy.mean()) if len(noisy) else 0.0


def error_at_all_points(
    grouping: Grouping, a: int, b: int, drawn: Sample, rng: np.random.Generator
) -> float:
    """The helper's error with each of the m + 1 points in turn as the query, from one grouping.

    The points are exchangeable, so this is unbiased, and it varies far less than one guess.
    """
    sets = grouping(drawn.x, a, b, rng)
    wrong = drawn.y.copy()  # An unmatched query is answered with 0.
    wrong[sets] = _sums(drawn.y, sets)[:, None]
    return np.count_nonzero(wrong) / len(wrong)


def _sums(labels: Array, sets: Array) -> Array:
    return np.bitwise_xor.reduce(labels.take(sets.T), axis=0)


def all_points(n: int) -> Array:
    return np.arange(2 ** as_count("the number of bits", n, MAX_LISTED_BITS), dtype=np.uint64)


def with_both_labels(x: Array, y: Array, mass: Array, flipped: Array) -> Sample:
    weight = np.append(mass - flipped, flipped)
    return Sample(np.tile(x, 2), np.append(y, 1 - y), np.maximum(weight, 0)).conditioned(weight > 0)


def biased_mass(x: Array, n: int) -> Array:
    ones = np.arange(n + 1)
    return (BIAS**ones * (1 - BIAS) ** (n - ones))[np.bitwise_count(x)]


def option(name: str, chosen: str, options: dict[str, Any]) -> Any:
    if chosen not in options:
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {chosen!r}")
    return options[chosen]
