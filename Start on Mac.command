#!/bin/sh
# Double-click this to open GM Companion.
cd "$(dirname "$0")" || exit 1

# Apple's own python3 comes last: until its tools are installed, it only offers to install them.
for python in /opt/homebrew/bin/python3 /usr/local/bin/python3 python3; do
    if "$python" -c "" 2>/dev/null; then
        "$python" run.py --offer-shortcut "$@" && exit 0
        echo "Press Return to close this window."
        read -r _
        exit 1
    fi
done

echo "GM Companion needs Python. Install it from the page that is opening, then start this again."
open "https://www.python.org/downloads/"
exit 1
