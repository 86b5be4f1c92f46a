"""The stages after `dispatch` for a GPU. `gpu_pipeline.py` puts these passes in order, among those that CPUs share."""
