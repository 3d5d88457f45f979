"""The command's words in Python's spelling: `--min-ratio 0.8` is `min_ratio=0.8`."""

import json
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import signature
from typing import Any, TypeVar, cast

from ._errors import InputError, Part
from ._option import Option
from ._options import OPTIONS, REMOVED, option_of

Function = TypeVar("Function", bound=Callable[..., object])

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
    return re.sub(r"(?<=[a-z0-9])[A-Z]", r"_\g<0>", key).lower().replace("-", "_")


def in_python(notice: Mapping[str, Any]) -> str:
    """The message of a notice or an error, with each option as a keyword and each command as a function."""
    return spelled(notice["parts"]) if "parts" in notice else str(notice["message"])


def spelled(parts: Sequence[Part], renamed: Mapping[str, str] | None = None) -> str:
    """`renamed` gives the keywords of a function that has its own names for some options."""
    return "".join(_spelled(part, renamed or {}) for part in parts)


def _spelled(part: Part, renamed: Mapping[str, str]) -> str:
    if part["kind"] == "command":
        return f"fairbound.{snake_case(part['command'])}"
    name = snake_case(part.get("option", ""))
    if name not in OPTIONS:
        return part["text"]
    option, value = OPTIONS[name], part.get("value")
    if option.kind == "flag":
        return f"{name}=True"
    if value is None or name in renamed:
        return f"`{renamed.get(name, name)}`"
    return f"{name}={literal_of(option, [value])}"


def literal_of(option: Option, texts: Sequence[str]) -> str:
    """A flag's values, as Python would be given them."""
    items = [item for text in texts for item in (text.split(",") if option.commas else [text])]
    values = [
        item
        if option.kind == "number"
        else json.dumps(snake_case(item) if option.choices else item, ensure_ascii=False)
        for item in items
    ]
    return values[0] if len(values) == 1 else f"[{', '.join(values)}]"


def documented(command: str) -> Callable[[Function], Function]:
    """Adds each parameter's help to the function's docstring, and explains a keyword that was removed."""

    def help_of(name: str) -> str:
        if name in OWN_HELP:
            return OWN_HELP[name]
        option = option_of(command, name)
        choices = f": {', '.join(map(snake_case, option.choices.split()))}" if option.choices else ""
        return option.help + choices + ("; one or a list" if option.many else "")

    def document(function: Function) -> Function:
        lines = [
            textwrap.fill(f"    {name}: {help_of(name)}", 100, subsequent_indent=" " * 8)
            for name in signature(function).parameters
        ]
        function.__doc__ = "\n".join([function.__doc__ or "", "", "Args:", *lines])

        @wraps(function)
        def checked(*arguments: object, **keywords: object) -> object:
            for name in keywords.keys() & REMOVED.keys():
                raise InputError(f"`{name}` was removed. {REMOVED[name]}", "bad-option", name)
            return function(*arguments, **keywords)

        return cast(Function, checked)

    return document
