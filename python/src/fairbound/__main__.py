"""The wheel's `fairbound` command, which is also `python -m fairbound`."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from ._errors import CommandError
from ._lookup import IS_WINDOWS, bundled_command

#: Python's own status for an error is 1, which a gate reads as "exceeds".
CANNOT_RUN_STATUS = 70


def main() -> NoReturn:
    try:
        # Neither FAIRBOUND nor the PATH is searched: either could lead back to this script, without end.
        command = bundled_command()
        if command is None:
            raise CommandError(
                f"the package in {Path(__file__).parent} is not the wheel's, so it has no command."
            )
        words = [*command, *sys.argv[1:]]
        if not IS_WINDOWS:
            os.execv(words[0], words)
        # Windows cannot replace a process. Ctrl-C reaches both, and the command decides when to end.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(words))
    except (CommandError, OSError) as error:
        print(f"Cannot start fairbound: {error}", file=sys.stderr)
        sys.exit(CANNOT_RUN_STATUS)


if __name__ == "__main__":
    main()
