"""The `kifu` program."""

import sys

from . import _engine


def main() -> int:
    """Runs the program with this process's arguments, and gives its exit status."""
    return _engine.run(sys.argv)


if __name__ == "__main__":
    # `kifu split` prints calls of the program by this name, and this file cannot be called.
    sys.argv[0] = "kifu"
    sys.exit(main())
