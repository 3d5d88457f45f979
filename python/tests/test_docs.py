"""The guide's `python` blocks run in order. An `output` block must be part of what the one before printed."""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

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
