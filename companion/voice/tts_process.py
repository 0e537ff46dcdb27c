"""Text to sound, by pyttsx3 in a process of its own.

Its engines drop phrases when reused and cannot be interrupted, so each reply is written to a
file by a fresh one, and played by us. Run as a script, this file is that process.
"""

import sys
import threading

WORDS_A_MINUTE = 180


def _write(text: str, path: str) -> None:
    import pyttsx3

    engine = pyttsx3.init()
    done = threading.Event()
    engine.connect("finished-utterance", lambda **_: done.set())
    engine.setProperty("rate", WORDS_A_MINUTE)
    engine.save_to_file(text, path)
    engine.runAndWait()
    if engine.driver_name == "espeak":  # It returns before a long text is written.
        done.wait(10)


if __name__ == "__main__":
    _write(sys.stdin.buffer.read().decode(), sys.argv[1])
