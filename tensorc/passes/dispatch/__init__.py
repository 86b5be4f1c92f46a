"""The dispatch stage: groups ops that share loops, and outlines each group."""
