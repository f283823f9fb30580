"""The notation of the lecture notes."""

import sympy as sp

NOTES = "Lecture notes, Equivalence between weak and strong learning"

HALF = sp.S.Half

gamma, epsilon, delta = sp.symbols("gamma epsilon delta", positive=True)
err, train, worst, failure = sp.symbols("err train worst failure", nonnegative=True)
T, L, m, m0 = sp.symbols("T L m m0", integer=True, positive=True)
k, kept = sp.symbols("k kept", integer=True, nonnegative=True)

_MEANINGS = {
    gamma: "the edge: a weak hypothesis has a weighted error of at most 1/2 − γ",
    epsilon: "the true error allowed",
    delta: "the failure probability allowed",
    train: "the training error of the output",
    worst: "the largest weighted error of any round",
    T: "the number of rounds",
    L: "the number of attempts allowed in a round",
    m: "the number of examples",
    m0: "the number of examples in a subsample",
    k: "the most examples that the compression may keep",
    kept: "the number of examples that it does keep",
}


def meanings(*symbols: sp.Symbol) -> dict[sp.Symbol, str]:
    return {symbol: _MEANINGS[symbol] for symbol in symbols}
