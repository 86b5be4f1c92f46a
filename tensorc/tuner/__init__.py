"""Searches for faster schedules of a program's dispatches, by timing them where they run: in the program."""
