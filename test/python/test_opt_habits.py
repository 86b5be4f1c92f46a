"""mlir-opt's flags for round trips, lone ops, users and regions; and a lit suite of a user's own."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tensorc.cli.opt import main
from tensorc.syntax import printer

ROOT = Path(__file__).resolve().parents[2]
FUNCTION = """func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %a overflow<nsw> : i32
  %1 = arith.addi %a, %a overflow<nsw> : i32
  %2:2 = arith.mulsi_extended %0, %1 : i32
  %3 = arith.muli %0, %2#0 : i32
  return %2#0 : i32
}
"""


@pytest.fixture
def opt(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "in.mlir").write_text(text)
        return main([str(tmp_path / "in.mlir"), *flags]), *capsys.readouterr()

    return run


def test_users_are_named_as_mlir_names_them(opt):
    assert [line.strip() for line in opt(FUNCTION, "--mlir-print-value-users")[1].splitlines()[2:9]] == [
        "// %arg0 is used by %2, %1",
        "// %arg1 is unused",
        "%1 = arith.addi %arg0, %arg0 overflow<nsw> : i32 // users: %3, %low, %high",
        "%2 = arith.addi %arg0, %arg0 overflow<nsw> : i32 // users: %low, %high",
        "%low, %high = arith.mulsi_extended %1, %2 : i32 // users: (%4, %3), (unused)",
        "%3 = arith.muli %1, %low : i32 // unused",
        "return %low : i32 // id: %4",
    ]


def test_regions_are_skipped(opt):
    assert opt(FUNCTION, "--mlir-print-skip-regions")[1].strip() == "module {...}"
    lone = opt(FUNCTION, "--mlir-print-skip-regions", "--no-implicit-module")[1]
    assert lone.strip() == "func.func @f(%arg0: i32, %arg1: i32) -> i32 {...}"


@pytest.mark.parametrize("passes", ["--cse", "--pass-pipeline=func.func(cse)", "--pass-pipeline=any(cse)"])
def test_passes_run_on_a_lone_op(opt, passes):
    status, output, _ = opt(FUNCTION, "--no-implicit-module", "--verify-semantics", passes)
    assert (status, output.split()[0], output.count("arith.addi")) == (0, "func.func", 1)


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("", [], "a single top-level operation, found: 0"),
        (FUNCTION + FUNCTION.replace("@f", "@g"), [], "found: 2"),
        (FUNCTION, ["--pass-pipeline=builtin.module(cse)"], "can't run 'builtin.module' pass manager on 'func.func'"),
        (FUNCTION, ["--inline"], "the pass 'inline' can't run on 'func.func'"),
        (FUNCTION, ["--stop-after-rewrite=-1"], "must be at least 0"),
    ],
)
def test_wrong_use_of_a_lone_op(opt, text, flags, message):
    status, _, errors = opt(text, "--no-implicit-module", *flags)
    assert status and message in errors


@pytest.mark.parametrize(
    ("spelling", "message"),
    [("overflow<nsw>", ""), ("", "the custom form reads back as other IR"), ("!", "the custom form can't be read")],
)
def test_a_faulty_printer_fails_the_round_trip(opt, monkeypatch, spelling, message):
    right = printer.print_with_format
    monkeypatch.setattr(printer, "print_with_format", lambda *given: right(*given).replace("overflow<nsw>", spelling))
    status, _, errors = opt(FUNCTION, "--verify-roundtrip")
    assert status == bool(message) and message in errors


@pytest.mark.long
def test_a_suite_needs_two_lines_of_configuration(tmp_path):
    suite, launcher = tmp_path / "test", tmp_path / "tensorc-opt"
    suite.mkdir()
    command = shlex.join(["env", f"PYTHONPATH={ROOT}", sys.executable, "-P", "-m", "tensorc.cli.opt"])
    launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    launcher.chmod(0o755)
    plugin = os.path.relpath(ROOT / "test/tools/Inputs/wrong_rewrites.py", suite.resolve())
    (suite / "lit.cfg.py").write_text(
        "from tensorc.lit import configure\n"
        f"configure(config, __file__, plugins=[{plugin!r}], opt_flags=['--no-implicit-module'])\n"
    )
    test = (
        "// RUN: tensorc-opt %s --by-patterns | FileCheck %s\n// RUN: tensorc-opt %s | filecheck %s\n"
        "// CHECK-NOT: module\n// CHECK: func @f\nfunc.func @f(%x: i32, %y: i32) -> i32 {\n"
        "  %z = arith.muli %x, %y : i32 // expected-decline {{REASON}}\n  return %z : i32\n}\n"
    )
    (suite / "right.mlir").write_text(test.replace("REASON", "the factor is not 2"))
    (suite / "wrong.mlir").write_text(test.replace("REASON", "it is not marked"))
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(ROOT)}
    lit = [Path(sys.executable).with_name("lit"), "-v", suite]
    output = subprocess.run(lit, env=environment, capture_output=True, text=True).stdout
    assert f"PASS: {tmp_path.name} :: right.mlir" in output
    assert 'expected decline "it is not marked" was not produced' in output
