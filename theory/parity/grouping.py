"""How many sets the Grouping subroutine returns: Lemma 12."""

import sympy as sp

from theory.agnostic.symbols import PAPER
from theory.claim import Claim, Proposition
from theory.parity.symbols import M0, A, B, a, b, groups, m, m0, meanings, polynomial

before = sp.Symbol("before", nonnegative=True)

MOST_UNMATCHED = (2**a - 1) * 2**b
_SHARP_COUNT = (m - MOST_UNMATCHED) / 2**a
_MEANINGS = {**meanings(groups, a, b, m, A, B), before: "the number of sets one iteration earlier"}


def _induction(count: sp.Expr) -> dict[str, Proposition]:
    return {
        "base": Proposition(
            title="Before any iteration, each point is a set",
            statement=sp.Le(polynomial(count, sp.S.Zero, sp.S.One), m, evaluate=False),
        ),
        "induction": Proposition(
            title="An iteration leaves out at most one set in each bucket, and pairs the others",
            statement=groups >= polynomial(count, a + 1, 2 * A),
            premises=(before >= polynomial(count), 2 * groups >= before - B),
        ),
    }


LEMMA_12 = Claim(
    id="lemma-12",
    title="Grouping finds many disjoint sets that sum to zero",
    says="On any m points of a blocks of b bits, Grouping returns disjoint sets of 2^a points that "
    "each sum to zero. There are between m0 and m/2^a of them.",
    source=f"{PAPER}, Lemma 12",
    statement=groups >= m0,
    where=M0,
    vacuous=m0 <= 0,
    symbols={**_MEANINGS, **meanings(m0)},
    parts={
        "at-most": Proposition(title="The sets are disjoint", statement=groups <= m / 2**a),
        **_induction(M0[m0]),
    },
    about_algorithm=True,
    repair="Figure 2 has I_i for I_j in step 2b.",
    scope="The induction on the count is proved. The sets are checked on generated points of up "
    "to 64 bits, and the matching is compared in law with Figure 2.",
)

LEMMA_12_SHARP = Claim(
    id="lemma-12-sharp",
    title="Grouping leaves out at most (2^a − 1)2^b points",
    says="Iteration t leaves out at most 2^b sets of 2^(t−1) points each.",
    source=f"Sharpens Lemma 12 of {PAPER}",
    statement=groups >= _SHARP_COUNT,
    vacuous=_SHARP_COUNT <= 0,
    symbols=_MEANINGS,
    parts=_induction(_SHARP_COUNT),
    about_algorithm=True,
    scope="The induction is proved. The count is checked on generated points, and some attain it.",
)
