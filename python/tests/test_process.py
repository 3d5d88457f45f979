"""Finding the command, and stopping it."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import fairbound
from fairbound import _lookup
from fairbound.__main__ import main
from fairbound._lookup import find_command


def program(folder: str, text: str) -> Path:
    path = Path(folder, "fairbound").absolute()
    path.parent.mkdir()
    path.write_text(text)
    path.chmod(0o755)
    return path


def test_an_old_command_on_the_path_is_passed_over(monkeypatch: pytest.MonkeyPatch) -> None:
    old = program("old", "#!/bin/sh\necho 1.100.0")
    real = program("real", "#!/bin/sh\necho 2.100.0")
    monkeypatch.delenv("FAIRBOUND", raising=False)
    monkeypatch.setattr(_lookup, "RUNTIME", Path("absent"))
    monkeypatch.setenv("PATH", os.pathsep.join(str(path.parent) for path in (old, real)))
    assert find_command() == (str(real),)
    for path, cause in (
        (Path("none/fairbound"), "There is no fairbound command"),
        (old, r"version 1\.100\.0, which is too old"),
    ):
        monkeypatch.setenv("PATH", str(path.parent))
        with pytest.raises(fairbound.CommandError, match=f"{cause}.*npm install --global"):
            fairbound.bound(precision=0.9, recall=0.9)


def test_the_script_never_looks_for_a_command_which_could_be_itself(monkeypatch: pytest.MonkeyPatch) -> None:
    # A copy of the source on PYTHONPATH hides the wheel's package from the wheel's script.
    other = program("other", "#!/bin/sh\n: > ran")
    monkeypatch.setattr(_lookup, "RUNTIME", Path("absent"))
    monkeypatch.setenv("PATH", str(other.parent))
    monkeypatch.setenv("FAIRBOUND", str(other))
    with pytest.raises(SystemExit, match="70"):
        main()
    assert not Path("ran").exists()


def test_the_variable_may_hold_a_command_line_but_must_work(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("FAIRBOUND", shlex.join(["/usr/bin/env", *find_command()]))
    assert fairbound.bound(precision=0.9, recall=0.9).sharp == pytest.approx(0.2)
    monkeypatch.setenv("FAIRBOUND", "/no/such/program")
    with pytest.raises(fairbound.CommandError, match=r"FAIRBOUND is set\. Cannot run /no/such/program"):
        fairbound.bound(precision=0.9, recall=0.9)


def test_a_crash_with_status_1_is_no_verdict(monkeypatch: pytest.MonkeyPatch) -> None:
    script = '#!/bin/sh\n[ "$1" = --version ] && echo 99.0.0 && exit\necho out of memory >&2; exit 1'
    monkeypatch.setenv("FAIRBOUND", str(program("crashes", script)))
    with pytest.raises(fairbound.CommandError, match="out of memory"):
        fairbound.audit("data.csv", gate=True)


def test_an_interrupt_stops_the_command_and_leaves_no_file(temporary: Path) -> None:
    # The command waits on a pipe for checked rows that never come, with the frame already written.
    os.mkfifo("checked.csv")
    wrapper = program("wrapper", f'#!/bin/sh\necho $$ > pid\nexec {shlex.join(find_command())} "$@"')
    code = (
        "import fairbound, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "fairbound.audit({'id': [1, 2], 'g': ['a', 'b'], 'y': [0, 1], 'p': [1, 0]},"
        "group='g', prediction='y', label_proxy='p', id='id', validation='checked.csv')"
    )
    environment = {**os.environ, "FAIRBOUND": str(wrapper)}
    with subprocess.Popen([sys.executable, "-c", code], env=environment, stderr=subprocess.PIPE) as caller:
        pipe = None
        while pipe is None:
            assert caller.poll() is None, caller.communicate()
            try:
                pipe = os.open("checked.csv", os.O_WRONLY | os.O_NONBLOCK)
            except OSError:  # Nobody is reading yet.
                time.sleep(0.05)
        assert list(temporary.glob("*/data.csv"))
        caller.send_signal(signal.SIGINT)
        _, errors = caller.communicate(timeout=60)
        os.close(pipe)
    assert errors.rstrip().endswith(b"KeyboardInterrupt")
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)
    assert list(temporary.iterdir()) == []
