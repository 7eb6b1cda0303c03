"""The exceptions. Each carries the engine's own message."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of all of nonant's exceptions."""


class InvalidInput(Error, ValueError):
    """A puzzle cannot be read, an option is wrong, or a backend or form refuses the puzzle's rules."""


class NoSolution(Error):
    """The puzzle has no solution."""


class MultipleSolutions(Error):
    """The puzzle has more than one solution."""


class Timeout(Error, TimeoutError):
    """Time ran out. This proves nothing about the puzzle."""


class Stuck(Error):
    """The known techniques do not finish the puzzle, so it has no grade."""


BY_STATUS: dict[str, type[Error]] = {
    "invalid": InvalidInput,
    "none": NoSolution,
    "multiple": MultipleSolutions,
    "timeout": Timeout,
    "stuck": Stuck,
}


@contextmanager
def translated() -> Iterator[None]:
    """Turn what the native module raises into the package's own exceptions."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise InvalidInput(str(error)) from None
    except TimeoutError as error:
        raise Timeout(str(error)) from None
