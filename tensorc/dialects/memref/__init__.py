"""The memref dialect: buffers and strided views of them."""

from tensorc.dialects.memref.accesses import *
from tensorc.dialects.memref.allocations import *
from tensorc.dialects.memref.atomics import *
from tensorc.dialects.memref.globals import *
from tensorc.dialects.memref.layouts import *
from tensorc.dialects.memref.metadata import *
from tensorc.dialects.memref.views import *
from tensorc.dialects.sizes import MemRefDimOp as MemRefDimOp
