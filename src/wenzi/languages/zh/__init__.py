"""Typing Chinese: candidates are picked from the start of the keys."""
