"""Any byte but 0 in a bool array is true, as it is in NumPy."""

import json

import numpy as np
import pytest

import tensorc
from tensorc.backend.cpu import values
from tensorc.runtime.container import Container, packed

SOURCE = """
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer, ReadOnly>]>
func.func private @numbers(%mask: tensor<?xi1>, %other: tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>) {
  %numbers = arith.extui %mask : tensor<?xi1> to tensor<?xi32>
  %same = arith.cmpi eq, %mask, %other : tensor<?xi1>
  return %numbers, %same : tensor<?xi32>, tensor<?xi1>
}
func.func @tensor(%other: tensor<?xi1>, %mask: tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>) {
  %r:2 = call @numbers(%mask, %other) : (tensor<?xi1>, tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>)
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi1>
}
func.func @memref(%other: tensor<?xi1>, %buffer: memref<?xi1>) -> (tensor<?xi32>, tensor<?xi1>) {
  %mask = iree_codegen.load_from_buffer %buffer : memref<?xi1> -> tensor<?xi1>
  %r:2 = call @numbers(%mask, %other) : (tensor<?xi1>, tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>)
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi1>
}
func.func @view(%other: tensor<?xi1>, %view: !hal.buffer_view) -> (tensor<?xi32>, tensor<?xi1>) {
  %size = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %mask = hal.tensor.import %view : !hal.buffer_view -> tensor<?xi1>{%size}
  %r:2 = call @numbers(%mask, %other) : (tensor<?xi1>, tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>)
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi1>
}
func.func @binding(%other: tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %other, %c0 : tensor<?xi1>
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) flags(ReadOnly) : memref<?xi1>{%size}
  %mask = iree_codegen.load_from_buffer %buffer : memref<?xi1> -> tensor<?xi1>
  %r:2 = call @numbers(%mask, %other) : (tensor<?xi1>, tensor<?xi1>) -> (tensor<?xi32>, tensor<?xi1>)
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi1>
}
func.func @small(%flag: i1, %lanes: vector<8xi1>, %bits: tensor<8xi1>) -> (i32, vector<8xi32>, tensor<1xi8>) {
  %number = arith.extui %flag : i1 to i32
  %numbers = arith.extui %lanes : vector<8xi1> to vector<8xi32>
  %byte = flow.tensor.bitcast %bits : tensor<8xi1> -> tensor<1xi8>
  return %number, %numbers, %byte : i32, vector<8xi32>, tensor<1xi8>
}"""
BYTES = (np.arange(301) % 256).astype(np.uint8)


def check_arrays(function):
    given = BYTES.copy()
    numbers, same = function(BYTES != 0, given.view(bool))
    assert numbers.tolist() == (BYTES != 0).tolist() == (given != 0).tolist() and same.all()


@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_every_way_in(make):
    program = make(SOURCE)
    for route in ("tensor", "memref", "view", "binding"):
        check_arrays(program[route])
    mask = BYTES[:8].view(bool)
    number, numbers, byte = program["small"](mask[2, ...], mask, mask)
    assert (number, numbers.tolist(), byte.tolist()) == (1, [0, *[1] * 7], [-2])


def test_code_that_was_saved_when_only_the_lowest_bit_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(values, "is_integer", lambda _: False)
    tensorc.compile(SOURCE).save(path := tmp_path / "old.tc")
    text, body = Container.open(path).parts()
    manifest = {key: value for key, value in json.loads(text).items() if key != "needs_plain_bools"}
    path.write_bytes(b"".join(packed(json.dumps(manifest).encode(), [body])))
    tensorc.load(path).save(path)
    for route in ("tensor", "memref", "view"):
        check_arrays(tensorc.load(path)[route])
