"""Times tensorc beside IREE, ONNX Runtime, OpenVINO and PyTorch, and prints a Markdown table.

    python benchmarks/compare.py                     # the kernels
    python benchmarks/compare.py others models
    python benchmarks/compare.py softmax resnet50 --threads 1 --peers onnxruntime
    python benchmarks/compare.py resnet50 --fast-math

Exits with 1 if tensorc fails on a workload or gets it wrong.
"""

import statistics
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from harness.engines import ENGINES, OURS, PEERS, installed
from harness.exports import ARRAYS, Exports, default_folder
from harness.processes import EngineFailed, EngineProcess
from harness.reporting import figure, print_header, print_row, print_setting
from harness.timing import timing_parser

ABSENT = "n/a"
COMPILERS = (OURS, "iree", "iree-tiled")


@dataclass
class Outcome:
    """Of one workload, by engine."""

    workload: str
    seconds: dict[str, float] = field(default_factory=dict)
    compile_seconds: dict[str, float] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    @property
    def speedup(self) -> float | None:
        return _best_peer_over_ours(self.seconds)

    @property
    def compile_speedup(self) -> float | None:
        return _best_peer_over_ours(self.compile_seconds)


def _best_peer_over_ours(seconds: Mapping[str, float]) -> float | None:
    theirs = [seconds[peer] for peer in PEERS if peer in seconds]
    return min(theirs) / seconds[OURS] if theirs and OURS in seconds else None


def measure(workload: str, processes: Mapping[str, EngineProcess], rounds: int) -> Outcome:
    outcome = Outcome(workload)

    def ask_each(request: Callable[[EngineProcess], float | None]) -> dict[str, float | None]:
        replies = {}
        for engine in [engine for engine in processes if engine not in outcome.failures]:
            try:
                replies[engine] = request(processes[engine])
            except EngineFailed as failure:
                outcome.failures[engine] = str(failure)
        return replies

    compiles = ask_each(lambda process: process.load(workload))
    turns = [ask_each(EngineProcess.turn) for _ in range(rounds)]
    # Again, since a result may go wrong only once buffers are reused.
    for engine in ask_each(EngineProcess.check):
        outcome.seconds[engine] = statistics.median(each[engine] for each in turns)
        if compiles[engine] is not None:
            outcome.compile_seconds[engine] = compiles[engine]
    return outcome


def titles(engines: Sequence[str]) -> list[str]:
    times = [f"{ENGINES[engine].title}, ms" for engine in engines]
    compilers = " / ".join(ENGINES[engine].title for engine in engines if engine in COMPILERS)
    return ["Workload", *times, "Against the fastest peer", f"Compile, s: {compilers}"]


def cells(outcome: Outcome, engines: Sequence[str]) -> list[str]:
    def spell(values: Mapping[str, float], engine: str, unit: float) -> str:
        return figure(values[engine] / unit) if engine in values else ABSENT

    times = [spell(outcome.seconds, engine, 1e-3) for engine in engines]
    compiles = [spell(outcome.compile_seconds, engine, 1) for engine in engines if engine in COMPILERS]
    return [outcome.workload, *times, f"{outcome.speedup:.2f}x" if outcome.speedup else ABSENT, " / ".join(compiles)]


def summarize(subject: str, ratios: Mapping[str, float | None]) -> None:
    if known := {workload: ratio for workload, ratio in ratios.items() if ratio}:
        mean, worst = statistics.geometric_mean(known.values()), min(known, key=known.get)
        middle = f"median {statistics.median(known.values()):.2f}x and geometric mean {mean:.2f}x"
        print(f"- {subject}: {middle} over {len(known)} rows; worst {known[worst]:.2f}x ({worst}).")


def print_summary(outcomes: Sequence[Outcome]) -> None:
    print()
    summarize("Speed against each row's fastest peer", {each.workload: each.speedup for each in outcomes})
    summarize("Compile speed against IREE's quicker mode", {each.workload: each.compile_speedup for each in outcomes})
    for outcome in outcomes:
        for engine, failure in outcome.failures.items():
            print(f"- {ENGINES[engine].title} has no time for {outcome.workload}: {failure}")


def chosen_workloads(names: Sequence[str]) -> list[str]:
    # Not at the top, since each engine's process imports this file.
    from workloads import GROUPS, WORKLOADS

    chosen = list(dict.fromkeys(member for name in names for member in GROUPS.get(name, [name])))
    if unknown := [name for name in chosen if name not in WORKLOADS]:
        sys.exit(f"there is no workload '{unknown[0]}'; choose from {', '.join([*GROUPS, *WORKLOADS])}")
    if GROUPS["models"].keys() & chosen and not find_spec("transformers"):
        sys.exit("the models need transformers: pip install -r benchmarks/requirements.txt")
    return chosen


def main() -> int:
    parser = timing_parser(__doc__)
    parser.add_argument(
        "names", nargs="*", default=["kernels"], help="workloads, or the groups kernels, others and models"
    )
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="default: all that are installed")
    parser.add_argument("--exports", type=Path, default=default_folder(), help="the cache (default: %(default)s)")
    parser.add_argument("--export-only", action="store_true", help="fill the cache, and time nothing")
    parser.add_argument("--fast-math", action="store_true", help="compile with fast_math; the peers run as usual")
    options = parser.parse_args()
    if not (find_spec("torch") and find_spec("torch_mlir")):
        sys.exit("the workloads need torch and torch-mlir: pip install -r benchmarks/requirements.txt")
    workloads, engines = chosen_workloads(options.names), [OURS, *installed(options.peers)]
    exports = Exports(options.exports)
    for workload in workloads:
        exports.complete(workload, sorted({ARRAYS, *(ENGINES[engine].reads for engine in engines)}))
    if options.export_only:
        return 0

    print_setting(str(options.threads), [package for engine in engines for package in ENGINES[engine].packages])
    if options.fast_math:
        print("tensorc compiles with fast_math.\n")
    print_header(titles(engines))
    outcomes = []
    with ExitStack() as stack:
        processes = {
            name: stack.enter_context(closing(EngineProcess(name, exports, options.threads, options.fast_math)))
            for name in engines
        }
        for workload in workloads:
            outcomes.append(measure(workload, processes, options.rounds))
            print_row(cells(outcomes[-1], engines))
    print_summary(outcomes)
    return any(OURS in outcome.failures for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
