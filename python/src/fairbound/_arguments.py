"""What a keyword may hold, and the texts that it becomes on the command line."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from ._choices import chosen, names_given
from ._errors import InputError
from ._frames import library_of
from ._option import Option
from ._record import Record
from ._values import text_of


class HasColumns(Protocol):
    """A pandas or Polars DataFrame, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


class Array(Protocol):
    """A list, a NumPy array, a Series, or for features also a DataFrame or a dict of these."""

    def __len__(self) -> int: ...


Item = TypeVar("Item")
Many: TypeAlias = Item | Sequence[Item]
FilePath: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = FilePath | HasColumns | Sequence[Mapping[Any, Any]] | Mapping[Any, Array]
#: A column's label, or a condition such as "risk>=5".
Column: TypeAlias = Hashable
Value: TypeAlias = str | float
#: One of scikit-learn's or Fairlearn's, such as `recall_score`.
MetricFunction: TypeAlias = Callable[..., Any]
#: `{"age": [25, 45]}` for "age=25,45".
Pairs: TypeAlias = Mapping[Any, Any]
#: The result of `thresholds`, one of its rules, or the path of a saved rule.
Rule: TypeAlias = FilePath | Record | Mapping[str, Any]


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _items_of(name: str, option: Option, value: Any, labels: Sequence[str]) -> list[Any]:
    if isinstance(value, Mapping):
        return [
            f"{text_of(key)}={','.join(map(text_of, item)) if _is_list(item) else text_of(item)}"
            for key, item in value.items()
        ]
    if not _is_list(value) or (isinstance(value, tuple) and text_of(value) in labels):
        return [value]
    if option.kind == "column" and library_of(value) and not type(value).__name__.endswith("Index"):
        raise InputError(
            f"`{name}` takes a column's name, not its values. For arrays, use fairbound.audit_arrays.",
            "bad-option",
            name,
        )
    return list(value)


def texts_for(name: str, option: Option, value: Any, labels: Sequence[str]) -> list[str]:
    """The flag's values, one for each time that it is given. `labels` name the frames' columns."""

    def refuse(reason: str) -> InputError:
        return InputError(f"`{name}` {reason}.", "bad-option", name)

    if option.kind == "flag":
        if text_of(value) not in ("True", "False", "1", "0") or isinstance(value, str):
            raise refuse(f"must be True or False, not {value!r}")
        return [""] if value else []
    if option.kind == "path":
        if not is_path(value):
            raise refuse(f"must be a path, not {type(value).__name__}")
        return [os.path.expanduser(value)]  # noqa: PTH111 Path would respell it.
    if option.choices:
        texts = chosen(name, option, names_given(option, value))
    else:
        texts = [text_of(item) for item in _items_of(name, option, value, labels)]
    if name == "answer":
        texts = [text.replace("_", "-") for text in texts]
    if len(texts) != 1 and not option.many:
        raise refuse(f"takes one value, not {len(texts):,}")
    for text in texts:
        if option.commas and option.kind == "text" and "," in text:
            raise refuse(f"cannot take {text!r}, which holds a comma. Give several values as a list")
        if "\0" in text:
            raise refuse(f"cannot take {text!r}, which holds a null character")
    # An empty list of missing values says that only blanks are missing.
    return texts or ([""] if name == "missing" else [])
