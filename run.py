#!/usr/bin/env python3
"""Installs whatever is missing, then starts GM Companion. It needs only Python itself.

python3 run.py [ARGUMENTS]      open the table, or pass the arguments to `companion`
python3 run.py test [ARGUMENTS] run the tests
python3 run.py piper            add Piper's natural voices
python3 run.py shortcut         leave a shortcut to the table
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 7):  # noqa: UP036 (this file must start on any Python)
        sys.exit("This Python is too old to start GM Companion. Get a new one from python.org.")

    from launcher.main import main

    sys.exit(main(sys.argv[1:]))
