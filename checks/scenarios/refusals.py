"""Bad input must be refused, and by name."""

from collections.abc import Callable

from checks import require


def require_refusal(cause: str, call: Callable[[], object]) -> None:
    """The call must raise a ValueError whose message holds `cause`."""
    try:
        message = f"it returned {type(call()).__name__}"
    except ValueError as error:
        message = str(error)
    require(cause in message, f"bad input is refused with {cause!r}", instead=message)
