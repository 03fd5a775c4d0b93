"""Every error that the kit raises on purpose."""

from typing import Any


class TheoremCheckError(Exception):
    """The root of the kit's errors. The command line shows these without a traceback."""


class InvalidArgument(TheoremCheckError, ValueError):
    """An argument, a statement or a file is not what was expected, or is past a stated limit."""


class Refused(TheoremCheckError):
    """The kernel refused a term, a rule application or a proof record."""


class Unproved(TheoremCheckError):
    """A step of a derivation could not be justified."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a check or a hunt. ``result`` covers the work that was finished."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result
