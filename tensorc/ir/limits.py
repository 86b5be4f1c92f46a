"""What a text may hold at most. docs/syntax.md lists these for users."""

DEEPEST_REGIONS = 100
DEEPEST_ATTRIBUTES = 64
"""For attributes, types and affine expressions, counting through aliases."""
HIGHEST_RANK = 64
WIDEST_INTEGER = 64
MOST_AFFINE_DIVISIONS = 128
"""In one map, together with its products of variables."""
MOST_ALIAS_GROWTH = 1_000_000
"""How many characters longer than the whole text an alias may be, once the aliases in it are written out."""
LONGEST_SPLAT_LIST = 65_536
"""For a list of integers, such as a permutation, that is given as a splat."""
