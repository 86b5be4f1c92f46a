"""The nvgpu dialect: instructions of NVIDIA's GPUs, as they are before the conversion to LLVM."""

from tensorc.dialects.nvgpu.copies import *
from tensorc.dialects.nvgpu.hopper import *
from tensorc.dialects.nvgpu.warp import *
