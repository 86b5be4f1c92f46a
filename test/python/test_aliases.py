"""`hal.tensor.alias` writes a tensor to its storage, which may be the caller's array."""

from functools import partial

import numpy as np
import pytest

import tensorc

SOURCE = """
func.func @output(%x: tensor<2x2xf32>, %out: !hal.buffer_view) -> !hal.buffer_view {
  %negated = arith.negf %x : tensor<2x2xf32>
  %placed = hal.tensor.alias %negated : tensor<2x2xf32> to %out : !hal.buffer_view
  %view = hal.tensor.export %placed : tensor<2x2xf32> -> !hal.buffer_view
  return %view : !hal.buffer_view
}
func.func @roomy(%x: tensor<?x?xi32>, %out: !hal.buffer) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xi32>
  %placed = hal.tensor.alias %x : tensor<?x?xi32>{%rows, %columns} to %out : !hal.buffer
  return
}
func.func private @transpose(%view: !hal.buffer_view) -> tensor<9x9xi32> {
  %old = hal.tensor.import %view : !hal.buffer_view -> tensor<9x9xui32> as tensor<9x9xi32>
  %empty = tensor.empty() : tensor<9x9xi32>
  %new = linalg.transpose ins(%old : tensor<9x9xi32>) outs(%empty : tensor<9x9xi32>) permutation = [1, 0]
  %placed = hal.tensor.alias %new : tensor<9x9xi32> to %view : !hal.buffer_view
  return %old : tensor<9x9xi32>
}
func.func @in_place(%view: !hal.buffer_view) -> (tensor<9x9xi32>, !hal.buffer_view) {
  %old = call @transpose(%view) : (!hal.buffer_view) -> tensor<9x9xi32>
  return %old, %view : tensor<9x9xi32>, !hal.buffer_view
}
func.func @own_view(%x: tensor<2xf32>, %first: tensor<f32>) -> (tensor<2xf32>, !hal.buffer_view) {
  %view = hal.tensor.export %x : tensor<2xf32> -> !hal.buffer_view
  %placed = hal.tensor.alias %first : tensor<f32> to %view : !hal.buffer_view
  return %x, %view : tensor<2xf32>, !hal.buffer_view
}"""


@pytest.fixture(
    scope="module",
    params=[tensorc.compile, tensorc.interpret, partial(tensorc.interpret, sanitize=True)],
    ids=["compiled", "interpreted", "sanitized"],
)
def program(request):
    return request.param(SOURCE)


def test_an_output_argument_gets_the_result(program):
    x = np.arange(4, dtype=np.float32).reshape(2, 2)
    for out in (np.zeros_like(x), np.zeros_like(x).T):
        result = program["output"](x, out)
        assert result.tolist() == out.tolist() == (-x).tolist() and not np.shares_memory(result, out)
    out.flags.writeable = False
    with pytest.raises(tensorc.Error, match="is read-only, but the function writes to it"):
        program["output"](x, out)


def test_the_storage_needs_only_enough_room(program):
    x = np.arange(1, 7, dtype=np.int32).reshape(2, 3)
    program["roomy"](x, out := np.zeros((4, 2), np.int32))
    assert out.tolist() == [[1, 2], [3, 4], [5, 6], [0, 0]]
    with pytest.raises(tensorc.Error, match="its storage holds"):
        program["roomy"](x, out[:2])


def test_what_was_imported_stays_as_it_was(program):
    before = np.arange(81, dtype=np.uint32).reshape(9, 9)
    old, passed_on = program["in_place"](state := before.copy())
    assert old.tolist() == before.tolist() and state.tolist() == passed_on.tolist() == before.T.tolist()


def test_what_was_exported_stays_as_it_was(program):
    results = program["own_view"](np.array([1, 2], np.float32), np.float32(7))
    assert [result.tolist() for result in results] == [[1, 2], [7, 2]]
