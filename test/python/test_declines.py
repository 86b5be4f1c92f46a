"""`--verify-declines`, and the check that each refusal in the source is pinned."""

import os
import subprocess
import sys

import pytest

from tensorc.cli.opt import main
from tools.declines.unpinned import refusals_in, report
from tools.servers import ROOT

SELECT = """func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {{
  {above}
  %z = arith.select %c, %x, %y : i32 {beside}
  return %z : i32
}}
"""
NOT_NEGATED = "{{the condition is not a negation}}"


@pytest.mark.parametrize(
    ("above", "beside", "complaint"),
    [
        (f"// expected-decline {NOT_NEGATED}", "", None),
        ("", f"// expected-decline {NOT_NEGATED}", None),
        ("// expected-decline-re @+1 {{is not a {{neg.*n$}}}}", "", None),
        (f"// expected-decline {NOT_NEGATED} if canonicalize unless cse", "", None),
        ("// expected-decline {{other}} if cse", "", None),
        ("// expected-decline {{other}} unless canonicalize", "", None),
        ("// expected-decline {{other}} if canonicalize", "", "was not produced"),
        ("// expected-decline {{other}}", "", "note: declined here: the condition is not a negation"),
        (f"// expected-decline @+2 {NOT_NEGATED}", "", "in.mlir:3:8: note: declined here"),
        (f"// expected-decline {NOT_NEGATED} when cse", "", "expected `if WORD`"),
        ("// expected-decline {{}}", "", "the reason is empty"),
        ("// expected-decline {the condition}", "", "on one line"),
    ],
)
def test_a_comment_is_checked(tmp_path, capsys, above, beside, complaint):
    path = tmp_path / "in.mlir"
    path.write_text(SELECT.format(above=above, beside=beside))
    assert main([str(path), "--canonicalize", "--verify-diagnostics"]) == 0
    assert main([str(path), "--canonicalize", "--verify-declines"]) == bool(complaint)
    assert (complaint or "") in capsys.readouterr().err


PLUGIN = """
from dataclasses import dataclass
from tensorc.dialects import arith
from tensorc.plugin import *

_SHARED = Declined("it is shared")

@pattern
def on_add(op: arith.AddIOp, rewriter):
    return _SHARED

@pattern
def on_mul(op: arith.MulIOp, rewriter):
    return Declined("it is shared")  # unpinned

@pattern
def on_sub(op: arith.SubIOp, rewriter):
    inner = Declined(f"it has {len(op.operands)} operands") if op.operands else Declined("it has none")  # unpinned
    return Declined(
        f"the inner one refuses: {inner.reason}"
    )

@dataclass(frozen=True)
class Refuse(Pass, name="refuse", anchor=FuncOp):
    def run(self, func):
        apply_greedily(func, [on_add, on_mul, on_sub])
        report_decline(func, "refuse", Declined("it is handed on").reason)
        report_decline(func, "refuse", "no comment has this")  # unpinned
        quoted = Declined("a remark quotes this")
        remark(func, f"nothing happened: {quoted.reason}")
"""
REFUSED = """// expected-remark @below {{remark quotes}}
// expected-decline {{handed on}}
func.func @f(%x: i32, %y: i32) -> i32 {
  %a = arith.addi %x, %y : i32  // expected-decline {{it is shared}}
  %b = arith.muli %a, %y : i32
  %c = arith.subi %b, %x : i32  // expected-decline {{it has 2 operands}}
  return %c : i32
}
"""


def test_refusals_are_pinned_by_their_place(tmp_path, capsys):
    plugin, pins = tmp_path.resolve() / "refuse.py", tmp_path / "pins"
    plugin.write_text(PLUGIN)
    flags = [f"--load-pass-plugin={plugin}", "--refuse", "--verify-declines", "--verify-diagnostics"]
    environment = os.environ | {"TENSORC_TEST_PINS": str(pins)}
    command = [sys.executable, "-m", "tools.declines.recorder", *flags]
    subprocess.run(command, input=REFUSED, text=True, env=environment, cwd=ROOT, check=True)
    assert report([plugin], pins) == 1
    *listed, summary = capsys.readouterr().out.splitlines()
    marked = [number for number, line in enumerate(PLUGIN.splitlines(), 1) if line.endswith("# unpinned")]
    assert [int(line.split(":")[1]) for line in listed] == marked
    assert "'it has none'" in listed[1]
    assert summary == f"6 of {len(list(refusals_in(plugin)))} refusals are pinned"
