"""The prover and the search must be right about any sympy input, or say that they do not know."""

from dataclasses import replace

import numpy as np
import pytest
import sympy as sp
from sympy import Abs, Eq, Max, Min, Piecewise, Rational, cos, exp, floor, log, sqrt

from theory import Proposition
from theory.agnostic.merges import LEMMA_8
from theory.agnostic.splits import EQ_1
from theory.evaluate import holds, unmet_premises
from theory.problem import Problem
from theory.prover import prove
from theory.search import closest_case
from theory.signs import Signs

x, y, z = sp.symbols("x y z", real=True)
a, b = sp.symbols("a b", positive=True)
n, k = sp.symbols("n k", integer=True, positive=True)
i = sp.Symbol("i", integer=True)
plain = sp.Symbol("t")


def claim(left, relation, right, *premises, **options):
    statement = sp.Rel(left, right, relation, evaluate=False)
    return Proposition(title="test", statement=statement, premises=premises, **options)


def search(proposition):
    return closest_case(proposition, np.random.default_rng(0), starts=8)


TRUE_AND_ALGEBRAIC = {
    "means": claim(sqrt(a * b), "<=", (a + b) / 2),
    "no assumptions": claim(plain**2 + 1, ">=", 2 * plain),
    "whole numbers only": claim(n**2, ">=", n),
    "between whole numbers": claim(i**2, ">=", 3 * i - 2),
    "floor": claim(floor(x) + floor(y), "<=", floor(x + y)),
    "remainder": claim(sp.Mod(i, 3), "<=", 2),
    "triangle": claim(Abs(x + y), "<=", Abs(x) + Abs(y)),
    "min and max": claim(Min(x, y) + Max(x, y), "==", x + y),
    "guarded root": claim(Piecewise((sqrt(x), x >= 0), (-1 / x, True)), ">=", 0),
    "decimal": claim(10 * x, "<=", 1, x <= 0.1),
    "a third": claim((x + y + z) ** 2 * (1 / 3), "<=", x**2 + y**2 + z**2),
    "equation": claim(x * y, "<=", Rational(1, 4), Eq(x + y, 1)),
    "circle": claim(x + y, "<=", sqrt(2), Eq(x**2 + y**2, 1)),
    "strict": claim(x**2, "<", x, x > 0, x < 1),
    "a premise that implies a domain": claim(x, ">=", 0, sqrt(x) <= 2),
    "cube root": claim(a ** Rational(1, 3), "<=", (a + 2) / 3),
    "no symbols": claim(sqrt(2), "<", Rational(3, 2)),
}
FALSE = {
    "means reversed": claim(sqrt(a * b), ">=", (a + b) / 2),
    "not for fractions": claim(a**2, ">=", a),
    "floor reversed": claim(floor(x) + floor(y), ">=", floor(x + y)),
    "strict at one point": claim(x**2 + 1, ">", 2 * x),
    "strict at an end": claim(x**2, "<", x, x > 0, x <= 1),
    "strict on the diagonal": claim(x**2 + y**2, ">", 2 * x * y),
    "narrow": claim((x - Rational(22, 7)) ** 2, ">=", Rational(1, 10**9)),
    "far away": claim(sqrt(a), "<=", 10**20),
    "large whole number": claim(1000 * n, ">=", n**2),
    "one side of an or": claim(x, ">=", 0, (x < 0) | (sqrt(x) <= 2)),
    "equation": claim(x * y, "<=", 0.24, Eq(x + y, 1)),
    "circle": claim(x + y, ">=", -1.4, Eq(x**2 + y**2, 1)),
    "not an identity": claim(sqrt(x**2 + y**2), "==", Abs(x) + Abs(y)),
    "thin premises": claim(x, "<=", y, Abs(x - y) <= 1e-6, x * y >= 50),
    "printed Equation (1)": EQ_1.as_printed,
}
TRUE_AND_TRANSCENDENTAL = {
    "exp": claim(1 + x, "<=", exp(x)),
    "log": claim(log(a), "<=", a - 1),
    "cancellation": claim(1 - cos(x), "<=", x**2 / 2),
    "symbolic power": claim((1 - x) ** n, "<=", exp(-n * x), x >= 0, x <= 1),
    "equal to 100 digits": claim(sp.tanh(x), "<", 1),
    "floor of almost 1": claim(floor(1 - exp(-a)), "<=", 0),
    "binomial": claim(sp.binomial(n, k), "<=", (sp.E * n / k) ** k, k <= n),
    "sum": claim(sp.Sum(1 / i, (i, 1, n)), "<=", 1 + log(n)),
    "Gaussian tail": claim(sp.erfc(a / sqrt(2)), "<=", exp(-(a**2) / 2)),
    "Sauer": claim(sp.Sum(sp.binomial(n, i), (i, 0, k)), "<=", (sp.E * n / k) ** k, k <= n),
    "tower": claim(1 / 2 ** (2**n), ">", 0),
}
FALSE_AND_TRANSCENDENTAL = {
    "exp": claim(exp(x), "<=", 1 + x + x**2),
    "strict": claim(1 + x, "<", exp(x)),
    "far away": claim(log(a), "<=", 100),
    "only at 3": claim(n**2, "<=", 2**n),
    "past overflow": claim(exp(a), "<=", a**200 + 10**5),
    "from n = 1,250": claim(sp.binomial(2 * n, n), "<=", 0.9999 * 4**n / sqrt(sp.pi * n)),
    "from n = 1e153": claim(log(n) ** 3, ">=", n ** Rational(1, 20), n >= 3),
    "too strong": claim(sp.cosh(x), "<=", exp(0.49 * x**2)),
    "sum": claim(sp.Sum(1 / i, (i, 1, n)), "<=", 0.6 + log(n)),
}


def each(*tables):
    pairs = [pair for table in tables for pair in table.items()]
    return pytest.mark.parametrize("proposition", [pytest.param(p, id=name) for name, p in pairs])


def some(table, *names):
    return {name: table[name] for name in names}


@each(TRUE_AND_ALGEBRAIC)
def test_z3_proves(proposition):
    assert prove(proposition).verdict == "proved"


@each(FALSE)
def test_z3_refutes(proposition):
    proof = prove(proposition)
    assert proof.verdict == "violated"
    if all(isinstance(value, str) for value in proof.example.values()):
        assert not holds(proposition, proposition.statement, **proof.example)
        assert not unmet_premises(proposition, **proof.example)


@each(TRUE_AND_TRANSCENDENTAL, FALSE_AND_TRANSCENDENTAL)
def test_z3_does_not_judge_functions_that_it_lacks(proposition):
    assert prove(proposition).verdict == "inconclusive"


@each(TRUE_AND_TRANSCENDENTAL, some(TRUE_AND_ALGEBRAIC, "floor", "strict", "equation", "decimal"))
def test_search_raises_no_false_alarm(proposition):
    found = search(proposition)
    assert not found.violated
    assert found.premise_met >= 10
    assert (found.tightness or 0) <= 1


@each(
    FALSE_AND_TRANSCENDENTAL,
    some(FALSE, "strict at an end", "strict on the diagonal", "narrow", "circle", "thin premises"),
)
def test_search_finds_the_violation(proposition):
    assert search(proposition).violated


@pytest.mark.parametrize("by", ["z3", "sympy"])
@each(
    {
        "root": claim(sqrt(x), ">=", 0),
        "cube root": claim(x ** Rational(1, 3), ">=", 0),
        "division": claim(x + 1 / x, ">=", 2, x >= 0),
        "square of an inverse": claim(1 / x**2, ">=", 0),
        "missing case": claim(Piecewise((x, x > 0)), ">", 0),
        "cancelled pole": claim((x**2 - 1) / (x - 1), "==", x + 1),
        "log": claim(log(x) ** 2, ">=", 0),
    }
)
def test_a_statement_that_is_undefined_somewhere_is_not_proved(proposition, by):
    assert prove(proposition, by).verdict == "inconclusive"


@each(
    {
        "bounds": claim(x, "<=", 0, x > 1, x < 1),
        "declared sign": claim(a, "<=", 0, a + b**2 < y, y < 0),
        "no whole number": claim(i, "<=", 0, 3 * i > 1, 3 * i < 2),
        "undefined": claim(x, "<=", 0, sqrt(x) >= 0, x < 0),
        "trivial bound": claim(x, "<=", 2 + y**2, x <= 1, vacuous=2 + y**2 >= 1),
    }
)
def test_nothing_is_proved_from_nothing(proposition):
    assert prove(proposition).verdict == "vacuous"
    assert prove(proposition, "sympy").verdict == "inconclusive"
    assert search(proposition).premise_met == 0


@each(
    {
        "identity": claim(exp(log(a) + x), "==", a * exp(x)),
        "sign from a range": claim(1 - 2 * x, "<=", (1 - x) ** 2, x > 0, x <= 1),
        "log of a large number": claim(1 / log(n), ">", 0, n >= 2),
        "premise as denominator": claim(exp(x) / (n - k), ">", 0, n > k),
    }
)
def test_sympy_proves(proposition):
    assert prove(proposition, "sympy").verdict == "proved"


@each(FALSE_AND_TRANSCENDENTAL)
def test_sympy_proves_nothing_false(proposition):
    assert Signs(Problem.of(proposition)).obstacle()


def test_sympy_gives_a_counterexample():
    assert prove(FALSE_AND_TRANSCENDENTAL["exp"], "sympy").verdict == "violated"


def test_assumptions_that_z3_lacks_give_no_counterexample():
    prime = sp.Symbol("p", prime=True)
    never_four = claim((prime - 4) ** 2, ">=", 1)
    assert prove(never_four).verdict == "inconclusive"
    assert not search(never_four).violated
    assert prove(claim(sp.Symbol("j", odd=True) ** 2, ">=", 1)).verdict == "proved"


def test_a_spent_budget_is_inconclusive():
    assert prove(LEMMA_8, rlimit=100).verdict == "inconclusive"
    fermat = claim((n**3 + k**3 - i**3) ** 2, ">", 0)
    assert prove(fermat, rlimit=20_000).verdict == "inconclusive"


def test_two_symbols_with_one_name_are_refused():
    with pytest.raises(ValueError, match="two different symbols named x"):
        prove(claim(x, "<=", sp.Symbol("x", positive=True)))


def test_an_integral_is_refused():
    with pytest.raises(ValueError, match="closed form"):
        prove(claim(sp.Integral(exp(-x), (x, 0, a)), "<=", 1))


def test_lemma_8_fails_with_constant_041():
    too_strong = replace(LEMMA_8, statement=LEMMA_8.quantity <= 0.41 * LEMMA_8.bound / 2)
    assert prove(too_strong).verdict == "violated"
    assert search(too_strong).tightness == pytest.approx((2**0.5 - 1) / 0.41, rel=1e-3)


@pytest.mark.parametrize(
    ("proposition", "best"),
    [
        (
            claim(a * log(a / b) + (1 - a) * log((1 - a) / (1 - b)), ">=", (a - b) ** 2, a < 1),
            1 / 2,
        ),
        (claim(x * (1 - x), "<=", 1), 1 / 4),
        (claim(a + 1 / a, ">=", 1), 1 / 2),
        (claim(log(n), "<=", n), np.log(3) / 3),
        (claim(1 - cos(x), "<=", x**2), 1 / 2),
    ],
)
def test_tightness_is_the_best_constant(proposition, best):
    assert search(proposition).tightness == pytest.approx(best, rel=1e-3)
