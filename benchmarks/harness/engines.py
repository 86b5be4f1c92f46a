"""How each engine compiles a workload and is called. An engine is imported only in the process that runs it."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from harness import BENCHMARKS
from harness.exports import ARRAYS, MLIR, ONNX


class Job(NamedTuple):
    name: str
    path: Path
    inputs: Sequence[np.ndarray]
    result_dtype: np.dtype
    threads: int
    fast_math: bool = False


class Ready(NamedTuple):
    call: Callable[[], Any]
    """What is timed. Its inputs are in the engine's own form already, and so is its result."""
    to_array: Callable[[Any], np.ndarray] = np.asarray
    compile_seconds: float | None = None


@dataclass(frozen=True)
class Engine:
    title: str
    prepare: Callable[[Job], Ready]
    reads: str
    """The suffix of the export that it takes."""
    packages: Sequence[str]

    def missing_packages(self) -> list[str]:
        return [name for name in self.packages if not any(metadata.distributions(name=name))]


@cache
def _imported_tensorc():
    """A first compile imports most of the compiler, which would count against whichever workload came first."""
    import tensorc

    tensorc.compile(BENCHMARKS.parent / "examples" / "feed_forward.mlir", cache=False)
    return tensorc


def _tensorc(job: Job) -> Ready:
    tensorc, start = _imported_tensorc(), time.perf_counter()
    main = tensorc.compile(job.path, threads=job.threads, cache=False, fast_math=job.fast_math)["main"]
    return Ready(partial(main, *job.inputs), compile_seconds=time.perf_counter() - start)


_IREE_FLAGS = (
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
    # The transformers need more than the default.
    f"--iree-llvmcpu-stack-allocation-limit={256 << 10}",
)
_IREE_ELEMENTS = {"float32": "FLOAT_32", "bfloat16": "BFLOAT_16", "int8": "INT_8", "int64": "INT_64"}


def _iree_compile(path: Path, flags: Sequence[str]) -> tuple[bytes, float]:
    from iree.compiler.tools.binaries import find_tool

    with tempfile.TemporaryDirectory() as folder:
        output, start = Path(folder, "module.vmfb"), time.perf_counter()
        command = [find_tool("iree-compile"), path, *_IREE_FLAGS, *flags, "-o", output]
        finished = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if finished.returncode:
            raise RuntimeError(finished.stderr or f"iree-compile ended with status {finished.returncode}")
        return output.read_bytes(), seconds


@cache
def _iree_device(threads: int):
    from iree import runtime

    runtime.flags.parse_flags(f"--task_topology_group_count={threads}")
    return runtime.get_device("local-task" if threads > 1 else "local-sync")


def _iree(job: Job, flags: Sequence[str] = ()) -> Ready:
    from iree import runtime

    binary, seconds = _iree_compile(job.path, flags)
    instance, device = runtime.VmInstance(), _iree_device(job.threads)
    module = runtime.VmModule.copy_buffer(instance, binary)
    context = runtime.VmContext(instance, [runtime.create_hal_module(instance, device), module])
    main, arguments = module.lookup_function("main"), runtime.VmVariantList(len(job.inputs))
    for array in job.inputs:
        element = getattr(runtime.HalElementType, _IREE_ELEMENTS[array.dtype.name])
        memory, usage, bits = runtime.MemoryType.DEVICE_LOCAL, runtime.BufferUsage.DEFAULT, f"u{array.itemsize}"
        arguments.push_ref(device.allocator.allocate_buffer_copy(memory, usage, device, array.view(bits), element))

    def call():
        results = runtime.VmVariantList(1)
        context.invoke(main, arguments, results)
        return results

    def to_array(results) -> np.ndarray:
        view = results.get_as_object(0, runtime.HalBufferView)
        return view.map().asarray(view.shape, np.dtype(f"u{job.result_dtype.itemsize}")).view(job.result_dtype).copy()

    return Ready(call, to_array, seconds)


def _onnx_runtime(job: Job) -> Ready:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = job.threads, 4
    session = onnxruntime.InferenceSession(job.path, options, providers=["CPUExecutionProvider"])
    names = (argument.name for argument in session.get_inputs())
    return Ready(partial(session.run, None, dict(zip(names, job.inputs, strict=True))), lambda results: results[0])


def _openvino(job: Job) -> Ready:
    import openvino
    from openvino.properties import hint, inference_num_threads

    # By default it would compute in bf16 where the CPU can.
    settings = {
        inference_num_threads: job.threads,
        hint.performance_mode: hint.PerformanceMode.LATENCY,
        hint.execution_mode: hint.ExecutionMode.ACCURACY,
    }
    request = openvino.Core().compile_model(job.path, "CPU", settings).create_infer_request()
    call = partial(request.infer, list(job.inputs), share_inputs=True, share_outputs=True)
    return Ready(call, lambda results: results[0].copy())


def _pytorch(job: Job) -> Ready:
    import torch
    from workloads import instantiate
    from workloads.workload import as_array

    torch.set_num_threads(job.threads)
    torch.set_grad_enabled(False)
    workload = instantiate(job.name)
    return Ready(partial(workload.module, *workload.inputs), as_array)


_IREE_PACKAGES = ("iree-base-compiler", "iree-base-runtime")

OURS = "tensorc"
ENGINES = {
    OURS: Engine("tensorc", _tensorc, MLIR, ("llvmlite",)),
    "iree": Engine("IREE", _iree, MLIR, _IREE_PACKAGES),
    "iree-tiled": Engine("IREE, data tiling", partial(_iree, flags=["--iree-opt-data-tiling"]), MLIR, _IREE_PACKAGES),
    "onnxruntime": Engine("ONNX Runtime", _onnx_runtime, ONNX, ("onnxruntime", "onnxscript")),
    "openvino": Engine("OpenVINO", _openvino, ONNX, ("openvino", "onnxscript")),
    "pytorch": Engine("PyTorch", _pytorch, ARRAYS, ("torch",)),
}
PEERS = [name for name in ENGINES if name != OURS]


def installed(names: Sequence[str]) -> list[str]:
    """Says which of these engines are left out."""
    missing = {name: ENGINES[name].missing_packages() for name in names}
    for name in filter(missing.get, missing):
        print(f"leaving out {ENGINES[name].title}, which needs {' and '.join(missing[name])}", file=sys.stderr)
    return [name for name in missing if not missing[name]]
