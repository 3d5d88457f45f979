"""Finds the `fairbound` command, and runs it."""

import functools
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ._errors import CommandError
from ._options import VERSION

INSTALL = (
    "It needs Node.js. In a checkout of fairbound, run `npm ci && npm pack`, and then "
    f"`npm install --global ./fairbound-{VERSION}.tgz`. "
    "If it is installed but not on the PATH, set the FAIRBOUND variable to its path."
)
#: The command gives itself five seconds to stop.
GRACE_SECONDS = 6


class Finished(NamedTuple):
    status: int
    output: str
    errors: str


def run(words: Sequence[str], temporary: Path | None = None) -> Finished:
    """Runs a program to its end, or stops it on an interrupt. Its own temporary files go in `temporary`."""
    folders = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary)) if temporary else {}
    pipe = subprocess.PIPE
    environment = {**os.environ, **folders}
    with subprocess.Popen(
        words, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment
    ) as child:
        try:
            output, errors = child.communicate()
        except BaseException:
            try:
                child.terminate()
                child.wait(GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                pass
            finally:
                child.kill()
                child.wait()
            raise
    return Finished(child.returncode, output.decode(errors="replace"), errors.decode(errors="replace"))


def _words_for(path: Path) -> tuple[str, ...]:
    # On Windows, npm installs a batch file, through which cmd.exe would interpret "risk>=5".
    if path.suffix.lower() in (".cmd", ".bat"):
        packages = path.parent.parent if path.parent.name == ".bin" else path.parent / "node_modules"
        path = packages / "fairbound/dist/cli.js"
    return ("node", str(path.absolute())) if path.suffix == ".js" else (str(path.absolute()),)


def _is_python(path: Path) -> bool:
    """A script of this name that runs Python could only lead back to this client."""
    try:
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError:
        return False
    return re.match(rb"#!(.*/|.*env +)python[\d.]*(\s|$)|#!.*\n'''exec'", start) is not None


def _candidates(named: str, search_path: str) -> Iterator[tuple[str, ...]]:
    if named:
        path = Path(named).expanduser()
        yield _words_for(path) if path.is_file() else tuple(shlex.split(named, posix=os.name != "nt"))
        return
    for folder in filter(None, search_path.split(os.pathsep)):
        found = shutil.which("fairbound", path=folder)
        if found and not _is_python(Path(found)):
            yield _words_for(Path(found))


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _fault(words: tuple[str, ...]) -> str | None:
    shown = shlex.join(words)
    try:
        status, output, errors = run([*words, "--version"])
    except OSError as error:
        return f"Cannot run {shown}: {error.strerror}."
    version = output.strip()
    if status != 0 or not re.fullmatch(r"\d+\.\d+\.\d+\S*", version):
        return f"{shown} does not answer as fairbound does: {(errors or output).strip()[:300]!r}."
    if _numbers(version) < _numbers(VERSION):
        return f"{shown} is version {version}, which is too old."
    return None


@functools.cache
def _first_usable(named: str, search_path: str) -> tuple[str, ...]:
    faults = []
    for words in _candidates(named, search_path):
        fault = _fault(words)
        if fault is None:
            return words
        faults.append(fault)
    cause = faults[0] if faults else "There is no fairbound command on the PATH."
    raise CommandError(
        f"{'FAIRBOUND is set. ' if named else ''}{cause} "
        f"This package runs the fairbound command, version {VERSION} or later. {INSTALL}"
    )


def find_command() -> tuple[str, ...]:
    """The words that start the command: the FAIRBOUND variable's, or else those of the first on the PATH."""
    return _first_usable(os.environ.get("FAIRBOUND", "").strip(), os.environ.get("PATH", os.defpath))
