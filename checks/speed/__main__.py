"""python -m checks.speed [TEXT ...]: time the jobs whose name and size hold every TEXT.

Ours and the peers take turns in one process, on one thread. Each figure is the least processor
time of up to seven turns; a peer that takes seconds gets fewer.
"""

from __future__ import annotations

import ctypes
import gc
import os
import re
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from checks.cli import WORKER_ENVIRONMENT
from checks.speed.job import Contestant, Job, Peer

TURNS = 7
ENOUGH_SECONDS = 3.0  # a contestant that has run this long in all takes no further turn
SHORTEST_TURN = 0.05  # quicker calls are repeated within a turn


@dataclass
class Record:
    contestant: Contestant
    accuracy: float | None = None
    megabytes: float = 0.0
    seconds: list[float] = field(default_factory=list)


def first_turn(job: Job, contestant: Contestant, data: Any) -> Record:
    """Checks the result, and measures memory. Its time counts only for a slow peer."""
    began = time.process_time()
    result, megabytes = with_peak_memory(contestant, data)
    elapsed = time.process_time() - began
    if not isinstance(contestant, Peer):
        verdict = job.verify(data, result)
        if verdict is not None and not verdict:
            raise SystemExit(f"{contestant.name} gave a wrong result in {job.name}, {job.size}")
    accuracy = contestant.score(data, result) if contestant.score else None
    if isinstance(contestant, Peer) and elapsed > ENOUGH_SECONDS:
        return Record(contestant, accuracy, megabytes, [elapsed])
    del result
    return Record(contestant, accuracy, with_peak_memory(contestant, data)[1])  # now compiled


def with_peak_memory(contestant: Contestant, data: Any) -> tuple[Any, float]:
    """The result, and how far the resident set rose during the call, in MB. Linux only."""

    def resident(which: str) -> float:
        status = Path("/proc/self/status").read_text()
        return int(re.findall(rf"{which}:\s*(\d+)", status)[0]) / 1024

    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    return contestant.run(data), resident("VmHWM") - before


def turn(contestant: Contestant, data: Any) -> float:
    began, calls = time.process_time(), 0
    while (elapsed := time.process_time() - began) < SHORTEST_TURN:
        contestant.run(data)
        calls += 1
    return elapsed / calls


def race(job: Job) -> list[str]:
    data = job.prepare()
    records = [first_turn(job, each, data) for each in (*job.interfaces, *job.peers)]
    for _ in range(TURNS):
        for record in records:
            if sum(record.seconds) < ENOUGH_SECONDS:
                record.seconds.append(turn(record.contestant, data))
    ours, peers = records[: len(job.interfaces)], records[len(job.interfaces) :]
    return [row(job, mine, peer) for mine in ours for peer in peers]


def row(job: Job, mine: Record, theirs: Record) -> str:
    peer, speed_up = theirs.contestant, min(theirs.seconds) / min(mine.seconds)
    assert isinstance(peer, Peer)
    ratio = f"{speed_up:.1f}x as fast"
    target, met = f">= {peer.target:g}x" if peer.target else "", speed_up >= (peer.target or 0)
    if not peer.target and speed_up < 1:
        ratio = f"{1 / speed_up:.2f}x its time"
    if peer.at_most:
        target, met = f"<= {peer.at_most:g}x", 1 / speed_up <= peer.at_most
    cells = (
        job.name,
        job.size,
        cell(mine),
        cell(theirs),
        ratio,
        target + " **missed**" * (not met),
    )
    return f"| {' | '.join(cells)} |"


def cell(record: Record) -> str:
    accuracy = "" if record.accuracy is None else f", {record.accuracy:.1%}"
    milliseconds = float(f"{1000 * min(record.seconds):.3g}")
    return f"{record.contestant.name}: {milliseconds:,g} ms, {record.megabytes:.0f} MB{accuracy}"


def main() -> int:
    os.environ.update(WORKER_ENVIRONMENT)
    from checks.harness.loading import import_all  # NumPy reads the thread counts as it loads.

    jobs = [job for module in import_all("checks.speed") for job in getattr(module, "JOBS", ())]
    jobs = [job for job in jobs if all(text in f"{job.name} {job.size}" for text in sys.argv[1:])]
    print("| Job | Size | Ours: time, memory, accuracy | Peer | Ratio | Target |")
    print("| --- " * 6 + "|")
    rows = []
    for job in jobs:
        rows += (new := race(job))
        print(*new, sep="\n", flush=True)
    notes = (f"- {peer.name}: {peer.note}" for job in jobs for peer in job.peers if peer.note)
    print("", *dict.fromkeys(notes), sep="\n")
    return 1 if not rows or any("missed" in each for each in rows) else 0


if __name__ == "__main__":
    raise SystemExit(main())
