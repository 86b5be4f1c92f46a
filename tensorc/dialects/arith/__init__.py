"""The arith dialect: constants, and basic arithmetic on integers and floats."""

from tensorc.dialects.arith.casts import *
from tensorc.dialects.arith.comparisons import *
from tensorc.dialects.arith.constants import *
from tensorc.dialects.arith.floats import *
from tensorc.dialects.arith.integers import *
from tensorc.dialects.arith.quantized import *
