"""Hearing and speaking. Modules here are imported one by one, as several are slow to load."""

import os

# ONNX Runtime reports to its makers unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# On Windows the hub copies files where it would link them, and warns at length that it has to.
os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
