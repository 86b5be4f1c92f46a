"""Measures what a decoder costs to compile, load and run, with a small and with a large capacity. Linux only.

Each compile, and each run of the saved file, has a process of its own. Compiling's memory is the most that is resident
beyond what PyTorch holds after the export. Running's is beyond what a process holds that has run a tiny program.
"""

import multiprocessing
import re
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness.decoders import add_model_options, exported, load_model
from harness.reporting import figure, print_header, print_row, print_setting
from harness.timing import take_turns, timing_parser

import tensorc

CAPACITIES = (512, 8192)
TOKENS, PROMPT = 64, 256
TINY = Path(__file__).resolve().parents[1] / "examples" / "c" / "classifier.mlir"
MB = 1e6


def resident(field: str) -> int:
    return int(re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())[1]) << 10


def start_peak() -> int:
    Path("/proc/self/clear_refs").write_text("5")
    return resident("VmRSS")


def compile_costs(options: Namespace, capacity: int, saved: Path) -> dict[str, float]:
    model = load_model(options.model, options.layers, "bfloat16")
    start = time.perf_counter()
    program, token_bytes = exported(model, capacity)
    # PyTorch maps the weights, and those that the export hasn't read are not yet resident.
    for parameter in model.parameters():
        parameter.detach().max()
    before, middle = start_peak(), time.perf_counter()
    compiled = tensorc.compile(tensorc.from_torch(program), cache=False, weights=options.weights)
    seconds, peak = time.perf_counter() - middle, resident("VmHWM") - before
    compiled.save(saved)
    return {
        "torch.export, s": middle - start,
        "Import and compile, s": seconds,
        "Weights in PyTorch, MB": sum(parameter.nbytes for parameter in model.parameters()) / MB,
        "Compiling, MB": peak / MB,
        "Saved program, MB": saved.stat().st_size / MB,
        "Whole cache, MB": token_bytes * capacity / MB,
        f"Cache of {PROMPT + TOKENS} tokens, MB": token_bytes * (PROMPT + TOKENS) / MB,
    }


def take_steps(program: Any, first: int) -> None:
    for position in range(first, first + TOKENS):
        program["main"](np.array([[position]]), np.array(position))


def run_costs(saved: Path, tiny: Path, threads: int) -> dict[str, float]:
    from tensorc.runtime.native import native_runtime

    tensorc.load(tiny, threads)["predict"](np.zeros((1, 2), np.float32))
    before, start = start_peak(), time.perf_counter()
    program = tensorc.load(saved, threads)
    seconds = time.perf_counter() - start
    take_steps(program, 0)
    # The allocator keeps all that a call has freed.
    allocated = native_runtime().cached_bytes
    program["main"](np.arange(PROMPT)[None], np.array(0))
    take_steps(program, PROMPT)
    peak = resident("VmHWM") - before
    return {
        f"Running {PROMPT + TOKENS} tokens, MB": peak / MB,
        "Load, s": seconds,
        "Steps allocate, MB": allocated / MB,
    }


def in_new_process(function: Callable[..., dict[str, float]], *arguments: Any) -> dict[str, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = timing_parser(__doc__)
    add_model_options(parser)
    parser.add_argument("--weights", choices=["int8", "int4"], help="default: bf16")
    options = parser.parse_args()
    print_setting(str(options.threads), ["torch", "transformers"])
    columns, steps = [], []
    with tempfile.TemporaryDirectory() as folder:
        tensorc.compile(TINY).save(tiny := Path(folder, "tiny.tc"))
        for capacity in CAPACITIES:
            costs = in_new_process(compile_costs, options, capacity, saved := Path(folder, f"{capacity}.tc"))
            columns.append(costs | in_new_process(run_costs, saved, tiny, options.threads))
            take_steps(program := tensorc.load(saved, options.threads), 0)
            steps.append(partial(program["main"], np.array([[1]]), np.array(TOKENS)))
    for column, seconds in zip(columns, take_turns(steps, options.rounds), strict=True):
        column[f"A step after {TOKENS} tokens, ms"] = seconds * 1e3
    print_header(["Capacity", *(f"{capacity:,}" for capacity in CAPACITIES)])
    for title in columns[0]:
        print_row([title, *(figure(column[title]) for column in columns)])


if __name__ == "__main__":
    main()
