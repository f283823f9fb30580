"""Where weak learners come from: Lemma 4 and Claim 5."""

import sympy as sp

from theory.agnostic.symbols import HALF, PAPER, alpha, gamma, m, meanings, n, opt
from theory.claim import Claim, Proposition

failure, bad, s, xi, best, excess, D = sp.symbols(
    "failure bad s xi best excess D", nonnegative=True
)
k, test_size, examples = sp.symbols("k test_size examples", integer=True, positive=True)
edge = sp.Symbol("edge", real=True)

_EDGE = (gamma < HALF,)
_WEAK = (gamma <= alpha, opt <= HALF - alpha)
LEARNER_EDGE = gamma / 4
_TEST_SIZE = 32 / gamma**2 * sp.log(20 / gamma)
_SIZES = {k: sp.ceiling(1 / gamma), test_size: sp.ceiling(_TEST_SIZE)}

LEMMA_4 = Claim(
    id="lemma-4",
    title="A guesser makes a learner",
    says="Train a guesser of edge γ on k fresh sets and keep the best on a test set. At least half "
    "the time the result has edge γ/4.",
    source=f"{PAPER}, Lemma 4",
    statement=failure <= HALF,
    premises=_EDGE,
    where=_SIZES,
    symbols={
        failure: "the probability that the chosen hypothesis errs more than 1/2 − γ/4",
        gamma: "the guesser's edge: on average it errs at most 1/2 − γ",
        k: "the number of candidates",
        test_size: "the number of examples that they are tested on",
        examples: "the number of examples drawn in all",
        m: "the size of one training set",
        edge: "1/2 − true error",
        **meanings(alpha, opt),
        bad: "the probability that one candidate errs at least 1/2 − γ/2",
        s: "γk, which rounding k up leaves between 1 and 3/2",
    },
    parts={
        "markov": Proposition(
            title="Markov's inequality: a candidate is good with probability γ",
            statement=bad <= 1 - gamma,
            premises=(*_EDGE, bad * (HALF - gamma / 2) <= HALF - gamma),
        ),
        "hoeffding": Proposition(
            title="Hoeffding's bound on a test error that is γ/8 off",
            statement=sp.Eq(
                2 * sp.exp(-2 * (LEARNER_EDGE / 2) ** 2 * _TEST_SIZE), gamma / 10, evaluate=False
            ),
            premises=_EDGE,
        ),
        "union": Proposition(
            title="The union bound, after (1 − γ)^k ≤ exp(−s) ≤ 1/(1 + s + s²/2)",
            statement=1 / (1 + s + s**2 / 2) + s / 10 <= HALF,
            premises=(s >= 1, s <= 3 * HALF),
        ),
        "all-or-nothing": Proposition(
            title="If a candidate is either perfect or fails, the learner fails when all k do",
            statement=sp.Eq(failure, bad**k),
            premises=(*_EDGE, bad <= 1),
            where=_SIZES,
        ),
        "examples": Proposition(
            title="The number of examples",
            statement=sp.Eq(examples, k * m + test_size),
            premises=_EDGE,
            where=_SIZES,
        ),
        "learner": Proposition(
            title="Definition 3: a weak learner has its edge at least half the time",
            statement=edge >= gamma,
            premises=_WEAK,
        ),
        "guesser": Proposition(
            title="Definition 4: a weak guesser has its edge on average",
            statement=edge >= gamma,
            premises=_WEAK,
        ),
    },
    about_algorithm=True,
    repair="The logarithm is natural, 1/γ is rounded up, and each Q_i needs coins of its own.",
    scope="The arithmetic of the proof is proved. The guarantee is simulated on guessers that are "
    "only just good enough on average.",
)

_PROMISE = (alpha <= HALF,)
_SAMPLING_LOSS = 8  # ERM's excess error over the Kolmogorov-Smirnov distance
_INTERVAL_MEANINGS = {
    edge: "1/2 − true error, median over samples",
    **meanings(alpha, m, n),
}
_PRINTED_EDGE = alpha / (2 * n) - _SAMPLING_LOSS * sp.sqrt(sp.log(m) / m)
_POPULATION_EDGE = alpha / (2 * n - 1)
_DKW_RADIUS = sp.sqrt(sp.log(2) / m)
_SHARP_EDGE = _POPULATION_EDGE - _SAMPLING_LOSS * _DKW_RADIUS

CLAIM_5 = Claim(
    id="claim-5",
    title="One interval weakly learns a union of intervals",
    says="If a union of n intervals errs at most 1/2 − α, the interval of least error on m "
    "examples has the stated edge at least half the time.",
    source=f"{PAPER}, Claim 5",
    statement=edge >= _PRINTED_EDGE,
    premises=(*_PROMISE, m >= 2),
    vacuous=_PRINTED_EDGE <= 0,
    symbols=_INTERVAL_MEANINGS,
    about_algorithm=True,
    repair="The constant c is left open; 8 will do. It needs m ≥ 2, since log 1 = 0. The proof has "
    "√(log m)/m for √(log m/m).",
    scope="Simulated on finite distributions, with exact true errors. The learner is compared with "
    "a brute-force search in exact arithmetic.",
)

CLAIM_5_SHARP = Claim(
    id="claim-5-sharp",
    title="The edge of one interval, without the logarithm",
    says="The edge is at least α/(2n − 1), which alternating points attain, less 8√(ln 2/m).",
    source=f"Sharpens Claim 5 of {PAPER}",
    statement=edge >= _SHARP_EDGE,
    premises=_PROMISE,
    vacuous=_SHARP_EDGE <= 0,
    symbols={
        **_INTERVAL_MEANINGS,
        **meanings(opt),
        best: "the least true error of one interval",
        xi: "the error of the constant 0",
        excess: "the true error of the learned interval, minus best",
        D: "the Kolmogorov-Smirnov distance between sample and distribution, with the two labels "
        "laid on two copies of the line",
    },
    parts={
        "averaging": Proposition(
            title="Averaging over the n intervals and the constant 1",
            statement=HALF - best >= _POPULATION_EDGE,
            premises=(opt <= HALF - alpha, best <= 1 - xi, n * best <= opt + (n - 1) * xi),
        ),
        "population": Proposition(
            title="The edge on the distribution itself",
            statement=HALF - best >= _POPULATION_EDGE,
            premises=_PROMISE,
        ),
        "sampling": Proposition(
            title="What learning from a sample costs",
            statement=excess <= _SAMPLING_LOSS * D,
        ),
        "dkw": Proposition(
            title="The Dvoretzky-Kiefer-Wolfowitz bound at distance √(ln 2/m)",
            statement=sp.Eq(2 * sp.exp(-2 * m * _DKW_RADIUS**2), HALF, evaluate=False),
        ),
    },
    about_algorithm=True,
    scope="The averaging step is proved. The rest is checked on finite distributions, with exact "
    "true errors.",
)
