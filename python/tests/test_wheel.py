"""The wheel that .ci/python built and installed, where the PATH has no Node."""

import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

import fairbound

WHEEL = os.environ.get("FAIRBOUND_WHEEL", "")
AUDIT = ["fairbound", "audit", "-", "--group", "sex", "--prediction", "approved"]

pytestmark = pytest.mark.skipif(not WHEEL, reason=".ci/python installs the wheel")


def test_it_brings_its_own_node_and_the_licences() -> None:
    assert shutil.which("node") is None
    package = metadata.distribution("fairbound")
    assert package.version == fairbound.__version__
    names = package.metadata.get_all("License-File") or []
    licences = "".join(package.read_text(f"licenses/{name}") or "" for name in names)
    for owner in ("Node.js contributors", "DuckDB Foundation", "===== detect-libc", "commander", "preact"):
        assert owner in licences


def test_auditwheel_agrees_with_its_tag() -> None:
    shown = subprocess.check_output([sys.executable, "-m", "auditwheel", "show", WHEEL], text=True)
    tag = Path(WHEEL).stem.rpartition("-")[2]
    assert f'is consistent with the following platform tag: "{tag}"' in " ".join(shown.split())
    with zipfile.ZipFile(WHEEL) as wheel:
        assert (
            f"Tag: py3-none-{tag}"
            in wheel.read(f"fairbound-{fairbound.__version__}.dist-info/WHEEL").decode()
        )


@pytest.mark.parametrize(("tolerance", "status"), [("0.5", 0), ("0.05", 1), ("wide", 2), ("0.15", 3)])
def test_pipes_and_statuses_pass_through(examples: Path, tolerance: str, status: int) -> None:
    gate = ["--label=repaid", "--criterion=equal-opportunity", f"--tolerance={tolerance}", "--gate"]
    rows = (examples / "loans.csv").read_bytes()
    done = subprocess.run([*AUDIT, *gate, "--format=json"], input=rows, capture_output=True)
    assert done.returncode == status
    if status == 2:
        assert b"--tolerance must be a number" in done.stderr
    else:
        assert json.loads(done.stdout)["rows"]["used"] == 4000


def test_a_reader_may_close_the_pipe() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["fairbound", "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_stops_it_quietly() -> None:
    with subprocess.Popen(AUDIT, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as command:
        assert command.stdin
        assert command.stderr
        # More than a pipe holds, so the command is reading by the time that this returns.
        command.stdin.write(b"sex,approved\n" + b"female,1\n" * 100_000)
        command.stdin.flush()
        command.send_signal(signal.SIGINT)
        assert (command.wait(60), command.stderr.read()) == (130, b"")


def test_the_variable_may_name_the_wheels_own_script(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("FAIRBOUND", "fairbound")
    assert fairbound.bound(precision=0.9, recall=0.9).sharp == pytest.approx(0.2)
