"""The translations that only kernels have, in a module for each family. Importing one fills `KERNEL_TRANSLATIONS`."""

from tensorc.backend.nvidia.ops import copies, matrices, memory, remainders, threads  # noqa: F401
