"""Which pipeline compiles for which kind of target."""

from __future__ import annotations

from typing import Any

from tensorc.passes.pipeline import CPUPipeline, Pipeline
from tensorc.target.gpu import names_gpu


def pipeline_for(target: str = "host", **options: Any) -> Pipeline:
    if not names_gpu(target):
        return CPUPipeline(target, **options)
    # A compile for a CPU needn't wait for these passes to load.
    from tensorc.passes.gpu.gpu_pipeline import GPUPipeline

    return GPUPipeline(target, **options)
