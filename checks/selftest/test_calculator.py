import json
import math
from fractions import Fraction

import mpmath
import pytest

from checks.cli import main
from theory import bound, builtin_claims, solve
from theory.evaluate import exact


def test_huge_sizes_neither_overflow_nor_underflow():
    m, k = 10**12, 10**5
    for epsilon in (1e-6, 1e-3):  # The bound is about 10^765,706 and 10^-433,311,730.
        answer = bound("compression-theorem", m=m, k=k, epsilon=epsilon)
        logarithm = (m - k) * math.log1p(-epsilon) + k * math.log(m)
        assert float(mpmath.log(answer.value)) == pytest.approx(logarithm, rel=1e-12)
        assert answer.vacuous == (logarithm > 0)


@pytest.mark.parametrize(
    ("gamma", "m0", "epsilon", "least"),
    [(0.3, 2, 0.1, 9_574), (0.1, 65, 0.2, 3_780_417), (0.1, 65, 0.1, 8_305_809)],
)
def test_the_least_sample_size(gamma, m0, epsilon, least):
    assert solve("sample-size", "m", gamma=gamma, m0=m0, epsilon=epsilon, delta=0.1) == least


def test_a_sufficient_sample_size_can_be_followed_by_insufficient_ones():
    at = {"gamma": 0.3, "m0": 2, "epsilon": 0.1, "delta": 0.1}
    sizes = (9_573, 9_574, 9_701, 9_702, 9_781, 9_782)
    assert [bound("sample-size", m=m, **at).holds for m in sizes] == [0, 1, 1, 0, 0, 1]


def test_solving_for_a_goal_inverts_the_bound():
    at = {"k": 3, "delta": "1/20"}
    m = solve("compression-corollary", "m", err=0.01, **at)
    values = [bound("compression-corollary", m=size, **at).value for size in (m, m - 1)]
    assert values[0] <= 0.01 < values[1]


@pytest.mark.parametrize(
    ("text", "number"),
    [("1e6", 10**6), ("1/4", Fraction(1, 4)), ("0.1", Fraction(1, 10)), ("2^64", 2**64)],
)
def test_numbers_are_read_exactly(text, number):
    assert exact(text) == number


@pytest.mark.parametrize(
    ("goal", "printed"), [("t=48", "0.333333333334"), ("t=160/3", "0.3"), ("t=160", "0.1")]
)
def test_a_printed_solution_is_itself_sufficient(goal, printed, capsys):
    assert main(["bound", "theorem-10", "gamma=1/2", goal, "--solve", "epsilon"]) == 0
    assert capsys.readouterr().out.startswith(f"epsilon = {printed}\n")


def test_the_command_prints_value_premises_and_vacuity(capsys):
    assert main(["bound", "lemma-11", "a=2", "b=2", "m=25000", "opt=0.1", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert round(answer["value"], 4) == 0.3125
    assert (answer["premises_hold"], answer["vacuous"]) == (True, False)
    assert main(["bound", "lemma-11", "a=2", "b=2", "m=2e3", "opt=1/10"]) == 0
    assert "vacuous: yes" in capsys.readouterr().out
    assert main(["bound", "lemma-11", "a=2", "b=2", "m=3", "opt=0.1"]) == 0
    assert "premises: fail" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lemma-11", "a=2", "b=2", "opt=0.1"], "needs a value for m"),
        (["lemma-11", "z=2"], "unknown symbol 'z'"),
        (["lema-11"], "the nearest is lemma-11"),
        (["lemma-9", "L=open('ran','w')"], "is not a number"),
        (["lemma-9", "L=9**9**9"], "is not a number"),
        (["lemma-9", "L=1/0"], "divides by zero"),
        (["lemma-9", "L"], "NAME=VALUE"),
        (["lemma-9", "L=3", "--solve", "L"], "both given and asked for"),
    ],
)
def test_bad_arguments_get_one_line(words, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["bound", *words]) == 2
    complaint = capsys.readouterr().err
    assert message in complaint and complaint.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("claim", builtin_claims().values(), ids=builtin_claims())
def test_every_claim_is_shown_with_all_its_symbols_explained(claim, capsys):
    assert main(["claims", claim.id]) == 0
    assert "LaTeX" in capsys.readouterr().out
    assert claim.named_symbols.keys() <= {symbol.name for symbol in claim.symbols}
    assert set(claim.uses) <= builtin_claims().keys()
