"""What a call accepts and gives. The interpreter and compiled code must behave alike."""

import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest

import tensorc


@pytest.fixture(params=["interpret", "compile"])
def load(request):
    return getattr(tensorc, request.param)


def identity(type):
    return f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}"


class Foreign:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_any_layout_is_accepted(load):
    function, values = load(identity("tensor<?x2xf32>"))["f"], np.arange(6, dtype=np.float32).reshape(3, 2)
    unaligned = np.frombuffer(b"\0" + values.tobytes(), np.float32, offset=1).reshape(3, 2)
    for given in (values, np.asfortranarray(values), unaligned, values.astype(">f4"), Foreign(values)):
        result = function(given)
        assert result.tolist() == values.tolist()
        assert result.flags.writeable and not np.shares_memory(result, values)
    assert function(values[::-1]).tolist() == values[::-1].tolist()


@pytest.mark.parametrize(
    ("type", "given", "expected"),
    [
        ("tensor<1xi8>", np.array([200], np.uint8), np.array([-56], np.int8)),
        ("tensor<3xi4>", np.array([7, 8, -1], np.int8), np.array([7, -8, -1], np.int8)),
        ("tensor<1xui8>", np.array([-56], np.int8), np.array([200], np.uint8)),
        ("tensor<bf16>", ml_dtypes.bfloat16(1.5), np.array(1.5, ml_dtypes.bfloat16)),
        ("index", -3, np.int64(-3)),
        ("i8", 255, np.int8(-1)),
        ("i1", True, np.True_),
        ("f32", 2, np.float32(2)),
        ("f32", 0.1, np.float32(0.1)),
    ],
)
def test_conversions(load, type, given, expected):
    result = load(identity(type))["f"](given)
    assert (result.__class__, result.dtype, result.tolist()) == (expected.__class__, expected.dtype, expected.tolist())


@pytest.mark.parametrize(
    ("type", "given", "message"),
    [
        ("tensor<2xf32>", np.zeros(2), "has the dtype float64, but tensor<2xf32> needs float32"),
        ("tensor<2xi1>", np.zeros(2, np.int8), "has the dtype int8, but tensor<2xi1> needs bool"),
        ("tensor<?x2xf64>", np.zeros((2, 3)), "has the shape [2, 3], but tensor<?x2xf64> needs [?, 2]"),
        ("tensor<?xf64>", np.zeros(()), "has the shape [], but tensor<?xf64> needs [?]"),
        ("tensor<2xf64>", [1.0, 2.0], "is a list, but must be a NumPy array or have __dlpack__; np.array makes one"),
        ("tensor<i64>", 0, "is an int, but must be a NumPy array or have __dlpack__; np.array makes one"),
        ("i8", 256, "is 256, but must be an integer that fits i8"),
        ("i32", 1.5, "is 1.5, but must be an integer that fits i32"),
    ],
)
def test_mismatch_names_the_argument(load, type, given, message):
    with pytest.raises(tensorc.Error) as caught:
        load(identity(type))["f"](given)
    assert str(caught.value) == f"argument 0 of @f {message}"


def test_wrong_count_or_name(load):
    program = load(identity("f32") + "func.func private @g() { return }")
    assert list(program.functions) == ["f"]
    with pytest.raises(tensorc.Error, match=r"@f\(f32\) -> f32 takes 1 argument, but got 2"):
        program["f"](1.0, 2.0)
    with pytest.raises(tensorc.Error, match="there is no function 'g'; the public ones are f"):
        program["g"]


def test_memref_is_written_in_place(load):
    function = load("""
    func.func @f(%x: memref<?xi4>, %value: i4) {
      linalg.fill ins(%value : i4) outs(%x : memref<?xi4>)
      return
    }""")["f"]
    values = np.zeros(4, np.int8)
    assert function(values[::2], -2) is None
    assert values.tolist() == [-2, 0, -2, 0]
    values.flags.writeable = False
    with pytest.raises(tensorc.Error, match="argument 0 of @f is read-only, but the function writes to it"):
        function(values, 1)


DISPATCH = """
!source = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>
!target = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xi32>>
func.func @f() {
  %c4 = arith.constant 4 : index
  %word = hal.interface.constant.load ordinal(0) : i32
  %n = arith.index_castui %word : i32 to index
  %target = hal.interface.binding.subspan set(1) binding(0) offset(%c4) : !target{%n}
  %source = hal.interface.binding.subspan set(0) binding(3) : !source{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %source, offsets = [0], sizes = [%n], strides = [1]
      : !source{%n} -> tensor<?xi32>
  iree_tensor_ext.dispatch.tensor.store %x, %target, offsets = [0], sizes = [%n], strides = [1]
      : tensor<?xi32> -> !target{%n}
  return
}"""


def test_bindings_are_plain_memory(load):
    function, source = load(DISPATCH)["f"], np.frombuffer(bytes([1, 0, 0, 0, 2, 0, 0, 0]), np.uint8)
    target = np.full(8, 9, np.int32)
    function(source, target[::2], constants=[2])
    assert target.tolist() == [9, 9, 1, 9, 2, 9, 9, 9]
    with pytest.raises(tensorc.Error, match="bytes"):
        function(source, target[:2], constants=[2])
    with pytest.raises(tensorc.Error, match="@f needs 1 push constant, but got 0"):
        function(source, target)
    with pytest.raises(tensorc.Error, match=r"argument 1 \(binding 4\) of @f is read-only"):
        function(source, source, constants=[1])


def test_buffer_view_takes_the_imported_type(load):
    function = load("""
    util.func private @inner(%view: !hal.buffer_view, %wait: !hal.fence) -> !hal.buffer_view {
      %x = hal.tensor.import wait(%wait) => %view : !hal.buffer_view -> tensor<2xi8>
      %out = hal.tensor.export %x : tensor<2xui8> as tensor<2xi8> -> !hal.buffer_view
      util.return %out : !hal.buffer_view
    }
    util.func public @f(%view: !hal.buffer_view) -> !hal.buffer_view {
      %none = util.null : !hal.fence
      %out = util.call @inner(%view, %none) : (!hal.buffer_view, !hal.fence) -> !hal.buffer_view
      util.return %out : !hal.buffer_view
    }""")["f"]
    assert function(np.array([1, -1], np.int8)).tolist() == [1, 255]
    with pytest.raises(tensorc.Error, match=r"argument 0 of @f has the shape \[3\]"):
        function(np.zeros(3, np.int8))


def test_module_is_left_alone(load):
    module = tensorc.parse(identity("tensor<2xf32>"))
    text = str(module)
    load(module)["f"](np.zeros(2, np.float32))
    assert str(module) == text


def test_file_name_as_str_gets_a_hint():
    with pytest.raises(tensorc.Error, match=r"pathlib\.Path\('model\.mlir'\)"):
        tensorc.parse("model.mlir")


def test_parsing_does_not_import_numpy():
    code = "import sys, tensorc; tensorc.parse('func.func private @f()'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_program_shows_its_functions(load):
    program = load(identity("f32"))
    assert (list(program), "f" in program, "g" in program) == (["f"], True, False)
    assert "['f']" in repr(program)
    assert "@f(f32) -> f32" in repr(program["f"])
