"""Mutable globals with dynamic sizes, and those that are updated in place."""

import gc
from functools import cache

import numpy as np
import pytest

import tensorc
from tensorc.runtime.native import native_runtime

ROWS = "tensor<?x2x?x4xi32>"
TEXT = f"""
util.global private mutable @past : {ROWS}
func.func @extend(%new: {ROWS}, %is_well: i1) -> tensor<?x2x4xi32> {{
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %past = util.global.load @past : {ROWS}
  %all = tensor.concat dim(2) %past, %new : ({ROWS}, {ROWS}) -> {ROWS}
  cf.assert %is_well, "is not well"
  %batch = tensor.dim %all, %c0 : {ROWS}
  %zeros = tensor.splat %zero[%batch] : tensor<?x2x4xi32>
  %sums = linalg.reduce {{ arith.addi }} ins(%all : {ROWS}) outs(%zeros : tensor<?x2x4xi32>) dimensions = [2]
  util.global.store %all, @past : {ROWS}
  return %sums : tensor<?x2x4xi32>
}}
func.func @exchange(%new: {ROWS}) -> {ROWS} {{
  %past = util.global.load @past : {ROWS}
  util.global.store %new, @past : {ROWS}
  return %past : {ROWS}
}}
func.func @double() -> ({ROWS}, {ROWS}) {{
  %past = util.global.load @past : {ROWS}
  %all = tensor.concat dim(2) %past, %past : ({ROWS}, {ROWS}) -> {ROWS}
  util.global.store %all, @past : {ROWS}
  return %past, %all : {ROWS}, {ROWS}
}}
func.func @preview(%new: {ROWS}) -> {ROWS} {{
  %past = util.global.load @past : {ROWS}
  %all = tensor.concat dim(2) %past, %new : ({ROWS}, {ROWS}) -> {ROWS}
  return %all : {ROWS}
}}"""


@cache
def made(kind):
    if kind == "gpu":
        return tensorc.compile(TEXT, target="sm_80", device="emulator")
    if kind == "lowered":
        return tensorc.interpret(tensorc.run_passes(tensorc.parse(TEXT), "tensorc-cpu-pipeline"), sanitize=True)
    return tensorc.compile(TEXT) if kind == "compiled" else tensorc.interpret(TEXT)


@pytest.fixture(params=["compiled", "interpreted", "lowered", "loaded", "gpu"])
def program(request, tmp_path):
    if request.param != "loaded":
        return made(request.param).instantiate()
    made("compiled").save(tmp_path / "past.tc")
    return tensorc.load(tmp_path / "past.tc")


def rows(batch, count):
    return np.random.default_rng(count).integers(0, 100, (batch, 2, count, 4), np.int32)


def test_instances_grow_from_empty_with_any_batch(program):
    instances, pasts = {1: program, 3: program.instantiate()}, {batch: rows(batch, 0) for batch in (1, 3)}
    for count in (2, 0, 1, 1, 5):
        for batch, instance in instances.items():
            pasts[batch] = np.concatenate([pasts[batch], new := rows(batch, count)], 2)
            np.testing.assert_array_equal(instance["extend"](new, True), pasts[batch].sum(2))
    np.testing.assert_array_equal(program["exchange"](rows(2, 0)), pasts[1])
    np.testing.assert_array_equal(program["extend"](rows(1, 3), True), rows(1, 3).sum(2))
    program.reset()
    assert program["exchange"](rows(1, 1)).shape == (0, 2, 0, 4)


def test_what_was_loaded_outlasts_a_new_buffer(program):
    np.testing.assert_array_equal(program["preview"](rows(2, 3)), past := rows(2, 3))
    program["exchange"](past)
    for _ in range(2):
        before, after = program["double"]()
        np.testing.assert_array_equal(before, past)
        np.testing.assert_array_equal(after, past := np.concatenate([past, past], 2))
    np.testing.assert_array_equal(program["preview"](rows(2, 1)), np.concatenate([past, rows(2, 1)], 2))


def test_rows_count_only_once_they_are_stored(program):
    program["extend"](rows(2, 1), True)
    with pytest.raises(tensorc.Error, match="is not well"):
        program["extend"](rows(2, 9), False)
    for name, inputs in (("extend", [True]), ("preview", [])):
        with pytest.raises(tensorc.Error, match=r"tensor\.concat"):
            program[name](rows(3, 1), *inputs)
    np.testing.assert_array_equal(program["exchange"](rows(1, 1)), rows(2, 1))


def test_the_room_doubles():
    program, places = made("compiled").instantiate(), set()
    (holder,) = program._instance.state.holders
    for _ in range(200):
        program["extend"](rows(1, 1), True)
        places.add(tuple(holder))
    assert sorted(room for _, _, room in places) == [1, 3, 7, 15, 31, 63, 127, 255]


def test_an_instance_frees_what_it_grew():
    instances, new = [made("compiled").instantiate() for _ in range(2)], np.zeros((1, 2, 1 << 14, 4), np.int32)
    for instance in instances:
        instance["extend"](new, True)
    del instance
    gc.collect()
    for free in (instances[0].reset, instances.clear):
        before = native_runtime().cached_bytes
        free()
        gc.collect()
        assert native_runtime().cached_bytes - before >= new.nbytes


def test_an_instance_on_a_gpu_frees_what_it_grew():
    program = made("gpu")

    def blocks_in_use():
        gc.collect()
        program.reset()
        return len(program._image.services.blocks._used)

    before, other = blocks_in_use(), program.instantiate()
    for each in (program, other, other):
        each["extend"](rows(1, 2), True)
    del each, other
    assert blocks_in_use() == before


def test_sixty_caches_are_updated_in_place():
    cache, row, numbers = "tensor<2x64x4xf32>", "tensor<2x4xf32>", range(60)
    lines = [f"util.global private mutable @g{n} : {cache}" for n in numbers]
    lines.append(f"func.func @step(%x0: {row}, %at: index) -> {row} {{")
    lines += (f"%old{n} = util.global.load @g{n} : {cache}" for n in numbers)
    for n in numbers:
        lines += (
            f"%new{n} = tensor.insert_slice %x{n} into %old{n}[0, %at, 0] [2, 1, 4] [1, 1, 1] : {row} into {cache}",
            f"%x{n + 1} = linalg.reduce {{ arith.addf }} ins(%new{n} : {cache}) outs(%x{n} : {row}) dimensions = [1]",
        )
    lines += (f"util.global.store %new{n}, @g{n} : {cache}" for n in numbers)
    module = tensorc.parse("\n".join([*lines, f"return %x60 : {row}", "}"]))
    whole = [line for line in str(tensorc.run_passes(module, "tensorc-cpu-pipeline")).splitlines() if "64x4x" in line]
    assert sum("get_global" in line for line in whole) == 60
    assert not [line for line in whole if "memref.copy" in line or "memref.alloc" in line or "memref.view" in line]


@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_a_cast_ahead_of_the_concatenation_is_checked(make):
    program = make("""
        util.global private mutable @past : tensor<?x?xi32>
        func.func @start(%x: tensor<?x?xi32>) {
          util.global.store %x, @past : tensor<?x?xi32>
          return
        }
        func.func @extend(%x: tensor<1x1xi32>) -> tensor<1x?xi32> {
          %past = util.global.load @past : tensor<?x?xi32>
          %row = tensor.cast %past : tensor<?x?xi32> to tensor<1x?xi32>
          %all = tensor.concat dim(1) %row, %x : (tensor<1x?xi32>, tensor<1x1xi32>) -> tensor<1x?xi32>
          util.global.store %all, @past : tensor<1x?xi32>
          return %all : tensor<1x?xi32>
        }""")
    program["start"](np.int32([[1], [2]]))
    with pytest.raises(tensorc.Error, match=r"tensor\.cast"):
        program["extend"](np.int32([[3]]))
    program["start"](np.int32([[1, 2]]))
    assert program["extend"](np.int32([[3]])).tolist() == [[1, 2, 3]]
