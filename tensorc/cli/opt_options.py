"""tensorc-opt's command line: its own flags, and the passes that the others name."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from tensorc.cli.common import CommandParser, UsageError
from tensorc.cli.consent import add_consent_flags, require_consent
from tensorc.cli.external_flags import EXTERNAL_FLAG, add_external_flags, passes_of_chain
from tensorc.cli.models import add_onnx_options, add_vscale_option
from tensorc.cli.pipeline_flags import add_pipeline_flags
from tensorc.rewrite.passes import BOOLEANS, REGISTERED_PASSES, Pass, build_passes, unbraced
from tensorc.rewrite.pipelines import Nested, Step, parse_pipeline
from tensorc.syntax.splitting import SPLIT_MARKER

_PASS_FLAG = re.compile(r"--([^={]*)=?(.*)", re.DOTALL)


def _parser(description: str | None) -> CommandParser:
    parser = CommandParser("tensorc-opt", description, usage="%(prog)s [FILE] [--PASS[=OPTIONS]...] [options]")
    add = parser.add_argument

    def flag(name: str, help: str) -> None:
        add(name, action="store_true", help=help)

    add("file", nargs="?", default="-", help="IR, an ONNX model, or - for standard input")
    add_onnx_options(parser)
    add_vscale_option(parser)
    add("-o", dest="output", metavar="OUT", help="write here; a failed run leaves the file as it was")
    add("--pass-pipeline", "-p", metavar="PIPELINE", help="the passes to run, with nesting and options")
    add_external_flags(parser, "a pass that pipes the module through this command, such as 'iree-opt --cse'")
    add_consent_flags(parser)
    flag("--list-passes", "describe every pass")
    flag("--show-dialects", "list the dialects")
    add(
        "--split-input-file",
        nargs="?",
        const=SPLIT_MARKER,
        type=_switch_or_value(SPLIT_MARKER),
        metavar="MARKER",
        help=f"treat the parts between `{SPLIT_MARKER}` lines, or between dumps, as separate inputs",
    )
    add("--output-split-marker", default=SPLIT_MARKER, metavar="MARKER", help="the line between the parts' outputs")
    add(
        "--verify-diagnostics",
        nargs="?",
        const="all",
        type=_switch_or_value("all"),
        choices=["all", "only-expected", ""],
        metavar="only-expected",
        help="check diagnostics against `// expected-error {{...}}` comments; =only-expected allows others too",
    )
    flag("--verify-declines", "check that rewrites refuse for the reasons in `// expected-decline {{...}}` comments")
    flag("--verify-roundtrip", "check that the input, printed in the custom and the generic form, reads back the same")
    flag("--no-implicit-module", "the input is one op, which is not put in a module")
    add("--stop-after-rewrite", type=int, metavar="N", help="stop the passes after their Nth rewrite, and name it")
    flag("--allow-unregistered-dialect", "carry ops of unknown dialects, written in the generic form, through passes")
    flag("--run-reproducer", "run the pipeline that is stored in the input")
    add("--mlir-generate-reproducer", metavar="FILE", help="save the input together with the pipeline")
    flag("--generate-checks", "rewrite the file with CHECK lines for what its RUN lines print")
    group = parser.add_argument_group("checking a log of dumps")
    group.add_argument(
        "--verify-dumps",
        action="store_true",
        help="FILE is a log of --mlir-print-ir-after-all; name the first pass that changed a function's meaning",
    )
    for name, metavar, help in (
        ("function", "NAMES", "check only the functions that have one of these in their name"),
        ("trust", "PASSES", "don't blame these passes, which are meant to change results"),
    ):
        group.add_argument(f"--verify-dumps-{name}", action="append", default=[], metavar=metavar, help=help)
    add_pipeline_flags(parser, verify_each=True)
    return parser


def _switch_or_value(default: str) -> Callable[[str], str]:
    """A flag that takes a value also takes true and false. Off is the empty string."""
    return lambda text: default * BOOLEANS[text.lower()] if text.lower() in BOOLEANS else text


def read_options(arguments: Sequence[str], description: str | None) -> tuple[argparse.Namespace, list[Step]]:
    """Every long option that isn't the command's own names a pass."""
    parser = _parser(description)
    own = parser.option_names
    words = iter(arguments)
    arguments = [f"{word}={next(words, '')}" if word == EXTERNAL_FLAG else word for word in words]
    others = set(own) - {EXTERNAL_FLAG}
    flags = [word for word in arguments if word.startswith("--") and word.partition("=")[0] not in others]
    options = parser.read([word for word in arguments if word not in flags])
    if (options.stop_after_rewrite or 0) < 0:
        raise UsageError(f"--stop-after-rewrite is {options.stop_after_rewrite}, but must be at least 0")
    settings = [flag for flag in flags if flag.startswith("--iree-") and _option_set_by(flag)]
    flags = [flag for flag in flags if flag not in settings]
    steps: list[Step] = []
    for flag in flags:
        name, _, chain = flag.partition("=")
        steps += passes_of_chain(chain, options) if name == EXTERNAL_FLAG else _passes_of(flag, own)
    if options.pass_pipeline is not None:
        if flags:
            raise UsageError(f"give passes either as flags ({flags[0]}) or in --pass-pipeline, not both")
        steps = parse_pipeline(options.pass_pipeline)
    for flag in settings:
        steps = [_with_setting(step, flag) for step in steps]
    if options.command_line_from_file:
        require_consent(steps, options)
    return options, steps


def _option_set_by(flag: str) -> tuple[type[Pass], str] | None:
    """IREE has flags of its own for what are options of a pass here."""
    name = flag[2:].partition("=")[0]
    if name in REGISTERED_PASSES:
        return None
    fields = ((kind, *each) for kind in REGISTERED_PASSES.values() for each in kind.options().items())
    return next(((kind, key) for kind, key, field in fields if field.metadata.get("flag") == name), None)


def _with_setting(step: Step, flag: str) -> Step:
    if isinstance(step, Nested):
        return replace(step, steps=[_with_setting(inner, flag) for inner in step.steps])
    found = _option_set_by(flag)
    if found is None or not isinstance(step, found[0]):
        return step
    name = step.options()[found[1]].name
    return replace(step, **{name: getattr(step.from_options(f"{found[1]}={flag.partition('=')[2]}"), name)})


def _passes_of(flag: str, own: Sequence[str]) -> list[Pass]:
    """Takes `--name`, `--name=a=1`, `--name={a=1}` and `--name{a=1}`."""
    found = _PASS_FLAG.fullmatch(flag)
    assert found is not None
    name, text = found.groups()
    if name not in REGISTERED_PASSES:
        import difflib

        if close := difflib.get_close_matches(f"--{name}", own, n=1, cutoff=0.85):
            raise UsageError(f"there is no option --{name}; did you mean {close[0]}?")
        if name.startswith("mlir-"):
            raise UsageError(f"there is no option --{name}; --help shows those of MLIR that tensorc-opt takes")
    return build_passes(name, unbraced(text))
