"""What a split gains: Equation (1), the uncertainty bound and Lemma 6."""

import sympy as sp

from theory.agnostic.symbols import HALF, PAPER, Delta, U, err, meanings, opt
from theory.claim import Claim, Proposition

P, N, w, p = sp.symbols("P N w p", positive=True)
a, b, u, mu = sp.symbols("a b u mu", nonnegative=True)
g, rival = sp.symbols("g rival", real=True)


def weighted_uncertainty(positive: sp.Expr, negative: sp.Expr) -> sp.Expr:
    """Definition 5: wu for a leaf with these masses."""
    return 2 * sp.sqrt(positive * negative)


_RATES = (a <= 1, b <= 1)
_RATE_MEANINGS = {
    a: "the share of the positive mass that is labelled 0",
    b: "the share of the negative mass that is labelled 1",
}
_SPLIT = {
    Delta: weighted_uncertainty(P, N)
    - weighted_uncertainty(P * a, N * (1 - b))
    - weighted_uncertainty(P * (1 - a), N * b),
    g: HALF - (a + b) / 2,
    w: P + N,
    u: weighted_uncertainty(P, N) / w,
}
_SPLIT_MEANINGS = {
    **meanings(Delta),
    g: "the edge of the split on the leaf's balanced distribution",
    w: "the weight of the leaf",
    u: "its uncertainty, 2√(p(1 − p)) with p = P/w",
    P: "its positive mass",
    N: "its negative mass",
    **_RATE_MEANINGS,
}
_EQ_1_BOUND = 2 * g**2 * w * u

EQ_1 = Claim(
    id="eq-1",
    title="An edge buys a drop in uncertainty",
    says="A split with edge g on the balanced leaf lowers the uncertainty by at least 2g²wu.",
    source=f"{PAPER}, Equation (1)",
    statement=Delta >= _EQ_1_BOUND,
    premises=_RATES,
    where=_SPLIT,
    vacuous=sp.Eq(g, 0),
    symbols=_SPLIT_MEANINGS,
    printed="false",
    as_printed=Proposition(
        title="Equation (1) as an equality",
        statement=sp.Eq(Delta, _EQ_1_BOUND),
        premises=_RATES,
        where=_SPLIT,
    ),
    witness={"P": HALF, "N": HALF, "a": sp.Rational(1, 5), "b": sp.Rational(1, 5)},
    repair="It is printed as an equality. Only ≥ holds, and only ≥ is used.",
    scope="Every leaf with both labels, and every split. A pure leaf has no balanced distribution.",
)

EQ_1_SHARP = Claim(
    id="eq-1-sharp",
    title="The least gain of a split with a given edge",
    says="The drop is at least wu(1 − √(1 − 4g²)), with equality when the two error rates agree.",
    source=f"Sharpens Equation (1) of {PAPER}",
    statement=Delta >= w * u * (1 - sp.sqrt(1 - 4 * g**2)),
    premises=_RATES,
    where=_SPLIT,
    vacuous=sp.Eq(g, 0),
    symbols=_SPLIT_MEANINGS,
    parts={
        "identity": Proposition(
            title="The gain in terms of the two error rates",
            statement=sp.Eq(Delta, w * u * (1 - sp.sqrt(a * (1 - b)) - sp.sqrt(b * (1 - a)))),
            premises=_RATES,
            where=_SPLIT,
        )
    },
    scope="Every leaf with both labels, and every split.",
)

UNCERTAINTY_BOUND = Claim(
    id="uncertainty-bound",
    title="Half the uncertainty bounds the error",
    says="Labelling each leaf by its majority errs at most U/2, and no split raises U.",
    source=f"{PAPER}, Section 2.1",
    statement=err <= U / 2,
    symbols={
        **meanings(err, U, Delta),
        w: "the weight of one leaf",
        p: "its share of positive mass",
        **{symbol: _SPLIT_MEANINGS[symbol] for symbol in (P, N, g, u, a, b)},
    },
    parts={
        "leaf": Proposition(
            title="The bound for one leaf; both sides add up over leaves",
            statement=w * sp.Min(p, 1 - p) <= weighted_uncertainty(w * p, w * (1 - p)) / 2,
            premises=[p <= 1],
        ),
        "gain": Proposition(
            title="No split raises the uncertainty",
            statement=Delta >= 0,
            premises=_RATES,
            where=_SPLIT,
        ),
    },
    scope="Proved for one leaf and for one split; the sum over leaves is checked on partitions.",
)

# The class enters through two numbers only, so the prover covers every class.
_CLASS = {
    g: sp.Max(HALF - (a + b) / 2, rival),
    opt: p * a + (1 - p) * b,
    mu: sp.Min(p, 1 - p),
}
_CLASS_MEANINGS = {
    g: "1/2 minus the least error in the class on the balanced distribution",
    mu: "the mass of the rarer label",
    **meanings(opt),
    p: "the mass of label 1",
    **{rate: f"{text} by a concept of error opt" for rate, text in _RATE_MEANINGS.items()},
    rival: "the best balanced edge among the other concepts",
}

LEMMA_6 = Claim(
    id="lemma-6",
    title="Balancing keeps a concept's lead",
    says="If a concept beats the best constant by some margin, then after balancing one has at "
    "least that edge.",
    source=f"{PAPER}, Lemma 6",
    statement=g >= mu - opt,
    premises=(p < 1, *_RATES),
    where=_CLASS,
    vacuous=mu <= opt,
    symbols=_CLASS_MEANINGS,
    repair="Both labels must occur, or the balanced distribution is undefined.",
    scope="Every distribution with both labels, and every class that attains its opt.",
)

LEMMA_6_SHARP = Claim(
    id="lemma-6-sharp",
    title="Balancing magnifies a concept's lead",
    says="The balanced edge is at least the margin divided by twice the mass of the rarer label.",
    source=f"Sharpens Lemma 6 of {PAPER}",
    statement=g >= (mu - opt) / (2 * mu),
    premises=LEMMA_6.premises,
    where=_CLASS,
    vacuous=LEMMA_6.vacuous,
    symbols=_CLASS_MEANINGS,
    scope=LEMMA_6.scope,
)
