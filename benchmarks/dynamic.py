"""Times kernels and models with dynamic sizes beside the same with static ones, on the same inputs.

The sizes that are left open are all that no weight fixes, but for the size of attention's heads and of the
classifiers' images. A model's batch turns out to be 1.
"""

import statistics
import sys
from collections.abc import Sequence
from functools import partial

from harness.checking import disagreement
from harness.reporting import figure, print_header, print_row, print_setting
from harness.timing import take_turns, timing_parser

import tensorc

try:
    import torch
    from workloads import instantiate
    from workloads.workload import Workload, as_array
except ImportError as error:
    sys.exit(f"{error}: pip install -r benchmarks/requirements.txt")

OPEN_AXES = {
    "matmul_1024": (0, 1),
    "matmul_odd": (0, 1),
    "linear_gelu": (0,),
    "attention": (0, 1, 2),
    "conv_3x3": (0, 2, 3),
    "conv_depthwise": (0, 2, 3),
    "softmax": (0, 1, 2),
    "layer_norm": (0,),
    "column_sum": (0, 1),
    "transpose": (0, 1),
    "mobilenet_v3": (0,),
    "resnet50": (0,),
    "minilm": (0, 1),
    "vit_small": (0,),
    "unet": (2, 3),
}
"""Of each of a workload's inputs."""
MULTIPLES = {"unet": 8}
"""What the open sizes must be multiples of, where a model halves them and doubles them again."""


def export(workload: Workload, axes: Sequence[int], multiple: int):
    # An example of size 1 can't stand for a dynamic size.
    examples = tuple(torch.cat([x, x]) if len(x) == 1 and 0 in axes else x for x in workload.inputs)
    shapes, Dim = torch.export.ShapesCollection(), torch.export.Dim
    sizes = {axis: multiple * Dim(f"size{axis}", min=2) if multiple > 1 else Dim.DYNAMIC for axis in axes}
    for example in examples:
        shapes[example] = sizes
    return tensorc.from_torch(workload.module, examples, dynamic_shapes=shapes if axes else None)


def compare(name: str, threads: int, rounds: int) -> float:
    workload, axes = instantiate(name), OPEN_AXES[name]
    inputs, expected = list(map(as_array, workload.inputs)), as_array(workload.module(*workload.inputs))
    modules = (export(workload, each, MULTIPLES.get(name, 1)) for each in ((), axes))
    programs = (tensorc.compile(module, threads=threads, cache=False) for module in modules)
    calls = [partial(program["main"], *inputs) for program in programs]
    for call in calls:
        if problem := disagreement(call(), expected):
            sys.exit(f"the result of {name} is wrong: {problem}")
    static, dynamic = take_turns(calls, rounds)
    shape = "x".join("?" if axis in axes else str(size) for axis, size in enumerate(inputs[0].shape))
    print_row([name, shape, figure(static * 1e3), figure(dynamic * 1e3), f"{dynamic / static:.2f}x"])
    return dynamic / static


def main() -> None:
    parser = timing_parser(__doc__)
    parser.add_argument("names", nargs="*", default=list(OPEN_AXES), help=f"default: {', '.join(OPEN_AXES)}")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in OPEN_AXES]:
        parser.error(f"there is no workload '{unknown[0]}'; choose from {', '.join(OPEN_AXES)}")
    # PyTorch only gives the expected results, and so has no pool that could spin.
    torch.set_num_threads(1)
    print_setting(str(options.threads), ["llvmlite"])
    print_header(["Workload", "Input", "Static, ms", "Dynamic, ms", "Dynamic over static"])
    try:
        ratios = {name: compare(name, options.threads, options.rounds) for name in options.names}
    except tensorc.Error as error:
        sys.exit(str(error))
    mean, worst = statistics.geometric_mean(ratios.values()), max(ratios, key=ratios.get)
    print(f"\nGeometric mean {mean:.2f}x; worst {ratios[worst]:.2f}x ({worst}).")


if __name__ == "__main__":
    main()
