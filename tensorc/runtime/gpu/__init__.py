"""Runs programs on a GPU, or on the emulator of one."""
