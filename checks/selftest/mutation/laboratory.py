"""A frozen copy of the source, and the checks of `quick` run on changed copies of it."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from checks.cli import WORKER_ENVIRONMENT
from checks.harness.monte_carlo import Experiment
from checks.harness.settings import Settings
from checks.harness.suite import plan
from checks.harness.tree import INSTALLED, PACKAGES, environment_of

GROUPS = ("printed guarantees", "sharper bounds", "exact laws", "step checks")
COMPILE_ERRORS = ("TypingError", "LoweringError", "UnsupportedError", "NumbaError")


def group_of(check):
    definition = check.definition
    if isinstance(definition, Experiment) and definition.proposition.relation == "==":
        return "exact laws"
    if definition.kind not in ("proof", "run") or definition.part:
        return "step checks"
    return "sharper bounds" if check.claim.id.endswith("-sharp") else "printed guarantees"


class Laboratory:
    def __init__(self, folder):
        self.tree = Path(folder) / "original"
        self.checks = plan(Settings()).checks
        self.baseline = {}
        self.kills = Counter()
        for package in PACKAGES:
            shutil.copytree(INSTALLED / package, self.tree / package)

    def run_baseline(self):
        """Unchanged code must pass. Also compiles, and learns which check calls which file."""
        self.baseline = self._probe(self.tree, {c.id: [c.id] for c in self.checks}, trace=True)
        if failed := [c.id for c in self.checks if self.baseline.get(c.id, {}).get("fails", True)]:
            raise SystemExit(f"unchanged code fails {failed[0]}")

    def relevant(self, file, claims=()):
        """Checks that have caught a change to this file come first, then the quickest."""
        calling = {id for id, line in self.baseline.items() if file in line["files"]}
        if not calling and not claims:  # A file of kernels alone leaves no trace.
            calling = {id for id, line in self.baseline.items() if line["files"]}
        chosen = [c for c in self.checks if c.id in calling or c.claim.id in claims]
        seconds = {id: line["seconds"] for id, line in self.baseline.items()}
        return sorted(chosen, key=lambda c: (-self.kills[file, c.id], seconds.get(c.id, 0)))

    def failures(self, file, source, groups):
        """The first failure in each group of checks; None if it does not import or compile."""
        with tempfile.TemporaryDirectory() as folder:
            tree = Path(shutil.copytree(self.tree, Path(folder) / "changed"))
            (tree / file).write_text(source, encoding="utf-8")
            # Only this file's bytecode and kernels are stale: kernels never call across files.
            for stale in (tree / file).parent.glob(f"__pycache__/{Path(file).stem}.*"):
                stale.unlink()
            found, groups = {}, {name: [c.id for c in checks] for name, checks in groups.items()}
            while groups := {name: ids for name, ids in groups.items() if ids}:
                lines = self._probe(tree, groups).values()
                if not lines or any(e in line["detail"] for line in lines for e in COMPILE_ERRORS):
                    return None
                found |= {line["group"]: line for line in lines if line["fails"]}
                # A hang or a crash ends the probe, so go on with the groups that it did not reach.
                reached = {line["group"] for line in lines}
                groups = {name: ids for name, ids in groups.items() if name not in reached}
        self.kills.update((file, line["id"]) for line in found.values())
        return found

    def _probe(self, tree, groups, trace=False):
        limits = {id: 30 + 5 * line["seconds"] for id, line in self.baseline.items()}
        environment = {**environment_of(tree), **WORKER_ENVIRONMENT}
        del environment["NUMBA_CACHE_DIR"]  # The cache beside the sources is the tree's own too.
        done = subprocess.run(
            [sys.executable, "-m", "checks.selftest.mutation.probe"],
            input=json.dumps({"groups": groups, "limits": limits, "trace": trace}),
            env=environment,
            cwd=tree,
            capture_output=True,
            text=True,
        )
        return {line["id"]: line for line in map(json.loads, done.stdout.splitlines())}
