"""Searches for faster schedules of a program's dispatches on this machine, and writes them to a tuning file.

Give that file to --tuning of tensorc-compile or tensorc-run, or to tuning= of tensorc.compile, with the options that it
was tuned with. Inputs are spelt as for tensorc-run; with none, seeded random ones are made.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tensorc.checking.isolation import stopping_on_termination
from tensorc.cli.calls import first_call
from tensorc.cli.common import (
    CommandParser,
    UsageError,
    check_positive,
    check_seed,
    check_target,
    refuse_overwriting,
    run_command,
    tell,
)
from tensorc.cli.compile_options import add_compile_options, compile_settings
from tensorc.cli.interrupts import stoppable
from tensorc.cli.models import add_onnx_options, add_vscale_option, choices_of
from tensorc.cli.programs import ProgramFile, choose_function
from tensorc.compiling.progress import ERASE_LINE, can_show_progress, show_progress
from tensorc.ir.collector import collector_paused
from tensorc.passes.plugins import plugin_modules
from tensorc.passes.targets import pipeline_for
from tensorc.runtime.cache import Cache
from tensorc.runtime.library import require_host_runs
from tensorc.runtime.program import thread_count
from tensorc.target.gpu import PRESENT_GPU, host_of, names_gpu
from tensorc.target.lookup import find_target
from tensorc.tuner.files import read_records, update_records
from tensorc.tuner.search import Search
from tensorc.tuner.variants import Build, Workload


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-tune", __doc__)
    add = parser.add_argument
    add("file", help="IR, an ONNX model, or - for standard input")
    add("-o", dest="output", required=True, metavar="OUT", help="the tuning file; one that exists is continued from")
    add("--seconds", type=float, default=60, metavar="N", help="how long to search after the first compile (60)")
    add_onnx_options(parser)
    add_vscale_option(parser)
    add("--function", metavar="NAME", help="the function to tune; by default the only public one, main or entry")
    add("--input", action="append", default=[], metavar="VALUE", help="the next argument, or NAME=VALUE")
    add("--seed", type=int, default=0, help="the seed of the random inputs")
    add("--target", default="host", metavar="NAME", help="host, or a CPU whose features this machine has")
    add("--threads", type=int, metavar="N", help="by default, as many as there are CPUs to use")
    add_compile_options(parser)
    add("--no-cache", dest="cache", action="store_false", help="neither read nor write the compile cache")
    parser.set_defaults(tuning="", constants=None, workgroups=None, compare_to=None)
    return parser


def _check_usage(options: argparse.Namespace) -> None:
    check_positive(options, "seconds", "threads")
    check_seed("--seed", options.seed)
    check_target(options.target)
    if options.target == PRESENT_GPU or names_gpu(options.target):
        raise UsageError(f"--target is '{options.target}', but only the schedules of a CPU can be tuned")
    require_host_runs(host_of(find_target(options.target)))
    if plugin_modules():
        raise UsageError("each dispatch is tuned by itself, which a compile with a plugin doesn't allow")
    if options.output == "-":
        raise UsageError("the tuning is rewritten with each gain, so -o must name a file")
    refuse_overwriting(options.file, "the tuning", options.output)


def _workload(options: argparse.Namespace) -> Workload:
    file = ProgramFile(options.file, choices_of(options), vscale=options.vscale)
    pipeline, cache = pipeline_for(**compile_settings(options)), Cache.of_user() if options.cache else None
    with show_progress(file.name) as progress, collector_paused():
        build = Build(file.model.own_module(), pipeline, cache, thread_count(options.threads), progress)
    program = build.load({})
    name = choose_function(program.functions, options.function)
    inputs, _ = first_call(program[name], file, options, command="tensorc-tune")
    arguments = zip(program[name].signature.arguments, inputs.arrays, strict=False)
    shapes = ["x".join(map(str, array.shape)) for parameter, array in arguments if not parameter.type.is_static]
    if shapes and not options.input:
        _say(f"tuning for random inputs whose dynamic shapes are {', '.join(shapes)}; --input gives others")
    return Workload(build, name, inputs)


def _say(line: str) -> None:
    if can_show_progress():
        sys.stderr.write(ERASE_LINE)
    tell(line)


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    _check_usage(options)
    output = Path(options.output)
    earlier = read_records(output)
    with stoppable():
        workload = _workload(options)
    # A file that can't be written is reported before the search, and not at its first gain.
    update_records(output, {})
    try:
        with stopping_on_termination(), show_progress(options.file, verb="tuning") as progress:
            progress.activity = "timing the dispatches"
            Search(workload, output, _say, progress).run(options.seconds)
    except KeyboardInterrupt:
        if read_records(output) == earlier:
            _say(f"interrupted before any gain, so '{output}' has no new entry")
        else:
            _say(f"interrupted; '{output}' has the gains so far, which a further run confirms as a whole")
        raise
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-tune", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
