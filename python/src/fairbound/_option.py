"""What the client knows of one of the command's options."""

from typing import Literal, NamedTuple


class Option(NamedTuple):
    kind: Literal["flag", "number", "choice", "text", "column", "path", "table", "rule"]
    help: str
    many: bool = False
    #: The command splits each value at commas.
    commas: bool = False
    #: With spaces between.
    choices: str = ""
