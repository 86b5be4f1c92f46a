"""Measures a matmul that is compiled for x86-64-v3, as a share of the rate of a bare loop of AVX2 FMAs.

The loop is LLVM IR that goes straight to llvmlite, so no part of tensorc can change it. Both run on one thread and on
all, in alternating turns.
"""

import ctypes
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import llvmlite.binding as llvm
import numpy as np
from harness.checking import disagreement
from harness.reporting import figure, print_header, print_row, print_setting
from harness.timing import positive, take_turns, timing_parser

import tensorc

TARGET = "x86-64-v3"
LANES = 8
CHAINS = 12
"""Independent sums: enough for two FMA units with a latency of five cycles, and few enough for 16 registers."""
STEPS = 1 << 21
"""Some milliseconds' worth, which hides the start of a thread. An f32 counts this far exactly."""


def fma_loop_ir() -> str:
    """`sums[chain] += factor[0] * factor[0]`, `STEPS` times."""
    vector = f"<{LANES} x float>"

    def each_chain(line: str) -> str:
        return "\n".join(line.replace("#", str(chain)) for chain in range(CHAINS))

    return f"""
    define void @fma_loop(ptr %sums, ptr %factor) {{
    entry:
      %x = load {vector}, ptr %factor, align 4
      {each_chain(f"%place# = getelementptr {vector}, ptr %sums, i64 #")}
      {each_chain(f"%first# = load {vector}, ptr %place#, align 4")}
      br label %loop
    loop:
      %left = phi i64 [{STEPS}, %entry], [%fewer, %loop]
      {each_chain(f"%sum# = phi {vector} [%first#, %entry], [%next#, %loop]")}
      {each_chain(f"%next# = call {vector} @llvm.fma.v{LANES}f32({vector} %x, {vector} %x, {vector} %sum#)")}
      %fewer = sub i64 %left, 1
      %done = icmp eq i64 %fewer, 0
      br i1 %done, label %exit, label %loop
    exit:
      {each_chain(f"store {vector} %next#, ptr %place#, align 4")}
      ret void
    }}"""


class FmaLoop:
    OPERATIONS = 2 * LANES * CHAINS * STEPS

    def __init__(self) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_default_triple().create_target_machine(cpu=TARGET, opt=2)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(fma_loop_ir()), machine)
        self._engine.finalize_object()
        signature = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
        self._function = signature(self._engine.get_function_address("fma_loop"))

    def run(self) -> None:
        sums, factor = np.zeros((CHAINS, LANES), np.float32), np.ones(LANES, np.float32)
        self._function(sums.ctypes.data, factor.ctypes.data)
        if (sums != STEPS).any():
            sys.exit(f"the FMA loop counted to {sums.min()}, but must count to {STEPS}")

    def run_on(self, pool: ThreadPoolExecutor, threads: int) -> None:
        others = [pool.submit(self.run) for _ in range(threads - 1)]
        self.run()
        for other in others:
            other.result()


def checked_matmul(size: int, threads: int) -> Callable[[], object]:
    matrix = f"tensor<{size}x{size}xf32>"
    source = f"""
    func.func @main(%a: {matrix}, %b: {matrix}) -> {matrix} {{
      %zero = arith.constant 0.0 : f32
      %empty = tensor.empty() : {matrix}
      %zeros = linalg.fill ins(%zero : f32) outs(%empty : {matrix}) -> {matrix}
      %c = linalg.matmul ins(%a, %b : {matrix}, {matrix}) outs(%zeros : {matrix}) -> {matrix}
      return %c : {matrix}
    }}"""
    a, b = np.random.default_rng(0).standard_normal((2, size, size), np.float32)
    call = partial(tensorc.compile(source, TARGET, threads, cache=False)["main"], a, b)
    # Unlike `@`, this wakes no BLAS threads, which would go on spinning.
    if problem := disagreement(call(), np.einsum("ik,kj->ij", a, b)):
        sys.exit(f"the product is wrong: {problem}")
    return call


def main() -> None:
    parser = timing_parser(__doc__)
    parser.add_argument("--size", type=positive, default=1024, help="of the square matrices (default: 1024)")
    options = parser.parse_args()
    try:
        matmuls = {threads: checked_matmul(options.size, threads) for threads in sorted({1, options.threads})}
    except tensorc.Error as error:
        sys.exit(str(error))
    loop = FmaLoop()
    print_setting(" and ".join(map(str, matmuls)), ["llvmlite"])
    print_header(["Threads", "FMA loop, GFLOP/s", f"Matmul {options.size} for {TARGET}, GFLOP/s", "Share"])
    for threads, matmul in matmuls.items():
        with ThreadPoolExecutor(threads) as pool:
            loop_seconds, seconds = take_turns([partial(loop.run_on, pool, threads), matmul], options.rounds)
        peak, rate = threads * loop.OPERATIONS / loop_seconds, 2 * options.size**3 / seconds
        print_row([str(threads), figure(peak / 1e9), figure(rate / 1e9), f"{rate / peak:.0%}"])


if __name__ == "__main__":
    main()
