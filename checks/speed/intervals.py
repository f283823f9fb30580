"""The best interval, against the sort that any exact method needs."""

from __future__ import annotations

from functools import partial

import numpy as np

from checks.oracles.intervals import least_error_of_many
from checks.speed.job import Contestant, Job, Peer
from impl import best_interval
from impl.sample import Array, Hypothesis

Rows = tuple[Array, Array, Array]


def noisy_interval(m: int, weighted: bool) -> Rows:
    rng = np.random.default_rng(0)
    x = rng.normal(size=m)
    y = (abs(x) < 1) ^ (rng.random(m) < 0.2)
    weight = rng.integers(1, 1000, m) if weighted else np.ones(m)
    return x, y.astype(np.int64), weight.astype(np.float64)


def error(rows: Rows, h: Hypothesis) -> float:
    x, y, weight = rows
    return weight @ (h(x) != y)


def job(m: int, weighted: bool, at_most: float | None = None) -> Job:
    return Job(
        name=f"best_interval, {'any' if weighted else 'equal'} weights",
        size=f"m = {m:,}",
        prepare=partial(noisy_interval, m, weighted),
        ours=Contestant(
            "best_interval",
            lambda rows: best_interval(*rows),
            lambda rows, h: 1 - error(rows, h) / rows[2].sum(),
        ),
        peers=[
            Peer("np.sort", lambda rows: np.sort(rows[0]), at_most=at_most, note="only sorts x")
        ],
        verify=lambda rows, h: (
            error(rows, h) == least_error_of_many(rows[0], rows[1], rows[2].astype(int))
        ),
    )


JOBS = [
    job(10**6, weighted=False, at_most=2.5),
    job(10**6, weighted=True, at_most=5),
    job(10**4, weighted=True),
    job(10**7, weighted=True),
]
