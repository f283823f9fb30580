"""The searches must come close to the worst cases that are known."""

import pytest

from checks.scenarios.leaves import worst_partition
from checks.selftest.support import run_checks
from impl.uncertainty import cheapest_merge

# L³ times the cheapest merge, from an independent optimisation.
KNOWN = {2: 8, 3: 6.75, 4: 6.482, 8: 6.450, 16: 6.600, 32: 6.721, 64: 6.793}


@pytest.mark.parametrize("L", KNOWN)
def test_lemma_9s_worst_partition(L):
    assert L**3 * cheapest_merge(worst_partition(L))[2] == pytest.approx(KNOWN[L], rel=0.01)


@pytest.mark.parametrize(
    "check",
    [
        "eq-1/least-gain",
        "eq-1-sharp/least-gain",
        "claim-5-sharp/worst-distribution",
        "lemma-6/one-concept",
        "lemma-6-sharp/one-concept",
        "lemma-8-sharp/search",
    ],
)
def test_a_bound_that_is_attained_is_found_tight(check):
    (result,) = run_checks(check)
    assert result.tightness == pytest.approx(1, abs=0.01)
