"""Merging the bodies of structured ops."""
