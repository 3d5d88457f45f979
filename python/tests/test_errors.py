from pathlib import Path
from typing import Any

import pytest

import fairbound
from fairbound._spelling import in_python


@pytest.mark.parametrize(
    ("option", "value", "expected"),
    [
        ("minRatio", None, "`min_ratio`"),
        ("label", 'risk>=it\'s "high"', 'label="risk>=it\'s \\"high\\""'),
        ("alsoMissing", "-99,9", 'also_missing=["-99", "9"]'),
        ("accept", "--gate", 'accept="--gate"'),
        ("minGroup", "30", "min_group=30"),
        ("intersect", None, "intersect=True"),
        ("format", None, "as written"),
    ],
)
def test_options_are_spelled_as_keywords(option: str, value: str | None, expected: str) -> None:
    part = {"kind": "option", "text": "as written", "option": option} | ({"value": value} if value else {})
    assert in_python({"message": "", "parts": [part]}) == expected


def test_names_that_look_like_flags_stay_as_written() -> None:
    rows = [{"--gate": name, "p": 1} for name in ["--select--", "--min-ratio"]]
    with pytest.raises(fairbound.InputError) as raised:
        fairbound.audit(rows, group="--gate", prediction="p", reference="--tolerance")
    assert str(raised.value).startswith('`reference`: there is no group "--tolerance".')
    assert "--min-ratio" in str(raised.value)
    assert raised.value.option == "reference"

    rows = [{"g": name, "p": row % 2, "y": row % 3 == 0} for name in ["--gate", "b"] for row in range(60)]
    with pytest.warns(fairbound.FairboundWarning) as caught:
        result = fairbound.audit(rows, group="g", prediction="p", label_proxy="y")
    [warning] = [str(each.message) for each in caught if vars(each.message)["code"] == "quality-unknown"]
    assert "--gate" in warning
    assert "State `precision` and `recall`" in warning
    assert warning in [row["message"] for row in result.to_records("warnings")]


@pytest.mark.parametrize(
    ("options", "message", "code", "option"),
    [
        ({"min_ratio": 80}, "`min_ratio` must be a number", "bad-option", "min_ratio"),
        ({"label": "repayed"}, 'no column "repayed".* are "repaid"', "unknown-column", "label"),
        ({"label": ["a", "b"]}, "takes one value, not 2", "bad-option", "label"),
        ({"intersect": "no"}, "True or False", "bad-option", "intersect"),
        ({"also_missing": "a,b"}, "holds a comma", "bad-option", "also_missing"),
        ({"delimiter": ";"}, "in memory", "bad-option", "delimiter"),
        ({"decimal": "comma"}, "would misread", "bad-option", "decimal"),
        ({"validation": 3}, "must be a DataFrame", "bad-option", "validation"),
    ],
)
def test_bad_options(loans: Any, options: dict[str, Any], message: str, code: str, option: str) -> None:
    with pytest.raises(fairbound.InputError, match=message) as raised:
        fairbound.audit(loans, group="sex", prediction="approved", **options)
    assert (raised.value.code, raised.value.option) == (code, option)


def test_bad_data(loans: Any) -> None:
    with pytest.raises(fairbound.InputError, match="audit_arrays"):
        fairbound.audit(loans, group=loans["sex"], prediction="approved")
    with pytest.raises(fairbound.InputError, match="Give the data"):
        fairbound.audit(group="sex", prediction="approved")
    for empty in [loans[:0], []]:
        with pytest.raises(fairbound.InputError, match="no rows"):
            fairbound.audit(empty, group="sex", prediction="approved")
    with pytest.raises(fairbound.InputError, match=r"absent\.csv"):
        fairbound.audit(Path("absent.csv"), group="sex", prediction="approved")


def test_a_warning_points_at_the_callers_line(loans: Any) -> None:
    loans.loc[:9, "approved"] = None
    with pytest.warns(fairbound.FairboundWarning, match="in 10 rows") as caught:
        fairbound.audit(loans, group="sex", prediction="approved")
    assert [(each.filename, vars(each.message)["code"]) for each in caught] == [(__file__, "missing-values")]


def test_a_removed_keyword_names_what_replaces_it() -> None:
    asked: dict[str, Any] = {"group": "g", "prediction": "p", "inferred_group": True}
    with pytest.raises(fairbound.InputError, match="group_proxy"):
        fairbound.audit([{"g": "a", "p": 1}], **asked)
