import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

from fairbound._lookup import bundled_command

ROOT = Path(__file__).parents[2]

# `npm run build` makes this. CI installs the wheel, which has its own.
if bundled_command() is None:
    os.environ.setdefault("FAIRBOUND", str(ROOT / "dist/cli.js"))


@pytest.fixture
def examples() -> Path:
    return ROOT / "examples"


@pytest.fixture
def loans(examples: Path) -> Any:
    return pd.read_csv(examples / "loans.csv")


@pytest.fixture(autouse=True)
def temporary(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """Each test works in a folder of its own, and must leave no temporary file."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert list(folder.iterdir()) == []
