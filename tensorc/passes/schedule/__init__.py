"""The cost models: the only code that chooses sizes. `select-schedule` runs them, and records what they choose.

A model reads the machine from the target. A constant beside it belongs to that model alone, and unless it says
otherwise was fitted to timings of the kernels and models in `benchmarks/` on x86-64.
"""
