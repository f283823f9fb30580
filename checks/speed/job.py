"""What a benchmark is made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Contestant:
    name: str
    run: Callable[[Any], Any]  # data -> result; only this is timed
    score: Callable[[Any, Any], float] | None = None  # (data, result) -> accuracy


@dataclass(frozen=True)
class Peer(Contestant):
    """We must be `target` times as fast; or, for a physical floor, take `at_most` times as long."""

    target: float | None = None
    at_most: float | None = None
    note: str = ""  # where it does different work


@dataclass(frozen=True, kw_only=True)
class Job:
    name: str
    size: str
    prepare: Callable[[], Any]
    ours: Contestant | Sequence[Contestant]  # one for each interface: function, estimator
    peers: Sequence[Peer]
    verify: Callable[[Any, Any], object]  # (data, our result): raises or returns False if wrong

    @property
    def interfaces(self) -> Sequence[Contestant]:
        return [self.ours] if isinstance(self.ours, Contestant) else self.ours
