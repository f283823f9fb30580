"""The one way a hot loop gets compiled."""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile with numba, cached on disk.

    A kernel may call only kernels of its own file: the cache is refreshed when that file changes.
    """
    try:
        return numba.njit(cache=True, error_model="numpy")(function)
    except RuntimeError:  # No writable cache folder, as in a read-only install without a home.
        return numba.njit(error_model="numpy")(function)
