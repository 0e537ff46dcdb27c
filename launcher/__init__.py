"""The parts of run.py. They run before anything is installed, on any Python from 3.7."""
