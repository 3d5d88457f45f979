"""A Python value as the text that the command reads it from. A missing value is the empty text."""

import datetime
import decimal
import enum
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any


def _float_text(value: float) -> str:
    if value != value:
        return ""
    # pandas turns a column of whole numbers into floats as soon as one is missing.
    return str(int(value)) if value.is_integer() and abs(value) < 1e21 else repr(value)


def _decimal_text(value: decimal.Decimal) -> str:
    # With 18 places, str() would write zero as 0E-18.
    return "" if value.is_nan() else format(value, "f")


def _moment_text(value: datetime.datetime) -> str:
    return value.isoformat().removesuffix("T00:00:00")


PLAIN_TYPES: dict[type, Callable[[Any], str]] = {
    str: str,
    int: str,
    bool: str,
    float: _float_text,
    decimal.Decimal: _decimal_text,
    type(None): lambda _: "",
    datetime.datetime: _moment_text,
}


def _is_nested(value: Any) -> bool:
    return isinstance(value, (Mapping, list)) or (type(value).__name__ == "ndarray" and value.ndim > 0)


def _as_json(value: Any) -> Any:
    """A dict or a list with texts for its keys and plain values, so that a dotted name can reach into it."""
    if isinstance(value, Mapping):
        return {text_of(key): _as_json(part) for key, part in value.items()}
    return [_as_json(part) for part in value] if _is_nested(value) else text_of(value) or None


def text_of(value: Any) -> str:
    if plain := PLAIN_TYPES.get(type(value)):
        return plain(value)
    if type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return ""
    if isinstance(value, enum.Enum):
        return text_of(value.value)
    if isinstance(value, datetime.datetime):
        return _moment_text(value)
    if _is_nested(value):
        return json.dumps(_as_json(value), ensure_ascii=False)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, tuple):
        # The label of a column in a pandas MultiIndex.
        return ".".join(filter(None, map(text_of, value)))
    if getattr(value, "shape", None) == () and getattr(value.dtype, "kind", None) == "f":
        # NumPy prints a 32-bit 0.7 as 0.7. As a Python float it would be 0.699999988, under a cut at 0.7.
        return _float_text(float(str(value)))
    text = str(value)
    return "" if text in ("NaN", "NaT") and value != value else text


def texts_of(values: Iterable[Any]) -> list[str]:
    return [text_of(value) for value in values]


def short_floats(texts: Iterable[str | None]) -> list[str]:
    """32-bit floats that their own library has printed, written as other floats are."""
    return ["" if text is None else _float_text(float(text)) for text in texts]
