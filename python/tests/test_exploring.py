"""Names, by_group and printing. Expected figures come from scikit-learn and pandas."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics

import fairbound
from fairbound._lookup import find_command
from fairbound._options import OTHER_METRIC_NAMES
from fairbound._process import run

pytestmark = pytest.mark.filterwarnings("ignore::fairbound.FairboundWarning")

SCORED: dict[str, Any] = {"group": "sex", "score": "score", "threshold": 0.5, "label": "repaid"}
POSTS: dict[str, Any] = {"group": "dialect", "prediction": "removed", "given_proxy": "topic_guess"}


@pytest.mark.parametrize("are_scorers", [False, True])
def test_scikit_learns_names_give_its_figures(loans: Any, are_scorers: bool) -> None:
    names: Any = [name for name in OTHER_METRIC_NAMES if (name in metrics.get_scorer_names()) == are_scorers]
    table = fairbound.audit(loans, **SCORED, metric=names).by_group
    assert list(table) == names
    for name in names:
        function = getattr(metrics, f"{name}_score" if are_scorers else name)
        for group, rows in loans.groupby("sex"):
            given = rows["score"] if name.startswith(("roc", "brier")) else rows["score"] >= 0.5
            assert table.loc[group, name] == pytest.approx(function(rows["repaid"], given), abs=1e-6), name


def test_a_numeric_models_arrays_and_functions(examples: Path) -> None:
    homes = pd.read_csv(examples / "homes.csv")
    functions = [metrics.mean_absolute_error, metrics.root_mean_squared_error]
    table = fairbound.audit_arrays(
        homes["sold"],
        homes["valued"],
        sensitive_features=homes["district"],
        metric=[*functions, "mean_prediction"],
    ).by_group
    for group, rows in homes.groupby("district"):
        expected = [
            *(function(rows["sold"], rows["valued"]) for function in functions),
            rows["valued"].mean(),
        ]
        assert table.loc[group].tolist() == pytest.approx(expected)


def test_values_in_snake_case_and_as_the_command_spells_them(loans: Any) -> None:
    written: dict[str, Any] = {"metric": "selection_rate,fHalf", "score_direction": "high"}
    result = fairbound.audit(loans, **SCORED, **written, criterion=["equal_opportunity", "predictive-parity"])
    assert result.spec.criterion == ["equal-opportunity", "predictive-parity"]
    assert list(result.by_group) == ["selection_rate", "f_half", "true_positive_rate", "precision"]
    assert fairbound.compass(answer={"policy": "no", "base_rates": "yes"}).criterion == "demographic-parity"


@pytest.mark.parametrize("metric", ["balanced_accuracy_score", "neg_brier_score", metrics.mean_squared_error])
def test_another_metric_is_refused_with_every_valid_name(loans: Any, metric: Any) -> None:
    with pytest.raises(fairbound.InputError) as raised:
        fairbound.audit(loans, **SCORED, metric=metric)
    listed = set(re.findall(r"\w+", str(raised.value)))
    assert listed >= {"true_positive_rate", "f_half", "root_mean_squared_error", *OTHER_METRIC_NAMES}
    assert (raised.value.code, raised.value.option) == ("bad-option", "metric")


def test_a_function_of_the_users_own_is_not_taken_by_its_name(loans: Any) -> None:
    def recall() -> None: ...

    with pytest.raises(fairbound.InputError, match="`metric` cannot be"):
        fairbound.audit(loans, **SCORED, metric=recall)


def test_by_group_has_a_level_for_whatever_tells_its_rows_apart(loans: Any) -> None:
    asked: dict[str, Any] = {
        "group": ["sex", "hours"],
        "prediction": ["approved", "repaid"],
        "given": "region",
    }
    table = fairbound.audit(loans, **asked).by_group
    assert table.index.names == ["model", "attribute", "stratum", "group"]
    assert table.shape == (2 * 2 * 3 * 2, 1)
    rates = table["selection_rate"].sort_index().loc["repaid", "hours"].to_dict()
    assert rates == pytest.approx(loans.groupby(["region", "hours"])["repaid"].mean().to_dict())
    usual = fairbound.audit(pl.from_pandas(loans), **SCORED).by_group
    assert usual.columns == [
        "group",
        "selection_rate",
        "true_positive_rate",
        "false_positive_rate",
        "precision",
    ]
    with pytest.raises(AttributeError, match="Only an audit"):
        _ = fairbound.impact(loans, group="sex", prediction="approved").by_group


def test_a_bounded_metric_has_its_bounds(loans: Any) -> None:
    asked: dict[str, Any] = {"label_proxy": "repaid", "precision": 0.9, "recall": 0.9, "metric": "recall"}
    table = fairbound.audit(loans, group="sex", prediction="approved", **asked).by_group
    assert list(table) == ["recall", "recall_low", "recall_high"]
    assert np.isnan(table["recall"]).all()
    assert (table["recall_low"] < table["recall_high"]).all()


def test_printing_gives_the_commands_short_answer(loans: Any, examples: Path) -> None:
    flags = ["--group=sex", "--prediction=approved", "--label=repaid", "--criterion=equal-opportunity"]
    printed = run([*find_command(), "audit", str(examples / "loans.csv"), *flags]).output
    asked: dict[str, Any] = {"group": "sex", "prediction": "approved", "label": "repaid"}
    result = fairbound.audit(loans, **asked, criterion="equal_opportunity")

    def without_options(text: str) -> list[str]:
        return re.sub(r"--[a-z-]+( [A-Z]\S*| \"[^\"]*\")?|`\w+`|\w+=(True|\"[^\"]*\")|[.,]", "", text).split()

    assert without_options(str(result)) == without_options(printed)
    assert str(result).endswith("For everything, add full=True.")
    assert len(str(fairbound.audit(loans, **asked, full=True))) > len(str(result))


def test_each_next_step_is_printed_as_a_call_that_runs(examples: Path) -> None:
    posts = pd.read_csv(examples / "posts.csv")
    result = fairbound.plan(posts, **POSTS, id="id", keep="text", budget=200)
    names = {"fairbound": fairbound, "data": posts}
    for step in ("plan", "audit"):
        result.data["truth"] = np.where(result.data["text"].str.contains("goal"), "sport", "politics")
        [call] = re.findall(rf"^  (fairbound\.{step}\(.*?\))$", str(result), re.MULTILINE | re.DOTALL)
        result, names["validation"] = eval(call, {**names, "result": result}), result.data
    assert result.to_frame()["proxy_checked_rows"].max() == 200
