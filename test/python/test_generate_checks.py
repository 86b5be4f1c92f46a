"""`tensorc-opt --generate-checks`: what it writes must pass, catch a change, and leave the rest of the file alone."""

import io
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from filecheck.main import main as filecheck
from lit_lint import find_faults

from tensorc.cli.opt import main

FUNCTIONS = """
// Equal ops merge.
func.func @repeats(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
// The last word.

// -----
func.func @odd_text(%c: i1, %x: tensor<2x3xf32>, %n: index) -> (tensor<6xf16>, index) {
  cf.assert %c, "{{a}} [[b]] %x // COM: R\\55N: done"
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %narrow = arith.truncf %flat : tensor<6xf32> to tensor<6xf16>
  %next = affine.apply affine_map<(i) -> (i + 1)>(%n)
  %both:2 = scf.if %c -> (index, index) {
    %m = arith.constant -1 : index
    scf.yield %m, %next : index, index
  } else {
    %m = arith.constant -2 : index
    scf.yield %next, %m : index, index
  }
  return %narrow, %both#1 : tensor<6xf16>, index
}
"""
CSE = "// RUN: tensorc-opt %s --split-input-file --cse | filecheck %s"
PLAIN = "// RUN: tensorc-opt %s --split-input-file | filecheck %s"


def opt(*arguments, given=""):
    output, errors = (io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in range(2))
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(output), redirect_stderr(errors):
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        status = main(list(map(str, arguments)))
    return status, output.buffer.getvalue(), errors.buffer.getvalue()


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The RUN lines run in this process here, which saves starting dozens."""

    def run(command, input, **settings):
        return subprocess.CompletedProcess(command, *opt(*command[4:], given=input.decode()))

    monkeypatch.setattr(subprocess, "run", run)
    return tmp_path / "test.mlir"


def generate(path, text, *flags):
    path.write_bytes(text.encode())
    status, _, errors = opt("--generate-checks", *flags, path)
    assert status == 0, errors
    written = path.read_bytes()
    assert opt("--generate-checks", path)[0] == 0
    assert path.read_bytes() == written
    return written.decode()


def passes(path, output, *flags):
    printed = path.with_suffix(".out")
    printed.write_bytes(output)
    with pytest.raises(SystemExit) as stopped:
        filecheck(["filecheck", str(path), f"--input-file={printed}", *flags])
    return stopped.value.code == 0


def without_checks(text):
    return re.sub(r"(?m)^// +(CHECK|CSE|PLAIN)\b.*\n", "", text)


@pytest.mark.parametrize("printing", ["", "--mlir-print-op-generic", "--mlir-print-debuginfo"])
@pytest.mark.parametrize("matching", ["", "--match-full-lines", "--match-full-lines --strict-whitespace"])
def test_checks_pass_and_catch_a_change(path, printing, matching):
    text = f"// RUN: tensorc-opt %s --split-input-file --cse {printing} | filecheck %s {matching}{FUNCTIONS}"
    written = generate(path, text)
    assert without_checks(written) == text
    assert not find_faults(written)
    assert not re.search(r"CHECK.*%(\d|arg)", written)
    output = opt(path, "--split-input-file", "--cse", *printing.split())[1]
    assert passes(path, output, *matching.split())
    assert not passes(path, output.replace(b"#1", b"#0"), *matching.split())


def test_style(path):
    assert (
        "}\n"
        "// CHECK-LABEL: func.func @repeats(\n"
        "//  CHECK-SAME:     %[[X:.+]]: i32) -> i32 {\n"
        "//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[X]], %[[X]] : i32\n"
        "//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[MULI]], %[[MULI]] : i32\n"
        "//  CHECK-NEXT:   return %[[ADDI]] : i32\n"
        "//  CHECK-NEXT: }\n"
        "// The last word.\n"
    ) in generate(path, CSE + FUNCTIONS)


def test_a_shared_prefix_checks_what_the_lines_agree_on(path):
    written = generate(
        path, f"{CSE} --check-prefixes=CHECK,CSE\n{PLAIN} \\\n// RUN: --check-prefixes CHECK,PLAIN{FUNCTIONS}"
    )
    labels = re.findall(r"(\w+)-LABEL: func.func @(\w+)", written)
    assert labels == [("CSE", "repeats"), ("PLAIN", "repeats"), ("CHECK", "odd_text")]
    assert passes(path, opt(path, "--split-input-file", "--cse")[1], "--check-prefixes=CHECK,CSE")
    assert passes(path, opt(path, "--split-input-file")[1], "--check-prefixes=CHECK,PLAIN")


def test_stale_checks_are_replaced_where_they_stood(path):
    stale = FUNCTIONS.replace(
        "func.func @rep", "// CHECK-LABEL: @repeats\n// Why.\n// CHECK-NOT: stale\nfunc.func @rep"
    )
    written = generate(path, CSE + stale.replace("%b : i32", "%b : i32 // CHECK: stale"))
    assert "stale" not in written
    assert "//  CHECK-NEXT: }\n// Why.\nfunc.func @repeats" in written
    assert "%a, %b : i32\n" in written


def test_other_commands_are_not_run_and_keep_their_checks(path, tmp_path):
    others = f"// RUN: touch {tmp_path}/ran && tensorc-run %s | filecheck %s --check-prefix=VALUE\n// VALUE: 7\n"
    through_a_file = (
        "// RUN: tensorc-opt %s --split-input-file -o %t && tensorc-opt %t --split-input-file --cse|filecheck %s"
    )
    written = generate(path, others + through_a_file + FUNCTIONS)
    assert written.startswith(others)
    assert passes(path, opt(path, "--split-input-file", "--cse")[1])
    assert not (tmp_path / "ran").exists()


def test_line_ends_and_the_byte_order_mark_are_kept(path):
    expected = generate(path, CSE + FUNCTIONS)
    windows = "\ufeff" + (CSE + FUNCTIONS).rstrip().replace("\n", "\r\n")
    assert generate(path, windows) == "\ufeff" + expected.replace("\n", "\r\n")


def test_passes_on_the_command_line_become_a_run_line(path):
    written = generate(path, FUNCTIONS, "--cse", "--split-input-file")
    assert written.startswith(
        "// RUN: tensorc-opt %s --split-input-file --pass-pipeline='builtin.module(cse)' | filecheck"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FUNCTIONS, "has no RUN line"),
        (f"{CSE}\n// CHECK: old\nnonsense", "test.mlir:3:1: error:"),
        (f"{CSE}\n{PLAIN}{FUNCTIONS}", "give it a prefix of its own"),
        (f"// RUN: tensorc-opt %s 2>&1 | filecheck %s{FUNCTIONS}", "nothing to write"),
        (f"// RUN: tensorc-opt %s 'open{FUNCTIONS}", "no closing quotation"),
    ],
)
def test_a_failure_leaves_the_file_as_it_was(path, text, message):
    path.write_text(text)
    status, _, errors = opt("--generate-checks", path)
    assert (status, path.read_text()) == (1, text)
    assert message in errors.decode()


def test_the_example_plugins_checks_are_current(tmp_path):
    test = Path(__file__).parents[2] / "examples" / "plugin" / "test" / "allow-inexact.mlir"
    assert opt("--generate-checks", test, "-o", tmp_path / "again.mlir")[0] == 0
    assert (tmp_path / "again.mlir").read_text() == test.read_text()
