"""`hal.tensor.alias` and `iree.abi.output` write a tensor to its storage, which may be the caller's array."""

from functools import partial

import numpy as np
import pytest

import tensorc
from tensorc.checking.elements import Flavor, RandomElements
from tensorc.checking.inputs import InputMaker
from tensorc.convention.entry_points import entry_points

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
}
func.func @into_buffer(%x: tensor<?x2xf32>, %out: !hal.buffer {iree.abi.output = 1 : index}) -> (f32, tensor<?x2xf32>) {
  %one = arith.constant 1.0 : f32
  %negated = arith.negf %x : tensor<?x2xf32>
  return %one, %negated : f32, tensor<?x2xf32>
}
func.func @swap(%a: tensor<?xf32> {iree.abi.output = 0 : index}, %b: tensor<?xf32> {iree.abi.output = 1 : index})
    -> (tensor<?xf32>, tensor<?xf32>) {
  return %b, %a : tensor<?xf32>, tensor<?xf32>
}
func.func @calls_swap(%a: tensor<?xf32>, %b: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %swapped:2 = call @swap(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %swapped#0, %a : tensor<?xf32>, tensor<?xf32>
}
func.func @nibbles(%x: tensor<2xi4>, %out: !hal.buffer_view {iree.abi.output = 0}) -> tensor<2xi4> {
  return %x : tensor<2xi4>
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


@pytest.mark.parametrize("out", [np.zeros(7, np.float32), np.zeros((3, 3), np.float32).T, np.zeros(6, ">f4")])
def test_storage_may_be_larger_than_a_static_tensor(program, out):
    x, out = np.arange(1, 5, dtype=np.float32).reshape(2, 2), out.copy("K")
    assert program["output"](x, out).tolist() == (-x).tolist()
    assert out.reshape(-1).tolist() == [-1, -2, -3, -4] + [0] * (out.size - 4)
    with pytest.raises(tensorc.Error, match="argument 1 of @output has 3 elements, but is the storage for 4"):
        program["output"](x, np.zeros(3, np.float32))


def test_storage_that_is_imported_keeps_its_shape(program):
    with pytest.raises(tensorc.Error, match=r"has the shape \[90\], but"):
        program["in_place"](np.zeros(90, np.uint32))


def test_a_saved_program_takes_larger_storage(tmp_path):
    tensorc.compile(SOURCE).save(tmp_path / "x.tc")
    tensorc.load(tmp_path / "x.tc")["output"](np.ones((2, 2), np.float32), out := np.zeros(5, np.float32))
    assert out.tolist() == [-1, -1, -1, -1, 0]


def test_abi_output_on_a_buffer(program):
    x = np.arange(1, 5, dtype=np.float32).reshape(2, 2)
    out = np.zeros(5, np.float32)
    assert program["into_buffer"](x, out)[1].tolist() == (-x).tolist()
    assert out.tolist() == [-1, -2, -3, -4, 0]
    with pytest.raises(tensorc.Error, match="its storage holds"):
        program["into_buffer"](x, out[:3])
    program["nibbles"](np.array([-1, 2], np.int8), out := np.full(3, 100, np.int8))
    assert out.tolist() == [-1, 2, 100]


def test_abi_output_on_a_tensor_holds_only_for_calls_from_outside(program):
    a, b = np.array([1, 2], np.float32), np.array([3, 4], np.float32)
    assert [x.tolist() for x in (*program["calls_swap"](a, b), a, b)] == [[3, 4], [1, 2], [1, 2], [3, 4]]
    assert [x.tolist() for x in (*program["swap"](a, b), a, b)] == [[3, 4], [1, 2], [3, 4], [1, 2]]


@pytest.mark.parametrize("name", ["into_buffer", "swap"])
def test_random_storage_fits_its_result(name):
    module = tensorc.parse(SOURCE)
    maker = InputMaker(entry_points(module)[name])
    inputs = maker.make(maker.recipe([9, 2], [0], 1), RandomElements(0, Flavor.NORMAL))
    assert inputs.arrays[0].shape == inputs.arrays[1].shape
