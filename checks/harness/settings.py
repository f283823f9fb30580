"""All that a worker must know about a run. It travels as one JSON string."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field
from typing import Any, Literal

CALL_SECONDS = {"quick": 30.0, "deep": 300.0}  # for one call to an outside implementation
CALLS_A_CHECK = 15  # a whole check may take this many times as long


@dataclass(frozen=True, kw_only=True)
class Table:
    path: str
    label: str
    arrays: bytes  # x and y, in NumPy's .npz format


@dataclass(frozen=True, kw_only=True)
class Sweep:
    axes: dict[str, list[Any]] = field(default_factory=dict)
    trials: int | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    ids: list[str] = field(default_factory=list)
    seed: int = 0
    profile: Literal["quick", "deep"] = "quick"
    targets: dict[str, str] = field(default_factory=dict)  # role -> outside implementation
    variant: bool = False
    claim_files: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)  # the text of the user's files, by path
    table: Table | None = None
    sweep: Sweep | None = None
    timeout: float | None = None

    @property
    def call_seconds(self) -> float:
        return self.timeout or CALL_SECONDS[self.profile]

    @property
    def check_seconds(self) -> float | None:
        """A sweep takes as long as the user's grid needs, unless they set a limit."""
        if self.sweep and not self.timeout:
            return None
        return CALLS_A_CHECK * max(self.call_seconds, CALL_SECONDS[self.profile])

    def command(self, *selection: str) -> str:
        """The command that runs the selection under these settings."""
        words = ["boostcheck", "simulate" if self.sweep else "verify", *selection]
        words += ["--seed", str(self.seed)]
        if not self.sweep:
            words += ["--profile", self.profile]
        elif self.sweep.trials:
            words += ["--trials", str(self.sweep.trials)]
        for role, target in self.targets.items():
            words += ["--impl", f"{role}={target}"]
        for path in self.claim_files:
            words += [f"--claims={path}"]
        if self.table:
            words += [f"--data={self.table.path}", f"--label={self.table.label}"]
        if self.timeout:
            words += ["--timeout", f"{self.timeout:g}"]
        return shlex.join(words + ["--variant"] * self.variant)
