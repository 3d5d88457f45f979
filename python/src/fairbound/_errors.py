"""What the client raises and warns with."""


class FairboundError(Exception):
    """Any failure of fairbound."""


class CommandError(FairboundError):
    """The `fairbound` command is missing or too old, or it failed for a reason other than the input."""


class InputError(FairboundError, ValueError):
    """The data or the options cannot be used. The message names the cause and the way out.

    `code` is the kind of fault, such as "unknown-column". `option` is the keyword at fault, or None.
    """

    def __init__(self, message: str, code: str = "bad-input", option: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.option = option


class FairboundWarning(UserWarning):
    """One of a result's warnings or caveats. `code` is stable, and the message is not."""

    def __init__(self, message: str, code: str = "note") -> None:
        super().__init__(message)
        self.code = code
