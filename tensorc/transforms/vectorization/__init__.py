"""Turns structured ops into vector ops."""
