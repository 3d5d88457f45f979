"""Finds the `fairbound` command: the FAIRBOUND variable's, the wheel's own, or the first on the PATH."""

import functools
import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from ._errors import CommandError
from ._options import VERSION
from ._process import run

Words = tuple[str, ...]

IS_WINDOWS = os.name == "nt"
WINDOWS_SUFFIXES = (".com", ".exe", ".bat", ".cmd")
#: Where `npm run wheel` puts Node and the command. A package that was installed from source has neither.
RUNTIME = Path(__file__).parent / "_runtime"
INSTALL = (
    "The wheel that `npm run wheel` writes holds it. Or install the command with "
    f"`npm install --global ./fairbound-{VERSION}.tgz`, or set the FAIRBOUND variable to its path."
)


def bundled_command() -> Words | None:
    node = RUNTIME / ("node.exe" if IS_WINDOWS else "node")
    return (str(node), str(RUNTIME / "dist/cli.js")) if node.is_file() else None


def _program_at(path: Path) -> Path | None:
    if not IS_WINDOWS:
        return path if path.is_file() and os.access(path, os.X_OK) else None
    # Beside each .cmd file, npm puts a shell script with no suffix, which Windows cannot run.
    suffixes = ("",) if path.suffix.lower() in WINDOWS_SUFFIXES else WINDOWS_SUFFIXES
    return next(filter(Path.is_file, (Path(f"{path}{suffix}") for suffix in suffixes)), None)


def _on_path(name: str, search_path: str) -> Iterator[Path]:
    """Unlike shutil.which on Windows, this never looks in the current folder, which may hold anything."""
    folders = search_path.replace('"', "").split(";") if IS_WINDOWS else search_path.split(":")
    return filter(None, (_program_at(Path(folder, name)) for folder in folders if folder))


def _script_of(batch_file: Path) -> Path:
    """The script that npm's batch file gives to Node: the last one that it names relative to itself."""
    scripts = re.findall(r'%~?dp0%?\\([^"\r\n]+\.js)"', batch_file.read_text(errors="replace"))
    if not scripts:
        raise CommandError(
            f"{batch_file} is not one of npm's batch files. Set FAIRBOUND to the path of dist/cli.js."
        )
    return batch_file.parent.joinpath(*PureWindowsPath(scripts[-1]).parts)


def _words_for(program: Path, search_path: str) -> Words:
    program = program.absolute()
    suffix = program.suffix.lower()
    if suffix not in (".cmd", ".bat", ".js"):
        return (str(program),)
    # A batch file is never run, since cmd.exe would take the ">" of "risk>=5" for a redirection.
    script = program if suffix == ".js" else _script_of(program)
    node = _program_at(program.with_name("node")) or next(_on_path("node", search_path), "node")
    return (str(node), str(script))


def _split(line: str) -> list[str]:
    if IS_WINDOWS:
        # Only double quotes join words there, and a backslash is part of a path.
        return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^\s"])+', line)]
    try:
        return shlex.split(line)
    except ValueError:
        return []


def _file_at(name: str) -> Path | None:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 Path raises for a user that does not exist.
    return _program_at(path) or (path if path.is_file() else None)


def named_command(line: str, search_path: str) -> Words:
    """What FAIRBOUND means: a path, with or without quotes, or else a command line."""
    first, *rest = [line] if _file_at(line) else _split(line) or [line]
    is_bare = not re.search(r"[/\\]", first)
    program = (next(_on_path(first, search_path), None) if is_bare else None) or _file_at(first)
    return (*(_words_for(program, search_path) if program else [first]), *rest)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _fault(words: Words) -> str | None:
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
def _first_usable(named: str, search_path: str) -> Words:
    on_path = (_words_for(program, search_path) for program in _on_path("fairbound", search_path))
    faults = []
    for words in [named_command(named, search_path)] if named else on_path:
        fault = _fault(words)
        if fault is None:
            return words
        faults.append(fault)
    cause = faults[0] if faults else "There is no fairbound command on the PATH."
    raise CommandError(
        f"{'FAIRBOUND is set. ' if named else ''}{cause} "
        f"This package runs the fairbound command, version {VERSION} or later. {INSTALL}"
    )


def find_command() -> Words:
    """The words that start the command."""
    named = os.environ.get("FAIRBOUND", "").strip()
    own = None if named else bundled_command()
    return own or _first_usable(named, os.environ.get("PATH", os.defpath))
