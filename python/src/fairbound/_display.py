"""The command's short answer, in Python's spelling: as text at a prompt, and as HTML in a notebook."""

import html
import json
import shlex
import textwrap
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ._options import OPTIONS, option_of
from ._spelling import in_python, literal_of, snake_case

WIDTH = 100


def _wrapped(text: str, lead: str = "") -> str:
    indent = " " * len(lead)
    return textwrap.fill(text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)


def _flags_in(command: str, words: Sequence[str]) -> dict[str, list[str]]:
    """Each keyword's values on a command line. The words that follow no flag are `data`."""
    given: dict[str, list[str]] = {"data": []}
    remaining = iter(words)
    for word in remaining:
        name = snake_case(word[2:])
        if not word.startswith("--") or name not in OPTIONS:
            given["data"].append(word)
            continue
        given.setdefault(name, []).extend(
            [] if option_of(command, name).kind == "flag" else [next(remaining)]
        )
    return given


def _call_for(line: str, in_memory: Collection[str], temporary: str) -> str:
    """A command line as a call. The tables named in `in_memory` are variables, and the others are paths."""
    _, command, *words = shlex.split(line)
    arguments = []
    for name, texts in _flags_in(command, words).items():
        # The client names such a file by itself.
        if name == "out" and texts[0].startswith(temporary):
            continue
        if name == "data" or option_of(command, name).kind == "table":
            tables = [text if text in in_memory else json.dumps(text, ensure_ascii=False) for text in texts]
            value = tables[0] if len(tables) == 1 else f"[{', '.join(tables)}]"
        else:
            value = literal_of(option_of(command, name), texts) if texts else "True"
        arguments.append(value if name == "data" else f"{name}={value}")
    lines = [f"  fairbound.{snake_case(command)}({arguments[0]}"]
    for argument in arguments[1:]:
        fits = len(lines[-1]) + len(argument) + 3 <= WIDTH
        lines[-1:] = [f"{lines[-1]}, {argument}"] if fits else [f"{lines[-1]},", f"      {argument}"]
    return "\n".join(lines) + ")"


def answer_text(screen: Sequence[Mapping[str, Any]], in_memory: Collection[str], temporary: str) -> str:
    """`screen` is the command's answer in pieces. Those that may name an option are not yet laid out."""

    def text_of(piece: Mapping[str, Any]) -> str:
        if "command" in piece:
            return _call_for(piece["command"], in_memory, temporary)
        if "paragraphs" in piece:
            return "\n".join(_wrapped(in_python(each), piece["lead"]) for each in piece["paragraphs"])
        return str(piece["text"])

    return "".join(text_of(piece) + piece["after"] for piece in screen).rstrip()


def as_html(answer: str, report: str | None, hint: str) -> str:
    parts = [f'<pre style="white-space:pre;overflow-x:auto">{html.escape(answer)}</pre>']
    if report is not None:
        # A frame keeps the report's styles and the notebook's apart. A link to a section would load the
        # notebook's own address in it, unless the base says otherwise.
        page = html.escape(report.replace("<head>", '<head><base href="about:srcdoc">', 1))
        style = "width:100%;height:720px;border:1px solid #8884;resize:vertical"
        frame = f'<iframe title="Report" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
        summary = '<summary style="display:list-item;cursor:pointer">The full report</summary>'
        parts.append(f"<details>{summary}{frame}</details>")
    parts.append(f"<p><small>{html.escape(hint)}</small></p>")
    # The class keeps a notebook from reading the text between two dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
