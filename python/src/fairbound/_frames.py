"""One face for pandas, Polars, Arrow and plain rows. A library is imported only for a frame of its own."""

from __future__ import annotations

import importlib.util
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._errors import InputError
from ._values import short_floats, text_of, texts_of

Columns = Mapping[str, Sequence[Any]]


def library_of(value: object) -> str | None:
    """The library that defines the value's class, or a class that it extends."""
    modules = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((module for module in modules if module in ("pandas", "polars", "pyarrow", "numpy")), None)


def column_texts(column: Any) -> list[str]:
    """Each value of a column, from any of the libraries, as text."""
    library = library_of(column)
    if library == "pandas":
        return _pandas_texts(column)
    if library == "polars":
        import polars

        if column.dtype.is_float() and column.dtype != polars.Float64:
            return short_floats(column.cast(polars.String).to_list())
        return texts_of(column.to_list())
    if library == "pyarrow":
        import pyarrow

        if getattr(column.type, "value_type", column.type) in (pyarrow.float32(), pyarrow.float16()):
            return short_floats(column.cast(pyarrow.string()).to_pylist())
        return texts_of(column.to_pylist())
    if library == "numpy" and (column.dtype.kind in "biu" or column.dtype == "float64"):
        return texts_of(column.tolist())
    return texts_of(column)


def _pandas_texts(column: Any) -> list[str]:
    if column.dtype.name == "category":
        categorical = getattr(column, "array", column)
        # The code of a missing value is -1.
        names = [*_pandas_texts(categorical.categories), ""]
        return [names[code] for code in categorical.codes.tolist()]
    if column.dtype.kind == "f":
        own = getattr(column.dtype, "numpy_dtype", getattr(column.dtype, "subtype", column.dtype))
        return column_texts(column.to_numpy(dtype=own, na_value=float("nan")))
    return texts_of(column.tolist())


class Frame(ABC):
    """A table in memory."""

    #: The columns' names, as the command will know them.
    names: list[str]
    length: int

    @abstractmethod
    def column(self, place: int) -> Any:
        """The column at this place among `names`, in the library's own type."""

    @abstractmethod
    def taken(self, rows: Sequence[int], added: Columns) -> Any:
        """These rows of the user's frame, with columns added."""

    def sheet(self, rows: Sequence[int], columns: Columns, own: Sequence[str]) -> Any:
        """A new frame of `columns`, where those named in `own` hold these rows' original values."""
        return self.built(
            {
                name: self._values_at(self.column(self.names.index(name)), rows) if name in own else values
                for name, values in columns.items()
            }
        )

    def _values_at(self, column: Any, rows: Sequence[int]) -> Any:
        return column.take(rows)

    @staticmethod
    @abstractmethod
    def built(columns: Columns) -> Any:
        """A new frame in this library."""


class PandasFrame(Frame):
    def __init__(self, frame: Any, unnamed_index: str | None = None) -> None:
        self.frame = frame
        self.length = len(frame)
        self.names = texts_of(frame.columns)
        self.levels: list[int] = []
        for level, label in enumerate(frame.index.names):
            name = unnamed_index if label is None else text_of(label)
            if name is not None and name not in self.names:
                self.names.append(name)
                self.levels.append(level)

    def column(self, place: int) -> Any:
        width = self.frame.shape[1]
        if place < width:
            return self.frame.iloc[:, place]
        return self.frame.index.get_level_values(self.levels[place - width])

    def taken(self, rows: Sequence[int], added: Columns) -> Any:
        import pandas

        frame = self.frame.take(rows).copy()
        for name, values in added.items():
            frame[name] = pandas.array(values, dtype="Int64") if None in values else values
        return frame

    def sheet(self, rows: Sequence[int], columns: Columns, own: Sequence[str]) -> Any:
        # With the data's index, `sheet["truth"] = answers` lines up. Its names could clash with a column's.
        index = self.frame.index.take(rows)
        return super().sheet(rows, columns, own).set_axis(index.set_names([None] * index.nlevels))

    def _values_at(self, column: Any, rows: Sequence[int]) -> Any:
        return column.take(rows).array

    @staticmethod
    def built(columns: Columns) -> Any:
        import pandas

        return pandas.DataFrame(columns)


class PolarsFrame(Frame):
    def __init__(self, frame: Any) -> None:
        self.frame = frame.collect() if hasattr(frame, "collect") else frame
        self.names, self.length = list(self.frame.columns), self.frame.height

    def column(self, place: int) -> Any:
        return self.frame.to_series(place)

    def taken(self, rows: Sequence[int], added: Columns) -> Any:
        return self.frame[list(rows)].with_columns(self.built(added).get_columns())

    def _values_at(self, column: Any, rows: Sequence[int]) -> Any:
        return column.gather(rows)

    @staticmethod
    def built(columns: Columns) -> Any:
        import polars

        return polars.DataFrame(columns, strict=False)


class ArrowFrame(Frame):
    def __init__(self, table: Any) -> None:
        self.table, self.names, self.length = table, list(table.schema.names), table.num_rows

    def column(self, place: int) -> Any:
        return self.table.column(place)

    def taken(self, rows: Sequence[int], added: Columns) -> Any:
        own = [self._values_at(column, rows) for column in self.table.columns]
        return type(self.table).from_arrays([*own, *self.built(added).columns], [*self.names, *added])

    def _values_at(self, column: Any, rows: Sequence[int]) -> Any:
        import pyarrow

        try:
            return column.take(rows)
        except pyarrow.ArrowNotImplementedError:
            # Arrow cannot take from a string_view, even inside a list or a struct.
            values = column.to_pylist()
            return pyarrow.array([values[row] for row in rows], column.type)

    @staticmethod
    def built(columns: Columns) -> Any:
        import pyarrow

        return pyarrow.table(dict(columns))


class RowsFrame(Frame):
    """A list of dicts. A key that a row lacks is missing."""

    def __init__(self, rows: Sequence[Mapping[Any, Any]]) -> None:
        self.rows, self.length = rows, len(rows)
        self.keys = list(dict.fromkeys(key for row in rows for key in row))
        self.names = texts_of(self.keys)

    def column(self, place: int) -> Any:
        return [row.get(self.keys[place]) for row in self.rows]

    def taken(self, rows: Sequence[int], added: Columns) -> Any:
        return [
            {**self.rows[row], **{name: values[place] for name, values in added.items()}}
            for place, row in enumerate(rows)
        ]

    def _values_at(self, column: Any, rows: Sequence[int]) -> Any:
        return [column[row] for row in rows]

    @staticmethod
    def built(columns: Columns) -> Any:
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


class ColumnsFrame(RowsFrame):
    """A dict of columns, matched by position. Its rows come back as a list of dicts."""

    def __init__(self, columns: Mapping[Any, Any]) -> None:
        self.names, self.columns = texts_of(columns), list(columns.values())
        for name, column in zip(self.names, self.columns, strict=True):
            if isinstance(column, (str, Mapping)) or not hasattr(column, "__len__"):
                raise InputError(f'Column "{name}" must be a list or an array, not {type(column).__name__}.')
        lengths = dict(zip(self.names, map(len, self.columns), strict=True))
        if len(set(lengths.values())) > 1:
            each = ", ".join(f"{name} has {length:,}" for name, length in lengths.items())
            raise InputError(f"The columns must be equally long, but {each}.")
        self.length = max(lengths.values(), default=0)

    def column(self, place: int) -> Any:
        return self.columns[place]

    def taken(self, rows: Sequence[int], added: Columns) -> Any:
        own = (self._values_at(column, rows) for column in self.columns)
        return self.built({**dict(zip(self.names, own, strict=True)), **added})

    def _values_at(self, column: Any, rows: Sequence[int]) -> Any:
        return super()._values_at(list(column), rows)


def frame_of(value: Any, unnamed_index: str | None = None) -> Frame | None:
    """The value as a frame, if it is one. A pandas index with no name is the column `unnamed_index`."""
    library = library_of(value)
    if library == "pandas" and hasattr(value, "columns"):
        return PandasFrame(value, unnamed_index)
    if library == "polars" and hasattr(value, "collect_schema"):
        return PolarsFrame(value)
    if library == "pyarrow" and hasattr(value, "num_rows"):
        return ArrowFrame(value)
    if isinstance(value, Mapping):
        return ColumnsFrame(value)
    if isinstance(value, (list, tuple)) and value and all(isinstance(row, Mapping) for row in value):
        return RowsFrame(value)
    return None


def default_kind() -> type[Frame]:
    """The kind of frame to give back when the data were not in a library's frame."""
    kinds: Iterable[tuple[str, type[Frame]]] = (("pandas", PandasFrame), ("polars", PolarsFrame))
    return next((kind for library, kind in kinds if importlib.util.find_spec(library)), RowsFrame)
