"""The rows that `plan`, `apply` and `rebalance` write, as frames of the kind that came in."""

import csv
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._frames import Frame, column_texts, default_kind
from ._sending import DRAW_COLUMN, ROW_COLUMN


def _read(path: Path) -> dict[str, list[str]]:
    limit = csv.field_size_limit(2**31 - 1)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = filter(None, csv.reader(file))
    finally:
        csv.field_size_limit(limit)
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


def rewritten_rows(path: Path, frame: Frame, added: str | None, number: type[float]) -> Any:
    """The frame's own rows, in the order and as often as the command wrote them, with the column it added."""
    written = _read(path)
    columns = {} if added is None else {added: [number(text) if text else None for text in written[added]]}
    return frame.taken([int(row) for row in written[ROW_COLUMN]], columns)


def _unescaped(text: str) -> str:
    """Less the apostrophe that keeps a spreadsheet from running the text as a formula."""
    return text[1:] if text.startswith("'") and text[1:].lstrip(" ").startswith(tuple("=+-@\t\r")) else text


def rows_to_check(path: Path, frame: Frame | None, fields: Mapping[str, Any]) -> Any:
    """A plan's rows. The id and the kept columns are the frame's own values, with their types."""
    columns: dict[str, list[Any]] = {
        _unescaped(name): [_unescaped(text) or None for text in texts] for name, texts in _read(path).items()
    }
    if frame is None:
        return default_kind().built(columns)
    id_column = next(iter(columns))
    if id_column not in frame.names:
        return frame.built(columns)
    ids = column_texts(frame.column(frame.names.index(id_column)))
    row_of = {_unescaped(text).strip(): row for row, text in enumerate(ids)}
    rows = [row_of[text.strip()] for text in columns[id_column] if text.strip() in row_of]
    # The command spells out control characters, so an id that has one is given back as it wrote it.
    if len(rows) < len(columns[id_column]):
        return frame.built(columns)
    own = [name for name in columns if name in frame.names and name not in (*fields["columns"], DRAW_COLUMN)]
    return frame.sheet(rows, columns, own)
