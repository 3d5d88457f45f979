"""Which of a frame's columns the command needs, and the file in which they are sent."""

import csv
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from ._errors import InputError
from ._frames import Frame, column_texts
from ._options import MISSING_MARKERS

#: Each row's position. It also keeps a row whose values are all missing from passing for a blank line.
ROW_COLUMN = "fairbound_row"
#: The column in which a plan records how each row was drawn.
DRAW_COLUMN = "fairbound_draw"
MARKERS = {marker.lower() for marker in MISSING_MARKERS}

TextColumns = dict[str, list[str]]


def fold(name: str) -> str:
    """The command matches names whatever their case, spacing and encoding of accents."""
    return unicodedata.normalize("NFC", " ".join(name.split())).lower()


def names_in(texts: Iterable[str]) -> set[str]:
    """Whatever could be a column's name in texts such as "risk>=5". A name may itself hold an operator."""
    names = set()
    for text in texts:
        names.add(text)
        names.update(text[: sign.start()] for sign in re.finditer(r"!=|[<>=]", text))
    # Several raters' columns are written "ann,bo".
    return {fold(part) for name in names for part in (name, *name.split(","))}


def columns_to_send(frame: Frame, wanted: Collection[str] | None) -> TextColumns:
    """The columns that the folded `wanted` names mean or reach into, or else all, as text."""
    paths = set(wanted or ()) - set(map(fold, frame.names))
    places = [
        place
        for place, name in enumerate(map(fold, frame.names))
        if wanted is None or name in wanted or any(path.startswith(f"{name}.") for path in paths)
    ]
    for name, times in Counter(frame.names[place] for place in places).items():
        if times > 1:
            raise InputError(
                f'{times} columns are named "{name}", so it is unclear which is meant. Rename or drop one.'
            )
    return {frame.names[place]: column_texts(frame.column(place)) for place in places}


def markers_in(texts: Iterable[str]) -> set[str]:
    """The texts, such as "NA", that the command would take for missing values."""
    return {text.strip() for text in set(texts) if text.strip().lower() in MARKERS}


def write_table(columns: Mapping[str, list[str]], stem: Path) -> Path:
    """Writes CSV, which is quickest. Lines inside a value could pass for rows there, so those go as JSON."""
    rows = zip(*columns.values(), strict=True)
    has_lines = any(re.search(r"[\0\r\n]", "".join(texts)) for texts in (columns, *columns.values()))
    path = stem.with_suffix(".jsonl" if has_lines else ".csv")
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        if has_lines:
            file.writelines(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows)
        else:
            # In quotes, a semicolon or a tab cannot be taken for the delimiter.
            writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
            writer.writerow(columns)
            writer.writerows(rows)
    return path
