"""IREE's `iree_linalg_ext` dialect. Most ops of torch-mlir's `tm_tensor` read as their counterparts here."""

from tensorc.dialects.linalg_ext.attention import *
from tensorc.dialects.linalg_ext.bodies import *
from tensorc.dialects.linalg_ext.grouped import *
from tensorc.dialects.linalg_ext.im2col import *
from tensorc.dialects.linalg_ext.indexing import *
from tensorc.dialects.linalg_ext.nests import *
from tensorc.dialects.linalg_ext.numeric import *
from tensorc.dialects.linalg_ext.ordering import *
from tensorc.dialects.linalg_ext.winograd import *
