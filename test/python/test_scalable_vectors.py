"""Scalable vectors run at a chosen vscale, and the checker tries several."""

from dataclasses import dataclass

import numpy as np
import pytest

import tensorc
from tensorc.checking.semantics import SemanticsChanged, VerifySemantics
from tensorc.cli import run
from tensorc.dialects import arith, vector
from tensorc.ir.types import INDEX
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import run_pipeline

SOURCE = """
func.func @main(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %size = tensor.dim %x, %c0 : tensor<?xi32>
  %vscale = vector.vscale
  %step = arith.muli %vscale, %c4 : index
  %lanes = vector.step : vector<[4]xi32>
  %r = scf.for %i = %c0 to %size step %step iter_args(%t = %x) -> tensor<?xi32> {
    %left = arith.subi %size, %i : index
    %mask = vector.create_mask %left : vector<[4]xi1>
    %old = vector.transfer_read %t[%i], %zero, %mask : tensor<?xi32>, vector<[4]xi32>
    %new = arith.addi %old, %lanes : vector<[4]xi32>
    %u = vector.transfer_write %new, %t[%i] : vector<[4]xi32>, tensor<?xi32>
    scf.yield %u : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
"""


@pytest.mark.parametrize("load", [tensorc.compile, tensorc.interpret])
@pytest.mark.parametrize(("vscale", "lanes"), [(None, 8), (1, 4), (3, 12)])
def test_runs_at_the_chosen_vscale(load, vscale, lanes):
    found = load(SOURCE, vscale=vscale)["main"](np.full(27, 100, np.int32))
    np.testing.assert_array_equal(found, 100 + np.arange(27) % lanes)


def test_the_command_takes_a_vscale(tmp_path, capfd):
    (path := tmp_path / "lanes.mlir").write_text(SOURCE)
    assert run.main([str(path), "--interpret", "--vscale=1", "--input=6xi32=0"]) == 0
    assert "0 1 2 3 0 1" in capfd.readouterr().out


@pytest.mark.parametrize("vscale", [0, 2.0, True, 4096])
def test_refuses_an_impossible_vscale(vscale):
    with pytest.raises(tensorc.Error, match="must be an integer from 1 to 1024"):
        tensorc.interpret(SOURCE, vscale=vscale)


def test_a_pass_that_needs_fixed_vectors_records_its_vscale():
    module = tensorc.run_passes(SOURCE, "lower-vector-ops")
    assert "tensorc.vscale = 2" in str(module) and "[4]" not in str(module)
    with pytest.raises(tensorc.Error, match="fixed at a vscale of 2, so it can't run at 4"):
        tensorc.interpret(module, vscale=4)


@dataclass(frozen=True)
class AssumeTwo(Pass):
    def run(self, module):
        for op in module.find(vector.VscaleOp):
            op.replace_with(arith.ConstantOp.of(2, INDEX))


def test_the_checker_finds_a_pass_that_is_right_only_at_the_default():
    with pytest.raises(SemanticsChanged, match="at a vscale of 1"):
        run_pipeline([AssumeTwo()], tensorc.parse(SOURCE), [VerifySemantics()])
