"""python -m checks.speed.growth: how time and memory grow at ten times the usual size."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from checks.speed import abpba, adaboost, intervals
from checks.speed.__main__ import turn, with_peak_memory
from checks.speed.job import Contestant
from impl import best_interval, group

RNG = np.random.default_rng(0)


@cache
def vote() -> Any:
    return adaboost.function(adaboost.problem(10_000, 20))


@cache
def program() -> Any:
    return abpba.boost(abpba.data(1)).program


# name, usual size, size -> data, data -> result
GROWING: list[tuple[str, int, Callable[[int], Any], Callable[[Any], Any]]] = [
    ("Weighted AdaBoost, 20 features", 10**5, lambda m: adaboost.problem(m, 20), adaboost.function),
    (
        "Sampling AdaBoost, 20 features",
        10**5,
        lambda m: adaboost.problem(m, 20),
        partial(adaboost.function, subsample_size=adaboost.SUBSAMPLE_SIZE),
    ),
    ("AdaBoost prediction", 10**5, lambda m: RNG.normal(size=(m, 20)), lambda x: vote()(x)),
    ("ABPBA, 1 feature", 10**5, partial(abpba.data, 1), abpba.boost),
    ("Branching-program prediction", 10**6, lambda m: RNG.random((m, 1)), lambda x: program()(x)),
    (
        "best_interval, any weights",
        10**6,
        partial(intervals.noisy_interval, weighted=True),
        lambda rows: best_interval(*rows),
    ),
    (
        "Grouping, a = 4, b = 8",
        2**22,
        lambda m: RNG.integers(2**32, size=m, dtype=np.uint64),
        lambda x: group(x, 4, 8, RNG),
    ),
]


def cost(contestant: Contestant, data: Any) -> tuple[float, float]:
    seconds = min(turn(contestant, data) for _ in range(3))
    return seconds, with_peak_memory(contestant, data)[1]


def main() -> None:
    print("| Job | Points | Time | Memory |\n| --- | --- | --- | --- |")
    for name, m, prepare, run in GROWING:
        (t1, m1), (t2, m2) = (cost(Contestant(name, run), prepare(size)) for size in (m, 10 * m))
        print(f"| {name} | {m:,} to {10 * m:,} | {t2 / t1:.1f}x | {m1:.0f} to {m2:.0f} MB |")


if __name__ == "__main__":
    main()
