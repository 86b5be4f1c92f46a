"""The vector dialect: small arrays of a static shape that live in registers."""

from tensorc.dialects.vector.accesses import *
from tensorc.dialects.vector.arithmetic import *
from tensorc.dialects.vector.masking import *
from tensorc.dialects.vector.memory import *
from tensorc.dialects.vector.printing import *
from tensorc.dialects.vector.products import *
from tensorc.dialects.vector.rearrangements import *
from tensorc.dialects.vector.scalable import *
from tensorc.dialects.vector.shuffles import *
