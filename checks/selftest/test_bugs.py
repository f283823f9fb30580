"""The planted bugs are run by `tox -e mutants`. These tests keep them applicable."""

import sys

import pytest
from numba.extending import is_jitted

from checks.harness.loading import import_all
from checks.harness.tree import INSTALLED
from checks.selftest.mutation import named_bugs
from theory import builtin_claims


@pytest.mark.parametrize("bug", named_bugs(), ids=lambda bug: bug.name)
def test_a_bug_applies_to_todays_source(bug):
    source = (INSTALLED / bug.file).read_text(encoding="utf-8")
    changed = bug.applied_to(source)
    assert changed != source and compile(changed, bug.file, "exec")
    assert set(bug.claims) <= builtin_claims().keys()


def test_no_kernel_calls_a_kernel_of_another_file():
    """numba would keep its cached code when that other file changed."""
    kernels = [
        thing.py_func
        for module in import_all("impl")
        for thing in vars(module).values()
        if is_jitted(thing)
    ]
    assert kernels
    for kernel in kernels:
        names = vars(sys.modules[kernel.__module__])
        called = filter(is_jitted, map(names.get, kernel.__code__.co_names))
        assert {each.py_func.__module__ for each in called} <= {kernel.__module__}
