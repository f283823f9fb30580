"""How the advantage of quiet sets over noisy ones decays: Lemma 13 and inequality (2)."""

import sympy as sp

from theory.agnostic.symbols import PAPER
from theory.claim import Claim, Proposition
from theory.parity.symbols import M0, a, advantage, b, m, m0, meanings, opt, shortfall, t

w1, w2 = sp.symbols("w1 w2", positive=True)
eta, z, loss, mean_square = sp.symbols("eta z loss mean_square", nonnegative=True)
alpha1, alpha2, mean, before = sp.symbols("alpha1 alpha2 mean before", real=True)
k = sp.Symbol("k", integer=True, positive=True)

_LOSS = 6 * 2**b / m0  # in one iteration
_GROWTH = 3  # of the accumulated loss, from one iteration to the next
_LEVEL = (m0 > 0, t <= a, opt <= 1)

LEMMA_13 = Claim(
    id="lemma-13",
    title="An iteration at worst squares the advantage",
    says="However the noise is placed, the expected advantage after an iteration of Grouping is "
    "at least the square of that before it, less 6·2^b/m0.",
    source=f"{PAPER}, Lemma 13",
    statement=shortfall <= _LOSS,
    premises=(*_LEVEL, t >= 1),
    where=M0,
    vacuous=_LOSS >= 1,
    symbols={
        **meanings(shortfall, a, b, m, m0, t, opt),
        k: "the number of sets in a bucket",
        eta: "the share of them that is noisy",
    },
    parts={
        "noisy-pairs": Proposition(
            title="The expected number of noisy pairs in a bucket, which has at most k/2 pairs",
            statement=eta * (1 - eta) * k**2 / (k - 1) <= eta * (1 - eta) * k + 1,
            premises=(k >= 2, eta <= 1),
        ),
    },
    uses=["lemma-12", "pairing-convexity"],
    about_algorithm=True,
    repair="It needs m0 > 0: at a = b = 1 and m = 3 it would say 1 ≥ 25.",
    scope="The step for one bucket is proved. The lemma is simulated on 4 and 6 bits, for several "
    "distributions and placements of the noise.",
)

_TWO_BUCKETS = {
    mean_square: (w1 * alpha1**2 + w2 * alpha2**2) / (w1 + w2),
    mean: (w1 * alpha1 + w2 * alpha2) / (w1 + w2),
}

PAIRING_CONVEXITY = Claim(
    id="pairing-convexity",
    title="Uneven noise only helps",
    says="Pairing squares the advantage within each bucket, and the mean of the squares is at "
    "least the square of the mean. So noise that is spread evenly is about the worst case.",
    source=f"{PAPER}, Appendix B, the intuition for Lemma 13",
    statement=mean_square >= mean**2,
    where=_TWO_BUCKETS,
    symbols={
        mean_square: "the mean squared advantage of a bucket",
        mean: "the advantage over all buckets",
        w1: "the number of sets in the first bucket",
        w2: "that in the second",
        alpha1: "the advantage in the first bucket",
        alpha2: "the advantage in the second",
        z: "the mean squared advantage of several buckets that are pooled as the first",
    },
    printed="misprint",
    as_printed=Proposition(
        title="With the inequality reversed",
        statement=mean_square <= mean**2,
        where=_TWO_BUCKETS,
    ),
    witness={"w1": 1, "w2": 1, "alpha1": 1, "alpha2": 0},
    parts={
        "induction": Proposition(
            title="One more bucket",
            statement=(w1 * z + w2 * alpha2**2) / (w1 + w2) >= mean**2,
            premises=[z >= alpha1**2],
            where=_TWO_BUCKETS,
        ),
    },
    repair="The informal passage prints ≤ for ≥. The proof in Appendix C has it right.",
    scope="Proved for two buckets, with the step that adds one more.",
)

_ADVANTAGE = (1 - 2 * opt) ** (2**t) - _GROWTH**t * _LOSS

INEQ_2 = Claim(
    id="ineq-2",
    title="The advantage after t iterations",
    says="After t iterations the expected advantage is nearly what random noise would leave, "
    "(1 − 2·opt)^(2^t).",
    source=f"{PAPER}, inequality (2) in the proof of Lemma 11",
    statement=advantage >= _ADVANTAGE,
    premises=_LEVEL,
    where=M0,
    vacuous=_ADVANTAGE <= 0,
    symbols={
        **meanings(advantage, a, b, m, m0, t, opt, shortfall),
        before: "the expected advantage one iteration earlier",
        z: "what random noise would leave of it",
        loss: "how far it may be below z",
    },
    parts={
        "induction": Proposition(
            title="By Lemma 13, an iteration squares z and at most triples the loss",
            statement=before**2 - shortfall >= z**2 - _GROWTH * loss,
            premises=(z <= 1, before >= z - loss, shortfall <= loss),
        ),
    },
    uses=["lemma-13"],
    about_algorithm=True,
    repair="It needs m0 > 0. The printed induction squares a lower bound that may be negative; "
    "the conclusion is then trivial.",
    scope="The induction step is proved. The inequality is simulated on 3 to 6 bits, for several "
    "distributions and placements of the noise.",
)
