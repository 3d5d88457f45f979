"""What the client raises and warns with."""

from collections.abc import Mapping, Sequence

#: A piece of one of the command's messages: text, a value, an option or a command.
Part = Mapping[str, str]


class FairboundError(Exception):
    """Any failure of fairbound."""


class CommandError(FairboundError):
    """The `fairbound` command is missing or too old, or it failed for a reason other than the input."""


class InputError(FairboundError, ValueError):
    """The data or the options cannot be used. The message names the cause and the way out.

    `code` is the kind of fault, such as "unknown-column". `option` is the keyword at fault, or None.
    """

    def __init__(
        self, message: str, code: str = "bad-input", option: str | None = None, parts: Sequence[Part] = ()
    ) -> None:
        super().__init__(message)
        self.parts = parts
        self.code = code
        self.option = option


class FairboundWarning(UserWarning):
    """One of a result's warnings or caveats. `code` is stable, and the message is not."""

    def __init__(self, message: str, code: str = "note") -> None:
        super().__init__(message)
        self.code = code
