"""Lemma 4: a guesser that is right on average becomes a learner that is right half the time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from checks import Case, Outcomes, cases, experiment, grid, proof, require
from checks.scenarios.guessers import AllOrNothing, Recorder
from checks.scenarios.refusals import require_refusal
from impl.guesser import learn_from_guesser
from theory.agnostic import LEMMA_4
from theory.agnostic.learners import LEARNER_EDGE

proof(LEMMA_4, part="markov")
proof(LEMMA_4, part="hoeffding", by="sympy")
proof(LEMMA_4, part="union")


@experiment(LEMMA_4, grid=grid(luck="coins", gamma=[0.1, 0.2, 0.3]), trials=300, over="gamma")
@experiment(
    LEMMA_4,
    name="exact-law",
    part="all-or-nothing",
    kind="conformance",
    figure="Lemma 4's construction",
    grid=grid(luck=["coins", "examples"], gamma=0.25),
    trials=600,
    resolution=0.3,
)
def failure_rate(rng: Generator, trials: int, luck: str, gamma: float) -> Outcomes:
    """How often the learner fails, given a guesser whose edge is γ and no more."""
    allowed = 0.5 - LEMMA_4.floats(LEARNER_EDGE, gamma=gamma)
    guesser = AllOrNothing(mean_error=0.5 - gamma, bad_error=allowed + 1e-6, luck=luck)
    d = guesser.distribution
    learned = (
        learn_from_guesser(guesser, lambda m: d.draw(m, rng), rng, m=1, gamma=gamma).hypothesis
        for _ in range(trials)
    )
    return Outcomes([d.error(h) > allowed for h in learned], symbols={"bad": guesser.bad})


CONSTRUCTION: dict[str, Any] = {"kind": "conformance", "figure": "Lemma 4's construction"}


@cases(LEMMA_4, part="examples", trials=30, **CONSTRUCTION)
def construction(rng: Generator, trials: int) -> Iterator[Case]:
    """Fresh examples and coins for each candidate, and the best on a fresh test set wins."""
    for gamma in [0.01, 0.25, 0.499, *rng.uniform(0.05, 0.5, trials)]:
        spy, m = Recorder(rng), int(rng.integers(1, 9))
        result = learn_from_guesser(spy.guess, spy.draw, rng, m=m, gamma=gamma)
        *training, test = spy.drawn
        at = {"gamma": gamma, "m": m}
        k = LEMMA_4.floats(LEMMA_4.named_symbols["k"], gamma=gamma)
        require(spy.sizes[:-1] == [m] * int(k), "it draws k sets of m examples", **at)
        require(spy.trained_on == training, "each candidate has its own examples", **at)
        require(len(set(spy.coins)) == k, "each candidate has its own coins", **at)
        errors = [test.error(h) for h in spy.candidates]
        require(result.errors == errors, "it reports each candidate's test error", **at)
        require(test.error(result.hypothesis) == min(errors), "the best candidate wins", **at)
        require(result.examples == sum(spy.sizes), "it reports the examples that it drew", **at)
        yield Case({**at, "examples": sum(spy.sizes)})


@cases(LEMMA_4, **CONSTRUCTION)
def chosen_sizes(rng: Generator) -> Iterator[None]:
    """Sizes that the caller gives replace the lemma's, and impossible ones are refused."""

    def drawn(**options: Any) -> list[int]:
        spy = Recorder(rng)
        result = learn_from_guesser(spy.guess, spy.draw, rng, **{"m": 3, **options})
        require(result.examples == sum(spy.sizes), "it reports the examples that it drew")
        require(any(result.hypothesis is h for h in spy.candidates), "a candidate is returned")
        return spy.sizes

    require(drawn(candidates=2, test_size=1) == [3, 3, 1], "given sizes are used")
    require(drawn(gamma=0.4, test_size=7) == [3, 3, 3, 7], "a given test size is used")
    require(drawn(gamma=0.4, candidates=2)[:-1] == [3, 3], "a given count is used")
    require(drawn(candidates=1, test_size=7) == [3], "a lone candidate is not tested")
    for gamma in (None, 0, -0.1, 0.5, 0.6, np.nan):
        require_refusal("gamma between", lambda: drawn(gamma=gamma, candidates=2))  # noqa: B023
    for name in ("m", "candidates", "test_size"):
        for count in (0, -1, 1.5):
            require_refusal(f"{name} must be", lambda: drawn(gamma=0.4, **{name: count}))  # noqa: B023
    require_refusal("limit of 100,000", lambda: drawn(candidates=100_001, test_size=1))
    yield None
