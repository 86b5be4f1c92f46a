"""Checks values by running programs: before and after a pass, and compiled against interpreted."""
