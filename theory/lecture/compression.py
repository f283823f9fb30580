"""Compression schemes generalise, and sampling AdaBoost is one."""

import sympy as sp

from theory.claim import Claim, Proposition
from theory.lecture.symbols import (
    NOTES,
    T,
    delta,
    epsilon,
    err,
    failure,
    k,
    kept,
    m,
    m0,
    meanings,
    train,
)

best, odds_1, odds_2, changed = sp.symbols("best odds_1 odds_2 changed", nonnegative=True)
tuples = sp.Symbol("tuples", positive=True)
j = sp.Symbol("j", integer=True, positive=True)

_FAILURE = {failure: "the probability of zero training error together with a true error above ε"}
_CHANGED = {changed: "the number of probe points on which the decompressed classifier differs"}
_ROUND_TRIP = Proposition(
    title="The kept examples alone give the classifier back", statement=sp.Eq(changed, 0)
)

THRESHOLD_ERM = Claim(
    id="threshold-erm",
    title="The threshold ERM is 1-compressing",
    says=(
        "The best of the constant 0 and the thresholds at the sample's own points has the least "
        "training error of all thresholds, and one example determines it."
    ),
    source=f"{NOTES}, example",
    statement=train <= best,
    symbols={best: "the least training error of any threshold x ≤ θ"}
    | meanings(train, kept, m, epsilon)
    | _CHANGED
    | _FAILURE,
    parts={
        "size": Proposition(title="It keeps at most one example", statement=kept <= 1),
        "round-trip": _ROUND_TRIP,
        "law": Proposition(
            title="The exact law for uniform points and a true threshold above ε",
            statement=sp.Eq(failure, (1 - epsilon) ** m),
            premises=[epsilon < 1],
        ),
    },
    about_algorithm=True,
    scope=(
        "Compared with a search over all thresholds on generated samples with ties and weights, "
        "and with its exact failure law."
    ),
)

_TUPLES = (m ** (k + 1) - 1) / (m - 1)  # the sum of m^r over r = 0, ..., k
_UNION = (1 - epsilon) ** (m - k) * tuples
_SIZES = [m > k, m >= 2]

COMPRESSION_THEOREM = Claim(
    id="compression-theorem",
    title="A compression scheme that fits its sample generalises",
    says=(
        "A k-compressing algorithm has zero training error and a true error above ε with "
        "probability at most (1 − ε)^(m−k) times the number of tuples of at most k indices."
    ),
    source=f"{NOTES}, theorem on compression",
    statement=failure <= _UNION,
    premises=[*_SIZES, epsilon < 1],
    where={tuples: _TUPLES},
    vacuous=_UNION >= 1,
    symbols=_FAILURE
    | meanings(m, k, epsilon)
    | {tuples: "1 + m + … + m^k, the number of tuples of at most k indices"},
    repair="The proof's last sum must start at 0, as the statement's does: the empty tuple counts.",
    parts={
        "tuples": Proposition(
            title="The number of index tuples", statement=sp.Eq(tuples, _TUPLES), premises=_SIZES
        ),
        "circle-law": Proposition(
            title="The exact law of a nearly tight scheme on the circle, with k = 1",
            statement=sp.Eq(
                failure,
                sp.Sum(
                    (-1) ** (j + 1) * sp.binomial(m, j) * sp.Max(1 - j * epsilon, 0) ** (m - 1),
                    (j, 1, m),
                ),
            ),
            premises=[m >= 2, epsilon < 1],
        ),
    },
    scope=(
        "Simulated at k = 1, on the threshold ERM and on a scheme on the circle that comes within "
        "6% of the bound at m = 20 and ε = 1/4. Not proved by machine."
    ),
)


def compression_error(confidence: sp.Expr) -> sp.Expr:
    """The corollary's ε, when the failure probability allowed is `confidence`."""
    return ((k + 1) * sp.log(m) + sp.log(1 / confidence)) / (m - k)


_AT_ITS_EPSILON = {epsilon: compression_error(delta), tuples: _TUPLES}

COMPRESSION_COROLLARY = Claim(
    id="compression-corollary",
    title="The true error of a compression scheme",
    says=(
        "Except with probability δ, a k-compressing algorithm that has zero training error has a "
        "true error of at most ((k + 1) ln m + ln(1/δ)) / (m − k)."
    ),
    source=f"{NOTES}, corollary",
    statement=err <= compression_error(delta),
    premises=[*_SIZES, delta < 1],
    vacuous=compression_error(delta) >= 1,
    symbols={err: "the true error that an output of zero training error exceeds with probability δ"}
    | meanings(m, k, delta, epsilon)
    | _FAILURE,
    repair=(
        "δ bounds the joint event of zero training error and a large true error. It is not a "
        "probability conditional on zero training error."
    ),
    parts={
        "probability": Proposition(
            title="The same statement, as a probability",
            statement=failure <= delta,
            premises=[*_SIZES, delta < 1],
            where={epsilon: compression_error(delta)},
            vacuous=epsilon >= 1,
        ),
        "from-theorem": Proposition(
            title="At this ε the theorem's bound is at most δ",
            statement=sp.Le(_UNION, delta),
            premises=[*_SIZES, delta < 1, epsilon < 1],
            where=_AT_ITS_EPSILON,
        ),
        "solved": Proposition(
            title="This ε solves the equation in the proof",
            statement=sp.Eq((k + 1) * sp.log(m) - epsilon * (m - k), sp.log(delta)),
            premises=[*_SIZES, delta < 1],
            where={epsilon: compression_error(delta)},
        ),
    },
    uses=["compression-theorem"],
    scope=(
        "Simulated at k = 1. The step from the theorem is evaluated on generated parameters up to "
        "m = 10¹² and k = 10⁵."
    ),
)

ADABOOST_COMPRESSION = Claim(
    id="adaboost-compression",
    title="Sampling AdaBoost is a compression scheme",
    says=(
        "With the fixed step α = ½ ln((1 + 2γ)/(1 − 2γ)), the output of sampling AdaBoost is "
        "determined by its T subsamples of m₀ examples each."
    ),
    source=f"{NOTES}, remark after the corollary",
    statement=kept <= T * m0,
    symbols=meanings(kept, T, m0)
    | _CHANGED
    | {
        odds_1: "exp(2 Σ α h(x)) at a point x after a run; the vote is positive above 1",
        odds_2: "the same after a run on another sample that drew the same subsamples",
    },
    printed="proof-gap",
    as_printed=Proposition(
        title="The subsamples determine the adaptive steps, and so the vote",
        statement=(odds_1 - 1) * (odds_2 - 1) >= 0,
    ),
    repair=(
        "The subsamples determine each hypothesis but not its adaptive step, which needs the "
        "weighted error on the whole sample: two samples can draw the same subsamples and vote "
        "differently. This refutes the notes' decompressor, not the existence of another. The "
        "fixed step makes the vote unweighted and leaves T and the bound unchanged. The weak "
        "learner must be a function of its subsample, which is ordered and keeps repeats."
    ),
    parts={"round-trip": _ROUND_TRIP},
    uses=["training-error"],
    about_algorithm=True,
    scope=(
        "Generated runs are compressed, written as JSON, read back and decompressed after other "
        "runs have intervened, then compared on points inside and outside the sample."
    ),
)
