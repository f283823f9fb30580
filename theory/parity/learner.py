"""Parity is agnostically learnable in subexponential time: Theorem 2."""

import sympy as sp

from theory.agnostic.symbols import HALF, PAPER, alpha, epsilon, err, gamma
from theory.claim import Claim, Proposition
from theory.parity.helper import ENOUGH_EXAMPLES, LEMMA_11
from theory.parity.symbols import A, a, b, m, meanings, opt

n = sp.Symbol("n", integer=True, positive=True)
failure = sp.Symbol("failure", nonnegative=True)
z, N = sp.symbols("z N", positive=True)

_ADVANTAGE = (2 * alpha) ** (2**a)
_EDGE = _ADVANTAGE / 4
_EXAMPLES = 4 * 3 ** (a + 1) * 2**b * 2**a / z + a * 2 ** (a + b)


def _in_lemma_11(expression: sp.Expr) -> sp.Expr:
    return LEMMA_11.expand(expression).xreplace({m: _EXAMPLES, opt: HALF - alpha})


def _edge_at(promise: sp.Expr, exponent: sp.Expr, title: str) -> Proposition:
    edge = _EDGE.xreplace({2**a: A, alpha: promise})
    return Proposition(title=title, statement=sp.Eq(edge, 2**exponent, evaluate=False))


THEOREM_2 = Claim(
    id="theorem-2",
    title="Agnostic parity learning",
    says="On any distribution over n bits, the Parity Helper, Lemma 4 and ABPBA together come "
    "within ε = 2^(−n^0.99) of the best parity, with probability 0.99, in time 2^O(n/log n).",
    source=f"{PAPER}, Theorem 2",
    statement=err <= opt + epsilon,
    where={epsilon: 2 ** -(n ** sp.Rational(99, 100))},
    vacuous=opt + epsilon >= HALF,
    symbols={
        err: "the error of the learned program",
        epsilon: "the excess error allowed",
        n: "the number of bits",
        failure: "the probability that err exceeds opt + ε",
        alpha: "the helper must beat a coin when opt is at most 1/2 − α",
        gamma: "the edge that it then has",
        z: "(2α)^(2^a), the advantage that is left after a iterations",
        N: "stands for n^0.99 in a proof step",
        **meanings(opt, a, b, A),
    },
    parts={
        "probability": Proposition(
            title="The learner succeeds at least half the time", statement=failure <= HALF
        ),
        "edge": Proposition(
            title="With the proof's m, Lemma 11 gives an error of 1/2 − γ",
            statement=sp.Eq(_in_lemma_11(LEMMA_11.bound), HALF - gamma, evaluate=False),
            where={gamma: _EDGE, z: _ADVANTAGE},
        ),
        "premise": Proposition(
            title="That m meets the premise of Lemma 11",
            statement=sp.Ge(_in_lemma_11(ENOUGH_EXAMPLES.lhs), ENOUGH_EXAMPLES.rhs),
            premises=[z <= 1],
        ),
        "printed-gamma": _edge_at(
            2**-N, A - A * N - 2, "At α = 2^(−N) and A = n^0.001, γ is the printed one"
        ),
        "halved-alpha": _edge_at(
            2**-N / 2,
            -A * N - 2,
            "Half that α leaves room for the booster's own ε, and γ hardly changes",
        ),
        "size": Proposition(
            title="Then log2 m ≤ 3a + 5 + b + n^0.991 ≤ 2b, where b = n/a and n = A^1000",
            statement=3 * a + 5 + n / a + n / A**9 <= 2 * n / a,
            premises=(2 * a <= A, n >= A**9),
        ),
    },
    uses=["lemma-11", "lemma-4", "theorem-3"],
    about_algorithm=True,
    repair="Logarithms are to base 2. Theorem 3 gives opt + α + ε, so α must be halved to leave "
    "room for ε.",
    scope="Proved: the algebra that gives γ and m. Only demonstrated: the learner itself, at "
    "ε = 0.05, a = 2 and practical sample sizes in place of the paper's. Success is shown to have "
    "probability at least 1/2 at a small n, and larger n are single runs. The theorem's own a ≥ 1 "
    "needs n ≥ 2^1000, and its 0.99 would need 2,860 runs. No run says anything about "
    "2^O(n/log n): with a = 2, cost grows as 2^(n/2).",
)
