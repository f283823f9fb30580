"""What ABPBA achieves: Lemma 7, Theorems 10 and 3, and unions of intervals."""

import sympy as sp

from theory.agnostic.symbols import (
    HALF,
    PAPER,
    VARPI,
    Delta,
    L,
    U,
    alpha,
    delta,
    epsilon,
    err,
    gamma,
    m,
    meanings,
    opt,
    t,
    tau,
)
from theory.claim import Claim, Proposition

U_split, U_merged, hazy, failure = sp.symbols("U_split U_merged hazy failure", nonnegative=True)
share, cell, label = sp.symbols("share cell label", nonnegative=True)
calls, samples = sp.symbols("calls samples", integer=True, nonnegative=True)
L_star, T, R, M, H, D = sp.symbols("L_star T R M H D", integer=True, positive=True)
varpi = sp.Symbol("varpi", positive=True)

WEAK = (gamma <= alpha, alpha <= HALF)
TARGET = opt + alpha + epsilon
TRIVIAL_TARGET = TARGET >= HALF  # The better constant already meets it.
BEHIND = err >= opt + alpha + tau
LAG = err - opt - alpha  # the largest τ for which the program is behind


def split_gain(room: sp.Expr, leaves: sp.Expr = L) -> sp.Expr:
    """What the best split gains if the leaves that bind the learner hold `room` of the error."""
    return 4 * gamma**2 * room / leaves


ROOM = tau + alpha * (1 - U)
# From this many leaves on, the cheapest merge costs at most half of `split_gain(epsilon)`.
SAFE_LEAVES = varpi / (gamma * sp.sqrt(2 * epsilon))
LEAF_LIMIT = {L_star: sp.ceiling(SAFE_LEAVES.subs(varpi, VARPI))}
GROWTH = 2 * gamma**2 * alpha / L_star
SHARP_TIME = sp.ceiling(sp.log(1 + alpha / epsilon) / sp.log(1 + GROWTH))
SHARP_RATE = 1 / (gamma**3 * sp.sqrt(alpha) * epsilon)
PRINTED_RATE = 1 / (gamma**4 * epsilon)

_ON_RUNS = "interval ERM and the lazy learner, on finite distributions with exact opt"
_FIRST_T = {t: "the first iteration at which the error is at most opt + α + ε"}

LEMMA_7 = Claim(
    id="lemma-7",
    title="A split makes progress",
    says="While the error is τ above opt + α, the best split removes 4γ²τ/L of the uncertainty.",
    source=f"{PAPER}, Lemma 7",
    statement=Delta >= split_gain(tau),
    premises=(BEHIND, *WEAK),
    vacuous=tau <= 0,
    symbols=meanings(Delta, gamma, tau, alpha, err, opt)
    | {
        L: "the number of leaves before the split (as printed: after the merge)",
        U_split: "the uncertainty after the split",
        U_merged: "the uncertainty after the merge that follows it",
    },
    printed="misprint",
    as_printed=Proposition(
        title="Lemma 7 with its printed indices",
        statement=U_split <= U_merged - split_gain(tau),
        premises=(BEHIND, *WEAK),
    ),
    repair="The lemma compares the split with the partition after the merge, of index t. "
    "It means the partition before the split, of index t − 1.",
    uses=("eq-1", "lemma-6"),
    about_algorithm=True,
    scope=f"Every split of runs with {_ON_RUNS}, and a search over small partitions.",
)

LEMMA_7_SHARP = Claim(
    id="lemma-7-sharp",
    title="A split makes more progress as the uncertainty falls",
    says="Lemma 7 holds with τ + α(1 − U) in place of τ, and its constant 4 cannot be raised.",
    source=f"Sharpens {PAPER}, Lemma 7",
    statement=Delta >= split_gain(ROOM),
    premises=(BEHIND, U <= 1, *WEAK),
    vacuous=ROOM <= 0,
    symbols=meanings(Delta, gamma, tau, alpha, err, opt, U)
    | {
        L: "the number of leaves before the split",
        hazy: "the error on the leaves where the weak learner's promise binds",
    },
    parts={
        "room": Proposition(
            title="The leaves that bind the learner hold enough of the error",
            statement=hazy >= ROOM,
            premises=(BEHIND, err - opt <= hazy + 2 * alpha * (err - hazy), err <= U / 2),
        ),
        "implies": Proposition(
            title="The sharp form implies Lemma 7",
            statement=split_gain(ROOM) >= LEMMA_7.bound,
            premises=(U <= 1,),
        ),
        "attained": Proposition(
            title="One even leaf, split with an edge of γ = α, gains little more than the bound",
            statement=(1 - 2 * gamma) ** 2 * (1 - sp.sqrt(1 - 4 * gamma**2))
            <= split_gain(ROOM).subs({tau: HALF - gamma, U: 1, L: 1}),
            premises=(4 * gamma <= 1,),
        ),
    },
    uses=("eq-1", "lemma-6-sharp", "uncertainty-bound"),
    about_algorithm=True,
    scope=f"Every split of runs with {_ON_RUNS}, and a search over small partitions. "
    "The key step of the proof, and the tightness of the constant, are proved.",
)

THEOREM_10 = Claim(
    id="theorem-10",
    title="ABPBA reaches opt + α + ε",
    says="With exact probabilities, the error is at most opt + α + ε at some t ≤ 1/(γ⁴ε).",
    source=f"{PAPER}, Theorem 10",
    statement=t <= PRINTED_RATE,
    premises=WEAK,
    vacuous=TRIVIAL_TARGET,
    symbols=meanings(gamma, alpha, epsilon, opt, err, U) | _FIRST_T,
    parts={
        "error": Proposition(
            title="The error at that iteration, or once the gains are too small for Lemma 7",
            statement=err <= TARGET,
            premises=WEAK,
            vacuous=TRIVIAL_TARGET,
        ),
    },
    printed="proof-gap",
    as_printed=Proposition(
        title="Half the uncertainty is a lower bound on the error", statement=err >= U / 2
    ),
    repair="The proof takes U/2 for a lower bound on the error, but it is an upper bound. Under "
    "noise U/2 stays high, and the proof's phases never end. The sharp Lemmas 7 and 9 restore the "
    "rate, with 1 for the hidden constant.",
    uses=("theorem-10-sharp",),
    about_algorithm=True,
    scope=f"Runs with {_ON_RUNS}. They end far inside the bound, so each of their steps is also "
    "compared with Figure 1 in exact arithmetic.",
)

THEOREM_10_SHARP = Claim(
    id="theorem-10-sharp",
    title="ABPBA stays small, and gets there sooner",
    says="Until the error first reaches opt + α + ε there are at most L* leaves after each merge, "
    "and ε + α(1 − U) grows geometrically.",
    source=f"Sharpens {PAPER}, Theorem 10",
    statement=t <= SHARP_TIME,
    premises=WEAK,
    where=LEAF_LIMIT,
    vacuous=TRIVIAL_TARGET,
    symbols=meanings(gamma, alpha, epsilon, opt)
    | _FIRST_T
    | {
        L: "the most leaves after a merge, up to that iteration",
        L_star: "the number of leaves from which a merge is always safe",
        varpi: "the lemniscate constant, 2.62206",
    },
    parts={
        "leaves": Proposition(
            title="The program stays narrow",
            statement=sp.Le(L, L_star),
            premises=WEAK,
            where=LEAF_LIMIT,
            vacuous=TRIVIAL_TARGET,
        ),
        "safe-merge": Proposition(
            title="At L* leaves the cheapest merge costs half of the least gain",
            statement=sp.Eq(
                varpi**2 / SAFE_LEAVES**3, split_gain(epsilon, SAFE_LEAVES) / 2, evaluate=False
            ),
        ),
        "growth": Proposition(
            title="Half of the least gain, times α, is the growth rate",
            statement=sp.Eq(alpha * split_gain(sp.S.One, L_star) / 2, GROWTH, evaluate=False),
        ),
        "rate": Proposition(
            title="The bound in closed form",
            statement=SHARP_TIME <= SHARP_RATE,
            premises=(*WEAK, epsilon <= HALF),
            where=LEAF_LIMIT,
        ),
        "printed-rate": Proposition(
            title="That is within the printed rate",
            statement=SHARP_RATE <= PRINTED_RATE,
            premises=WEAK,
        ),
    },
    uses=("lemma-7-sharp", "lemma-9-sharp"),
    about_algorithm=True,
    scope=f"Runs with {_ON_RUNS}. The algebra of the proof is proved, except the closed form, "
    "which is evaluated on a grid.",
)

# The budgets under which docs/errata.md proves Theorem 3. Half of ε goes to the boosting itself.
_ACCURACY = gamma**2 * epsilon / (12 * L_star)  # of the square root of each estimated mass
_CHOICES = 4 * R * (T + 2) ** 7  # ways in which the estimates can steer one iteration
BUDGETS = {
    L_star: sp.ceiling(VARPI / (gamma * sp.sqrt(epsilon / 2))),
    T: sp.floor(2 * L_star / (gamma**2 * epsilon)) + 1,
    R: sp.ceiling(sp.log(16 * T / delta) / sp.log(2)),
    D: sp.ceiling(2 * L_star / epsilon * (2 * m * R + 8 * sp.log(32 * T / delta))),
    M: sp.ceiling(((T + 1) * sp.log(_CHOICES) + sp.log(4 / delta)) / _ACCURACY**2),
    H: sp.ceiling(32 * sp.log(8 * (T + 1) / delta) / epsilon**2),
}

THEOREM_3 = Claim(
    id="theorem-3",
    title="Agnostic boosting from samples",
    says="From samples alone, and a weak learner that succeeds half the time, the error is at most "
    "opt + α + ε with probability 1 − δ, within polynomially many samples and calls.",
    source=f"{PAPER}, Theorem 3 (Theorem 1 is its informal form)",
    statement=failure <= delta,
    vacuous=sp.Or(delta >= 1, TRIVIAL_TARGET),
    symbols=meanings(alpha, gamma, epsilon, delta, opt, m, err)
    | {
        failure: "the probability that the error exceeds opt + α + ε",
        calls: "calls of the weak learner",
        samples: "examples drawn in all",
        L_star: "the most leaves",
        T: "the most iterations",
        R: "calls of the weak learner for one try at a leaf",
        D: "the most draws in one iteration",
        M: "examples that estimate the masses",
        H: "held-out examples",
        share: "the probability that an example for the weak learner is a given (x, y)",
        cell: "the mass of that (x, y)",
        label: "the mass of label y in the leaf",
    },
    parts={
        "error": Proposition(
            title="The error of one successful run",
            statement=err <= TARGET,
            vacuous=TRIVIAL_TARGET,
        ),
        "balanced": Proposition(
            title="The weak learner's examples follow the leaf's balanced distribution",
            statement=sp.Eq(share, cell / (2 * label)),
        ),
        "calls": Proposition(
            title="The budget of calls",
            statement=calls <= 4 * R * T,
            where={symbol: BUDGETS[symbol] for symbol in (L_star, T, R)},
        ),
        "samples": Proposition(
            title="The budget of samples", statement=samples <= M + H + T * D, where=BUDGETS
        ),
    },
    printed="proof-gap",
    repair="The paper proves only the case of exact probabilities, and states no budgets. The "
    "parts state budgets under which the sampled algorithm is proved to succeed.",
    uses=("lemma-7", "lemma-9-sharp"),
    about_algorithm=True,
    scope="Unions of intervals, with interval ERM made to fail half the time. The runs use far "
    "smaller samples than the proof asks for, and stop when the held-out error stalls; they are "
    "counted against both their own budgets and the proof's.",
)

INTERVAL_UNIONS = Claim(
    id="interval-unions",
    title="Unions of intervals are agnostically learnable",
    says="ABPBA with interval ERM comes within any ε of the best union of n intervals.",
    source=f"{PAPER}, Section 3",
    statement=err <= opt + epsilon,
    vacuous=opt + epsilon >= HALF,
    symbols=meanings(opt, epsilon) | {err: "the least error of the program during the run"},
    uses=("claim-5", "theorem-10"),
    about_algorithm=True,
    scope="Exact probabilities, with opt by dynamic programming: random, adversarial and one-sided "
    "noise, skewed weights, and the features of real data.",
)
