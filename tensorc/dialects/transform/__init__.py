"""The transform dialect: scripts that say how to transform other IR, which is called the payload."""

from tensorc.dialects.transform import core as core
from tensorc.dialects.transform import extensions as extensions
from tensorc.dialects.transform import iree as iree
from tensorc.dialects.transform import linalg as linalg
from tensorc.dialects.transform import pattern_sets as pattern_sets
from tensorc.dialects.transform import sequences as sequences
