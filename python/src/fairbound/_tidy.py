"""A result's lists of objects as flat rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ._spelling import in_python, snake_case

#: The keys inside these need no prefix to be understood.
UNPREFIXED = ("metrics", "confusion")


def _is_table(value: object) -> bool:
    return isinstance(value, list) and len(value) > 0 and all(isinstance(item, dict) for item in value)


def _with_keywords(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A notice's parts are no table: they only spell its message."""
    if not fields.keys() >= {"message", "parts"}:
        return fields
    return {"code": fields["code"], "message": in_python(fields)}


def _cells(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and value.keys() >= {"kind", "value", "low", "high"}:
        for suffix, key in (("", "value"), ("_low", "low"), ("_high", "high")):
            yield name + suffix, float("nan" if value[key] is None else value[key])
        if "reason" in value:
            yield f"{name}_reason", value["reason"]
    elif isinstance(value, dict):
        for key, inner in _with_keywords(value).items():
            prefix = "" if name in ("", *UNPREFIXED) else f"{name}_"
            yield from _cells(prefix + snake_case(key), inner)
    elif name == "conditions":
        yield name, " & ".join(f"{part['column']}={','.join(part['values'])}" for part in value)
    elif isinstance(value, list):
        # A list of objects is a table of its own.
        if value and not _is_table(value):
            yield name, " & ".join(map(str, value))
    elif name not in UNPREFIXED:
        yield name, value


def flat(fields: Mapping[str, Any]) -> dict[str, Any]:
    """One object as one row. An estimate becomes three numbers, and a list of names one text."""
    return dict(_cells("", dict(fields)))


def table_names(fields: Mapping[str, Any]) -> list[str]:
    """The path of each list of objects, such as "comparisons" or "periods.comparisons"."""
    names: dict[str, None] = {}
    for key, value in _with_keywords(fields).items():
        if _is_table(value):
            names[snake_case(key)] = None
        for item in value if _is_table(value) else [value] if isinstance(value, dict) else []:
            names.update((f"{snake_case(key)}.{inner}", None) for inner in table_names(item))
    return list(names)


def rows_at(fields: Mapping[str, Any], path: Sequence[str]) -> list[dict[str, Any]] | None:
    """The rows of the list at `path`, each after the fields of the rows that hold it, or else None."""
    if not path:
        return [flat(fields)]
    value = next((value for key, value in fields.items() if path[0] in (key, snake_case(key))), None)
    if isinstance(value, dict):
        return rows_at(value, path[1:])
    if value != [] and not _is_table(value):
        return None
    found = [(flat(item) if path[1:] else {}, rows_at(item, path[1:])) for item in value or []]
    if found and all(rows is None for _, rows in found):
        return None
    return [{**outer, **row} for outer, rows in found for row in rows or []]


def as_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name) for row in rows] for name in names}
