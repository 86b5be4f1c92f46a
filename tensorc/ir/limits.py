"""What a text may hold at most. docs/syntax.md lists these for users."""

DEEPEST_PROGRAM = 100
"""How deeply the regions of a program may nest when it enters the compiler."""
DEEPEST_REGIONS = 400
"""The rest is for what passes add: inlined callees, and the loops of each level of tiling and of each axis."""
DEEPEST_ATTRIBUTES = 64
"""For attributes, types and affine expressions, counting through aliases."""
HIGHEST_RANK = 64
WIDEST_INTEGER = 2**24 - 1
"""MLIR's own limit."""
MOST_AFFINE_DIVISIONS = 128
"""In one map, together with its products of variables."""
MOST_ALIAS_GROWTH = 1_000_000
"""How many characters longer than the whole text an alias may be, once the aliases in it are written out."""
LONGEST_SPLAT_LIST = 65_536
"""For a list of integers, such as a permutation, that is given as a splat."""
