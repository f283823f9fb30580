"""Runs inside a copy of the source: one JSON line as each check starts, and one as it ends.

Reads {"groups": {name: [check id, ...]}, "limits": {check id: seconds}, "trace": bool}.
Each group stops at its first failure.
"""

import faulthandler
import json
import resource
import sys
import time
from pathlib import Path

from checks.harness.runner import run_check
from checks.harness.settings import Settings
from checks.harness.suite import plan
from checks.harness.tree import INSTALLED
from reports.wording import fails

MEMORY = 8 * 2**30  # a mutant may ask for any amount


def say(**fields):
    print(json.dumps(fields), flush=True)


def traced(check):
    """The result, and the files whose Python functions the check called."""
    files = set()
    sys.settrace(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        result = run_check(check, Settings())
    finally:
        sys.settrace(None)
    ours = (Path(file) for file in files if file.startswith(str(INSTALLED / "impl")))
    return result, sorted(path.relative_to(INSTALLED).as_posix() for path in ours)


def main():
    order = json.load(sys.stdin)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    checks = {check.id: check for check in plan(Settings()).checks}
    for group, ids in order["groups"].items():
        for check in map(checks.__getitem__, ids):
            say(group=group, id=check.id, verdict="error", detail="hung or crashed", fails=True)
            faulthandler.dump_traceback_later(order["limits"].get(check.id, 300), exit=True)
            began = time.perf_counter()
            result, files = traced(check) if order["trace"] else (run_check(check, Settings()), [])
            say(
                group=group,
                id=check.id,
                verdict=result.verdict,
                detail=result.detail,
                fails=fails(result, variant=False),
                files=files,
                seconds=time.perf_counter() - began,
            )
            if fails(result, variant=False):
                break


if __name__ == "__main__":
    main()
