"""Rewrites the vector ops that hand-vectorized input may hold as the few that the back end translates."""
