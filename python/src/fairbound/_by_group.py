"""An audit's groups as a small table, like the `by_group` of Fairlearn's MetricFrame."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._options import OTHER_METRIC_NAMES
from ._spelling import snake_case
from ._tidy import flat

#: Shown where no metric was asked for. A model that has none of these shows all of its own.
USUAL_METRICS = ("selectionRate", "truePositiveRate", "falsePositiveRate", "precision")
#: What can tell two rows for one group apart. Each is shown only where it does.
SCOPES = ("model", "class", "attribute")

Columns = dict[str, list[Any]]


def _metrics_in(fields: Mapping[str, Any]) -> list[str]:
    held = list(dict.fromkeys(metric for group in fields["groups"] for metric in group["metrics"]))
    judged = [
        metric for criterion in fields["criteria"] if criterion["named"] for metric in criterion["metrics"]
    ]
    asked = dict.fromkeys([*fields["spec"].get("metric", []), *judged])
    return (
        [name for name in asked if name in held] or [name for name in USUAL_METRICS if name in held] or held
    )


def groups_table(fields: Mapping[str, Any], written: Sequence[str]) -> tuple[Columns, Columns]:
    """The columns that name each row, and the metrics. `written` are the metrics as the caller named them."""
    metrics = _metrics_in(fields)
    groups = [group for group in fields["groups"] if group["metrics"].keys() & metrics]
    # Where there are strata, the groups are compared inside each.
    in_strata = [group for group in groups if group["stratum"] is not None]
    groups = in_strata or groups
    rows = [flat(group) for group in groups]
    scopes = [scope for scope in SCOPES if len({row[scope] for row in rows}) > 1]
    keys = [*scopes, *(["stratum"] if in_strata else []), "group"]

    titles = {OTHER_METRIC_NAMES[name]: name for name in written if name in OTHER_METRIC_NAMES}
    values: Columns = {}
    for metric in metrics:
        name = snake_case(metric)
        is_bounded = any(group["metrics"].get(metric, {}).get("kind") == "bounded" for group in groups)
        for suffix in ("", "_low", "_high") if is_bounded else ("",):
            values[titles.get(metric, name) + suffix] = [row.get(name + suffix, float("nan")) for row in rows]
    return {key: [row[key] for row in rows] for key in keys}, values
