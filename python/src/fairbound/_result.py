"""What every function returns."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ._arguments import FilePath
from ._by_group import groups_table
from ._display import as_html
from ._errors import InputError
from ._frames import Frame, PandasFrame, RowsFrame, default_kind
from ._options import WITH_REPORT
from ._record import Record
from ._spelling import snake_case
from ._tidy import as_columns, flat, rows_at, table_names

MAIN_TABLES = {
    "audit": "comparisons",
    "compare": "changes",
    "compass": "reasoning",
    "impact": "tables.categories",
    "rebalance": "cells",
    "stand-ins": "stand_ins",
    "subgroups": "subgroups",
    "trend": "trends",
}
WHAT_DATA_HOLDS = {
    "plan": "the rows to check",
    "apply": "your rows with their decisions",
    "rebalance": "the rebalanced rows",
}
WHEN_THERE_IS_DATA = {
    "plan": "This plan picked no rows. Without `id` and `budget`, a plan only forecasts.",
    "apply": "The rows came from a file, so they are in the file `out`.",
    "rebalance": "The rows came from a file, so they go to the file `out`.",
}


class Result(Record):
    """A command's result. Each field of its JSON is an attribute in snake case, such as `result.verdict`.

    Printing it gives the command's short answer.

    Attributes:
        command: the command that was run
        exit_status: with `gate=True`, 0 for within tolerance, 1 for exceeds and 3 otherwise
        data: from `plan`, the rows to check; from `apply` and `rebalance`, the new rows
    """

    def __init__(
        self,
        command: str,
        fields: dict[str, Any],
        exit_status: int,
        *,
        answer: str,
        report: str | None,
        data: Any,
        kind: type[Frame] | None,
        metric_names: Sequence[str],
    ) -> None:
        super().__init__(fields)
        self.command = command
        self.exit_status = exit_status
        self._answer = answer
        self._metric_names = metric_names
        self._report = report
        self._kind = kind
        if data is not None:
            self.data = data

    def __getattr__(self, name: str) -> Any:
        if name == "data" and self.command in WHEN_THERE_IS_DATA:
            raise AttributeError(WHEN_THERE_IS_DATA[self.command])
        if name == "by_group":
            raise AttributeError("Only an audit has by_group. For this result's table, use to_frame().")
        return super().__getattr__(name)

    def _frame_kind(self) -> type[Frame]:
        kind = default_kind() if self._kind is None or issubclass(self._kind, RowsFrame) else self._kind
        if kind is RowsFrame:
            raise ImportError("A frame needs pandas or Polars. Install one, or use to_records.")
        return kind

    @property
    def by_group(self) -> Any:
        """An audit's groups: a row for each, and a column for each metric that was asked for.

        A metric that is only bounded also has `_low` and `_high`. `to_frame("groups")` has every interval.
        """
        if self.command != "audit":
            raise AttributeError("by_group")
        keys, values = groups_table(self._fields, self._metric_names)
        kind = self._frame_kind()
        frame = kind.built({**keys, **values})
        return frame.set_index(list(keys)) if kind is PandasFrame else frame

    def _main_table(self) -> str | None:
        if self.command == "thresholds":
            return f"{snake_case(self.saved_rule)}.groups"
        if self.command == "compass" and self.next is not None:
            return "next.answers"
        return MAIN_TABLES.get(self.command)

    def to_records(self, table: str | None = None) -> list[dict[str, Any]]:
        """The rows of `to_frame`, as a list of dicts."""
        # The main table must hold the gaps that decided the verdict.
        pairs = [] if table else self._fields.get("decidingPairs", [])
        table = table or self._main_table()
        rows = [flat(self._fields)] if table is None else rows_at(self._fields, table.split("."))
        if rows is None:
            known = ", ".join(table_names(self._fields)) or "none"
            raise InputError(f'This result has no table "{table}". It has {known}.', "bad-option", "table")
        return rows + [flat(pair) for pair in pairs]

    def to_frame(self, table: str | None = None) -> Any:
        """The main table, or another such as "groups" or "periods.comparisons", as a tidy DataFrame.

        An estimate such as `difference` has its interval in `difference_low` and `difference_high`. The frame
        is of the data's own library, or else pandas, or else Polars.
        """
        return self._frame_kind().built(as_columns(self.to_records(table)))

    def save_report(self, path: FilePath) -> None:
        """Writes the self-contained HTML report."""
        if self._report is None:
            raise InputError(f"{self.command} has no report. These have one: {', '.join(WITH_REPORT)}.")
        Path(path).expanduser().write_bytes(self._report.encode())

    def __repr__(self) -> str:
        return self._answer

    def _repr_html_(self) -> str:
        main = self._main_table()
        hints = [
            f".data holds {WHAT_DATA_HOLDS[self.command]}." if "data" in vars(self) else "",
            ".by_group gives each group's metrics." if self.command == "audit" else "",
            f".to_frame() gives {main}." if main else "",
            ".save_report(path) writes the report." if self._report else "",
        ]
        return as_html(self._answer, self._report, " ".join(filter(None, hints)))
