"""Hearing and speaking. Modules here are imported one by one, as several are slow to load."""

import os

# ONNX Runtime reports to its makers unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
