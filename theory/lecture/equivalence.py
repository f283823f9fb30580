"""Weak learning implies strong learning, and the sample size that it takes."""

import sympy as sp

from theory.claim import Claim, Proposition
from theory.lecture.boosting import ATTEMPTS, ROUNDS_TO_FIT
from theory.lecture.compression import compression_error
from theory.lecture.symbols import (
    HALF,
    NOTES,
    L,
    T,
    delta,
    epsilon,
    failure,
    gamma,
    k,
    m,
    m0,
    meanings,
)

ell, A, c = sp.symbols("ell A c", positive=True)

_ROUNDS = {T: sp.floor(ROUNDS_TO_FIT) + 1, k: T * m0}
_RANGES = [gamma < HALF, epsilon < 1, delta < 1, m > k]
_ENOUGH = sp.Lt(compression_error(delta / 2), epsilon)

SAMPLE_SIZE = Claim(
    id="sample-size",
    title="Some sample size is large enough",
    says=(
        "For all ε, δ, γ and m₀ there is an m at which T = ⌊ln m / (2γ²)⌋ + 1 rounds fit the "
        "sample and the compression bound for k = T m₀ examples is below ε."
    ),
    source=f"{NOTES}, claim before the equivalence",
    statement=_ENOUGH,
    premises=_RANGES,
    where=_ROUNDS,
    symbols=meanings(m, T, k, m0, gamma, epsilon, delta)
    | {ell: "ln m", A: "m₀ (1 + 1/(2γ²)), so that k ≤ A ln m", c: "ln(2/δ)"},
    repair=(
        "m > T m₀ has to be required, or a negative denominator meets the inequality. The notes "
        "write both ln(T/δ) and ln(2/δ); the theorem uses the second. Valid m do not form an "
        "interval, because T jumps: at γ = 0.3, m₀ = 2 and ε = δ = 0.1 the least is 9,574, and "
        "9,702 to 9,781 fail again."
    ),
    parts={
        "large-enough": Proposition(
            title="Every m with ln m above 6(3A + c)/ε will do, since m ≥ (ln m)³/6",
            statement=(k + 1) * ell + c < epsilon * (m - k),
            premises=[
                epsilon < 1,
                sp.Ge(A, 1),
                k <= A * ell,
                m >= ell**3 / 6,
                epsilon * ell > 6 * (3 * A + c),
            ],
        ),
    },
    scope=(
        "The least m is computed for generated parameters and put into the inequality. That every "
        "large m will do is proved, taking the series bound m ≥ (ln m)³/6 as given."
    ),
)

WEAK_TO_STRONG = Claim(
    id="weak-to-strong",
    title="Weak learning implies strong learning",
    says=(
        "If a learner reaches error 1/2 − γ from m₀ examples at least half of the time, sampling "
        "AdaBoost on m examples has a true error of at most ε with probability at least 1 − δ."
    ),
    source=f"{NOTES}, theorem on the equivalence",
    statement=failure <= delta,
    premises=[*_RANGES, _ENOUGH],
    where=_ROUNDS | {L: ATTEMPTS},
    symbols={failure: "the probability that the learner fails, or misses the error asked of it"}
    | meanings(epsilon, delta, gamma, m0, m, T, k, L),
    printed="proof-gap",
    repair=(
        "The proof needs sampling AdaBoost to be a compression scheme, which the notes do not "
        "show for the adaptive step. With the fixed step it goes through at the same T, m and L."
    ),
    parts={
        "weak-learner": Proposition(
            title="The premise: the learner misses error 1/2 − γ at most half of the time",
            statement=failure <= HALF,
        ),
    },
    uses=[
        "training-error",
        "adaboost-compression",
        "compression-corollary",
        "sample-size",
        "retry",
    ],
    about_algorithm=True,
    scope=(
        "Simulated for one interval on the line with the three-hypothesis learner (γ = 0.1, "
        "m₀ = 65), on the millions of examples that the theorem prescribes. The bound is very "
        "loose, so the rounds of such runs are checked one by one as well."
    ),
)
