"""The tensor dialect: immutable arrays."""

from tensorc.dialects.sizes import TensorDimOp as TensorDimOp
from tensorc.dialects.tensor.creation import *
from tensorc.dialects.tensor.elements import *
from tensorc.dialects.tensor.indexing import *
from tensorc.dialects.tensor.reshapes import *
from tensorc.dialects.tensor.slices import *
