"""Times kernels and models with dynamic sizes beside the same with static ones, on the same inputs.

    python benchmarks/dynamic.py                     # all three groups
    python benchmarks/dynamic.py models
    python benchmarks/dynamic.py softmax minilm --rounds 3

The sizes that are left open are all that no weight fixes, but for the size of attention's heads and of the
classifiers' images. One dynamic program serves all of a workload's rows, and each row has a static program of its own.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from harness.checking import disagreement
from harness.exports import ARRAYS, MLIR, Exports, Open, default_folder
from harness.reporting import figure, print_header, print_row, print_setting
from harness.timing import take_turns, timing_parser

import tensorc


class Case(NamedTuple):
    open_axes: Sequence[int]
    """Of each of the workload's inputs."""
    other_sizes: Sequence[Mapping[int, int]] = ()
    """By axis, for the rows after that of the workload's own sizes."""
    multiple_of: int = 1
    """Of the open sizes, where a model halves them and doubles them again."""

    @property
    def open_sizes(self) -> dict[int, Open]:
        return dict.fromkeys(self.open_axes, Open(self.multiple_of))

    @property
    def rows(self) -> list[Mapping[int, int]]:
        return [{}, *self.other_sizes]


GROUPS = {
    "kernels": {
        "matmul_1024": Case((0, 1)),
        "matmul_odd": Case((0, 1)),
        "linear_gelu": Case((0,)),
        "attention": Case((0, 1, 2)),
        "conv_3x3": Case((0, 2, 3)),
        "conv_depthwise": Case((0, 2, 3)),
        "softmax": Case((0, 1, 2), [{1: 4096, 2: 10}]),
        "layer_norm": Case((0,)),
        "column_sum": Case((0, 1), [{0: 100_000, 1: 10}]),
        "transpose": Case((0, 1)),
    },
    "others": {
        "max_pool": Case((0, 2, 3)),
        "bilinear_resize": Case((0, 2, 3)),
        "conv_transposed": Case((0, 2, 3)),
        "group_norm": Case((0, 2, 3)),
        "causal_attention": Case((0, 2)),
        "lstm": Case((0, 1)),
        "top_k": Case((0, 1)),
        "sort": Case((0, 1), [{0: 5000, 1: 20}]),
        "cumsum": Case((0, 1)),
    },
    "models": {
        "mobilenet_v3": Case((0,), [{0: 3}]),
        "resnet50": Case((0,), [{0: 3}]),
        "minilm": Case((0, 1), [{0: 3}, {1: 19}, {0: 3, 1: 19}]),
        "vit_small": Case((0,), [{0: 3}]),
        "unet": Case((2, 3), [{2: 72, 3: 200}], multiple_of=8),
    },
}
CASES = {name: case for group in GROUPS.values() for name, case in group.items()}


def compile_timed(path: Path, threads: int) -> tuple[Callable[..., np.ndarray], float]:
    start = time.perf_counter()
    return tensorc.compile(path, threads=threads, cache=False)["main"], time.perf_counter() - start


def compare(name: str, exports: Exports, threads: int, rounds: int) -> Iterator[tuple[str, float]]:
    """Prints the workload's rows, and gives each one's ratio."""
    case = CASES[name]
    dynamic, dynamic_compile = compile_timed(exports.path(name, MLIR, case.open_sizes), threads)
    for sizes in case.rows:
        static, static_compile = compile_timed(exports.path(name, MLIR, sizes), threads)
        inputs, expected = exports.arrays(name, sizes)
        calls = [partial(function, *inputs) for function in (static, dynamic)]
        shape = inputs[0].shape
        actual = "x".join(map(str, shape))
        for call in calls:
            if problem := disagreement(call(), expected):
                sys.exit(f"the result of {name} at {actual} is wrong: {problem}")
        seconds = take_turns(calls, rounds)
        declared = "x".join("?" if axis in case.open_axes else str(size) for axis, size in enumerate(shape))
        ratio, compiles = seconds[1] / seconds[0], f"{figure(static_compile)} / {figure(dynamic_compile)}"
        print_row([name, declared, actual, *(figure(each * 1e3) for each in seconds), f"{ratio:.2f}x", compiles])
        yield f"{name} at {actual}", ratio


def main() -> None:
    parser = timing_parser(__doc__)
    parser.add_argument(
        "names", nargs="*", default=list(GROUPS), help="workloads, or the groups kernels, others and models"
    )
    parser.add_argument("--exports", type=Path, default=default_folder(), help="the cache (default: %(default)s)")
    parser.add_argument("--export-only", action="store_true", help="fill the cache, and time nothing")
    options = parser.parse_args()
    names = list(dict.fromkeys(member for name in options.names for member in GROUPS.get(name, [name])))
    if unknown := [name for name in names if name not in CASES]:
        parser.error(f"there is no workload '{unknown[0]}'; choose from {', '.join([*GROUPS, *CASES])}")
    exports = Exports(options.exports)
    try:
        for name in names:
            exports.complete(name, [MLIR], CASES[name].open_sizes)
            for sizes in CASES[name].rows:
                exports.complete(name, [ARRAYS, MLIR], sizes)
    except ImportError as error:
        sys.exit(f"{error}: pip install -r benchmarks/requirements.txt")
    if options.export_only:
        return

    print_setting(str(options.threads), ["llvmlite"])
    times = ["Static, ms", "Dynamic, ms", "Dynamic over static"]
    print_header(["Workload", "Input", "Called with", *times, "Compile, s: static / dynamic"])
    ratios = dict(row for name in names for row in compare(name, exports, options.threads, options.rounds))
    mean, worst = statistics.geometric_mean(ratios.values()), max(ratios, key=ratios.get)
    print(f"\nGeometric mean {mean:.2f}x; worst {ratios[worst]:.2f}x ({worst}).")


if __name__ == "__main__":
    try:
        main()
    except tensorc.Error as error:
        sys.exit(str(error))
