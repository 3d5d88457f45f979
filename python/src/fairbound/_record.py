"""A JSON object whose fields are attributes."""

import copy
from typing import Any

from ._spelling import snake_case


def _wrapped(value: Any) -> Any:
    if isinstance(value, list):
        return [_wrapped(item) for item in value]
    return Record(value) if isinstance(value, dict) else value


class Record:
    """Part of a result. The JSON field `pValue` is `record.p_value`, and `class` is `record["class"]`."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> Any:
        for key, value in self._fields.items():
            if name in (key, snake_case(key)):
                return _wrapped(value)
        raise KeyError(name)

    def __contains__(self, name: str) -> bool:
        return name in self._fields or name in map(snake_case, self._fields)

    def __getattr__(self, name: str) -> Any:
        # Copying and unpickling ask for private names before there are any fields.
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self:
            known = ", ".join(map(snake_case, self._fields))
            raise AttributeError(f"There is no field {name!r}. The fields are {known}.")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *map(snake_case, self._fields)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._fields == other._fields

    def __repr__(self) -> str:
        fields = (f"{snake_case(key)}={_wrapped(value)!r}" for key, value in self._fields.items())
        return f"Record({', '.join(fields)})"

    def to_dict(self) -> dict[str, Any]:
        """The command's own JSON, with its keys in camel case."""
        return copy.deepcopy(self._fields)
