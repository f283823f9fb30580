"""A child process for code that may hang or crash. No signal can stop a compiled loop in place."""

from __future__ import annotations

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any

POLL_SECONDS = 0.2
# Once a call has hung the run has failed, and the checks after it need not each wait in full.
PATIENCE_AFTER_A_HANG = 0.1

# When the running call to an implementation began, or 0. A child shares this with its parent.
_call_began: Any = SimpleNamespace(value=0.0)


@contextmanager
def timed() -> Iterator[None]:
    """Marks a stretch of someone else's code, so that a parent can tell when it hangs."""
    outer = _call_began.value
    _call_began.value = outer or time.monotonic()
    try:
        yield
    finally:
        _call_began.value = outer


class Lost(Exception):
    """The child hung or died. The next call starts a new one."""


class Child:
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")
        self._call_began = self._context.RawValue("d", 0.0)
        self._process: Any = None
        self._patience = 1.0

    def call(
        self, function: Callable[..., Any], *arguments: Any, each: float, total: float | None
    ) -> Any:
        """`each` limits one call to an implementation, and `total` the whole, in seconds."""
        if self._process is None:
            self._start()
        began, each = time.monotonic(), each * self._patience
        try:
            self._pipe.send((function, arguments))
            while not self._pipe.poll(POLL_SECONDS):
                now = time.monotonic()
                if now - (self._call_began.value or now) > each:
                    self._patience = PATIENCE_AFTER_A_HANG
                    raise Lost(f"hung: one call took more than the limit of {each:g} s")
                if total and now - began > total:
                    raise Lost(f"did not finish within the check's limit of {total:g} s")
            return self._pipe.recv()
        except (EOFError, OSError):
            status = self.stop(grace=1)
            cause = signal.Signals(-status).name if status < 0 else f"exit status {status}"
            raise Lost(f"crashed its process ({cause})") from None
        except BaseException:
            self.stop()
            raise

    def stop(self, grace: float = 0) -> int:
        process, self._process = self._process, None
        if process is None:
            return 0
        process.join(grace)
        process.kill()
        process.join()
        self._pipe.close()
        return process.exitcode

    def _start(self) -> None:
        self._call_began.value = 0.0
        self._pipe, far_end = self._context.Pipe()
        self._process = self._context.Process(target=_serve, args=(far_end, self._call_began))
        self._process.start()
        far_end.close()


def _serve(pipe: Connection, call_began: Any) -> None:
    global _call_began
    _call_began = call_began
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C then ends even a compiled loop.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    while True:
        function, arguments = pipe.recv()
        pipe.send(function(*arguments))
