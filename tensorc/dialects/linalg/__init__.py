"""The linalg dialect: loop nests given as indexing maps, iterator types and a scalar body."""

from tensorc.dialects.linalg.axes import BroadcastOp as BroadcastOp
from tensorc.dialects.linalg.axes import TransposeOp as TransposeOp
from tensorc.dialects.linalg.fill import *
from tensorc.dialects.linalg.generic import *
from tensorc.dialects.linalg.packing import *
from tensorc.dialects.linalg.structured import *
