"""A stand-in for sounddevice, on the computer that the JSON file at $COMPUTER describes.

Like PortAudio, it lists devices only as it starts, and a restart ends every stream. What is
played and recorded is noted in the file at $COMPUTER_EVENTS.
"""

import json
import os
import threading
import time
from pathlib import Path

import numpy as np


class PortAudioError(Exception):
    pass


class WasapiSettings:
    def __init__(self, auto_convert=False):
        self.auto_convert = auto_convert


_computer, _streams = {}, []


def _initialize():
    _computer.update(json.loads(Path(os.environ["COMPUTER"]).read_text()))


def _terminate():
    assert not _streams, "a restart would leave these pointing at freed memory"


def _host_apis():
    return list(dict.fromkeys(each["api"] for each in _computer["devices"]))


def query_hostapis():
    return [{"name": name} for name in _host_apis()]


def query_devices(kind=None):
    devices = [
        {
            "name": each["name"],
            "index": index,
            "hostapi": _host_apis().index(each["api"]),
            "max_input_channels": 2 if each["kind"] == "input" else 0,
            "max_output_channels": 2 if each["kind"] == "output" else 0,
            "default_samplerate": float(each.get("rate", 48_000)),
        }
        for index, each in enumerate(_computer["devices"])
    ]
    if not kind:
        return devices
    for device in devices:
        if device["name"] in _computer["defaults"] and device[f"max_{kind}_channels"]:
            return device
    raise PortAudioError("Error querying device -1")


class _Stream:
    def __init__(self, samplerate, device, channels, callback=None, extra_settings=None, **_):
        self._device, self._rate, self._callback = (
            _computer["devices"][device],
            samplerate,
            callback,
        )
        self._channels, self.active = channels, False
        if self._device.get("forbidden"):
            raise PortAudioError("Unanticipated host error", -9999, (0, 1, "Undefined error."))
        if self._device.get("exclusive") and _streams:
            raise PortAudioError("Device unavailable", -9985)
        if self._device["api"] == "Windows WDM-KS" and not callback:
            raise PortAudioError("Unanticipated host error", -9999, (3, 0, "Blocking API"))
        if self._device["api"] == "Windows WASAPI" and channels != 2 and not extra_settings:
            raise PortAudioError("Invalid number of channels", -9998)
        _streams.append(self)

    def start(self):
        self.active = True
        self._note("start")
        if self._callback:
            threading.Thread(target=self._call_back, daemon=True).start()

    def write(self, samples):
        if samples.any():
            self._note("sound", seconds=len(samples) / self._rate)

    def stop(self):
        if self.active:
            self.active = False
            self._note("stop")

    def close(self):
        self.stop()
        _streams.remove(self)

    def _call_back(self):
        while self.active:
            block = np.full((self._rate // 20, self._channels), self._device.get("level", 1.0))
            self._callback(block.astype(np.float32), len(block), None, None)
            time.sleep(0.05)

    def _note(self, what, **more):
        with Path(os.environ["COMPUTER_EVENTS"]).open("a") as events:
            print(json.dumps({"what": what, "device": self._device["name"], **more}), file=events)


InputStream = OutputStream = _Stream
_initialize()
