"""Grouping ops into dispatches, and outlining each group as a function."""
