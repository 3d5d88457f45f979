"""The names that a keyword such as `metric` or `criterion` takes."""

from collections.abc import Sequence
from typing import Any

from ._errors import InputError
from ._option import Option
from ._options import OTHER_METRIC_NAMES
from ._spelling import snake_case
from ._values import text_of


def names_given(option: Option, value: Any) -> list[str]:
    """Each name in a keyword's value. One of scikit-learn's or Fairlearn's functions stands for its name."""

    def name_of(item: Any) -> str:
        is_theirs = callable(item) and str(getattr(item, "__module__", "")).startswith(
            ("sklearn.", "fairlearn.")
        )
        return str(getattr(item, "__name__", item)) if is_theirs else text_of(item)

    items = [value] if isinstance(value, str) or not hasattr(value, "__iter__") else value
    names = [name_of(item) for item in items]
    return [part for name in names for part in name.split(",")] if option.commas else names


def chosen(keyword: str, option: Option, names: Sequence[str]) -> list[str]:
    """The command's own name for each of these."""
    choices = {snake_case(choice): choice for choice in option.choices.split()}
    others = OTHER_METRIC_NAMES if keyword == "metric" else {}
    known = choices | others
    for name in names:
        if snake_case(name) not in known:
            also = f" These names from scikit-learn work too: {', '.join(others)}." if others else ""
            raise InputError(
                f"`{keyword}` cannot be {name!r}. It must be one of {', '.join(choices)}.{also}",
                "bad-option",
                keyword,
            )
    return [known[snake_case(name)] for name in names]
