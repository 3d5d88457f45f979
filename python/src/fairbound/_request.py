"""A function's keywords, checked, and turned into a command line and the files that it reads."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._arguments import is_path, texts_for
from ._errors import InputError
from ._frames import Frame, frame_of
from ._options import option_of
from ._record import Record
from ._sending import (
    DRAW_COLUMN,
    ROW_COLUMN,
    TextColumns,
    columns_to_send,
    fold,
    markers_in,
    names_in,
    write_table,
)

#: The column that each of these commands adds, unless `column` names it.
ADDED_COLUMNS = {"apply": "decision", "rebalance": "weight"}
#: Options whose columns hold names, and the options under which "NA" there could instead mean "not checked".
NAMING = {
    "group": ("group_proxy", "group_probability"),
    "given": ("given_proxy", "given_proxy_score"),
    **dict.fromkeys(("where", "cluster", "model", "id", "on", "keep", "merge", "codes"), ()),
}


def _tables_in(name: str, value: Any) -> list[Frame | str]:
    def table_of(item: Any) -> Frame | str:
        if is_path(item):
            return str(os.path.expanduser(item))  # noqa: PTH111 Path would respell a Trino address.
        # scikit-learn's classification report has its classes in an index with no name.
        if frame := frame_of(item, unnamed_index="" if name == "quality" else None):
            return frame
        hint = " Its rows are in .data." if isinstance(item, Record) else ""
        raise InputError(
            f"`{name}` must be a DataFrame, an Arrow table, a list of dicts or a path, "
            f"not {type(item).__name__}.{hint}",
            "bad-option",
            name,
        )

    is_several = isinstance(value, (list, tuple)) and not any(isinstance(item, Mapping) for item in value)
    if name == "data" and is_several and not value:
        raise InputError("There are no rows: `data` is an empty list.", "bad-input", name)
    return [table_of(item) for item in (value if is_several else [value])]


def _rule_in(value: Any) -> Any:
    if isinstance(value, Record) and "saved_rule" in value:
        if value.recommendation.reason == "score-reversed":
            raise InputError(
                "These thresholds have no rule to apply, since the score seems to run the other way. "
                "Choose them again with the other `score_direction`.",
                option="rule",
            )
        value = value[value.saved_rule]
    if isinstance(value, Record):
        return (value.rule if "rule" in value else value).to_dict()
    if isinstance(value, Mapping):
        return dict(value)
    raise InputError(
        f"`rule` must be the result of fairbound.thresholds or a path, not {type(value).__name__}.",
        "bad-option",
        "rule",
    )


def _text_in(path: str) -> str:
    """A file's text. The command says what is wrong with one that cannot be read."""
    try:
        return Path(path).read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""


class Request:
    def __init__(self, command: str, keywords: Mapping[str, Any], folder: Path) -> None:
        self.command, self.folder = command, folder
        given = {name: value for name, value in keywords.items() if value is not None}
        if "spec" in keywords and not given.keys() & {"data", "spec"}:
            raise InputError(
                "Give the data: a DataFrame or a path, or a `spec` that names it.", option="data"
            )
        if "name" in given:
            given["data"] = given.pop("name")
        #: The data, and each option that takes a table.
        self.tables = {
            name: _tables_in(name, given.pop(name))
            for name in list(given)
            if name == "data" or option_of(command, name).kind == "table"
        }
        #: Every other option's values, one for each time that its flag is given.
        self.texts: dict[str, list[str]] = {}
        labels = [name for frame in self.frames(*self.tables) for name in frame.names]
        for name, value in given.items():
            option = option_of(command, name)
            if option.kind == "rule":
                option, value = option._replace(kind="path"), self._rule_file(value)
            if texts := texts_for(name, option, value, labels):
                self.texts[name] = texts
        self.frame = next(iter(self.frames("data")), None)
        self._check_frames()

    def frames(self, *names: str) -> list[Frame]:
        return [table for name in names for table in self.tables.get(name, []) if isinstance(table, Frame)]

    def spec_has(self, key: str) -> bool:
        """Whether the spec file seems to set this key. The standard library cannot parse YAML."""
        key_line = rf"""(^|[{{,])\s*["']?{key}["']?\s*:"""
        return any(re.search(key_line, _text_in(path), re.MULTILINE) for path in self.texts.get("spec", []))

    def _rule_file(self, value: Any) -> Any:
        if is_path(value):
            return value
        path = self.folder / "rule.json"
        path.write_text(json.dumps(_rule_in(value)))
        return path

    def _check_frames(self) -> None:
        def refuse(name: str, reason: str) -> InputError:
            return InputError(f"`{name}` {reason}.", "bad-option", name)

        if self.texts.get("decimal") == ["comma"] and self.frames(*self.tables):
            raise refuse("decimal", "would misread a DataFrame's numbers. Read the file into a DataFrame too")
        if self.frame is None:
            return
        if len(self.tables["data"]) > 1:
            raise refuse("data", "takes one DataFrame, or several paths. Concatenate the frames")
        for name in self.texts.keys() & {"records", "delimiter", "encoding", "columns", "query"}:
            raise refuse(name, "says how to read a file, but the data are in memory. Leave it out")
        if "out" in self.texts and self.command in ADDED_COLUMNS:
            raise refuse("out", "would lose the DataFrame's types. Leave it out, and save the result's .data")

    def _columns_named(self) -> dict[str, set[str]]:
        """The folded names that each option could mean."""
        named = {
            name: names_in(texts)
            for name, texts in self.texts.items()
            if option_of(self.command, name).kind == "column"
        }
        for name in named.keys() & {"on", "group_probability"}:
            for text in self.texts[name]:
                named[name].update(fold(text[sign.end() :]) for sign in re.finditer("=", text))
        for text in self.texts.get("on", []):
            named["on"].update(map(fold, re.split("[,=]", text)))
        if self.command in ADDED_COLUMNS:
            # The command must see a column that is in the way of its own.
            named["column"] = names_in(self.texts.get("column", [ADDED_COLUMNS[self.command]]))
        if self.command == "apply" and "rule" in self.texts:
            try:
                rule = json.loads(_text_in(self.texts["rule"][0]))
                named["score"] = {fold(rule["score"])}
                named["group"] = {fold(part["column"]) for part in rule["attribute"]}
            except (ValueError, KeyError, TypeError, AttributeError):
                pass  # The command says what is wrong with the rule.
        if "validation" in self.tables:
            named["validation"] = {"truth", DRAW_COLUMN}
            if "id" not in named:
                # A plan's rows record which of their columns is the id.
                plans = [frame for frame in self.frames("validation") if DRAW_COLUMN in frame.names]
                named["id"] = {fold(name) for frame in plans for name in frame.names} - named["validation"]
        return named

    def _needs_every_column(self) -> bool:
        id_is_in_a_file = "id" not in self.texts and any(map(is_path, self.tables.get("validation", [])))
        return self.command == "stand-ins" or "spec" in self.texts or id_is_in_a_file

    def _accepted(self, named: Mapping[str, set[str]], sent: Iterable[TextColumns]) -> list[str]:
        """A frame has missing values of its own, so its text "NA" is a name, such as North America's.

        The command accepts a text in all columns or in none. One that is also where it could mean "not
        known", as in a label, stays missing, and the command warns of it.
        """
        has_files = any(is_path(table) for tables in self.tables.values() for table in tables)
        if has_files or self.texts.keys() & {"missing", "spec"}:
            return []
        naming = {name for name, unless in NAMING.items() if not self.texts.keys() & set(unless)}
        others = {column for name, columns in named.items() if name not in naming for column in columns}
        found: set[str] = set()
        doubtful = {fold(text) for text in self.texts.get("also_missing", [])}
        for columns in sent:
            for name, texts in columns.items():
                markers = markers_in(texts)
                found |= markers
                doubtful.update(map(fold, markers) if fold(name) in others else ())
        return sorted(marker for marker in found if fold(marker) not in doubtful)

    def words(self, every_name: bool = False) -> list[str]:
        """Writes the frames, and gives the flags and inputs. `every_name` adds the other columns, blank."""
        named = self._columns_named()
        wanted = None if self._needs_every_column() else set().union(*named.values())
        paths: dict[str, list[str]] = {name: [] for name in self.tables}
        sent = []
        for name, tables in self.tables.items():
            for place, table in enumerate(tables, 1):
                if isinstance(table, str):
                    paths[name].append(table)
                    continue
                columns = columns_to_send(table, None if name == "quality" else wanted)
                sent.append(columns)
                if every_name:
                    columns = dict.fromkeys(table.names, [""] * table.length) | columns
                elif name in ("data", "validation") and self.command != "stand-ins":
                    columns = {**columns, ROW_COLUMN: list(map(str, range(table.length)))}
                stem = self.folder / (name if len(tables) == 1 else f"{name}-{place}")
                paths[name].append(str(write_table(columns, stem)))
        inputs = paths.pop("data", [])
        texts = {
            **self.texts,
            **paths,
            "accept": [*self.texts.get("accept", []), *self._accepted(named, sent)],
        }
        # After "=" or "--", a value that starts with a hyphen cannot pass for a flag.
        flags = [
            f"--{name.replace('_', '-')}"
            + ("" if option_of(self.command, name).kind == "flag" else f"={text}")
            for name, values in texts.items()
            for text in values
        ]
        return [*flags, "--", *inputs]
