"""Measures how fast a saved model loads, and the memory that running it takes: footprint.py MODEL...

A model is IR or an ONNX file with static shapes. Its budget is its weights plus twice its largest live set. Memory is
the most that is resident during five calls, less that of a process that has done the same with a tiny program. It is
measured in a process that loads the saved file, and in the one that compiled it. Linux only.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

TINY = Path(__file__).resolve().parents[1] / "examples" / "c" / "classifier.mlir"
CALLS = LOADS = 5
MB = 1e6


def tensor_bytes(value):
    return value.type.count * value.type.element_bytes if value.type.rank and value.type.is_static else 0


def budget(path):
    """The weights in the source, and the most bytes of other tensors that are alive around one dispatch."""
    import tensorc
    from tensorc.dialects.arith import ConstantOp, constant_elements
    from tensorc.dialects.func import FuncOp
    from tensorc.dialects.iree.dispatch import DispatchOp

    module = tensorc.parse(path)
    constants = (constant_elements(op.output) for op in module.find(ConstantOp))
    weights = sum(len(dense.data) for dense in constants if dense)
    tensorc.run_passes(module, "tensorc-cpu-pipeline{compile-to=dispatch}", verify_each=False)
    body = next(function for function in module.find(FuncOp) if function.is_public).body
    ops = list(body)
    # A reshape or a slice, and a result that is written in place, stand for the tensor that they come from.
    origins = {value: value for value in body.arguments}
    spans = {value: [0, len(ops)] for value in body.arguments}
    for step, op in enumerate(ops):
        used = [origins[value] for value in op.used_values() if value in origins and tensor_bytes(value)]
        for origin in used:
            spans[origin][1] = max(spans[origin][1], step)
        for result in op.results:
            if not isinstance(op, DispatchOp):
                origins |= {result: used[0]} if used else {}
            elif (tied := op.tied_operand(result)) is not None and op.operands[tied] in origins:
                origins[result] = origins[op.operands[tied]]
            else:
                origins[result], spans[result] = result, [step, step]
    live = (sum(tensor_bytes(v) for v, (a, b) in spans.items() if a <= step <= b) for step in range(len(ops)))
    return {"weights": weights, "live": max(live)}


def peak_while_running(program):
    import numpy as np

    from tensorc.convention.dtypes import caller_dtype

    Path("/proc/self/clear_refs").write_text("5")
    function = program[program.functions[0]]
    types = [parameter.type for parameter in function.signature.arguments]
    inputs = [np.ones([max(size, 1) for size in type.shape], caller_dtype(type)) for type in types]
    for _ in range(CALLS):
        function(*inputs)
    (line,) = (line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(line.split()[1]) << 10


def compile_and_run(path, saved):
    import tensorc

    program = tensorc.compile(path, cache=False)
    peak = peak_while_running(program)
    program.save(saved)
    return {"peak": peak}


def load_and_run(saved):
    """The time includes importing tensorc, NumPy and llvmlite."""
    start = time.perf_counter()
    import tensorc

    program = tensorc.load(saved)
    seconds = time.perf_counter() - start
    peak = peak_while_running(program)
    start = time.perf_counter()
    tensorc.load(saved)
    return {"peak": peak, "first": seconds, "again": time.perf_counter() - start}


STEPS = {step.__name__: step for step in (budget, compile_and_run, load_and_run)}


def in_new_process(step, *paths):
    command = [sys.executable, __file__, f"--step={step.__name__}", *paths]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def measure(path, saved):
    compiled = in_new_process(compile_and_run, path, saved)
    loads = [in_new_process(load_and_run, saved) for _ in range(LOADS)]
    return compiled["peak"], {key: statistics.median(load[key] for load in loads) for key in loads[0]}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--step", choices=STEPS, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.step:
        print(json.dumps(STEPS[options.step](*options.models)))
        return
    print("| Model | Load, s | Load again, s | Weights, MB | Live set, MB | Budget, MB | Loaded, MB | Compiled, MB |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "model.tc")
        bare_compiled, bare_loaded = measure(TINY, saved)
        for path in options.models:
            sizes, (compiled, loaded) = in_new_process(budget, path), measure(path, saved)
            allowed = sizes["weights"] + 2 * sizes["live"]
            memory = (*sizes.values(), allowed, loaded["peak"] - bare_loaded["peak"], compiled - bare_compiled)
            cells = (f"{loaded['first']:.2f}", f"{loaded['again']:.2f}", *(f"{size / MB:.1f}" for size in memory))
            print(f"| {path.stem} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
