"""The wheel's `fairbound` command, which is also `python -m fairbound`."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from ._errors import CommandError
from ._lookup import IS_WINDOWS, bundled_command, find_command

#: Python's own status for an error is 1, which a gate reads as "exceeds".
CANNOT_RUN_STATUS = 70


def main() -> NoReturn:
    try:
        # The wheel's own comes before FAIRBOUND, which may name this very script.
        words = [*(bundled_command() or find_command()), *sys.argv[1:]]
        if not IS_WINDOWS:
            os.execvp(words[0], words)
        # Windows cannot replace a process. Ctrl-C reaches both, and the command decides when to end.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(words))
    except (CommandError, OSError) as error:
        print(f"Cannot start fairbound: {error}", file=sys.stderr)
        sys.exit(CANNOT_RUN_STATUS)


if __name__ == "__main__":
    main()
