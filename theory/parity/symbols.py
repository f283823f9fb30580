"""The notation that the claims about parity share."""

import sympy as sp

a, b, m = sp.symbols("a b m", integer=True, positive=True)
t = sp.Symbol("t", integer=True, nonnegative=True)
opt, wrong, groups = sp.symbols("opt wrong groups", nonnegative=True)
m0, main, advantage, shortfall = sp.symbols("m0 main advantage shortfall", real=True)
A, B, T = sp.symbols("A B T", positive=True)

M0 = {m0: m / 2**a - a * 2**b}
MAIN = {main: (1 - (1 - 2 * opt) ** (2**a)) / 2}

_MEANINGS = {
    a: "the number of blocks",
    b: "the number of bits in a block",
    m: "the number of examples",
    t: "the number of iterations done",
    opt: "the least error of a parity",
    wrong: "the Parity Helper's error",
    groups: "the number of sets, the paper's m′",
    m0: "a lower bound on the number of sets",
    main: "the probability that 2^a independently noisy labels have a wrong sum",
    advantage: "the expected share of quiet sets minus that of noisy sets, after t iterations",
    shortfall: "the squared advantage before iteration t, minus the advantage after it",
    A: "stands for 2^a in a proof step",
    B: "stands for 2^b in a proof step",
    T: "stands for 3^a in a proof step",
}


def meanings(*symbols: sp.Symbol) -> dict[sp.Symbol, str]:
    return {symbol: _MEANINGS[symbol] for symbol in symbols}


def polynomial(expression: sp.Expr, blocks: sp.Expr = a, size: sp.Expr = A) -> sp.Expr:
    """The expression with symbols for its powers, which z3 cannot read.

    An induction on a evaluates it at the next step too: `blocks` = a + 1 and `size` = 2A.
    """
    powers = {2**a: size, 2**-a: 1 / size, 2**b: B, 3**a: T, a: blocks}
    return sp.expand_power_exp(expression).xreplace(powers)
