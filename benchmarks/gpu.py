"""Checks kernels and models on an NVIDIA GPU, then times them beside eager PyTorch and torch.compile.

It needs only tensorc and PyTorch. The work runs in a child process, which is replaced when a job hangs or faults, so
the table always comes within the time budget. The exit status is 1 unless tensorc got every workload right.
"""

import argparse
import copy
import multiprocessing
import os
import signal
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import numpy as np
import torch
from torch import nn
from torch.nn import functional

import tensorc
from tensorc.convention.foreign import from_foreign

ENGINES = ("tensorc", "eager", "torch.compile")
TOLERANCES = {torch.float32: 1e-4, torch.float16: 2e-3, torch.bfloat16: 1e-2}
"""Of the norm of the error, as a share of the norm of the result in f64. Twice eager's own error passes too."""
ROUNDS, ROUND_SECONDS = 9, 0.02
LEAD_CYCLES = 600_000
"""For each call of a lone kernel, the GPU first idles so long that the host has queued them all."""
LONGEST_JOB = 0.3
"""As a share of the budget."""


class Formula(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


class Residual(nn.Sequential):
    def forward(self, x):
        return x + super().forward(x)


class SelfAttention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads, self.inner, self.outer = heads, nn.Linear(width, 3 * width), nn.Linear(width, width)

    def forward(self, x):
        query, key, value = self.inner(x).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        return self.outer(functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2))


def encoder(layers, width, heads):
    def layer():
        feed_forward = Residual(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
        return Residual(SelfAttention(width, heads)), nn.LayerNorm(width), feed_forward, nn.LayerNorm(width)

    return nn.Sequential(*(part for _ in range(layers) for part in layer()))


def convolution(inputs, outputs, size, stride=1, groups=1):
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=False)
    # By default the activations would shrink with each layer, until only the last bias is checked.
    nn.init.kaiming_normal_(layer.weight, nonlinearity="linear")
    return nn.Sequential(layer, nn.BatchNorm2d(outputs))


def residual_block(width):
    return Residual(convolution(width, width, 3), nn.ReLU(), convolution(width, width, 3))


def inverted_block(width):
    wide = 6 * width
    depthwise = convolution(wide, wide, 3, groups=wide)
    return Residual(convolution(width, wide, 1), nn.ReLU6(), depthwise, nn.ReLU6(), convolution(wide, width, 1))


def classifier(block, widths, blocks):
    """Each stage halves the image."""
    layers = []
    for inputs, width in zip([3, *widths], widths, strict=False):
        layers += convolution(inputs, width, 3, stride=2), nn.ReLU()
        layers += (block(width) for _ in range(blocks if inputs > 3 else 0))
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(widths[-1], 10 * widths[0]))


class Workload(NamedTuple):
    build: Callable[[], nn.Module]
    shapes: list[tuple[int, ...]]
    dtype: torch.dtype
    streams: bool = False
    """Whether memory bounds it, so that it is measured against a copy."""
    operations: int = 0


def workloads(tiny):
    """The streaming kernels are far larger than any GPU's cache."""
    rows, size, tokens, image = ((8, 64), 32, 8, 8) if tiny else ((16384, 4096), 4096, 128, 224)
    heads = (1, 2, 16, 16) if tiny else (4, 16, 2048, 64)
    small, large = ((1, 16, 2), (1, 32, 2)) if tiny else ((6, 384, 12), (12, 768, 12))
    wide, narrow, blocks = ((4, 8), (4, 4), 1) if tiny else ((32, 64, 128, 256, 512), (16, 24, 32, 64, 160), 2)
    f32, f16, bf16 = torch.float32, torch.float16, torch.bfloat16

    def streaming(function, count=1, dtype=f32):
        return Workload(lambda: Formula(function), [rows] * count, dtype, streams=True)

    attention_operations = 4 * int(np.prod(heads)) * heads[2]
    return {
        "add": streaming(torch.add, 2),
        "gelu": streaming(functional.gelu, dtype=bf16),
        "transpose": streaming(lambda x: x.t().contiguous()),
        "sum": streaming(lambda x: x.sum(-1)),
        "softmax": streaming(lambda x: x.softmax(-1)),
        "layer_norm": streaming(lambda x: functional.layer_norm(x, x.shape[-1:]), dtype=bf16),
        "matmul": Workload(lambda: Formula(torch.mm), [(size, size)] * 2, bf16, operations=2 * size**3),
        "attention": Workload(
            lambda: Formula(functional.scaled_dot_product_attention), [heads] * 3, f16, operations=attention_operations
        ),
        "small_encoder": Workload(lambda: encoder(*small), [(1, tokens, small[1])], f16),
        "residual_net": Workload(lambda: classifier(residual_block, wide, blocks), [(1, 3, image, image)], f16),
        "mobile_net": Workload(lambda: classifier(inverted_block, narrow, blocks), [(1, 3, image, image)], f16),
        "large_encoder": Workload(lambda: encoder(*large), [(1, tokens, large[1])], f16),
    }


class Machine:
    def __init__(self, is_emulated):
        self.is_emulated, self.device = is_emulated, "cpu" if is_emulated else "cuda"
        self.name = "the emulator" if is_emulated else torch.cuda.get_device_name()
        torch.backends.cudnn.benchmark = True

    def compiled(self, engine, module, examples):
        """`module` and `examples` are on the CPU."""
        if engine == "tensorc":
            where = {"target": "sm_80", "device": "emulator"} if self.is_emulated else {"target": "cuda"}
            function = tensorc.compile(tensorc.from_torch(module, examples), cache=False, **where)["main"]
            if self.is_emulated:
                return lambda *inputs: torch.from_numpy(function(*map(from_foreign, inputs)).astype(np.float64))
            return lambda *inputs: torch.from_dlpack(function(*inputs))
        module = copy.deepcopy(module).to(self.device)
        torch.compiler.reset()
        return module if engine == "eager" else torch.compile(module, dynamic=False)

    def seconds(self, call, lead=0):
        """The median over some rounds of calls in a row. With a lead, Python's share of a call doesn't count."""
        if self.is_emulated:
            start = time.perf_counter()
            call()
            return time.perf_counter() - start
        self._round(call, 3)
        count = max(3, round(ROUND_SECONDS / self._round(call, 3)))
        return statistics.median(self._round(call, count, lead) for _ in range(ROUNDS))

    def _round(self, call, count, lead=0):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        torch.cuda._sleep(count * lead)
        start.record()
        for _ in range(count):
            call()
        end.record()
        end.synchronize()
        return start.elapsed_time(end) / 1000 / count

    def copy_bandwidth(self):
        """In bytes read and written each second."""
        source = torch.randn(1 << (10 if self.is_emulated else 27), device=self.device)
        destination = torch.empty_like(source)
        return 2 * source.nbytes / self.seconds(lambda: destination.copy_(source))


def error_of(found, expected):
    return float((found.double() - expected).norm() / expected.norm()) if found.shape == expected.shape else np.inf


def measure(machine, workload, engine):
    torch.manual_seed(0)
    module = workload.build().eval().to(workload.dtype)
    inputs = [torch.empty(shape, dtype=workload.dtype, device=machine.device) for shape in workload.shapes]
    run = machine.compiled(engine, module, tuple(torch.zeros_like(x, device="cpu") for x in inputs))
    eager, exact = copy.deepcopy(module).to(machine.device), copy.deepcopy(module).to(machine.device, torch.float64)
    # New values at the same addresses also check the graph that a repeated call runs.
    for _ in range(2 if machine.is_emulated else 3):
        expected = exact(*(x.normal_().double() for x in inputs))
        error, eagers = error_of(run(*inputs), expected), error_of(eager(*inputs), expected)
        if not error <= max(TOLERANCES[workload.dtype], 2 * eagers):
            return {"failure": f"wrong by {error:.2g} of the result's norm, where eager is by {eagers:.2g}"}
    moved = sum(x.nbytes for x in inputs) + expected.numel() * workload.dtype.itemsize
    lead = LEAD_CYCLES if workload.streams or workload.operations else 0
    return {"seconds": machine.seconds(lambda: run(*inputs), lead), "bytes": moved, "error": error}


def work(jobs, is_emulated, pipe):
    """Stops at a job that raises, since the GPU may be unusable after it."""
    # torch.compile starts processes, which must end with this one.
    os.setsid()
    try:
        machine, table = Machine(is_emulated), workloads(is_emulated)
        facts = {"machine": machine.name, "bandwidth": machine.copy_bandwidth()}
        for name, engine in jobs:
            with torch.no_grad():
                pipe.send(facts | measure(machine, table[name], engine))
    except Exception as error:
        pipe.send({"failure": f"{type(error).__name__}: {error}"[:500], "is_last": True})


def run_jobs(jobs, is_emulated, budget):
    results, context, end = {}, multiprocessing.get_context("spawn"), time.monotonic() + budget
    while (left := [job for job in jobs if job not in results]) and time.monotonic() < end:
        ours, theirs = context.Pipe(duplex=False)
        (child := context.Process(target=work, args=(left, is_emulated, theirs))).start()
        theirs.close()
        try:
            for job in left:
                results[job] = next_result(ours, max(min(LONGEST_JOB * budget, end - time.monotonic()), 0))
                print(*job, results[job].get("failure", "is right"), file=sys.stderr, flush=True)
                if results[job].get("is_last"):
                    break
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.join(5)
    return {job: results.get(job, {"failure": "out of time"}) for job in jobs}


def next_result(pipe, seconds):
    try:
        return pipe.recv() if pipe.poll(seconds) else {"failure": "out of time", "is_last": True}
    except EOFError:
        return {"failure": "the process crashed", "is_last": True}


def rate(workload, ours, eager):
    if workload.streams:
        speed = ours["bytes"] / ours["seconds"]
        return f"{speed / 1e9:.0f} GB/s, {speed / ours['bandwidth']:.0%} of a copy"
    if workload.operations and "seconds" in eager:
        share = eager["seconds"] / ours["seconds"]
        return f"{workload.operations / ours['seconds'] / 1e12:.1f} TFLOP/s, {share:.0%} of eager's"
    return ""


def report(table, results):
    if facts := next((result for result in results.values() if "machine" in result), None):
        print(
            f"On {facts['machine']} with PyTorch {torch.__version__}, a copy has {facts['bandwidth'] / 1e9:.0f} GB/s."
        )
    print(f"\n| Workload | Type | Error | {' | '.join(f'{engine}, µs' for engine in ENGINES)} | tensorc's rate |")
    print("|---" * (4 + len(ENGINES)) + "|")
    for name, workload in table.items():
        ours, eager, _ = row = [results.get((name, engine), {}) for engine in ENGINES]
        times = (f"{1e6 * result['seconds']:.1f}" if "seconds" in result else "n/a" for result in row)
        error, speed = (f"{ours['error']:.1e}", rate(workload, ours, eager)) if "seconds" in ours else ("n/a", "")
        print(f"| {name} | {str(workload.dtype).removeprefix('torch.')} | {error} | {' | '.join(times)} | {speed} |")
    for (name, engine), result in results.items():
        if "failure" in result:
            print(f"\n{engine} on {name}: {result['failure']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these: {', '.join(workloads(True))}")
    parser.add_argument("--seconds", type=float, default=440, help="the time budget")
    parser.add_argument("--emulator", action="store_true", help="check tiny sizes with no GPU; the times mean nothing")
    options = parser.parse_args()
    table = workloads(options.emulator)
    if unknown := set(options.names) - table.keys():
        parser.error(f"there is no workload '{min(unknown)}'")
    if not options.emulator and not torch.cuda.is_available():
        parser.error("PyTorch finds no CUDA device; --emulator runs tiny sizes without one")
    table = {name: table[name] for name in options.names or table}
    # torch.compile comes last, so it is what a budget that runs out loses.
    jobs = [(name, engine) for name in table for engine in ENGINES[:2]]
    jobs += [(name, ENGINES[2]) for name in reversed(table) if not options.emulator]
    report(table, results := run_jobs(jobs, options.emulator, options.seconds))
    return int(any("failure" in results[name, "tensorc"] for name in table))


if __name__ == "__main__":
    sys.exit(main())
