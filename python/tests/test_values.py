"""What a frame's values mean. Every expected figure is counted by hand from the rows in the test."""

import datetime
import decimal
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fairbound
from fairbound._frames import column_texts

pytestmark = pytest.mark.filterwarnings("ignore::fairbound.FairboundWarning")

BIG = 2**63 - 1
NOON = datetime.datetime(2025, 3, 31, 12, 30)
ARROW_SEVENS = pa.array([0.7, None], pa.float32())


def rates(result: fairbound.Result) -> dict[str, tuple[int, float]]:
    return {row["group"]: (row["size"], row["selection_rate"]) for row in result.to_records("groups")}


@pytest.mark.parametrize(
    ("column", "text"),
    [
        *[(pd.Series([0.7, None], dtype=kind), "0.7") for kind in ("float32", "Float32", "float32[pyarrow]")],
        (pd.Series([0.7, None], dtype="float32").astype("category"), "0.7"),
        (pd.Series([0.7, None], dtype="Sparse[float32]"), "0.7"),
        (pd.Series([np.float32(0.7), pd.NA], dtype=object), "0.7"),
        (np.array([0.7, np.nan], dtype="float16"), "0.7"),
        (pl.Series([0.7, float("nan")], dtype=pl.Float32), "0.7"),
        (pa.chunked_array([ARROW_SEVENS]), "0.7"),
        (ARROW_SEVENS.dictionary_encode(), "0.7"),
        (pd.Series([0.1 + 0.2, None]), "0.30000000000000004"),
        (pd.Series([3, None]), "3"),
        (pd.Series([BIG, None], dtype="Int64"), str(BIG)),
        (pd.Series([BIG, None], dtype="Int64").astype("category"), str(BIG)),
        (pl.Series([BIG, None]), str(BIG)),
        (pa.array([BIG, None]), str(BIG)),
        (pd.Series([True, None], dtype="boolean"), "True"),
        (pd.Series(["007", None], dtype="string"), "007"),
        (pd.Categorical(["None", None], categories=["unused", "None"]), "None"),
        (pl.Series(["NaN", None], dtype=pl.Categorical), "NaN"),
        (pd.Series([NOON, None]), "2025-03-31T12:30:00"),
        (pd.Series([NOON, None]).dt.tz_localize("Asia/Tokyo"), "2025-03-31T12:30:00+09:00"),
        (pd.Series([NOON, None]).dt.normalize(), "2025-03-31"),
        (pd.Series([NOON, None]).dt.to_period("Q"), "2025Q1"),
        (np.array(["2025-03-31", "NaT"], dtype="datetime64[D]"), "2025-03-31"),
        (pl.Series([NOON.date(), None]), "2025-03-31"),
        (np.ma.array([1, 2], mask=[False, True]), "1"),
        ([decimal.Decimal("0.70"), decimal.Decimal("NaN")], "0.70"),
        ([b"caf\xc3\xa9", float("nan")], "café"),
    ],
)
def test_a_value_keeps_its_meaning_and_a_missing_one_is_blank(column: Any, text: str) -> None:
    assert column_texts(column) == [text, ""]


TABLE = pa.table(
    {
        "sex": pa.array(["F", "F", "F", "M", "M", None, None]).dictionary_encode(),
        "score": pa.array([0.7, 0.7, 0.1, 0.7, 0.6, 0.9, None], pa.float32()),
    }
)


@pytest.mark.parametrize("data", [TABLE, TABLE.to_pandas(), pl.DataFrame(TABLE).lazy()])
def test_a_32_bit_score_meets_its_threshold_and_a_blank_row_is_counted(data: Any) -> None:
    result = fairbound.audit(data, group="sex", prediction="score>=0.7")
    assert rates(result) == {"F": (3, 2 / 3), "M": (2, 1 / 2)}
    assert (result.rows.read, result.rows.used) == (7, 5)


@pytest.mark.parametrize("last", ["a;b;c\td", "x,1,1\ny,0,2\nz,1,3"])
def test_awkward_texts_are_groups(last: str) -> None:
    names = ["NA", "None", "007", "7", "--help", 'say "hi", 5\'10"', "日本", last]
    rows = [{"-g": name, "y": yes} for name in names for yes in (True, False, False, False)]
    result = fairbound.audit(rows, group="-g", prediction="y", reference="--help")
    assert rates(result) == dict.fromkeys(names, (4, 0.25))
    assert result.comparisons[0].reference == ["--help"]


def test_a_marker_in_a_decision_is_missing_and_never_a_no() -> None:
    data = {"g": list("aaabb"), "hired": ["Yes", "No", "N/A", "Yes", "No"]}
    with pytest.warns(fairbound.FairboundWarning, match='"N/A".*`accept`'):
        result = fairbound.audit(data, group="g", prediction="hired=Yes")
    assert rates(result) == {"a": (2, 0.5), "b": (2, 0.5)}


def test_labels_that_are_not_text_and_an_index_name_columns() -> None:
    index = pd.MultiIndex.from_arrays([list("aabb"), range(4)], names=["region", None])
    data = pd.DataFrame({0: [1, 0, 1, 1], "unused": 1}, index=index)
    assert rates(fairbound.audit(data, group="region", prediction=0)) == {"a": (2, 0.5), "b": (2, 1)}
    nested = pd.DataFrame({("who", "sex"): list("aabb"), ("model", "v1"): [1, 0, 1, 1]})
    result = fairbound.audit(nested, group=("who", "sex"), prediction="model.v1=0")
    assert rates(result) == {"a": (2, 0.5), "b": (2, 0)}


def test_a_repeated_name_is_refused_only_if_it_is_needed() -> None:
    data = pd.DataFrame([["a", 1, 1, 0], ["b", 0, 1, 0]], columns=["g", "y", "x", "x"])
    assert fairbound.audit(data, group="g", prediction="y").rows.used == 2
    with pytest.raises(fairbound.InputError, match='2 columns are named "x"'):
        fairbound.audit(data, group="g", prediction="x")


def test_a_time_belongs_to_its_own_zones_month() -> None:
    # In UTC, each of these is already in the next month.
    evenings = pd.to_datetime(["2025-01-31 23:00", "2025-02-28 23:00", "2025-03-31 23:00"]).repeat(4)
    data = pd.DataFrame(
        {"at": evenings.tz_localize("America/New_York"), "g": list("aabb") * 3, "y": [0, 1] * 6}
    )
    result = fairbound.trend(data, date="at", every="month", group="g", prediction="y")
    assert [period.period for period in result.periods] == ["2025-01", "2025-02", "2025-03"]


def test_only_the_named_columns_are_read() -> None:
    class Secret:
        def __str__(self) -> str:
            raise AssertionError("This column was sent.")

    data = pd.DataFrame({"Sex ": list("aabb"), "wage": [1, 5, 5, 5], "age": Secret()})
    assert rates(fairbound.audit(data, group="sex", prediction="wage>3")) == {"a": (2, 0.5), "b": (2, 1)}


def test_ids_past_2_to_the_53_join_exactly() -> None:
    ids = [BIG - step for step in range(4)]
    people = pl.DataFrame({"person": ids[::-1], "g": list("bbaa")})
    result = fairbound.audit(
        {"id": ids, "y": [1, 0, 1, 1]}, join=people, on={"id": "person"}, group="g", prediction="y"
    )
    assert rates(result) == {"a": (2, 0.5), "b": (2, 1)}


def test_a_decimal_of_18_places_is_yes_or_no() -> None:
    hired = pa.array(map(decimal.Decimal, [1, 0, 0, 0]), pa.decimal128(38, 18))
    table = pa.table({"g": ["a", "a", "b", "b"], "hired": hired})
    assert rates(fairbound.audit(table, group="g", prediction="hired")) == {"a": (2, 0.5), "b": (2, 0)}
    assert column_texts(pl.Series(hired))[1] == "0." + "0" * 18


def test_string_views_come_back_as_they_went() -> None:
    groups = pa.array(["a", "a", "a", "b"], pa.string_view())
    tags = pa.array([["x"], [], None, ["y"]], pa.list_(pa.string_view()))
    table = pa.table({"g": groups, "tags": tags})
    weighted = fairbound.rebalance(table, group="g", to="groups").data
    assert weighted.drop_columns("weight").equals(table)
    assert weighted["weight"].to_pylist() == pytest.approx([2 / 3, 2 / 3, 2 / 3, 2])


@pytest.mark.parametrize("on", [["id", "day"], "id,day"])
def test_frames_join_on_two_columns(on: Any) -> None:
    decisions = pd.DataFrame({"id": [1, 1, 2], "day": [1, 2, 1], "y": [1, 0, 0]})
    people = pd.DataFrame({"id": [2, 1, 1], "day": [1, 2, 1], "g": ["a", "b", "a"]})
    result = fairbound.audit(decisions, join=people, on=on, group="g", prediction="y")
    assert rates(result) == {"a": (2, 0.5), "b": (1, 0)}


@pytest.mark.parametrize("make", [list, pd.DataFrame, pl.DataFrame, pa.Table.from_pylist])
def test_a_dotted_name_reaches_into_dicts_and_lists(make: Any) -> None:
    pairs = [("a", 0.9), ("a", 0.1), ("b", 0.8), ("b", 0.7)]
    rows = [{"vars": {"dialect": group}, "grades": [{"score": score}]} for group, score in pairs]
    result = fairbound.audit(make(rows), group="vars.dialect", prediction="grades.0.score>=0.7")
    assert rates(result) == {"a": (2, 0.5), "b": (2, 1.0)}
