"""What a merge costs: Lemmas 8 and 9."""

import sympy as sp

from theory.agnostic.symbols import HALF, PAPER, VARPI, Delta, L, meanings
from theory.claim import Claim, Proposition

w1, w2 = sp.symbols("w1 w2", positive=True)
p1, p2, u1, u2 = sp.symbols("p1 p2 u1 u2", nonnegative=True)


def _uncertainty(share: sp.Expr) -> sp.Expr:
    return 2 * sp.sqrt(share - share**2)


_MERGE = {
    Delta: (w1 + w2) * _uncertainty((w1 * p1 + w2 * p2) / (w1 + w2)) - w1 * u1 - w2 * u2,
    u1: _uncertainty(p1),
    u2: _uncertainty(p2),
}
_SAME_SIDE = (((p1 <= p2) & (p2 <= HALF)) | ((p1 >= p2) & (p2 >= HALF)), p1 <= 1, p2 <= 1)
_MERGE_MEANINGS = {
    **meanings(Delta),
    w1: "the weight of one leaf",
    w2: "the other leaf's weight",
    u1: "its uncertainty",
    u2: "the other leaf's uncertainty",
    p1: "its share of positive mass",
    p2: "the other leaf's share of positive mass",
}
_SPREAD = (w1 + w2) * sp.Abs(u1 - u2)
_BEST_CONSTANT = sp.sqrt(2) - 1

LEMMA_8 = Claim(
    id="lemma-8",
    title="Merging similar leaves is cheap",
    says="Merging two leaves with the same majority costs at most twice their weight times the "
    "difference of their uncertainties.",
    source=f"{PAPER}, Lemma 8",
    statement=Delta <= 2 * _SPREAD,
    premises=_SAME_SIDE,
    where=_MERGE,
    symbols=_MERGE_MEANINGS,
    repair="The printed proof has a stray 1/2 and a sign error; the statement is unaffected.",
    scope="Every pair of leaves with the same majority label.",
)

# With p = sin²(θ/2), a leaf is the point (1 − 2p, u) = (cos θ, sin θ) of the unit circle.
C, S, c, s, v = sp.symbols("C S c s v", nonnegative=True)
_ANGLES = {S: sp.sqrt(1 - C**2), s: sp.sqrt(1 - c**2)}
_ARC = (1 - c) / S
_SHARE = 1 / (2 * c * (1 + c))

LEMMA_8_SHARP = Claim(
    id="lemma-8-sharp",
    title="The best constant for a merge",
    says="The constant 2 can be lowered to √2 − 1, and no further.",
    source=f"Sharpens Lemma 8 of {PAPER}",
    statement=Delta <= _BEST_CONSTANT * _SPREAD,
    premises=_SAME_SIDE,
    where=_MERGE,
    symbols={
        **_MERGE_MEANINGS,
        C: "cos φ, where the leaves have p = sin²(θ/2) at θ = φ − d and θ = φ + d",
        S: "sin φ",
        c: "cos d",
        s: "sin d",
        v: "|1 − 2p| for the merged leaf",
    },
    parts={
        "arc": Proposition(
            title="Per unit of weight, a merge costs the height of an arc over its chord",
            statement=sp.sqrt(1 - v**2) - (c - v * C) / S <= _ARC,
            premises=(C < 1, c <= 1, v <= 1),
            where=_ANGLES,
        ),
        "ratio": Proposition(
            title="Against |u1 − u2| = 2Cs, on a quarter of the circle",
            statement=_SHARE * 2 * C * s >= _ARC,
            premises=(C < 1, c <= 1, c >= C, s <= C),
            where=_ANGLES,
        ),
        "constant": Proposition(
            title="The ratio is largest at d = π/4",
            statement=_SHARE <= _BEST_CONSTANT,
            premises=(c <= 1, 2 * c**2 >= 1),
        ),
        "attained": Proposition(
            title="A pure leaf and an even one attain the constant",
            statement=sp.Eq(Delta, _BEST_CONSTANT * _SPREAD),
            where={**_MERGE, p1: 0, p2: HALF, w1: (1 + sp.sqrt(2)) * w2},
        ),
    },
    scope="z3 proves the three steps of the written proof, and that the constant is attained. The "
    "statement itself is searched, and checked on generated leaves.",
)

_CHEAPEST = {Delta: "cost of the cheapest merge of neighbours", **meanings(L)}
_PRINTED_COST, _CUBIC_COST = 144 / L**2, VARPI**2 / (L - 1) ** 3
length = sp.Symbol("length", nonnegative=True)

LEMMA_9 = Claim(
    id="lemma-9",
    title="Among many leaves, some merge is cheap",
    says="Among L leaves sorted by p, some two neighbours merge for at most 144/L².",
    source=f"{PAPER}, Lemma 9",
    statement=Delta <= _PRINTED_COST,
    premises=[L >= 2],
    vacuous=_PRINTED_COST >= 1,
    symbols=_CHEAPEST,
    uses=["lemma-8"],
    scope="Checked on generated partitions and on the worst ones that an optimiser finds. No merge "
    "costs more than 1, so it says nothing up to 12 leaves.",
)

LEMMA_9_SHARP = Claim(
    id="lemma-9-sharp",
    title="The cheapest merge falls with the cube of L",
    says="Some two neighbours merge for at most ϖ²/(L − 1)³, where ϖ = 2.622... is the lemniscate "
    "constant.",
    source=f"Sharpens Lemma 9 of {PAPER}",
    statement=Delta <= _CUBIC_COST,
    premises=[L >= 2],
    vacuous=_CUBIC_COST >= 1,
    symbols={
        **_CHEAPEST,
        **{symbol: _MERGE_MEANINGS[symbol] for symbol in (w1, w2)},
        length: "their distance: the integral of dθ/√(sin θ) between them, with p = sin²(θ/2)",
    },
    parts={
        "distance": Proposition(
            title="A merge costs at most its weight times an eighth of the squared distance",
            statement=Delta <= (w1 + w2) * length**2 / 8,
        )
    },
    uses=["lemma-8-sharp"],
    scope="Checked on generated partitions and on the worst ones that an optimiser finds. The "
    "written proof uses an integral, and no machine has checked it.",
)
