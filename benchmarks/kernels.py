"""Times a few kernels in tensorc and ONNX Runtime, taking turns in one run, and prints ratios.

It needs tensorc, onnx and onnxruntime installed. Run it when the machine is otherwise idle.
"""

from __future__ import annotations

import argparse
import os
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

import tensorc

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


@dataclass(frozen=True)
class Kernel:
    name: str
    mlir: str
    onnx_body: str
    """ONNX text that computes `y` from `x0`, `x1` and so on."""
    shapes: Sequence[tuple[int, ...]]


def matmul(m: object, k: object, n: object) -> str:
    a, b, c = (f"tensor<{rows}x{columns}xf32>" for rows, columns in ((m, k), (k, n), (m, n)))
    return f"""
    func.func @main(%a: {a}, %b: {b}) -> {c} {{
      %zero = arith.constant 0.0 : f32
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %m = tensor.dim %a, %c0 : {a}
      %n = tensor.dim %b, %c1 : {b}
      %empty = tensor.empty({"%m, %n" if m == "?" else ""}) : {c}
      %zeros = linalg.fill ins(%zero : f32) outs(%empty : {c}) -> {c}
      %c = linalg.matmul ins(%a, %b : {a}, {b}) outs(%zeros : {c}) -> {c}
      return %c : {c}
    }}"""


def softmax(rows: int, columns: int) -> str:
    type = f"tensor<{rows}x{columns}xf32>"
    return f"""
    func.func @main(%x: {type}) -> {type} {{
      %empty = tensor.empty() : {type}
      %y = linalg.softmax dimension(1) ins(%x : {type}) outs(%empty : {type}) -> {type}
      return %y : {type}
    }}"""


KERNELS = [
    Kernel("matmul 1024", matmul(1024, 1024, 1024), "y = MatMul(x0, x1)", [(1024, 1024)] * 2),
    Kernel("matmul 1024, sizes ?", matmul("?", "?", "?"), "y = MatMul(x0, x1)", [(1024, 1024)] * 2),
    Kernel("matmul 511x509x513", matmul(511, 509, 513), "y = MatMul(x0, x1)", [(511, 509), (509, 513)]),
    Kernel(
        "feed-forward example",
        (EXAMPLES / "feed_forward.mlir").read_text(),
        "p = MatMul(x0, x1) s = Add(p, x2) y = Gelu(s)",
        [(128, 384), (384, 1536), (1536,)],
    ),
    Kernel("softmax 3072x256", softmax(3072, 256), "y = Softmax(x0)", [(3072, 256)]),
]


def onnx_runner(kernel: Kernel, inputs: Sequence[np.ndarray], threads: int) -> Callable[[], np.ndarray]:
    arguments = ", ".join(f"float{list(shape)} x{index}" for index, shape in enumerate(kernel.shapes))
    text = f'<ir_version: 9, opset_import: ["": 20]> main ({arguments}) => (float[M, N] y) {{ {kernel.onnx_body} }}'
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(onnx.parser.parse_model(text).SerializeToString(), options)
    feed = {f"x{index}": array for index, array in enumerate(inputs)}
    return lambda: session.run(None, feed)[0]


def tensorc_runner(kernel: Kernel, inputs: Sequence[np.ndarray], threads: int) -> Callable[[], np.ndarray]:
    program = tensorc.compile(kernel.mlir, threads=threads, cache=False)
    function = program[program.functions[0]]
    return lambda: function(*inputs)


def burst(call: Callable[[], object]) -> float:
    """The median seconds of the calls in a fifth of a second."""
    time.sleep(0.1)  # The last engine's threads stop spinning.
    times: list[float] = []
    end = time.perf_counter() + 0.2
    while len(times) < 3 or time.perf_counter() < end:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print(f"{'':22}{'tensorc ms':>12}{'x ONNX Runtime':>16}{'x one thread':>14}{'its x one thread':>18}")
    for kernel in KERNELS:
        random = np.random.default_rng(0)
        inputs = [random.standard_normal(shape, np.float32) for shape in kernel.shapes]
        runners = [make(kernel, inputs, n) for make in (tensorc_runner, onnx_runner) for n in (options.threads, 1)]
        np.testing.assert_allclose(runners[0](), runners[2](), rtol=1e-3, atol=1e-3)
        rounds = [[burst(runner) for runner in runners] for _ in range(options.rounds)]
        ours, ours_alone, theirs, theirs_alone = map(statistics.median, zip(*rounds, strict=True))
        ratios = f"{theirs / ours:16.2f}{ours_alone / ours:14.2f}{theirs_alone / theirs:18.2f}"
        print(f"{kernel.name:22}{ours * 1e3:12.3f}{ratios}", flush=True)


if __name__ == "__main__":
    main()
