"""Instances of a program: their own state, resets, and what a failed call leaves."""

import gc
import mmap
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.interpreter.watch import Watch, watched_by
from tensorc.target.host import host_cpu

TEXT = """
util.global private mutable @rows : tensor<4x2xf32>
util.global private mutable @count = 1 : index
util.global private mutable @draws {tensorc.never_half_written} : i32
func.func @push(%row: tensor<1x2xf32>, %is_well: i1) -> (tensor<4x2xf32>, i32) {
  %draws = util.global.load @draws : i32
  %one = arith.constant 1 : i32
  %more = arith.addi %draws, %one : i32
  util.global.store %more, @draws : i32
  %old = util.global.load @rows : tensor<4x2xf32>
  %at = util.global.load @count : index
  %new = tensor.insert_slice %row into %old[%at, 0] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<4x2xf32>
  util.global.store %new, @rows : tensor<4x2xf32>
  cf.assert %is_well, "is not well"
  %c1 = arith.constant 1 : index
  %next = arith.addi %at, %c1 : index
  util.global.store %next, @count : index
  return %new, %more : tensor<4x2xf32>, i32
}
func.func @look(%at: index) -> f32 {
  %rows = util.global.load @rows : tensor<4x2xf32>
  %found = tensor.extract %rows[%at, %at] : tensor<4x2xf32>
  return %found : f32
}"""
REFUSAL = r"may now be half written; call reset\(\)"


@cache
def made(kind):
    if kind == "gpu":
        return tensorc.compile(TEXT, target="sm_80", device="emulator")
    if kind == "lowered":
        return tensorc.interpret(tensorc.run_passes(tensorc.parse(TEXT), "tensorc-cpu-pipeline"))
    return tensorc.compile(TEXT) if kind == "compiled" else tensorc.interpret(TEXT, sanitize=kind == "sanitized")


@pytest.fixture(params=["compiled", "interpreted", "sanitized", "lowered", "loaded", "shared", "gpu"])
def program(request, tmp_path):
    if request.param not in ("loaded", "shared"):
        return made(request.param).instantiate()
    made("compiled").save(tmp_path / "rows.tc")
    return tensorc.load(tmp_path / "rows.tc", share=request.param == "shared")


def push(instance, value, is_well=True):
    return instance["push"](np.full((1, 2), value, np.float32), is_well)[0][:, 0].tolist()


def test_instances_have_their_own_state(program):
    assert push(program, 5) == [0, 5, 0, 0]
    other = program.instantiate()
    assert [push(other, 7), push(program, 6), push(other, 8)] == [[0, 7, 0, 0], [0, 5, 6, 0], [0, 7, 8, 0]]
    look = program["look"]
    program.reset()
    assert [look(1), push(program, 1), push(other, 9)] == [0, [0, 1, 0, 0], [0, 7, 8, 9]]


def test_a_half_written_instance_refuses_calls_until_it_is_reset(program):
    other = program.instantiate()
    with pytest.raises(tensorc.Error, match="is not well"):
        push(program, 5, is_well=False)
    for call in (lambda: push(program, 5), lambda: program["look"](0)):
        with pytest.raises(tensorc.Error, match=REFUSAL):
            call()
    assert push(other, 7) == [0, 7, 0, 0]
    program.reset()
    assert push(program, 6) == [0, 6, 0, 0]


def test_a_failure_ahead_of_the_first_write_leaves_the_instance_usable(program):
    for value in (1, 2, 3):
        push(program, value)
    with pytest.raises(tensorc.Error, match="argument 0 of @push"):
        program["push"](np.zeros(3), True)
    with pytest.raises(tensorc.Error, match="insert_slice"):
        push(program, 4)
    with pytest.raises(tensorc.Error, match="extract"):
        program["look"](2)
    assert program["look"](1) == 1


@pytest.mark.parametrize("kind", ["compiled", "interpreted", "lowered"])
def test_initializers_leave_the_state_whole(kind):
    text = """
        util.global private mutable @total : i32
        util.initializer {
          %five = arith.constant 5 : i32
          util.global.store %five, @total : i32
          util.return
        }
        func.func @double(%is_well: i1) -> i32 {
          cf.assert %is_well, "is not well"
          %old = util.global.load @total : i32
          %new = arith.addi %old, %old : i32
          util.global.store %new, @total : i32
          return %new : i32
        }"""
    source = tensorc.run_passes(tensorc.parse(text), "lower-globals") if kind == "lowered" else text
    program = (tensorc.compile if kind == "compiled" else tensorc.interpret)(source)
    for _ in range(2):
        with pytest.raises(tensorc.Error, match="is not well"):
            program["double"](False)
        assert [program["double"](True), program["double"](True)] == [10, 20]
        program.reset()


@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_only_a_write_that_runs_counts_under_any_name(make):
    program = make("""
        memref.global "private" @row : memref<2xi32> = dense<0>
        func.func @write(%writes: i1, %own: memref<2xi32>, %at: index) {
          %row = memref.get_global @row : memref<2xi32>
          %one = arith.constant 1 : i32
          %c0 = arith.constant 0 : index
          scf.if %writes {
            %last = scf.for %i = %c0 to %at step %at iter_args(%each = %own) -> memref<2xi32> {
              scf.yield %row : memref<2xi32>
            }
            memref.store %one, %last[%c0] : memref<2xi32>
          }
          memref.store %one, %own[%at] : memref<2xi32>
          return
        }""")
    for writes, later in ((False, "memref.store"), (True, REFUSAL)):
        for message in ("memref.store", later):
            with pytest.raises(tensorc.Error, match=message):
                program["write"](writes, np.zeros(2, np.int32), 2)


def test_ctrl_c_in_the_interpreter_counts_as_a_failure():
    class Interrupting(Watch):
        def print(self, pieces):
            raise KeyboardInterrupt

    program = tensorc.interpret("""
        util.global private mutable @last : i32
        func.func @print_first(%x: i32) {
          vector.print %x : i32
          util.global.store %x, @last : i32
          return
        }
        func.func @store_first(%x: i32) {
          util.global.store %x, @last : i32
          vector.print %x : i32
          return
        }""")
    with watched_by(Interrupting()):
        for name in program.functions:
            with pytest.raises(KeyboardInterrupt):
                program[name](1)
    with pytest.raises(tensorc.Error, match=REFUSAL):
        program["print_first"](1)


@pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])
def test_instances_run_at_once(make):
    program = make("""
        util.global private mutable @last : i32
        func.func @meet(%own: memref<i32>, %other: memref<i32>) {
          %one = arith.constant 1 : i32
          util.global.store %one, @last : i32
          memref.store %one, %own[] : memref<i32>
          scf.while : () -> () {
            %flag = memref.load %other[] : memref<i32>
            %is_absent = arith.cmpi ne, %flag, %one : i32
            scf.condition(%is_absent)
          } do {
            scf.yield
          }
          return
        }""")
    first, second = np.zeros((), np.int32), np.zeros((), np.int32)
    with ThreadPoolExecutor(1) as executor:
        waiting = executor.submit(program.instantiate()["meet"], first, second)
        program["meet"](second, first)
        waiting.result()
    assert first == second == 1


def test_an_instance_outlives_its_program_and_keeps_none_of_its_state():
    program = tensorc.compile(TEXT)
    other, state = program.instantiate(), weakref.ref(program._instance.state)
    del program
    gc.collect()
    assert state() is None and push(other, 7) == [0, 7, 0, 0]


def test_a_profile_counts_the_calls_of_its_own_instance():
    program = tensorc.compile(
        TEXT.replace("  %old =", "  %twice = arith.addf %row, %row : tensor<1x2xf32>\n  %old =").replace(
            "slice %row", "slice %twice"
        )
    )
    other = program.instantiate()
    rows = other["push"].profile(lambda: [push(each, 1) for each in (program, other, program)])
    assert [row.calls for row in rows] == [1]


def test_a_program_of_the_first_format_has_instances():
    name = f"version-1-{'x86-64' if host_cpu().is_x86 else 'cortex-a53'}.tc"
    program = tensorc.load(Path(__file__).parent / "Inputs" / "saved" / name)
    assert [each["accumulate"](5)[0] for each in (program, program, program.instantiate())] == [10, 15, 10]
    program.reset()
    assert program["accumulate"](5)[0] == 10


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def test_a_cache_takes_room_only_where_it_is_written(tmp_path):
    cache = "tensor<64x8192x128xf32>"
    tensorc.compile(f"""
        util.global private mutable @cache : {cache}
        func.func @put(%rows: tensor<64x1x128xf32>, %at: index) {{
          %old = util.global.load @cache : {cache}
          %new = tensor.insert_slice %rows into %old[0, %at, 0] [64, 1, 128] [1, 1, 1]
              : tensor<64x1x128xf32> into {cache}
          util.global.store %new, @cache : {cache}
          return
        }}""").save(tmp_path / "cache.tc")
    assert (tmp_path / "cache.tc").stat().st_size < 20_000
    program, before = tensorc.load(tmp_path / "cache.tc"), resident_bytes()
    for _ in range(2):
        for at in range(64):
            program["put"](np.ones((64, 1, 128), np.float32), at)
        assert resident_bytes() - before < 16 << 20
        program.reset()
