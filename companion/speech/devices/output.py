"""Opens streams on the speaker, and keeps it awake between them."""

from typing import Any

from companion.speech.audio import Samples
from companion.speech.devices import lookup
from companion.speech.devices.following import DeviceFollower

# The first sound does not wait for the buffer to fill, but a pause waits for it to empty.
BUFFER_SECONDS = 0.05


class Output:
    """An idle Bluetooth speaker drops the start of a sound, so one stream always plays silence.

    Each sound has a stream of its own, since in that one it would wait behind a full buffer.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._follower = DeviceFollower("output", name)
        self._silence: Any = None
        self._is_exclusive = False
        self._connect()

    @property
    def rate(self) -> int:
        return self._device.rate

    def refresh(self) -> None:
        """Between sounds, move to a new default, or find a speaker that was lost."""
        is_working = self._is_exclusive or (self._silence and self._silence.active)
        if self._follower.has_changed() or not is_working:
            self._connect()

    def open(self) -> Any:
        """Return a stream for one sound. The caller starts it and closes it."""
        try:
            return self._stream()
        except lookup.sounddevice().PortAudioError:
            self._stop_silence()  # The device may take only one stream at a time.
            stream = self._stream()
            self._is_exclusive = True
            return stream

    def close(self) -> None:
        self._stop_silence()
        self._follower.close()

    def _connect(self) -> None:
        self._stop_silence()
        self._is_exclusive = False
        self._device = self._follower.find()
        try:
            self._silence = self._stream(callback=_fill_with_silence)
            self._silence.start()
        except lookup.sounddevice().PortAudioError as error:
            raise lookup.missing("output", self._name) from error

    def _stop_silence(self) -> None:
        if self._silence:
            self._silence.close()
            self._silence = None

    def _stream(self, **options: object) -> Any:
        return lookup.sounddevice().OutputStream(
            channels=1, latency=BUFFER_SECONDS, **self._device.stream_options, **options
        )


def _fill_with_silence(block: Samples, *_: object) -> None:
    block.fill(0)
