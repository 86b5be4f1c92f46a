"""The amdgpu dialect: instructions of AMD's GPUs, as they are before the conversion to LLVM."""

from tensorc.dialects.amdgpu.buffers import *
from tensorc.dialects.amdgpu.conversions import *
from tensorc.dialects.amdgpu.lanes import *
from tensorc.dialects.amdgpu.products import *
from tensorc.dialects.amdgpu.scheduling import *
from tensorc.dialects.amdgpu.transfers import *
