"""A real GPU, through NVIDIA's driver library alone. `driver.open_cuda` is the way in."""
