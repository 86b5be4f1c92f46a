"""`--external-pass` in every command, on a stand-in for mlir-opt. test/tools/external-*.mlir use the real tools."""

import io
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

import tensorc
from tensorc.cli import fuzz, opt, reduce
from tensorc.foreign import tools
from tensorc.foreign.batches import run_batch
from tensorc.foreign.commands import Command
from tensorc.foreign.messages import complaints, death_of, describe_crash, signature_of
from tensorc.passes.common.external import External
from tensorc.rewrite.pipelines import parse_pipeline, spell_pipeline
from tensorc.rewrite.reproducers import reproducer_text
from tensorc.system.subprocesses import Finished

pytestmark = pytest.mark.long

ROOT = Path(__file__).resolve().parents[2]
PRODUCT = """func.func @main(%x: tensor<3xi8>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %wide = arith.extui %x : tensor<3xi8> to tensor<3xi32>
  %product = arith.muli %wide, %y : tensor<3xi32>
  %sum = arith.addi %product, %y : tensor<3xi32>
  %less = arith.subi %sum, %wide : tensor<3xi32>
  return %less : tensor<3xi32>
}
"""
SPLAT = """func.func @f(%x: f32) -> tensor<?xf32> {
  %c5 = arith.constant 5 : index
  %all = tensor.splat %x[%c5] : tensor<?xf32>
  return %all : tensor<?xf32>
}
"""


def binary(name, type="i32"):
    return (
        f"func.func @f(%x: {type}, %y: {type}) -> {type} {{\n  %r = {name} %x, %y : {type}\n  return %r : {type}\n}}\n"
    )


@pytest.fixture(autouse=True)
def toy(tmp_path, monkeypatch):
    folders = [ROOT / "test/tools/Inputs", Path(sys.executable).parent, os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    monkeypatch.setenv("TOY_STARTS", str(tmp_path / "starts"))
    monkeypatch.setenv("TOY_WORKERS", str(tmp_path / "workers"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(tools, "_TOOLS", {})
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capfd, monkeypatch):
    def run(command, text, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return command.main(["-"] * (command is not fuzz) + list(flags)), *capfd.readouterr()

    return run


def saved(kind):
    (path,) = Path().rglob(f"{kind}-*.mlir")
    return path.read_text()


def starts():
    return Path("starts").read_text().splitlines() if Path("starts").exists() else []


def test_a_sound_command_is_checked_and_starts_once(run):
    status, output, errors = run(opt, PRODUCT, "--cse", "--external-pass", "toy-opt --commute", "--verify-semantics")
    assert status == 0 and "arith.muli %arg1, %0" in output
    assert "1 changes to functions checked, 0 skipped" in errors
    assert starts() == ["--commute"]


@pytest.mark.parametrize(
    ("name", "kind", "said", "run_line"),
    [
        ("crash", "crash", "crashes: Assertion `no muli' failed", "toy-opt --crash < %s"),
        ("hang", "hang", "hangs: it doesn't end within 3 seconds", "timeout 3 toy-opt --hang < %s"),
        ("fail", "pass-failure", "fails: can't multiply %1", "toy-opt --fail < %s"),
        ("break", "invalid-ir", "makes invalid IR: 'arith.broken' op is broken", "toy-opt --break < %s | toy-opt"),
    ],
)
def test_each_failure_has_its_kind_and_names_one_pass(run, name, kind, said, run_line):
    status, _, errors = run(
        opt,
        PRODUCT,
        f"--external-pass=toy-opt --commute --{name} --nothing",
        *["--external-timeout=3"] * (name == "hang"),
    )
    assert status == 1 and f"error: `toy-opt --{name}` {said}" in errors
    text = saved(kind)
    assert f"// RUN: {run_line}\n" in text and "Version of toy-opt: Toy version 1.2" in text
    assert "arith.muli %arg1, %0" in text, "the IR is that before the one pass"


def test_output_that_the_tool_itself_rejects_is_invalid(run):
    status, _, errors = run(opt, PRODUCT, "--external-pass=toy-opt --misprint")
    assert status == 1 and "makes invalid IR: custom op 'arith.misprinted' is unknown" in errors


def test_rejected_input_is_no_fault_of_the_pass(run):
    status, _, errors = run(opt, binary("arith.ceildivui"), "--external-pass=toy-opt --commute")
    assert status == 1 and "`toy-opt` rejects the input: 'arith.ceildivui' op is refused" in errors
    assert "= arith.ceildivui" in saved("rejected-input")


def test_an_op_that_the_tool_spells_otherwise_goes_in_the_generic_form(run):
    text = PRODUCT.replace("arith.subi", "arith.xori").replace("arith.addi", "arith.maxui")
    status, output, _ = run(opt, text, "--external-pass=toy-opt --commute", "--external-pass=toy-opt --nothing")
    assert status == 0 and "arith.muli %arg1, %0" in output and "= arith.xori" in output
    assert starts().count("--nothing") == 1, "the spelling is learnt once"


@pytest.mark.parametrize(
    ("text", "command", "reason"),
    [
        (PRODUCT, "--lower", "tensorc can't read it: the op 'toy.mul'"),
        (PRODUCT, "--widen", "it now takes or gives other types"),
        (binary("arith.ceildivsi"), "--commute", "the tool changes it with no pass too"),
    ],
)
def test_what_cannot_be_judged_is_skipped(run, text, command, reason):
    status, output, errors = run(opt, text, f"--external-pass=toy-opt {command}", "--verify-semantics")
    assert status == 0 and "func.func" in output and reason in errors and "0 changes to functions checked" in errors
    status, _, errors = run(opt, text, f"--external-pass=toy-opt {command}", "--verify-semantics=strict")
    assert status == 1 and "error: skipped checking" in errors
    assert not list(Path().glob("*.mlir"))


def test_a_push_constant_that_is_hoisted_into_an_initializer_is_an_error_and_no_crash():
    text = """util.global private @size : i32
    util.initializer {
      %n = hal.interface.constant.load layout(<constants = 1, bindings = []>) ordinal(0) : i32
      util.global.store %n, @size : i32
      util.return
    }
    func.func @f() -> i32 {
      %n = util.global.load @size : i32
      return %n : i32
    }"""
    with pytest.raises(tensorc.Error, match="runs outside the call of a dispatch"):
        tensorc.interpret(text)["f"]()


def test_no_pass_runs_on_what_cannot_be_read(run):
    status, _, errors = run(opt, PRODUCT, "--external-pass=toy-opt --lower", "--cse")
    assert status == 1 and "so the passes after it can't run" in errors


@pytest.mark.parametrize(
    ("flags", "alone"),
    [
        ("--commute --sign-extend --nothing", "--sign-extend"),
        ("--commute --sign-extend --lower", "--sign-extend"),
        (
            "--pass-pipeline='builtin.module(func.func(commute,sign-extend))'",
            "--pass-pipeline='builtin.module(func.func(sign-extend{level=1}))'",
        ),
        ("--listed", "--pass-pipeline='builtin.module(func.func(sign-extend{level=1}))'"),
        ("--hidden", "--pass-pipeline='builtin.module(sign-extend)'"),
    ],
)
def test_a_miscompile_names_one_pass_of_a_pipeline(run, flags, alone):
    status, _, errors = run(opt, PRODUCT, f"--external-pass=toy-opt {flags}", "--verify-semantics")
    assert status == 1 and f"error: `toy-opt {alone}` changed the meaning of @main" in errors
    assert f"note: that is one pass of `toy-opt {flags}`" in errors


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (PRODUCT, "sign-extend"),
        (PRODUCT.replace("3x", "?x"), "sign-extend"),
        (binary("arith.addf", "f32"), "subtract-floats"),
        (SPLAT, "miscount"),
        (binary("arith.addf", "vector<2x3xbf16>"), "subtract-floats"),
        (
            """func.func @f(%m: memref<?xf64>, %i: index) {
              %x = memref.load %m[%i] : memref<?xf64>
              %y = arith.addf %x, %x : f64
              memref.store %y, %m[%i] : memref<?xf64>
              return
            }""",
            "subtract-floats",
        ),
    ],
)
def test_a_saved_miscompile_has_a_main_that_shows_it(run, text, name):
    run(opt, text, f"--external-pass=toy-opt --{name}", "--verify-semantics")
    finding = saved("miscompile")
    assert tensorc.interpret(finding)["main"]() == 0
    assert tensorc.interpret(Command(("toy-opt", f"--{name}")).run(finding).output)["main"]() == 1
    assert f"RUN: tensorc-opt %s --verify-semantics --external-pass='toy-opt --{name}'\n" in finding


def test_the_main_of_a_read_out_of_bounds_makes_it(run):
    text = """func.func @f(%x: tensor<6xi8>) -> i8 {
      %c5 = arith.constant 5 : index
      %last = tensor.extract %x[%c5] : tensor<6xi8>
      return %last : i8
    }"""
    assert "it fails" in run(opt, text, "--external-pass=toy-opt --miscount", "--verify-semantics")[2]
    assert tensorc.interpret(saved("miscompile"))["main"]() == 0
    with pytest.raises(tensorc.Error, match=r"tensor\.extract"):
        tensorc.interpret(Command(("toy-opt", "--miscount")).run(saved("miscompile")).output)["main"]()


def test_a_dropped_print_is_a_miscompile(run):
    text = "func.func @f(%x: i32) {\n  vector.print %x : i32\n  return\n}\n"
    status, _, errors = run(opt, text, "--verify-semantics", "--external-pass=sed /print/d")
    assert status == 1
    assert "but was a print" in errors
    assert "a lit test of it is at" in errors


def test_the_passes_before_unreadable_ir_are_checked(run):
    errors = run(opt, PRODUCT, "--external-pass=toy-opt --commute --commute-again --lower", "--verify-semantics")[2]
    assert "2 changes to functions checked, 1 skipped" in errors


def test_a_saved_miscompile_has_the_values(run):
    run(opt, PRODUCT, "--external-pass=toy-opt --sign-extend", "--verify-semantics")
    x, y, expected, found = (np.array(it.split(), int) for it in re.findall(r"3xi\d+=([-\d ]+)", saved("miscompile")))
    assert (expected == x % 256 * y + y - x % 256).all() and (found == x * y + y - x).all() and (x < 0).any()


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("no-such-opt --cse", 1, "can't run 'no-such-opt': No such file"),
        ("toy-opt --comute", 1, "fails even on an empty module:\ntoy-opt: Unknown command line argument"),
        ("true", 1, "prints no IR"),
        ("", 2, "lacks a program"),
        ("toy-opt |", 2, "lacks a program"),
        ("toy-opt > out", 2, "no shell runs it"),
        ("toy-opt 2>/dev/null", 2, "no shell runs it"),
        ("LEVEL=1 toy-opt", 2, "put `env` before it"),
        ("toy-opt --commute %s", 1, "leave the file out"),
        ("toy-opt --emit-bytecode", 1, "prints bytecode"),
        ("toy-opt --pass-pipeline=func.func(commute)", 1, "put `builtin.module(...)` around it"),
        ("toy-opt 'open", 2, "can't be read"),
    ],
)
def test_a_wrong_command_is_no_finding(run, command, status, said):
    found, _, errors = run(opt, PRODUCT, f"--external-pass={command}")
    assert found == status and said in errors and not list(Path().glob("*.mlir"))


def script(body):
    Path("wrapper").write_text(body)
    Path("wrapper").chmod(0o755)
    return "--external-pass=./wrapper --nothing --commute"


def test_a_command_that_reads_another_file_is_no_miscompile(run):
    Path("other.mlir").write_text(PRODUCT.replace("addi", "subi"))
    status, _, errors = run(opt, PRODUCT, "--external-pass=toy-opt other.mlir --commute", "--verify-semantics")
    assert status == 1 and "reads 'other.mlir', but gets the IR on standard input" in errors
    takes_a_library = script('#!/bin/sh\nshift\nexec toy-opt "$@"').replace(" ", " other.mlir ", 1)
    assert run(opt, PRODUCT, takes_a_library, "--verify-semantics")[0] == 0


@pytest.mark.parametrize(
    ("body", "said"),
    [('#!/bin/sh\necho Welcome\nexec toy-opt "$@"', "prints more than IR"), ('toy-opt "$@"', "needs a first line")],
)
def test_a_wrong_script_is_no_finding(run, body, said):
    status, _, errors = run(opt, PRODUCT, script(body), "--verify-semantics")
    assert status == 1 and said in errors and not list(Path().glob("*.mlir"))


@pytest.mark.parametrize("command", ["a --b", "a --p='x(y{z=1 w})'", "a \"it's\" '\"{'"])
def test_a_pipeline_keeps_the_quotes_of_its_command(command):
    assert parse_pipeline(spell_pipeline([External(command, 2.5)])) == [External(command, 2.5)]


def _alive(numbers):
    def is_alive(number):
        try:
            return psutil.Process(number).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 60
    while any(map(is_alive, numbers)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return list(filter(is_alive, numbers))


@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_behind(stop):
    Path("in.mlir").write_text(PRODUCT)
    flags = ["in.mlir", "--external-pass=toy-opt --hang", f"--external-timeout={200 if stop else 3}"]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": os.getcwd()}
    with subprocess.Popen([sys.executable, "-m", "tensorc.cli.opt", *flags], env=environment) as process:
        while process.poll() is None and not (Path("workers").exists() and Path("workers").read_text()):
            time.sleep(0.02)
        if stop:
            process.send_signal(stop)
    workers = list(map(int, Path("workers").read_text().split()))
    assert len(workers) == 2 and not _alive(workers)


@pytest.mark.parametrize(("command", "flag"), [(opt, "--run-reproducer"), (reduce, "--crashes")])
def test_a_reproducer_runs_its_command_only_if_allowed(run, command, flag):
    text = reproducer_text(
        PRODUCT, 'cse,builtin.module(external{command="toy-opt"}),external{command="toy-opt --crash"}'
    )
    status, _, errors = run(command, text, flag)
    assert status == 1 and "`toy-opt --crash`; if you trust it, add --allow-external-commands" in errors
    assert not starts()
    assert "`toy-opt --crash` crashes" in run(command, text, flag, "--allow-external-commands")[2]


@pytest.mark.parametrize(
    "line",
    [
        "toy-opt --commute %s",
        "tensorc-opt %s --external-pass='toy-opt --commute'",
        "tensorc-opt %s --allow-external-commands -p 'external{command=\"toy-opt --commute\"}'",
        "tensorc-opt %s --run-reproducer --allow-external-commands --command-line-from-file=false",
    ],
)
def test_a_run_line_runs_its_command_only_if_allowed(run, line):
    text = f"// RUN: {line} | FileCheck %s\n" + reproducer_text(PRODUCT, 'external{command="toy-opt --commute"}')
    status, _, errors = run(opt, text, "--generate-checks")
    assert status == 1 and "add --allow-external-commands" in errors and not starts()
    status, output, _ = run(opt, text, "--generate-checks", "--allow-external-commands")
    assert status == 0 and re.search(r"CHECK.*arith.muli %\[\[Y\]\], %\[\[(EXTUI|WIDE)\]\]", output)


def test_generated_checks_are_for_the_tool_and_its_own_printing(run):
    status, output, _ = run(opt, PRODUCT, "--generate-checks", "--external-pass=toy-opt --lower")
    assert status == 0 and output.startswith("// RUN: toy-opt --lower %s | FileCheck %s\n")
    assert re.search(r"CHECK-NEXT: .* = toy.mul ", output)
    assert run(opt, output, "--generate-checks", "--allow-external-commands")[1] == output


@pytest.mark.parametrize(
    ("flags", "kept", "heading"),
    [
        (["--external-pass=toy-opt --commute --sign-extend"], "extui", "`toy-opt --sign-extend` changed the meaning"),
        # It also crashes on the subtraction, with another message.
        (['--pipeline=cse,external{command="toy-opt --crash"}', "--crashes"], "muli", "Assertion `no muli' failed"),
        (["--external-pass=toy-opt --fail", "--error=multiply"], "muli", "fails: can't multiply"),
    ],
)
def test_the_reducer_keeps_the_kind_and_the_signature(run, flags, kept, heading):
    status, output, _ = run(reduce, PRODUCT, *flags, "-j1")
    assert status == 0 and heading in output and "// RUN: " in output
    first = tensorc.parse(output).children()[0]
    assert [op.name for op in first.body.without_terminator() if op.name != "arith.constant"] == [f"arith.{kept}"]


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--commute"], "doesn't show the fault"), (["--fail", "--crashes"], "shows another fault: `toy-opt --fail`")],
)
def test_the_reducer_says_why_there_is_nothing_to_reduce(run, flags, said):
    status, _, errors = run(reduce, PRODUCT, f"--external-pass=toy-opt {flags[0]}", *flags[1:])
    assert status == 1 and said in errors


@pytest.mark.parametrize("name", ["commute", "fail", "crash"])
def test_a_batch_gives_what_single_runs_do(name):
    texts = [binary(f"arith.{op}") for op in ("addi", "muli", "ori", "andi", "addi", "ori", "subi", "andi")]
    command = Command(("toy-opt", f"--{name}"))
    together = run_batch(command, texts)
    assert name == "crash" or len(starts()) == 1
    assert together == [command.run(text) for text in texts]


def _table(output):
    rows = re.findall(r"(?m)^((?: +\d+){5})  (\S.*)", output)
    names = ("compared", "repeated", "unchanged", "skipped", "findings")
    return {title: dict(zip(names, map(int, counts.split()), strict=True)) for counts, title in rows}


def test_a_campaign_counts_and_groups(run):
    names = ("nothing", "commute", "commute-again", "subtract-floats", "fail", "lower")
    lines = ["# A comment", "", *(f"toy-opt --{name}" for name in names), "toy-opt --commute | toy-opt --commute"]
    Path("passes").write_text("\n".join(lines))
    status, output, _ = run(
        fuzz, "", "--external-passes=passes", "--count=12", "--kinds=contraction", "-j1", "--reduce-seconds=0"
    )
    table = _table(output)
    nothing, commute, again, subtract, fail, lower, twice = table.values()
    assert status == 1 and all(sum(row.values()) == 12 for row in table.values())
    assert nothing["unchanged"] == 12 and starts().count("--nothing --split-input-file") == 1
    assert commute["compared"] == again["repeated"] == twice["compared"] > 0 and not commute["findings"]
    assert subtract["findings"] > 0 and list(Path("fuzz-failures").glob("miscompile-subtract-floats-*"))
    assert lower["skipped"] == fail["findings"] > 1 and "tensorc can't read it: the op 'toy.mul'" in output
    assert re.search(r"Found by .* with `tensorc-fuzz --seed=\d+ --count=1", saved("pass-failure-fail"))


def test_a_campaign_reduces_one_program_of_a_cause(run):
    flags = ["--pipeline=generalize-named-ops,external{command='toy-opt --crash'}", "--kinds=quantized-contraction"]
    status, output, _ = run(fuzz, "", *flags, "--count=3", "-j1")
    files = list(Path("fuzz-failures").iterdir())
    assert status == 1 and _table(output)["toy-opt --crash"]["findings"] > len(files) > 0
    assert all(len(tensorc.parse(file.read_text()).walk()) < 8 for file in files)


def test_a_dialect_that_trusted_passes_bring_in_is_no_finding(run):
    chain = "tensorc-opt --tensorc-cpu-pipeline=compile-to=dispatch | toy-opt --commute"
    _, output, _ = run(fuzz, "", f"--external-pass={chain}", "--kinds=pool", "--count=2", "-j1")
    assert _table(output)[chain]["skipped"] == 2 and "a dialect that the tool lacks" in output


def test_an_ignored_kind_is_skipped(run):
    flags = ["--external-pass=toy-opt --fail", "--external-pass=toy-opt --commute", "--kinds=contraction"]
    status, output, _ = run(fuzz, "", *flags, "--ignore=pass-failure", "--count=12", "-j1")
    assert status == 0 and "pass-failure is ignored" in output and not Path("fuzz-failures").exists()


def test_fuzzed_programs_have_only_the_dialects_of_the_tool(run):
    flags = ["--print", "--count=30", "--kinds=composite,module,dispatch,pool"]
    foreign = r"\b(?:iree_\w+|hal|flow|util)\."
    assert re.search(foreign, run(fuzz, "", *flags, "--external-pass=cat")[1])
    output = run(fuzz, "", *flags, "--external-pass=toy-opt")[1]
    assert output.count("func.func @main") == 30 and not re.search(foreign, output)


def test_complaints_have_the_lines_of_the_whole_input():
    said = "<stdin>:3:1: error: a\nwithin split at <stdin>:10 offset :2:5: error: b\n<unknown>:0: error: c\nerror: d\n"
    assert list(complaints(said)) == [(3, "a"), (11, "b"), (None, "c"), (None, "d")]


def test_a_signature_has_no_types_or_numbers():
    one = signature_of("'tensor.cast' op operand #0 has type 'tensor<4xf32>' and 'index' at %12")
    assert one == signature_of("'tensor.cast' op operand #2 has type 'tensor<?xi8>' and 'f32' at %arg1")
    assert one != signature_of("'memref.cast' op operand #0 has type 'tensor<4xf32>' and 'index' at %12")


@pytest.mark.parametrize(
    ("status", "death"), [(-11, "SIGSEGV"), (139, "SIGSEGV"), (250, "SIGABRT"), (1, None), (255, None)]
)
def test_a_signal_is_seen_through_a_script(status, death):
    assert death_of(Finished(status, "", "")) == death


def test_a_stack_is_the_same_wherever_the_tool_is_loaded():
    stack = """0  libLLVM.so 0x00007{0}786 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) + 54
1  libLLVM.so 0x00007{0}4f4
2  libc.so.6  0x00007{0}050
3  libMLIR.so 0x00005{0}8e6
4  libMLIR.so 0x00007{0}937 mlir::fold(mlir::Pass*) + 983"""
    signatures = {describe_crash("SIGSEGV", stack.format(base))[1] for base in ("fe309cb8", "f41064b8")}
    assert signatures == {"SIGSEGV in libMLIR.so+0x8e6 < mlir::fold"}
