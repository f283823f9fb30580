"""The notation that the claims about agnostic boosting share."""

import sympy as sp

PAPER = "Kalai, Mansour and Verbin, On Agnostic Boosting and Parity Learning (STOC 2008)"

HALF = sp.S.Half
VARPI = sp.gamma(sp.Rational(1, 4)) ** 2 / (2 * sp.sqrt(2 * sp.pi))  # the lemniscate constant

alpha, gamma, epsilon, delta = sp.symbols("alpha gamma epsilon delta", positive=True)
tau, opt, err, U = sp.symbols("tau opt err U", nonnegative=True)
Delta = sp.Symbol("Delta", real=True)
L, m, n = sp.symbols("L m n", integer=True, positive=True)
t = sp.Symbol("t", integer=True, nonnegative=True)

_MEANINGS = {
    alpha: "the weak learner must succeed when opt is at most 1/2 − α",
    gamma: "the edge: success is an error of at most 1/2 − γ",
    epsilon: "the excess error allowed",
    delta: "the failure probability allowed",
    tau: "how far the error is above opt + α",
    opt: "the least error in the concept class",
    err: "the error of the branching program",
    U: "the uncertainty of the partition, the sum of wu over its leaves",
    Delta: "the uncertainty that a split removes, or that a merge adds",
    L: "the number of leaves",
    m: "the number of examples that the weak learner receives",
    n: "the number of intervals in a concept",
    t: "the number of iterations",
}


def meanings(*symbols: sp.Symbol) -> dict[sp.Symbol, str]:
    return {symbol: _MEANINGS[symbol] for symbol in symbols}
