"""A stand-in for pyttsx3, with the driver that $SPEECH_DRIVER names.

That of macOS writes only a header. That of Windows starts in German, which it writes as silence.
"""

import os
from types import SimpleNamespace

import numpy as np
import soundfile


class _Engine:
    driver_name = os.environ.get("SPEECH_DRIVER", "sapi5")

    def __init__(self):
        voices = [
            SimpleNamespace(id="hedda", name="Hedda", languages=["de-DE"]),
            SimpleNamespace(id="zira", name="Zira", languages=["en-US"]),
        ]
        self._properties = {"voice": "hedda", "voices": voices}
        self.getProperty, self.setProperty = self._properties.get, self._properties.__setitem__

    def connect(self, *_):
        pass

    def save_to_file(self, text, path):
        if self.driver_name != "sapi5":
            soundfile.write(path, np.zeros(0), 22_050, format="AIFF")
        else:
            loudness = 0.5 if self._properties["voice"] == "zira" else 0
            soundfile.write(path, np.full(22_050, loudness), 22_050)

    def runAndWait(self):  # noqa: N802
        pass


init = _Engine
