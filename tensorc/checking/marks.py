"""What the fuzzer writes on a program for the reducer to keep."""

from __future__ import annotations

EXAMPLE = "tensorc.example"
"""The attribute that says which run-time sizes a program was written for; see `fuzzer/examples.py`."""
