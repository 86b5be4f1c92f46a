"""Races among threads and divergent barriers: each that the sanitizer reports, and a sibling that is none."""

from functools import partial

import numpy as np
import pytest
from small_kernels import kernel, run

import tensorc
from tensorc.checking.baselines import Baseline
from tensorc.checking.foreign.judge import Judge, Judgement
from tensorc.checking.trials import draw_trials
from tensorc.dialects.builtin import parse_module
from tensorc.interpreter.watch import ThreadRaces
from tensorc.ir.diagnostics import Source

BUFFER = "memref<8xi32, SHARED>"
START = f"""%shared = memref.alloc() : {BUFFER}
  %x = arith.addi %n, %i16 : i32
  %y = arith.addi %n, %i32 : i32
  %back = arith.subi %c7, %t : index
  %mate = arith.xori %t, %c1 : index
  %half = arith.divui %t, %c2 : index"""
PIECES = {
    "write": f"memref.store %x, %shared[%t] : {BUFFER}",
    "rewrite": f"memref.store %y, %shared[%t] : {BUFFER}",
    "write back": f"memref.store %y, %shared[%back] : {BUFFER}",
    "write pairs": f"memref.store %x, %shared[%half] : {BUFFER}",
    "write pairs alike": f"memref.store %i5, %shared[%half] : {BUFFER}",
    "fill": f"linalg.fill ins(%i5 : i32) outs(%shared : {BUFFER})",
    "read": f"%a = memref.load %shared[%t] : {BUFFER}",
    "read back": f"%b = memref.load %shared[%back] : {BUFFER}",
    "read mate": f"%c = memref.load %shared[%mate] : {BUFFER}",
    "read pairs": f"%d = memref.load %shared[%half] : {BUFFER}",
    "read all": f"%e = vector.load %shared[%c0] : {BUFFER}, vector<8xi32>",
    "copy out": f"%own = memref.alloca() : memref<8xi32>\nmemref.copy %shared, %own : {BUFFER} to memref<8xi32>",
    "copy in place": f"memref.copy %shared, %shared : {BUFFER} to {BUFFER}",
    "add": f"%f = memref.atomic_rmw addi %x, %shared[%c0] : (i32, {BUFFER}) -> i32",
    "barrier": "gpu.barrier",
    "shared fence": "gpu.barrier memfence [SHARED]",
    "global fence": "gpu.barrier memfence [#gpu.address_space<global>]",
    "subgroup barrier": "gpu.barrier scope <subgroup>",
}


def text_of(pieces):
    return kernel("", "\n".join([START, *(PIECES[name] for name in pieces.split(", "))]))


def sanitize(text, *inputs):
    tensorc.interpret(text, sanitize=True)["f"](*inputs)


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        (
            "write, read back",
            r"'memref\.load' op is in a race: thread 0 reads element \[7\] of workgroup memory, which thread 7 wrote "
            r"with 'memref\.store' at .*:\d+:\d+, and no barrier is between them",
        ),
        ("write, barrier, read back, rewrite", r"thread 0 writes element \[0\] .* thread 7 read with 'memref\.load'"),
        ("write, write back", r"thread 0 writes element \[7\] .* thread 7 wrote with 'memref\.store'"),
        ("write pairs", r"thread 0 and thread 1 write different values to element \[0\] of workgroup memory"),
        ("write, read all", r"'vector\.load' op is in a race: thread 0 reads element \[1\]"),
        ("write, copy out", r"'memref\.copy' op is in a race: thread 0 reads element \[1\]"),
        ("write, barrier, read all, rewrite", r"thread \d writes element \[\d\] .* read with 'vector\.load'"),
        ("write, barrier, read back, read, rewrite", r"writes element \[4\] .* thread 3 read with 'memref\.load'"),
        ("fill, write", r"thread \d writes element \[\d\] .* wrote with 'linalg\.fill'"),
        ("write pairs alike, read", r"thread 1 reads element \[1\] .* thread 2 wrote"),
        ("write, global fence, read back", "is in a race"),
        ("write, subgroup barrier, read back", "is in a race"),
        ("write, read mate", r"thread 0 reads element \[1\] .* thread 1 wrote"),
    ],
)
def test_race(pieces, message):
    with pytest.raises(tensorc.Error, match=message):
        sanitize(text_of(pieces))


@pytest.mark.parametrize(
    "pieces",
    [
        "write, read, rewrite",
        "write, barrier, read back, read all, barrier, rewrite",
        "write, shared fence, write back",
        "write, subgroup barrier, read mate",
        "write pairs alike, read pairs",
        "fill, read back",
        "write, copy in place",
        "write, barrier, read back, write",
        "fill, barrier, add, barrier, read all",
    ],
)
def test_no_race(pieces):
    assert run(text_of(pieces), races=ThreadRaces.REPORT).steps


def test_race_through_views_of_other_widths():
    body = """%bytes = memref.alloc() : memref<32xi8, SHARED>
      %words = memref.view %bytes[%c0][] : memref<32xi8, SHARED> to memref<8xi32, SHARED>
      %x = arith.addi %n, %i1 : i32
      memref.store %x, %words[%t] : memref<8xi32, SHARED>
      %at = affine.apply affine_map<(t) -> (INDEX)>(%t)
      %byte = memref.load %bytes[%at] : memref<32xi8, SHARED>"""
    assert run(kernel("", body.replace("INDEX", "4 * t + 3"))).thread_race is None
    assert "thread 1 reads element [3]" in str(run(kernel("", body.replace("INDEX", "3 * t"))).thread_race)


def test_values_are_right_where_a_barrier_is_missing():
    body = "\n".join([START, PIECES["write"], PIECES["read back"], "memref.store %b, %out[%t] : memref<8xi32>"])
    for races in (ThreadRaces.IGNORE, ThreadRaces.RECORD):
        watch = run(kernel("%out: memref<8xi32>", body), out := np.zeros(8, np.int32), races=races)
        assert out.tolist() == list(range(23, 15, -1))
        assert (watch.thread_race is not None) == (races is ThreadRaces.RECORD)


@pytest.mark.parametrize("foreign", [False, True])
def test_checker_blames_a_pass_that_drops_a_needed_barrier(foreign):
    def change(before, after):
        functions = (parse_module(Source(text_of(pieces))).body.first for pieces in (before, after))
        return Baseline(0, 100_000).advance(*functions, foreign=foreign)

    found = change("write, barrier, read back", "write, read back")
    assert "its threads are no longer in step: 'memref.load' op is in a race" in found.message
    assert change("write, barrier, barrier, read back", "write, barrier, read back") is None
    assert change("barrier, write, read back", "write, read back") is None


def test_another_compiler_is_blamed_for_it_too():
    before, dropped, kept = (
        parse_module(Source(text_of(f"write, {barriers}read back")))
        for barriers in ("barrier, barrier, ", "", "barrier, ")
    )
    judge = Judge(before, partial(draw_trials, seed=0), 100_000)
    assert judge.judgement(dropped).difference.signature == "a race among threads"
    assert judge.judgement(kept) == Judgement(checked=1)


def test_second_barrier_of_a_loop():
    body = f"""{START}
      scf.for %i = %c0 to %c2 step %c1 {{
        %k = arith.index_cast %i : index to i32
        %z = arith.addi %x, %k : i32
        memref.store %z, %shared[%t] : {BUFFER}
        gpu.barrier
        {PIECES["read back"]}
        LAST
      }}"""
    assert run(kernel("", body.replace("LAST", "gpu.barrier"))).thread_race is None
    assert "writes element [0]" in str(run(kernel("", body.replace("LAST", ""))).thread_race)


@pytest.mark.parametrize("races", [ThreadRaces.RECORD, ThreadRaces.REPORT])
def test_race_between_workgroups(races):
    body = """%b = hal.interface.workgroup.id[0] upper_bound 2 : index
      %v = arith.index_cast %b : index to i32
      memref.store %v, %out[%t] : memref<8xi32>"""
    try:
        found = run(kernel("%out: memref<8xi32>", body), np.full(8, 9, np.int32), races=races).thread_race
    except tensorc.Error as error:
        found = error
    assert "'memref.store' op is in a race" in str(found)


def test_iterations_of_a_mapped_loop_that_write_one_element():
    text = """func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
      %r = scf.forall (%i) in (4) shared_outs(%all = %x) -> tensor<4xi32> {
        %one = tensor.extract_slice %x[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
        %at = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
        scf.forall.in_parallel {
          tensor.parallel_insert_slice %one into %all[%at] [1] [1] : tensor<1xi32> into tensor<4xi32>
        }
      } {mapping = [#gpu.thread<x>]}
      return %r : tensor<4xi32>
    }"""
    sanitize(text, np.array([1, 1, 2, 2], np.int32))
    with pytest.raises(tensorc.Error, match=r"thread 2 and thread 3 write different values to element \[0\]"):
        sanitize(text, np.array([1, 1, 2, 3], np.int32))


@pytest.mark.parametrize(
    ("limit", "barrier", "message"),
    [
        (
            5,
            "gpu.barrier",
            "'gpu.barrier' op is reached by only 5 of the 8 threads of a workgroup; thread 5 isn't there",
        ),
        (5, "gpu.barrier scope <subgroup>", "is reached by only 1 of the 4 threads of a subgroup"),
        (5, "%s = gpu.subgroup_reduce add %n uniform : (i32) -> i32", "is reached by only 1 of the 4"),
        (4, "gpu.barrier scope <subgroup>", None),
        (8, "gpu.barrier", None),
        (0, "gpu.barrier", None),
    ],
)
def test_divergent_barrier(limit, barrier, message):
    body = f"%some = arith.cmpi ult, %t, %c{limit} : index\nscf.if %some {{\n{barrier}\n}}"
    found = run(kernel("", body)).thread_race
    assert message in str(found) if message else found is None


def test_barrier_in_a_loop_that_some_threads_leave():
    with pytest.raises(tensorc.Error, match="is reached by only 4 of the 8 threads"):
        sanitize(kernel("", "%end = arith.addi %c8, %c4 : index\nscf.for %i = %t to %end step %c8 {\ngpu.barrier\n}"))


def test_barrier_that_only_some_workgroups_reach():
    body = """%b = hal.interface.workgroup.id[0] upper_bound 3 : index
      %some = arith.cmpi eq, %b, %c1 : index
      scf.if %some {
        gpu.barrier
      }"""
    assert run(kernel("", body)).thread_race is None
