"""The command's words in Python's spelling: `--min-ratio 0.8` is `min_ratio=0.8`."""

import re
import textwrap
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import TypeVar, cast

from ._errors import InputError
from ._options import COMMANDS, OPTIONS, REMOVED, option_of

Function = TypeVar("Function", bound=Callable[..., object])

QUOTED = r'"(?:[^"\\]|\\.)*"'
SHELL_QUOTED = r"'[^']*'(?:\\''[^']*')*"
#: Quoted text comes first, since it is the user's own and must stay as it is.
QUOTE_COMMAND_OR_FLAG = re.compile(
    rf"{QUOTED}|\bfairbound (?P<command>{'|'.join(COMMANDS)})\b|(?<![\w-])--(?P<flag>[a-z]+(?:-[a-z]+)*)"
)
NEXT_WORD = re.compile(rf"[ =]({QUOTED}|{SHELL_QUOTED}|(?!--)\S+?(?=[.,;:)]*(?:\s|$)))")

OWN_HELP = {
    "data": "a pandas or Polars DataFrame, an Arrow table, a list of dicts, or one or more paths",
    "name": "which demo to run",
    "y_true": "the true outcomes, or None",
    "y_pred": "the model's decisions, or None to give `y_score` and `threshold`",
    "sensitive_features": "one attribute as an array, or several as a DataFrame, a dict or a 2-D array",
    "y_score": "the model's scores",
    "sample_weight": "survey weights",
    "control_features": "compare only inside each value of these; in the forms of `sensitive_features`",
    "pos_label": "the value that means yes, unless it is 1, True or yes",
}


def snake_case(key: str) -> str:
    return re.sub(r"(?<=[a-z0-9])[A-Z]", r"_\g<0>", key).lower()


def in_python(message: str) -> str:
    """The message with each flag as a keyword, and each command as a function."""
    parts, position = [], 0
    while found := QUOTE_COMMAND_OR_FLAG.search(message, position):
        text, end = found[0], found.end()
        if found["command"]:
            text = f"fairbound.{found['command'].replace('-', '_')}"
        elif found["flag"] and (name := found["flag"].replace("-", "_")) in OPTIONS:
            text, end = _keyword(name, message, found)
        parts += [message[position : found.start()], text]
        position = end
    return "".join(parts) + message[position:]


def _keyword(name: str, message: str, flag: re.Match[str]) -> tuple[str, int]:
    """The keyword, with its value if one follows the flag, and where that ends in the message."""
    option = OPTIONS[name]
    if option.kind == "flag":
        return f"{name}=True", flag.end()
    following = NEXT_WORD.match(message, flag.end())
    word = following[1] if following else ""
    is_advice = message.endswith(": ", 0, flag.start()) and message[flag.end() + 1 :].rstrip(".") == word
    is_value = is_advice or word in option.choices.split() or re.search(r"[^a-z']|^'", word)
    if not following or not is_value or word.startswith("("):
        return f"`{name}`", flag.end()
    if word.startswith("'"):
        word = word[1:-1].replace("'\\''", "'")
    elif word.startswith('"') or option.kind == "number":
        return f"{name}={word}", following.end()
    values = ['"' + each.replace('"', '\\"') + '"' for each in (word.split(",") if option.commas else [word])]
    return f"{name}={values[0] if len(values) == 1 else '[' + ', '.join(values) + ']'}", following.end()


def documented(command: str) -> Callable[[Function], Function]:
    """Adds each parameter's help to the function's docstring, and explains a keyword that was removed."""

    def help_of(name: str) -> str:
        if name in OWN_HELP:
            return OWN_HELP[name]
        option = option_of(command, name)
        choices = f": {', '.join(option.choices.split())}" if option.choices else ""
        return in_python(option.help) + choices + ("; one or a list" if option.many else "")

    def document(function: Function) -> Function:
        lines = [
            textwrap.fill(f"    {name}: {help_of(name)}", 100, subsequent_indent=" " * 8)
            for name in signature(function).parameters
        ]
        function.__doc__ = "\n".join([function.__doc__ or "", "", "Args:", *lines])

        @wraps(function)
        def checked(*arguments: object, **keywords: object) -> object:
            for name in keywords.keys() & REMOVED.keys():
                raise InputError(f"`{name}` was removed. {in_python(REMOVED[name])}", "bad-option", name)
            return function(*arguments, **keywords)

        return cast(Function, checked)

    return document
