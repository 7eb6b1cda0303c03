"""The `nonant` command."""

import glob
import signal
import sys

from . import _native


def main() -> int:
    """Run the command line on this process's arguments."""
    # Python's own handler would only take note of Ctrl-C, and wait for the command to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        arguments = [name for word in arguments for name in sorted(glob.glob(word)) or [word]]
    return _native.main(["nonant", *arguments])


if __name__ == "__main__":
    sys.exit(main())
