"""Turns text into the bytes of a sound file, in a process that is ready before the text comes.

pyttsx3's engines drop phrases when reused, so one of these speaks only once.
"""

import io
import tempfile
import threading
import wave
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from companion.common.errors import Trouble
from companion.speech.child_process import ParentPipe, serve

_PIPERS_OWN_RATE = 180


def _speak(parent: ParentPipe) -> None:
    voice, rate = parent.inbox.get()
    if isinstance(voice, Path):
        _by_piper(parent, voice, rate)
    else:
        _by_the_system(parent, voice, rate)


def _by_piper(parent: ParentPipe, model: Path, rate: int) -> None:
    from piper import PiperVoice, SynthesisConfig

    piper, pace = PiperVoice.load(model), SynthesisConfig(length_scale=_PIPERS_OWN_RATE / rate)
    while True:
        with wave.open(sound := io.BytesIO(), "wb") as file:
            piper.synthesize_wav(parent.inbox.get(), file, pace)
        parent.send(sound.getvalue())


def _by_the_system(parent: ParentPipe, voice: str, rate: int) -> None:
    import pyttsx3

    engine, done = pyttsx3.init(), threading.Event()
    engine.connect("finished-utterance", lambda **_: done.set())
    engine.setProperty("rate", rate)
    if voice:
        if voice not in (voices := _voices(engine)):
            raise Trouble(f"There is no voice called {voice}. Choose another: companion settings")
        engine.setProperty("voice", voices[voice])
    if (text := parent.inbox.get()) is None:
        parent.send(list(_voices(engine)))
        return
    # The engine prints where it has saved each file.
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        engine.save_to_file(text, str(path := Path(folder) / "reply.wav"))
        engine.runAndWait()
        if engine.driver_name == "espeak":  # It returns before a long text is written.
            done.wait(10)
        sound = path.read_bytes()
    parent.send(sound)


def _voices(engine: Any) -> dict[str, str]:
    """Return the identifier of each English voice, by its name."""
    voices = engine.getProperty("voices")
    english = (v for v in voices if str(v.languages[0] if v.languages else "en").startswith("en"))
    return {voice.name: voice.id for voice in english}


if __name__ == "__main__":
    serve(_speak)
