"""tools/mutate, on a small pass and lit files that are weak in known ways."""

import ast
import os
import shutil
import subprocess
import sys

import pytest

from tools.mutation.mutants import SourceFile, mutants_of
from tools.servers import ROOT


@pytest.mark.parametrize(
    ("code", "mutated"),
    [
        ("if a:\n    return b", ["if False:\n    return b"]),
        ("if (a := b):\n    return a", ["if (a := b) and False:\n    return a"]),
        ("x = a if b else c", ["x = a if not b else c"]),
        ("x = a < b", ["x = a <= b"]),
        ("x = (a\n  and b)", ["x = a or b", "x = b", "x = a"]),
        ("x = 'é', min(a) - 1", ["x = 'é', min(a) + 1", "x = 'é', max(a) - 1", "x = 'é', min(a) - 2"]),
        ("x = [a for a in b if a]", ["x = [a for a in b if True]"]),
        ("a.erase(\n)", ["pass"]),
        ("return True", ["return False"]),
        ("assert a < 1\nx: T[1] = f'{a + 1}' + b", []),
    ],
)
def test_the_mutants_of(tmp_path, code, mutated):
    path = tmp_path / "source.py"
    path.write_text(code + "\n")
    texts = [mutant.text for mutant in mutants_of(SourceFile(path))]
    assert [ast.dump(ast.parse(text)) for text in texts] == [ast.dump(ast.parse(text)) for text in mutated]
    assert all(text.count("\n") == code.count("\n") + 1 for text in texts)


PASS = """from dataclasses import dataclass

from tensorc.dialects import arith
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter

_FACTOR = 2


@dataclass(frozen=True)
class Twice(Pass, name="twice"):
    def run(self, module):
        pending = list(module.find(arith.MulIOp))
        while pending:
            op = pending[0]
            pending.remove(op)
            if op.parent is None:
                continue
            if arith.constant_int(op.rhs) == _FACTOR:
                Rewriter().replace(op, arith.AddIOp(op.lhs, op.operands[0]))


def unused(a, b):
    return a < b
"""
TEST = """// RUN: tensorc-opt %s --split-input-file --twice | filecheck %s
func.func @other(%x: i32) -> i32 {
  return %x : i32
}
// CHECK-LABEL: @other

// -----
func.func @doubles(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %y = arith.muli %x, %two : i32
  return %y : i32
}
// CHECK-LABEL: @doubles
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the servers need Linux")
def test_it_finds_what_a_lit_file_misses(tmp_path):
    for folder in ("tensorc", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "test" / "passes").mkdir(parents=True)
    for name in ("lit.cfg.py", "test/passes/lit.local.cfg"):
        shutil.copy(ROOT / name, tmp_path / name)
    source, test = tmp_path / "tensorc/passes/common/twice.py", tmp_path / "test/passes/twice.mlir"
    source.write_text(PASS)

    def mutate(*lines):
        command = [sys.executable, "-m", "tools.mutation.command", "-v", *(f"{source}:{each}" for each in lines)]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert source.read_text() == PASS
        listed = [line.partition(".py:")[2] for line in done.stdout.splitlines() if line.startswith("tensorc/")]
        return done.returncode, [line.partition(" (")[0] for line in listed], done.stderr

    test.write_text(TEST)
    assert mutate(7, 16, 20, 24) == (
        1,
        [
            "7: shift a constant: survived",
            "16: drop a statement: killed by the time limit",
            "20: drop a statement: survived",
            # Only the semantic check sees this one.
            "20: shift a constant: killed",
            "24: flip a comparison: reached by no case",
        ],
        "recording what 1 runs reach\n",
    )
    test.write_text(TEST + "// CHECK: arith.addi\n")
    assert mutate(7) == (0, ["7: shift a constant: killed"], "recording what 1 runs reach\n")
    assert mutate(20) == (0, ["20: drop a statement: killed", "20: shift a constant: killed"], "")
