"""python -m checks.selftest.mutation [named [NAME ...] | automatic]"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from checks.cli import cores
from checks.selftest.mutation import named_bugs
from checks.selftest.mutation.automatic import sample
from checks.selftest.mutation.laboratory import GROUPS, Laboratory, group_of
from checks.selftest.mutation.survivors import EQUIVALENT

GOAL = 0.95  # of the automatic mutants that change behaviour


def run_named(laboratory, bugs, pool):
    """Prints the Markdown table of which kind of check catches which bug."""

    def attempt(bug):
        source = bug.applied_to((laboratory.tree / bug.file).read_text(encoding="utf-8"))
        checks = laboratory.relevant(bug.file, bug.claims)
        groups = {group: [c for c in checks if group_of(c) == group] for group in GROUPS}
        return laboratory.failures(bug.file, source, groups)

    print(f"| Bug | {' | '.join(GROUPS)} |\n{'| --- ' * (len(GROUPS) + 1)}|")
    missed = []
    for bug, found in zip(bugs, pool.map(attempt, bugs), strict=True):
        cells = [_cell((found or {}).get(group)) for group in GROUPS]
        print(f"| `{bug.name}` | {' | '.join(cells)} |", flush=True)
        if not found:
            missed.append(bug.name + (" (does not import or compile)" if found is None else ""))
    print(f"\nCaught {len(bugs) - len(missed)} of {len(bugs)} named bugs.", *missed, sep="\n  ")
    return not missed


def _cell(failure):
    if not failure:
        return ""
    return failure["id"].partition("/")[0] + (" (error)" if failure["verdict"] == "error" else "")


def run_automatic(laboratory, seed, size, only, pool):
    def attempt(mutant):
        if mutant.change.endswith(tuple(EQUIVALENT)):
            return "equivalent"
        groups = {"quick": laboratory.relevant(mutant.file)}
        found = laboratory.failures(mutant.file, mutant.source, groups)
        return (
            "not counted" if found is None else found["quick"]["verdict"] if found else "SURVIVED"
        )

    mutants = [
        m for m in islice(sample(laboratory.tree, seed), size) if only in f"{m.file}:{m.line}"
    ]
    outcomes = []
    for mutant, outcome in zip(mutants, pool.map(attempt, mutants), strict=True):
        outcomes.append(outcome)
        print(f"{outcome:11} {mutant.file}:{mutant.line}: {mutant.change}", flush=True)
    caught, survived = (
        outcomes.count("violated") + outcomes.count("error"),
        outcomes.count("SURVIVED"),
    )
    print(
        f"\nCaught {caught} of {caught + survived} automatic mutants "
        f"({outcomes.count('error')} by an error); {outcomes.count('equivalent')} equivalent; "
        f"{outcomes.count('not counted')} do not import or compile."
    )
    return caught >= GOAL * (caught + survived)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("which", nargs="?", choices=("named", "automatic"))
    parser.add_argument("names", nargs="*", help="only these bugs, on their own claims")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--size", type=int, default=130, help="automatic mutants to draw")
    parser.add_argument("--only", default="", help="those of them whose file:line holds this")
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    bugs = [bug for bug in named_bugs() if bug.name in (options.names or [bug.name])]
    for name in set(options.names) - {bug.name for bug in bugs}:
        parser.error(f"no bug is named {name}")
    passed = True
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(options.jobs) as pool:
        laboratory = Laboratory(folder)
        if not options.names:
            laboratory.run_baseline()
        if options.which != "automatic":
            passed &= run_named(laboratory, bugs, pool)
        if options.which != "named":
            passed &= run_automatic(laboratory, options.seed, options.size, options.only, pool)
    return 0 if passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
