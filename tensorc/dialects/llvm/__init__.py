"""The part of the llvm dialect that repros and tests mix into other IR. Ops on pointers are read, but don't run."""

from tensorc.dialects.llvm.arithmetic import *
from tensorc.dialects.llvm.functions import *
from tensorc.dialects.llvm.memory import *
