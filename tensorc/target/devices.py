"""What can run the kernels of a GPU."""

CUDA, EMULATOR = DEVICES = ("cuda", "emulator")
