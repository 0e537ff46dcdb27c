"""Finds the calls in natural speech, and restates each as a phrase of the grammar."""
