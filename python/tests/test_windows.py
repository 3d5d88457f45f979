"""The lookup by Windows' rules, on files laid out as Node's installer and npm lay them out."""

from pathlib import Path

import pytest

import fairbound
from fairbound import _lookup
from fairbound._lookup import named_command

# The lines that name a script, as npm's cmd-shim and its npx.cmd have them.
SHIM = 'IF EXIST "%dp0%\\node.exe" (\r\n)\r\ntitle %COMSPEC% & "%_prog%"  "%dp0%\\{}" %*\r\n'
NPX = (
    'SET "NPM_PREFIX_JS=%~dp0\\node_modules\\npm\\bin\\npm-prefix.js"\r\n'
    'SET "NPX_CLI_JS=%~dp0\\node_modules\\npm\\bin\\npx-cli.js"\r\n'
    '  SET "NPM_PREFIX_NPX_CLI_JS=%%F\\node_modules\\npm\\bin\\npx-cli.js"\r\n'
)
FILES = {
    "Program Files/nodejs/node.exe": "",
    "Program Files/nodejs/npx": "#!/bin/sh",
    "Program Files/nodejs/npx.cmd": NPX,
    "Ann O'Neil/npm/fairbound": "#!/bin/sh",
    "Ann O'Neil/npm/fairbound.cmd": SHIM.format(r"node_modules\fairbound\dist\cli.js"),
    "my app/node_modules/.bin/fairbound": "#!/bin/sh",
    "my app/node_modules/.bin/fairbound.cmd": SHIM.format(r"..\fairbound\dist\cli.js"),
    "my app/node_modules/fairbound/dist/cli.js": "",
    "my venv/Scripts/fairbound.exe": "",
    "npx.cmd": "calc.exe",
}
NODE = "Program Files/nodejs/node.exe"
GLOBAL = "Ann O'Neil/npm/node_modules/fairbound/dist/cli.js"
LOCAL = "my app/node_modules/.bin/../fairbound/dist/cli.js"
NPX_SCRIPT = "Program Files/nodejs/node_modules/npm/bin/npx-cli.js"
SCRIPT = "my app/node_modules/fairbound/dist/cli.js"


@pytest.fixture
def search_path(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> str:
    monkeypatch.setattr(_lookup, "IS_WINDOWS", True)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    return f""""{tmp_path}/Program Files/nodejs";;{tmp_path}/Ann O'Neil/npm"""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("npx fairbound", [NODE, NPX_SCRIPT, "fairbound"]),
        ('"@/Program Files/nodejs/npx.cmd" --no fairbound', [NODE, NPX_SCRIPT, "--no", "fairbound"]),
        ("fairbound", [NODE, GLOBAL]),
        ("@/Ann O'Neil/npm/fairbound.cmd", [NODE, GLOBAL]),
        ('''"@/Ann O'Neil/npm/fairbound.cmd"''', [NODE, GLOBAL]),
        ('"@/my app/node_modules/.bin/fairbound"', [NODE, LOCAL]),
        (f'"@/{SCRIPT}"', [NODE, SCRIPT]),
        ('"@/my venv/Scripts/fairbound.exe"', ["my venv/Scripts/fairbound.exe"]),
        (r'node "C:\new tools\fairbound\dist\cli.js"', [NODE, r"C:\new tools\fairbound\dist\cli.js"]),
    ],
)
def test_the_variable(line: str, expected: list[str], search_path: str, tmp_path: Path) -> None:
    words = named_command(line.replace("@", str(tmp_path)), search_path)
    assert [word.removeprefix(f"{tmp_path}/") for word in words] == expected


def test_the_path(search_path: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    Path(NODE).write_text("#!/bin/sh\necho 99.0.0")
    Path(NODE).chmod(0o755)
    monkeypatch.delenv("FAIRBOUND", raising=False)
    monkeypatch.setenv("PATH", search_path)
    assert _lookup.find_command() == (str(tmp_path / NODE), str(tmp_path / GLOBAL))


def test_any_other_batch_file_is_refused(search_path: str) -> None:
    with pytest.raises(fairbound.CommandError, match="not one of npm's batch files"):
        named_command("./npx.cmd", search_path)
