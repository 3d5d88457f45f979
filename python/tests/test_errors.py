from pathlib import Path
from typing import Any

import pytest

import fairbound
from fairbound._spelling import in_python


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("--tolerance and --min-ratio cannot be", "`tolerance` and `min_ratio` cannot be"),
        ("Say so: --label outcome=2", 'Say so: label="outcome=2"'),
        ("Say so: --label 'risk>=it'\\''s'", 'Say so: label="risk>=it\'s"'),
        ("say so: --also-missing=-99,9", 'say so: also_missing=["-99", "9"]'),
        ("say so: --accept total", 'say so: accept="total"'),
        ("under --min-group 30. Lower that", "under min_group=30. Lower that"),
        ("or use --to groups.", 'or use to="groups".'),
        ('--group: there is no column "--min-ratio".', '`group`: there is no column "--min-ratio".'),
        ("Use fairbound audit --intersect", "Use fairbound.audit intersect=True"),
        (
            "each row's --count were, this --group's numbers",
            "each row's `count` were, this `group`'s numbers",
        ),
        ("the same as --score) or --no-such-flag", "the same as `score`) or --no-such-flag"),
    ],
)
def test_flags_are_spelled_as_keywords(message: str, expected: str) -> None:
    assert in_python(message) == expected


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
