"""The vector stage: turns register tiles into vector code."""
