"""tools/mutate, on a small pass and lit files that are weak in known ways."""

import ast
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tools.mutation import infection, probes
from tools.mutation.mutants import SourceFile, source_file
from tools.mutation.reach import Reach
from tools.servers import ROOT

pytestmark = pytest.mark.long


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
    texts = [mutant.text for mutant in SourceFile(path).mutants]
    assert [ast.dump(ast.parse(text)) for text in texts] == [ast.dump(ast.parse(text)) for text in mutated]
    assert all(text.count("\n") == code.count("\n") + 1 for text in texts)


HELPERS = """
def logged(value):
    LOG.append(value)
    return value

def counted(values):
    found = []
    for value in values:
        found.append(value)
    return len(found)

def checked(value):
    if value:
        raise ValueError
"""


@pytest.mark.parametrize(
    ("body", "calls", "uninfected"),
    [
        ("if a: return b", "(0, 1),", ["False"]),
        ("if a: return b", "(0, 1), (1, 1)", []),
        ("if counted(a): return b", "([], 1),", ["False"]),
        ("if logged(a): return b", "(0, 1),", []),
        ("if (c := logged(a)): return c", "(0, 1),", ["(c := logged(a)) and False"]),
        ("if checked(a): return b", "(1, 1),", []),
        ("c = [a, b]\n if c.pop(): return\n return c", "(1, 0),", []),
        ("c = iter(a)\n if b in c: return\n return list(c)", "([1], 0),", []),
        ("return [c for c in a if c]", "([1, 2], 0),", ["True"]),
        ("return b if a and b else a", "(1, 2),", ["a or b", "b", "a"]),
        ("return a and b", "(1, 2),", ["b"]),
        ("return a and b", "(True, True), (False, True)", ["a"]),
        ("return a or b", "(0, None),", ["b"]),
        ("return a < b", "(1, 2), (2, 1)", ["a <= b"]),
        ("return a < b", "({1}, {1}),", []),
        ("return a < b <= logged(b)", "(1, 2), (3, 2)", ["a <= b <= logged(b)"]),
        ("return a + b", "(1, 0),", ["a - b"]),
        ("return a + b", "(0, 1),", []),
        ("return a + b", "(-0.0, 0),", []),
        ("return min(a, b)", "(1, 1),", ["max"]),
        ("return min(a, key=b)", "([1, -1], abs), ([2], abs)", ["max"]),
        ("return min(a, b)", "(1, 2),", []),
        ("return any(c for c in a)", "([0, 0], 0),", ["all"]),
        ("return any(c for c in a)", "([], 0),", []),
        ("return all(logged(c) for c in a)", "([1, 2], 0),", []),
        ("return math.floor(a)", "(2.0, 0),", ["math.ceil"]),
        ("return math.floor(a)", "(2.5, 0),", []),
        ("return [1 for c in a], lambda: b == 3, 5", "([], 0),", ["2", "b != 3", "4"]),
    ],
)
def test_which_mutants_no_call_infects(tmp_path, body, calls, uninfected):
    path = tmp_path / "source.py"
    path.write_text(f"import math\ndef f(a, b):\n {body}\n{HELPERS}")
    source = SourceFile(path)
    marks = bytearray(len(source.numbers) + len(source.marks))

    def behavior(code):
        names = {"LOG": (log := []), "marks": marks, probes.RUNTIME: infection}
        exec(code, names)
        for arguments in eval(calls):
            try:
                log.append(re.sub(" at 0x\\w+", "", repr(names["f"](*arguments))))
            except ValueError:
                log.append(ValueError)
        return log

    assert behavior(probes.with_probes(SourceFile(path), "marks")) == behavior(source.text)
    found = [mutant for mutant in source.mutants if mutant.top.name == "f" and not marks[mutant.mark]]
    assert [ast.unparse(mutant.new) for mutant in found] == uninfected
    assert all(behavior(mutant.text) == behavior(source.text) for mutant in found)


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
TEST = """// RUN: %if no-such-feature %{ false %}
// RUN: tensorc-opt %s --split-input-file --twice | filecheck %s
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

    def call(*arguments):
        command, text = [sys.executable, "-m", "tools.mutation.command", *arguments], source.read_text()
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert source.read_text() == text
        return done

    def mutate(*places):
        done = call("-v", *(each if isinstance(each, str) else f"{source}:{each}" for each in places))
        listed = [line.partition(".py:")[2] for line in done.stdout.splitlines() if line.startswith("tensorc/")]
        return done.returncode, [line.partition(" (")[0] for line in listed], done.stderr

    test.write_text(TEST)
    assert mutate(7, 16, 17, 20, 24) == (
        1,
        [
            "7: shift a constant: survived",
            "16: drop a statement: killed by the time limit",
            "17: drop a guard: infected by no case",
            "17: flip a comparison: survived",
            "20: drop a statement: survived",
            # Only the semantic check sees this one.
            "20: shift a constant: killed",
            "24: flip a comparison: reached by no case",
        ],
        "recording what 1 runs reach\n",
    )
    test.write_text(TEST + "// CHECK: arith.addi\n")
    assert mutate("--again", 7, 16, 20) == (
        0,
        ["7: shift a constant: killed", "20: drop a statement: killed"],
        "recording what 1 runs reach\n",
    )
    # No case reaches the function that changes, so the record still serves.
    source.write_text(PASS.replace("a < b", "a < b + 1").replace("_FACTOR = 2\n", "\n_FACTOR = 2\n"))
    done = call("--holes", source)
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.splitlines()[:5] == [
        "tensorc/passes/common/twice.py",
        "  Twice.run",
        "    18: never true: op.parent is None",
        "  unused",
        "    24: never called: unused  [3]",
    ]
    source.write_text(PASS.replace("is None", "is not None"))
    assert call("--holes", source).stderr.startswith("recording what 1 runs reach\n")


def test_a_constant_is_used_through_its_module_too():
    table, user = (f"tensorc/transforms/numerics/{name}.py" for name in ("coefficients", "angle_reduction"))
    mutant = next(each for each in source_file(ROOT / table).mutants if "HALF_PI" in ast.unparse(each.top)[:10])
    assert dict(Reach(SimpleNamespace(versions={user: ""}))._uses(mutant))[user]
