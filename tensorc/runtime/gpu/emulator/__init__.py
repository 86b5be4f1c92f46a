"""Runs the LLVM text of GPU kernels on the CPU, and checks what a GPU wouldn't. `driver.Emulator` is the way in."""
