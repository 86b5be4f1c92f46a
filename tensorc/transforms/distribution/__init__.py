"""Gives each thread its part of the vectors that have one of IREE's nested layouts."""
