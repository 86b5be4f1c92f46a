"""Attention in plain linalg: its ops, the keys that its masks hide, and the spans of those that count."""
