"""Each function on real files. Expected figures come from pandas, or from the command run on the file."""

import html
import inspect
import json
import pickle
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.metrics import classification_report, recall_score

import fairbound
from fairbound._lookup import find_command
from fairbound._options import COMMANDS
from fairbound._process import run

pytestmark = pytest.mark.filterwarnings("ignore::fairbound.FairboundWarning")

KINDS = [lambda frame: frame, pl.from_pandas, pa.Table.from_pandas, lambda frame: frame.to_dict("records")]


def as_pandas(frame: Any) -> Any:
    return frame.to_pandas() if isinstance(frame, (pl.DataFrame, pa.Table)) else pd.DataFrame(frame)


def test_every_command_is_a_function_with_help_in_pythons_spelling() -> None:
    for command in COMMANDS:
        function = getattr(fairbound, command.replace("-", "_"))
        assert "--" not in function.__doc__
        assert all(f"    {name}: " in function.__doc__ for name in inspect.signature(function).parameters)


def test_a_frame_gives_what_the_command_gives_for_its_file(
    loans: Any, examples: Path, tmp_path: Path
) -> None:
    flags = (
        "--group sex --group age --bands age=30,50 --score score --threshold 0.5 --label repaid --format json"
    )
    expected = json.loads(run([*find_command(), "audit", str(examples / "loans.csv"), *flags.split()]).output)
    result = fairbound.audit(
        loans, group=["sex", "age"], bands={"age": [30, 50]}, score="score", threshold=0.5, label="repaid"
    )
    expected["spec"]["input"] = ["data.csv"]
    assert result.to_dict() == {**expected, "inputs": result.to_dict()["inputs"]}
    assert result.comparisons[0].p_value == expected["comparisons"][0]["pValue"]
    assert pickle.loads(pickle.dumps(result)) == result

    groups = result.to_frame("groups").set_index("group")
    women = loans[loans["sex"] == "female"]
    assert groups.loc["female", "true_positive_rate"] == recall_score(women["repaid"], women["score"] >= 0.5)
    with pytest.raises(fairbound.InputError, match=r"It has .*comparisons"):
        result.to_frame("gaps")

    result.save_report("report.html")
    report = Path("report.html").read_text(encoding="utf-8")
    assert "<h1>" in report
    assert str(tmp_path) not in report


@pytest.mark.parametrize(("tolerance", "status"), [(0.5, 0), (0.05, 1), (0.15, 3)])
def test_a_gates_status_is_a_result(examples: Path, tolerance: float, status: int) -> None:
    result = fairbound.audit(spec=examples / "fairness.yaml", tolerance=tolerance, gate=True)
    assert result.exit_status == status


def test_a_spec_serves_a_frame_and_keeps_its_report(loans: Any) -> None:
    Path("spec.yaml").write_text("group: sex\nprediction: approved\nreport: mine.html\n")
    result = fairbound.audit(loans, spec="spec.yaml")
    result.save_report("copy.html")
    assert Path("copy.html").read_bytes() == Path("mine.html").read_bytes()


def test_arrays(loans: Any) -> None:
    words = np.where(loans["approved"], "good", "bad")
    result = fairbound.audit_arrays(
        loans["repaid"].map({1: "good", 0: "bad"}).tolist(),
        words.reshape(-1, 1),
        sensitive_features=loans[["sex", "region"]].to_numpy(),
        pos_label="good",
    )
    groups = result.to_frame("groups").set_index(["attribute", "group"])["selection_rate"]
    assert groups["sensitive_feature_1"].to_dict() == loans.groupby("region")["approved"].mean().to_dict()
    with pytest.raises(fairbound.InputError, match="y_pred has 3, sex has 4,000"):
        fairbound.audit_arrays(None, [1, 0, 1], sensitive_features=loans["sex"])
    with pytest.raises(
        fairbound.InputError, match=r"no yes/no column\. Name the yes with `pos_label`"
    ) as raised:
        fairbound.audit_arrays(None, loans["id"] / 4000, sensitive_features=loans["sex"])
    assert raised.value.option == "y_pred"
    with pytest.raises(fairbound.InputError, match="predict_proba"):
        fairbound.audit_arrays(None, None, y_score=np.ones((4000, 2)), sensitive_features=loans["sex"])


@pytest.mark.parametrize("kind", KINDS)
def test_a_plan_is_filled_in_and_taken_back(examples: Path, kind: Any) -> None:
    posts = pd.read_csv(examples / "posts.csv").assign(id=lambda rows: "-p" + rows["id"].astype(str), stars=3)
    asked: dict[str, Any] = {"group": "dialect", "prediction": "removed", "given_proxy": "topic_guess"}
    data = kind(posts)
    plan = fairbound.plan(data, **asked, id="id", keep=["text", "stars"], budget=200, single_wave=True)
    assert type(plan.data) is type(data)
    sheet = as_pandas(plan.data)
    assert list(sheet) == ["id", "text", "stars", "truth", "fairbound_draw"]
    assert len(sheet.merge(posts, on=["id", "text", "stars"])) == 200
    sheet["truth"] = np.where(sheet["text"].str.contains("goal"), "sport", "politics")
    result = fairbound.audit(data, **asked, validation=kind(sheet))
    assert as_pandas(result.to_frame())["proxy_checked_rows"].max() == 200


def test_a_plans_rows_line_up_with_the_datas_index(examples: Path) -> None:
    posts = pd.read_csv(examples / "posts.csv", index_col="id")
    sheet = fairbound.plan(
        posts, group="dialect", prediction="removed", given_proxy="topic_guess", id="id", budget=90
    ).data
    assert sheet["id"].tolist() == sheet.index.tolist()
    assert sheet["truth"].isna().all()


def test_scikit_learns_report_is_a_quality_table(examples: Path) -> None:
    posts = pd.read_csv(examples / "posts.csv")
    checked = posts.merge(pd.read_csv(examples / "posts-checked.csv"))
    table = pd.DataFrame(classification_report(checked["topic"], checked["topic_guess"], output_dict=True)).T
    table.to_csv("quality.csv")
    asked: dict[str, Any] = {"group": "dialect", "prediction": "removed", "given_proxy": "topic_guess"}
    expected = fairbound.audit(posts, **asked, quality="quality.csv").comparisons
    assert fairbound.audit(posts, **asked, quality=table).comparisons == expected


def test_thresholds_are_applied_to_the_users_own_rows(loans: Any) -> None:
    chosen = fairbound.thresholds(
        loans, group="sex", score="score", label="repaid", criterion="equal-opportunity", rule="per-group"
    )
    cuts = chosen.to_frame().set_index("group")["threshold"]
    new = loans.sample(50, random_state=1).astype({"sex": "category"})
    new.iloc[0, new.columns.get_loc("score")] = np.nan
    decided = fairbound.apply(new, rule=chosen).data
    pd.testing.assert_frame_equal(decided.drop(columns="decision"), new)
    expected = new["score"] >= new["sex"].map(cuts).astype(float)
    assert decided["decision"].tolist() == [pd.NA, *expected.astype(int)[1:]]
    with pytest.raises(fairbound.InputError, match='already has a column "decision"'):
        fairbound.apply(decided, rule=chosen.single)


@pytest.mark.parametrize("kind", KINDS)
def test_weights_make_group_and_label_independent(loans: Any, kind: Any) -> None:
    data = kind(loans)
    weighted = fairbound.rebalance(data, group="sex", label="approved").data
    assert type(weighted) is type(data)
    for _, rows in as_pandas(weighted).groupby("sex"):
        assert np.average(rows["approved"], weights=rows["weight"]) == pytest.approx(loans["approved"].mean())


def test_oversampling_repeats_whole_rows(loans: Any) -> None:
    rows = fairbound.rebalance(loans, group="sex", to="groups", method="oversample").data
    assert set(rows["sex"].value_counts()) == {loans["sex"].value_counts().max()}
    pd.testing.assert_frame_equal(rows.drop_duplicates(), loans)


def test_the_other_commands_give_tables_and_show_themselves(loans: Any) -> None:
    model: dict[str, Any] = {"group": "sex", "prediction": "approved"}
    counted = fairbound.count(loans, **model, out="-counts.json")
    expected = [
        (fairbound.audit("-counts.json"), "reference", "male"),
        (counted, "rows_used", 4000),
        (fairbound.impact(loans, **model), "size", 2228),
        (fairbound.subgroups(loans, **model), "conditions", "sex=female"),
        (fairbound.stand_ins(loans, group="sex"), "column", "hours"),
        (fairbound.compass(answer={"policy": "no"}), "answer", "yes"),
        (fairbound.app(out="app.html"), "out", "app.html"),
        (fairbound.bound(precision=0.9, recall=[0.9, 0.9]), "sharp", pytest.approx(0.2)),
        (fairbound.simulate(precision=0.9, recall=0.9, runs=10), "runs", 10),
        (fairbound.demo("groups"), "schema_version", 1),
    ]
    for result, column, value in expected:
        assert value in result.to_frame()[column].tolist(), result.command
        assert not re.search(r"--[a-z]", repr(result)), result
        assert html.escape(repr(result)) in result._repr_html_()


def test_a_users_text_stays_text_in_a_notebook() -> None:
    data: dict[str, list[Any]] = {"g": ['"><img src=x>', "b"] * 20, "<img src=y>": [1, 0] * 20}
    for result in (
        fairbound.audit(data, group="g", prediction="<img src=y>"),
        fairbound.stand_ins(data, group="g"),
    ):
        assert "<img" not in result._repr_html_()
        assert "<img src=" in repr(result)


def test_the_main_table_holds_a_pair_that_decided() -> None:
    counts = {"middle": (10_000, 10_000), "high": (5400, 4600), "low": (4600, 5400)}
    rows = [{"g": g, "p": 1 - no, "n": 10 * n} for g, both in counts.items() for no, n in enumerate(both)]
    result = fairbound.audit(rows, group="g", prediction="p", count="n", metric="selectionRate")
    exceeding = [
        {row["group"], row["reference"]}
        for row in result.to_records()
        if (row["metric"], row["verdict"]) == ("selectionRate", "exceeds")
    ]
    assert exceeding == [{"high", "low"}]
