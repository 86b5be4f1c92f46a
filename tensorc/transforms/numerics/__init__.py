"""Arithmetic that the back end lacks, written in terms of what it has. docs/numbers.md gives the accuracy."""
