"""One run of the parity learner at a chosen n: `python -m checks.speed.parity_reach N`."""

from __future__ import annotations

import argparse
import resource
import time

import numpy as np

from checks.scenarios.planted import SAMPLES_PER_BUCKET, TEST_SIZE, Planted
from impl.parity import ITERATIONS, learn_parity
from impl.parity_helper import block_width

OPT, EPSILON = 0.05, 0.05
MAX_SAMPLES = 2**28


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m checks.speed.parity_reach", description=__doc__
    )
    parser.add_argument("n", type=int)
    parser.add_argument("--noise", choices=["heavy", "rare", "solid"], default="heavy")
    parser.add_argument(
        "--samples", type=int, default=SAMPLES_PER_BUCKET, help="in all, as a multiple of 2^b"
    )
    parser.add_argument("--m", type=int, default=32, help="for each circuit, as a multiple of 2^b")
    parser.add_argument("--iterations", type=int, default=ITERATIONS)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    n, (world, coins) = options.n, np.random.default_rng(options.seed).spawn(2)

    began = time.process_time()
    try:
        planted, b = Planted.random(n, OPT, options.noise, world), block_width(n, 2)
        samples, m = options.samples << b, options.m << b
        if not 0 < samples <= MAX_SAMPLES:
            raise ValueError(f"the samples must number from 1 to {MAX_SAMPLES:,}, not {samples:,}")
        learned = learn_parity(
            planted.draw(samples, world), n, coins, m=m, candidates=1, iterations=options.iterations
        )
    except ValueError as error:
        parser.error(str(error))
    learning = time.process_time() - began

    lower, upper = planted.error_interval(learned.program, world)
    reached = upper <= OPT + EPSILON
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"n = {n}, a = 2, b = {b}, m = {m:,}, {options.noise} noise")
    print(
        f"samples: {samples:,} to learn and at most {TEST_SIZE:,} to test, against 2^n = {2**n:,}"
    )
    print("held-out error, every tenth iteration:", *np.round(learned.held_out_errors[::10], 4))
    print(f"chosen iteration: {learned.run.chosen} of {len(learned.run.steps)}")
    print(f"error: in [{lower:.4f}, {upper:.4f}]; the parity's is {OPT}")
    print(f"processor time: {learning:.1f} s to learn, {time.process_time() - began:.1f} s in all")
    print(f"peak memory: {peak:.2f} GiB")
    print(f"opt + {EPSILON} is {'reached' if reached else 'not reached'}")
    return 0 if reached else 1


if __name__ == "__main__":
    raise SystemExit(main())
