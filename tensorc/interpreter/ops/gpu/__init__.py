"""The ops of the gpu and iree_gpu dialects. Those of the vendors are in `matrix/`."""
