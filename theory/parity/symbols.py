"""The notation that the claims about parity share."""

import sympy as sp

a, b, m = sp.symbols("a b m", integer=True, positive=True)
t = sp.Symbol("t", integer=True, nonnegative=True)
opt, wrong, groups = sp.symbols("opt wrong groups", nonnegative=True)
m0, main, advantage, shortfall = sp.symbols("m0 main advantage shortfall", real=True)

M0 = {m0: m / 2**a - a * 2**b}
MAIN = {main: (1 - (1 - 2 * opt) ** (2**a)) / 2}

_MEANINGS = {
    a: "the number of blocks",
    b: "the number of bits in a block",
    m: "the number of examples",
    t: "the number of iterations done",
    opt: "the least error of a parity",
    wrong: "the probability that the Parity Helper's guess is wrong",
    groups: "the number of sets that Grouping returns, the paper's m′",
    m0: "a lower bound on the number of sets",
    main: "the probability that 2^a independently noisy labels have a wrong sum",
    advantage: "the expected share of quiet sets minus that of noisy sets, after t iterations",
    shortfall: "the squared advantage before an iteration, minus the advantage after it",
}


def meanings(*symbols: sp.Symbol) -> dict[sp.Symbol, str]:
    return {symbol: _MEANINGS[symbol] for symbol in symbols}
