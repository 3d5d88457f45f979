"""Runs a program, and stops it on an interrupt."""

import os
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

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
                # Only SIGINT stops the command in the middle of a computation. Windows cannot send it.
                child.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
                child.wait(GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                pass
            finally:
                child.kill()
                child.wait()
            raise
    return Finished(child.returncode, output.decode(errors="replace"), errors.decode(errors="replace"))
