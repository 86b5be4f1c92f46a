"""The sanitizing interpreter: each fault that it reports, and a sibling that is none."""

import numpy as np
import pytest

import tensorc
from tensorc.cli.run import main

X = np.arange(4, dtype=np.float32)


def call(text, *inputs):
    return tensorc.interpret(text, sanitize=True)["f"](*inputs)


def mixing(op):
    return f"""func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {{
      %unused = tensor.empty() : tensor<4xf32>
      %junk = tensor.empty() : tensor<4xf32>
      %all = arith.constant dense<true> : tensor<4xi1>
      %r = {op} tensor<4xf32>
      return %r : tensor<4xf32>
    }}"""


@pytest.mark.parametrize("op", ["addf", "mulf", "maxnumf", "minnumf"])
def test_result_from_an_empty_tensor(op):
    with pytest.raises(
        tensorc.Error, match=r"(?s)element \[.\] of result\[0\] of @f depends on undefined.*:3:15: note"
    ):
        call(mixing(f"arith.{op} %x, %junk :"), X)


def test_undefined_value_that_is_thrown_away():
    assert (call(mixing("arith.select %all, %x, %junk : tensor<4xi1>,"), X) == X).all()


COPIES = """func.func @f(%x: memref<4xf32>, %out: memref<4xf32>) {
  %scratch = memref.alloc() : memref<4xf32>
  FIRST
  memref.copy %scratch, %out : memref<4xf32> to memref<4xf32>
  return
}"""
FILL = "memref.copy %x, %scratch : memref<4xf32> to memref<4xf32>"


@pytest.mark.parametrize(
    ("first", "note"),
    [("", "this 'memref.alloc'"), (f"{FILL}\n memref.dealloc %scratch : memref<4xf32>", "freed here")],
)
def test_unwritten_and_freed_memory(first, note):
    with pytest.raises(tensorc.Error, match=rf"(?s)argument\[1\] of @f depends on undefined.*{note}"):
        call(COPIES.replace("FIRST", first), X.copy(), X.copy())


def test_written_memory_reaches_the_caller():
    call(COPIES.replace("FIRST", FILL), X.copy(), out := np.zeros(4, np.float32))
    assert (out == X).all()


def test_slice_out_of_bounds():
    text = """func.func @f(%x: tensor<4xf32>, %i: index) -> tensor<2xf32> {
      %r = tensor.extract_slice %x[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
      return %r : tensor<2xf32>
    }"""
    assert call(text, X, 2).tolist() == [2, 3]
    with pytest.raises(tensorc.Error, match="takes 2 elements from 3 on"):
        call(text, X, 3)


def test_write_through_a_read_only_subspan():
    text = """#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
    func.func @f() {
      %in = hal.interface.binding.subspan layout(#layout) binding(0) flags(ReadOnly) : memref<4xf32>
      %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xf32>
      memref.copy %in, %out : memref<4xf32> to memref<4xf32>
      return
    }"""
    call(text, X.copy())
    with pytest.raises(tensorc.Error, match="writes to binding 0, which is read-only"):
        call(text.replace("%in, %out", "%out, %in"), X.copy())


TILES = """func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %tile = arith.constant dense<1.0> : tensor<2xf32>
  %r = scf.forall (%i) = (0) to (3) step (STEP) shared_outs(%out = %x) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}"""
VIEWS = """func.func @f(%x: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : vector<2xf32>
  scf.forall (%i) = (0) to (3) step (STEP) {
    %own = memref.alloca() : memref<2xf32>
    vector.transfer_write %ones, %own[%c0] : vector<2xf32>, memref<2xf32>
    %part = memref.subview %x[%i] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: ?>>
    linalg.copy ins(%own : memref<2xf32>) outs(%part : memref<2xf32, strided<[1], offset: ?>>)
  }
  return
}"""


@pytest.mark.parametrize("text", [TILES, VIEWS], ids=["tensors", "memrefs"])
def test_two_iterations_write_one_element(text):
    call(text.replace("STEP", "2"), X.copy())
    with pytest.raises(tensorc.Error, match=r"iterations \[0\] and \[1\] of a parallel loop both write element \[1\]"):
        call(text.replace("STEP", "1"), X.copy())


def test_iteration_reads_what_another_writes():
    text = """func.func @f(%x: memref<4xf32>) {
      scf.forall (%i) in (3) {
        %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
        %value = memref.load %x[%next] : memref<4xf32>
        memref.store %value, %x[%i] : memref<4xf32>
      }
      return
    }"""
    with pytest.raises(tensorc.Error, match="depends on the order"):
        call(text, X.copy())


def test_command(tmp_path, capsys):
    (tmp_path / "x.mlir").write_text(mixing("arith.addf %x, %junk :"))
    assert main([str(tmp_path / "x.mlir"), "--interpret"]) == 0
    assert main([str(tmp_path / "x.mlir"), "--sanitize"]) == 1
    assert "depends on undefined contents" in capsys.readouterr().err
