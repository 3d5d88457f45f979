"""A result for people: as text at a prompt, and as HTML in a notebook."""

import html
import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from ._tidy import as_columns, flat

Rows = Sequence[Mapping[str, Any]]
MOST_ROWS = 20
#: Fields that describe the run, and not its answer.
BOOKKEEPING = re.compile(r"(schema_version|version|next_command|spec_.*)$")


def _shown(value: object) -> str:
    if value is None or value != value:
        return ""
    text = (
        (f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}")
        if isinstance(value, float)
        else str(value)
    )
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _facts(fields: Mapping[str, Any]) -> list[list[str]]:
    pairs = [[name, _shown(value)] for name, value in flat(fields).items() if not BOOKKEEPING.match(name)]
    return [pair for pair in pairs if pair[1]]


def _grid(rows: Rows) -> list[list[str]]:
    """A header and the first rows, less the columns that are blank."""
    columns = ([name, *map(_shown, values)] for name, values in as_columns(rows[:MOST_ROWS]).items())
    return [list(line) for line in zip(*(column for column in columns if any(column[1:])), strict=True)]


def _aligned(grid: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in grid]


def _opening(report: str) -> list[str]:
    """The report's headline, and the paragraphs on its first page."""
    first_page = report.partition("<h1")[2].partition("<nav")[0]
    parts = re.findall(r"<(h[1-3]|p|li)\b[^>]*>(.*?)</\1>", f"<h1{first_page}", re.DOTALL)
    return [html.unescape(re.sub(r"<[^>]*>", "", inner)) for _, inner in parts]


def _more(rows: Rows) -> list[str]:
    return [f"The first {MOST_ROWS} of {len(rows):,} rows."] if len(rows) > MOST_ROWS else []


def as_text(report: str | None, fields: Mapping[str, Any], rows: Rows, hint: str) -> str:
    if report is not None:
        parts = [[textwrap.fill(paragraph, 100) for paragraph in _opening(report)]]
    else:
        parts = [_aligned(_facts(fields)), [*_aligned(_grid(rows)), *_more(rows)]]
    return "\n\n".join("\n".join(lines) for lines in [*parts, [textwrap.fill(hint, 100)]] if any(lines))


def _table(grid: Sequence[Sequence[str]], header: bool) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        inner = "".join(f'<{tag} style="text-align:left">{html.escape(cell)}</{tag}>' for cell in cells)
        return f"<tr>{inner}</tr>"

    lines = (line(cells, "th" if header and place == 0 else "td") for place, cells in enumerate(grid))
    return f"<table>{''.join(lines)}</table>" if grid else ""


def as_html(report: str | None, fields: Mapping[str, Any], rows: Rows, hint: str) -> str:
    if report is not None:
        # A frame keeps the report's styles and the notebook's apart. A link to a section would load the
        # notebook's own address in it, unless the base says otherwise.
        page = html.escape(report.replace("<head>", '<head><base href="about:srcdoc">', 1))
        style = "width:100%;height:720px;border:1px solid #8884;resize:vertical"
        body = f'<iframe title="Report" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
    else:
        body = _table(_facts(fields), header=False) + _table(_grid(rows), header=True)
        hint = " ".join([*_more(rows), hint])
    # The class keeps a notebook from reading the text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}<p><small>{html.escape(hint)}</small></p></div>'
