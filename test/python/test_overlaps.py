"""Calls whose inputs share memory."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import tensorc
from tensorc.convention.calls import Call
from tensorc.runtime.program import CompiledProgram

TRANSPOSE = """
  %empty = tensor.empty() : tensor<40x40xf32>
  %new = linalg.transpose ins(%x : tensor<40x40xf32>) outs(%empty : tensor<40x40xf32>) permutation = [1, 0]"""
READ, WRITE = (f"!iree_tensor_ext.dispatch.tensor<{access}:tensor<40x40xf32>>" for access in ("readonly", "writeonly"))
WHOLE = "offsets = [0, 0], sizes = [40, 40], strides = [1, 1]"
SOURCE = f"""
func.func @storage(%x: tensor<40x40xf32>, %out: !hal.buffer) -> tensor<40x40xf32> {{ {TRANSPOSE}
  %placed = hal.tensor.alias %new : tensor<40x40xf32> to %out : !hal.buffer
  return %x : tensor<40x40xf32>
}}
func.func @memref(%x: tensor<40x40xf32>, %out: memref<40x40xf32>) -> tensor<40x40xf32> {{ {TRANSPOSE}
  iree_codegen.store_to_buffer %new, %out : tensor<40x40xf32> into memref<40x40xf32>
  return %x : tensor<40x40xf32>
}}
func.func @bindings() -> tensor<40x40xf32> {{
  %in = hal.interface.binding.subspan binding(0) : {READ}
  %out = hal.interface.binding.subspan binding(1) : {WRITE}
  %x = iree_tensor_ext.dispatch.tensor.load %in, {WHOLE} : {READ} -> tensor<40x40xf32> {TRANSPOSE}
  iree_tensor_ext.dispatch.tensor.store %new, %out, {WHOLE} : tensor<40x40xf32> -> {WRITE}
  return %x : tensor<40x40xf32>
}}
func.func @passes_on(%view: !hal.buffer_view, %out: memref<f32>) -> !hal.buffer_view {{
  %one = arith.constant 1.0 : f32
  memref.store %one, %out[] : memref<f32>
  return %view : !hal.buffer_view
}}
func.func @memrefs(%written: memref<2xf32>, %read: memref<2xf32>) -> f32 {{
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9.0 : f32
  memref.store %nine, %written[%c1] : memref<2xf32>
  %seen = memref.load %read[%c1] : memref<2xf32>
  return %seen : f32
}}
func.func @strided(%a: memref<2xf32>, %b: memref<2xf32, strided<[3]>>) {{
  return
}}"""
KINDS = ["storage", "memref", "bindings"]


@pytest.fixture(
    scope="module",
    params=[tensorc.compile, tensorc.interpret, partial(tensorc.interpret, sanitize=True)],
    ids=["compiled", "interpreted", "sanitized"],
)
def program(request):
    return request.param(SOURCE)


@pytest.mark.parametrize("shift", [0, 2, -2, 1598, -1598])
@pytest.mark.parametrize("kind", KINDS)
def test_a_tensor_is_read_as_it_was(program, kind, shift):
    memory = np.arange(4800, dtype=np.float32)
    x, out = (memory[start : start + 1600].reshape(40, 40) for start in (1600, 1600 + shift))
    before = x.copy()
    np.testing.assert_array_equal(program[kind](x, out), before)
    np.testing.assert_array_equal(out, before.T)


@pytest.mark.parametrize("kind", KINDS)
def test_only_an_overlap_costs_a_copy(kind):
    function, memory = tensorc.compile(SOURCE)[kind], np.zeros((2, 40, 40), np.float32)
    for inputs, is_copied in (((0, 1), False), ((1, 0), False), ((0, 0), True)):
        call = Call(function.signature, [memory[position] for position in inputs])
        assert np.shares_memory([*call.arguments, *call.bindings][0], memory) != is_copied


def test_a_view_is_passed_on_as_it_was(program):
    x = np.zeros(3, np.float32)
    assert program["passes_on"](x, x[1, ...]).tolist() == [0, 0, 0] and x.tolist() == [0, 1, 0]


def test_memrefs_see_each_other(program):
    for x in (np.zeros(2, np.float32), np.zeros(4, np.float32)[::2]):
        assert program["memrefs"](x, x) == 9 and x.tolist() == [0, 9]
    x = np.zeros(4, np.float32)
    assert program["memrefs"](x[::2], x[1::2]) == 0 and x.tolist() == [0, 0, 9, 0]


def test_written_copies_may_not_overlap(program):
    x = np.zeros(4, np.float32)
    with pytest.raises(tensorc.Error, match="argument 1 of @memrefs overlaps argument 0, and both are written"):
        program["memrefs"](x[:2], x[1::2])
    with pytest.raises(tensorc.Error, match="argument 1 overlaps another that is written, but must be copied"):
        program["strided"](x[:2], x[1:3])
    assert program["strided"](x[:2], x[2:]) is None


def test_code_that_makes_no_copy_gets_one(monkeypatch):
    monkeypatch.setattr("tensorc.backend.cpu.entry._kept_apart", lambda frame, arrays, *_: arrays)
    older = replace(tensorc.compile(SOURCE, cache=False)._image.program, needs_inputs_apart=True)
    x = np.arange(1600, dtype=np.float32).reshape(40, 40)
    before = x.copy()
    np.testing.assert_array_equal(CompiledProgram(older)["memref"](x, x), before)
