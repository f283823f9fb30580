"""The Parity Helper is a weak agnostic guesser: Lemma 11."""

import sympy as sp

from theory.agnostic.symbols import HALF, PAPER
from theory.claim import Claim, Proposition
from theory.parity.grouping import MOST_UNMATCHED
from theory.parity.symbols import (
    M0,
    MAIN,
    A,
    B,
    T,
    a,
    b,
    m,
    m0,
    main,
    meanings,
    opt,
    polynomial,
    wrong,
)

eta, z, noisy, quiet, unmatched = sp.symbols("eta z noisy quiet unmatched", nonnegative=True)
s, before = sp.symbols("s before", real=True)
k = sp.Symbol("k", integer=True, positive=True)

_PRINTED_LOSS = 3 ** (a + 1) * 2**b / m0
_SHARP_LOSS = (a + 1) * 2 ** (a + b - 1) / (m + 1)
ENOUGH_EXAMPLES = m0 >= 3 ** (a + 1) * 2 ** (b + 1)
_MEANINGS = meanings(wrong, a, b, m, opt, main, A, B)

LEMMA_11 = Claim(
    id="lemma-11",
    title="The Parity Helper beats a coin",
    says="On any distribution, the Parity Helper errs at most as it would under random noise of "
    "rate opt, plus a term that vanishes as m grows.",
    source=f"{PAPER}, Lemma 11",
    statement=wrong <= main + _PRINTED_LOSS,
    premises=(ENOUGH_EXAMPLES, opt <= 1),
    where={**MAIN, **M0},
    vacuous=main + _PRINTED_LOSS >= HALF,
    symbols={**_MEANINGS, **meanings(m0, T), eta: "the expected share of noisy sets at the end"},
    printed="proof-gap",
    as_printed=Proposition(
        title="The proof's last step: the helper's error is the share of noisy sets",
        statement=wrong <= eta,
        premises=[ENOUGH_EXAMPLES],
        where=M0,
    ),
    parts={
        "from-sharp": Proposition(
            title="The sharp form, which counts unmatched queries, implies the printed one",
            statement=polynomial(_SHARP_LOSS) <= polynomial(_PRINTED_LOSS),
            premises=(m0 > 0, a <= T),
            where={m0: polynomial(M0[m0])},
        ),
    },
    uses=["ineq-2", "lemma-12", "lemma-11-sharp"],
    about_algorithm=True,
    repair="The proof leaves out the event that the query stays unmatched, when the helper answers "
    "0. The printed bound has room for it.",
    scope="Simulated on 2 to 6 bits, for several distributions and placements of the noise. That "
    "the sharp form implies it is proved.",
)

# The advantage here is 2^a (quiet - noisy) / (m + 1), in which an unmatched point counts as 0.
_LOST_ADVANTAGE = a * 2 ** (a + b) / (m + 1)
_BUCKET = (s**2 / k - 2) / 2

LEMMA_11_SHARP = Claim(
    id="lemma-11-sharp",
    title="The Parity Helper's error, for every m",
    says="The second term can be lowered to (a + 1)2^(a+b−1)/(m + 1), with no condition on m. It "
    "covers the queries that stay unmatched.",
    source=f"Sharpens Lemma 11 of {PAPER}",
    statement=wrong <= main + _SHARP_LOSS,
    premises=[opt <= 1],
    where=MAIN,
    vacuous=main + _SHARP_LOSS >= HALF,
    symbols={
        **_MEANINGS,
        k: "the number of sets in a bucket",
        s: "its quiet sets minus its noisy ones",
        before: "the expected advantage before an iteration",
        z: "the advantage that random noise would leave",
        quiet: "the expected number of quiet sets at the end",
        noisy: "that of noisy sets",
        unmatched: "that of points in no set",
    },
    parts={
        "random-noise": Proposition(
            title="Under random noise, a matched query is wrong with exactly this probability",
            statement=sp.Eq(wrong, main),
            premises=[opt <= 1],
            where=MAIN,
        ),
        "even-bucket": Proposition(
            title="Quiet minus noisy pairs, in expectation, from a bucket of even size",
            statement=(s**2 - k) / (2 * (k - 1)) >= _BUCKET,
            premises=[k >= 2],
        ),
        "odd-bucket": Proposition(
            title="The same from a bucket of odd size",
            statement=sp.Ge((s**2 - k) / (2 * k), _BUCKET, evaluate=False),
        ),
        "induction": Proposition(
            title="One more iteration",
            statement=before**2 - 2 * A * B / (m + 1)
            >= z**2 - polynomial(_LOST_ADVANTAGE, a + 1, 2 * A),
            premises=(z <= 1, before >= z - polynomial(_LOST_ADVANTAGE)),
        ),
        "unmatched": Proposition(
            title="The query is in a noisy set, or in none",
            statement=(A * noisy + unmatched) / (m + 1) <= (1 - z) / 2 + polynomial(_SHARP_LOSS),
            premises=(
                sp.Eq(A * (quiet + noisy) + unmatched, m + 1),
                A * (quiet - noisy) / (m + 1) >= z - polynomial(_LOST_ADVANTAGE),
                unmatched <= polynomial(MOST_UNMATCHED),
            ),
        ),
    },
    uses=["lemma-12-sharp", "pairing-convexity"],
    about_algorithm=True,
    scope="z3 proves the algebra of the written proof; no machine has checked its probability. "
    "The bound is simulated on 2 to 6 bits, and random noise is the worst case found.",
)
