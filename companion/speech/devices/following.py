"""Notices when the system's default device changes under a stream, as it can on macOS."""

from companion.speech.child_process import ChildLost, ChildProcess
from companion.speech.devices import lookup

_PROCESS = f"{__package__}.following_process"


class DeviceFollower:
    """Finds the chosen device, or the default, and tells when that has become another."""

    def __init__(self, kind: lookup.Kind, name: str) -> None:
        self._kind, self._name = kind, name
        self._has_listed = False
        self._watcher: ChildProcess | None = None

    def find(self) -> lookup.Device:
        """Look among the devices that are connected now. Every stream must have been closed."""
        self.close()
        if self._has_listed:
            lookup.rescan()
        self._has_listed = True
        device = lookup.find(self._kind, self._name)
        if not (self._name or device.follows_the_default):
            self._watcher = ChildProcess(_PROCESS, (self._kind, device.name))
        return device

    def has_changed(self) -> bool:
        """Whether the default has changed since this was last asked."""
        if self._watcher is None:
            return False
        try:
            return bool(self._watcher.receive(0))
        except ChildLost:  # It has nothing to say, or has failed. Either way the stream can stay.
            return False

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
            self._watcher = None
