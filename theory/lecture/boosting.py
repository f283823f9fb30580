"""What AdaBoost does on its sample: the training error, and the chance of running out of tries."""

import sympy as sp

from theory.claim import Claim, Proposition
from theory.lecture.symbols import (
    HALF,
    NOTES,
    L,
    T,
    delta,
    failure,
    gamma,
    m,
    meanings,
    train,
    worst,
)

Z, potential = sp.symbols("Z potential", nonnegative=True)
e, odds = sp.symbols("e odds", positive=True)

_EDGE = [gamma < HALF, worst <= HALF - gamma]
_DECAY = sp.exp(-2 * gamma**2 * T)
_SHRINKAGE = sp.sqrt(1 - 4 * gamma**2)
_NORMALISER = (1 - e) / sp.sqrt(odds) + e * sp.sqrt(odds)  # with odds = exp(2 alpha)
ROUNDS_TO_FIT = sp.log(m) / (2 * gamma**2)


def _normaliser(title: str, step: sp.Expr) -> Proposition:
    return Proposition(
        title=title,
        statement=sp.Le(_NORMALISER, _SHRINKAGE),
        premises=[gamma < HALF, e <= HALF - gamma],
        where={odds: step},
    )


TRAINING_ERROR = Claim(
    id="training-error",
    title="AdaBoost's training error falls exponentially",
    says=(
        "If every round has a weighted error of at most 1/2 − γ, the vote's training error is at "
        "most exp(−2γ²T), and so it is zero once T > ln m / (2γ²)."
    ),
    source=f"{NOTES}, opening remarks",
    statement=train <= _DECAY,
    premises=_EDGE,
    symbols=meanings(train, worst, gamma, T, m)
    | {
        e: "the weighted error of one round",
        odds: "exp(2α), for the step α of that round",
        Z: "the normaliser of that round",
        potential: "the mean of exp(−y Σ α h(x)) over the sample, which is the product of the Z",
    },
    printed="misprint",
    as_printed=Proposition(
        title="Weighted errors of at most γ give zero training error",
        statement=sp.Eq(train, 0),
        premises=[gamma < HALF, worst <= gamma, sp.Gt(T, ROUNDS_TO_FIT)],
    ),
    repair=(
        "The notes ask for an error of at most γ where 1/2 − γ is meant. Read literally the claim "
        "fails for γ above 1/4: on three points, four rounds with errors 1/3, 1/4, 1/3 and 3/8 "
        "leave one point misclassified at γ = 0.4."
    ),
    parts={
        "zero": Proposition(
            title="Enough rounds fit the sample",
            statement=sp.Eq(train, 0),
            premises=[*_EDGE, sp.Gt(T, ROUNDS_TO_FIT)],
        ),
        "below-potential": Proposition(
            title="The potential bounds the training error", statement=train <= potential
        ),
        "potential": Proposition(
            title="The potential itself falls that fast",
            statement=potential <= _DECAY,
            premises=_EDGE,
        ),
        "round": Proposition(
            title="Each round shrinks the potential",
            statement=sp.Le(Z, _SHRINKAGE),
            premises=[gamma < HALF, e <= HALF - gamma],
        ),
        "adaptive-step": _normaliser("The adaptive step shrinks it enough", (1 - e) / e),
        "fixed-step": _normaliser(
            "The fixed step shrinks it enough", (1 + 2 * gamma) / (1 - 2 * gamma)
        ),
        "exponential": Proposition(
            title="T such factors are below the bound",
            statement=sp.Le(_SHRINKAGE**T, _DECAY),
            premises=[gamma < HALF],
        ),
    },
    about_algorithm=True,
    scope=(
        "Run with both steps, weighted and sampling, on an adversary that concedes the least edge "
        "and on stumps. The bound on one round is proved for every error and edge; the induction "
        "over rounds is observed, not proved."
    ),
)

ATTEMPTS = sp.ceiling(sp.log(2 * T / delta, 2))

RETRY = Claim(
    id="retry",
    title="A few attempts a round are enough",
    says=(
        "If each attempt passes the edge test with probability at least 1/2, then with "
        "L = ⌈log₂(2T/δ)⌉ attempts a round, boosting fails with probability at most δ/2."
    ),
    source=f"{NOTES}, proof of the equivalence",
    statement=failure <= delta / 2,
    premises=[delta < 1],
    where={L: ATTEMPTS},
    symbols={failure: "the probability that some round uses up its attempts"}
    | meanings(T, L, delta),
    parts={
        "union": Proposition(
            title="The union bound over the rounds",
            statement=delta / 2 >= T / 2**L,
            premises=[delta < 1],
            where={L: ATTEMPTS},
        ),
        "law": Proposition(
            title="The exact law when half of the attempts pass",
            statement=sp.Eq(failure, 1 - (1 - HALF**L) ** T),
            premises=[delta < 1],
            where={L: ATTEMPTS},
        ),
    },
    about_algorithm=True,
    scope=(
        "Simulated with the worst learner allowed, which misses the edge on exactly half of its "
        "attempts, and compared with the exact law of that case."
    ),
)
