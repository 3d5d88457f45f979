"""The guide's `python` blocks run in order. An `output` block must be part of what the one before printed."""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

import nbclient
import nbformat
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::fairbound.FairboundWarning")

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```(python|output)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")) if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_blocks_run(page: Path, examples: Path, capsys: pytest.CaptureFixture[str]) -> None:
    Path("examples").symlink_to(examples)
    names: dict[str, Any] = {}
    printed = ""
    for kind, code in BLOCK.findall(page.read_text("utf-8")):
        if kind == "python":
            exec(code, names)
            printed = capsys.readouterr().out
        else:
            assert " ".join(code.split()) in " ".join(printed.split())


def test_the_example_finds_a_gap_and_narrows_it(examples: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sys, "argv", ["mitigate.py", str(examples / "loans.csv")])
    names = runpy.run_path(str(ROOT / "python/examples/mitigate.py"))
    assert (names["audit"].verdict, names["comparison"].verdict) == ("exceeds", "narrower")


def test_the_notebook_is_saved_without_outputs_and_runs_in_a_kernel() -> None:
    folder = ROOT / "python/examples"
    notebook = nbformat.read(folder / "tour.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    # The examples were made with these gaps in them, and the notebook's text says so.
    check = "assert {each.verdict for each in (result, adjusted, paired, checked)} == {'exceeds'}"
    notebook.cells.append(nbformat.v4.new_code_cell(check + "; assert wave.settled"))
    nbclient.execute(notebook, cwd=str(folder))
    pages = [output.get("data", {}).get("text/html", "") for cell in cells for output in cell.outputs]
    assert any("<pre" in page and "<iframe" in page for page in pages)
