"""Applies a tuning file: finds the dispatch of each entry, and gives its ops their parts of a schedule."""

TUNING_HELP = "a file of schedules that tensorc-tune wrote"
