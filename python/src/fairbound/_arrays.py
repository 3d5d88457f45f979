"""From the arrays of `audit_arrays` to the data and options of `audit`."""

import contextlib
from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from ._choices import chosen, names_given
from ._errors import InputError, Part
from ._frames import PandasFrame, frame_of, library_of
from ._options import OPTIONS
from ._spelling import spelled
from ._values import text_of

OPTION_OF_ARRAY = {"y_true": "label", "y_pred": "prediction", "y_score": "score", "sample_weight": "weight"}
OPTION_OF_FEATURES = {"sensitive_features": "group", "control_features": "given"}
#: With only these metrics, the arrays are a numeric model's.
NUMERIC_METRICS = {"meanPrediction", "meanError", "meanAbsoluteError", "rootMeanSquaredError"}
OPTION_OF_NUMBERS = {"y_true": "actual", "y_pred": "predicted"}
IN_PLACE_OF_CONDITION = (
    "Name the yes with `pos_label`, give a score as `y_score` with `threshold`, or use `classes`."
)


def _columns_in(name: str, array: Any) -> list[tuple[str | None, Any]]:
    """Each column of a frame or of an array in one or two dimensions, with its name if it has one."""
    if frame := frame_of(array):
        names = frame.names[: array.shape[1]] if isinstance(frame, PandasFrame) else frame.names
        return [(label, frame.column(place)) for place, label in enumerate(names)]
    if isinstance(array, str) or not hasattr(array, "__len__"):
        raise InputError(
            f"`{name}` must be an array, not {type(array).__name__}. To name columns, use fairbound.audit.",
            "bad-option",
            name,
        )
    if getattr(array, "ndim", 1) == 2:
        return [(None, array[:, place]) for place in range(array.shape[1])]
    if not library_of(array) and len(array) > 0 and all(isinstance(row, (list, tuple)) for row in array):
        if len({len(row) for row in array}) > 1:
            raise InputError(f"The rows of `{name}` must be equally long.", "bad-option", name)
        return [(None, column) for column in zip(*array, strict=True)]
    return [(text_of(getattr(array, "name", None)) or None, array)]


def _is_numeric(keywords: Mapping[str, Any]) -> bool:
    if keywords["metric"] is None or keywords["y_score"] is not None or keywords["pos_label"] is not None:
        return False
    metrics = chosen("metric", OPTIONS["metric"], names_given(OPTIONS["metric"], keywords["metric"]))
    return len(metrics) > 0 and NUMERIC_METRICS.issuperset(metrics)


def from_arrays(keywords: Mapping[str, Any]) -> dict[str, Any]:
    options = dict(keywords)
    positive = options.pop("pos_label")
    data: dict[str, Any] = {}
    for name, option in (OPTION_OF_ARRAY | (OPTION_OF_NUMBERS if _is_numeric(keywords) else {})).items():
        if (array := options.pop(name)) is None:
            continue
        columns = _columns_in(name, array)
        if len(columns) != 1:
            raise InputError(
                f"`{name}` has {len(columns)} columns, and must have one. Of predict_proba, give [:, 1].",
                "bad-option",
                name,
            )
        data[name] = columns[0][1]
        is_decision = option in ("label", "prediction") and positive is not None
        options[option] = f"{name}={text_of(positive)}" if is_decision else name
    for name, option in OPTION_OF_FEATURES.items():
        array = options.pop(name)
        options[option] = []
        for place, (label, column) in enumerate([] if array is None else _columns_in(name, array)):
            own = f"{name.removesuffix('s')}_{place}" if label is None else label
            if own in data:
                raise InputError(f'Two columns are named "{own}". Rename one.', "bad-option", name)
            data[own] = column
            options[option].append(own)
    return {"data": data, **options}


def _suggests_condition(part: Part) -> bool:
    return part.get("option") in ("prediction", "label", "score") and "value" in part


@contextlib.contextmanager
def in_terms_of_arrays() -> Iterator[None]:
    """Replaces the command's advice to write a condition, since `audit_arrays` takes none."""
    try:
        yield
    except InputError as error:
        tables = (OPTION_OF_ARRAY, OPTION_OF_NUMBERS, OPTION_OF_FEATURES)
        arrays = {option: name for table in tables for name, option in table.items()}
        parts = error.parts
        until_advice = list(takewhile(lambda part: not _suggests_condition(part), parts))
        cause, stop, _ = spelled(until_advice, arrays).rpartition(". ")
        if stop and len(until_advice) < len(parts):
            error.args = (f"{cause}. {IN_PLACE_OF_CONDITION}",)
        elif parts:
            error.args = (spelled(parts, arrays),)
        error.option = arrays.get(error.option or "", error.option)
        raise
