"""The interpreter on structured ops, control flow and memory, against NumPy."""

import sys

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.interpreter import lanes

RANDOM = np.random.default_rng(0)


def call(text, *arguments):
    return tensorc.interpret(text)["f"](*arguments)


def generic(inputs, init, maps, iterators, body):
    """A function that is one generic, whose body goes from %x0, %x1, ... and %acc to %r."""
    loops = ", ".join("ijkl"[: len(iterators)])
    element = {type: type[:-1].rpartition("x")[2].removeprefix("tensor<") for type in (*inputs, init)}
    kinds = ", ".join('"parallel"' if kind == "p" else '"reduction"' for kind in iterators)
    names = ", ".join(f"%in{n}" for n in range(len(inputs)))
    return f"""
    func.func @f({"".join(f"%in{n}: {type}, " for n, type in enumerate(inputs))}%init: {init}) -> {init} {{
      %result = linalg.generic {{
          indexing_maps = [{", ".join(f"affine_map<({loops}) -> ({map})>" for map in maps)}],
          iterator_types = [{kinds}]}}
          ins({names} : {", ".join(inputs)}) outs(%init : {init}) {{
      ^bb0({"".join(f"%x{n}: {element[type]}, " for n, type in enumerate(inputs))}%acc: {element[init]}):
        {body}
        linalg.yield %r : {element[init]}
      }} -> {init}
      return %result : {init}
    }}"""


COPY = "%r = arith.addi %x0, %acc : i64"


@pytest.mark.parametrize(
    ("source", "target", "read", "write"),
    [
        ("5 - i, j * 2", "i, j", lambda i, j: (5 - i, j * 2), lambda i, j: (i, j)),
        ("(i + j) floordiv 2, (i * j) mod 5", "j, i", lambda i, j: ((i + j) // 2, i * j % 5), lambda i, j: (j, i)),
        ("3, i + j", "i, j", lambda i, j: (3, i + j), lambda i, j: (i, j)),
        ("i, j", "i + j, 0", lambda i, j: (i, j), lambda i, j: (i + j, 0)),
        ("i, j", "i floordiv 2, j", lambda i, j: (i, j), lambda i, j: (i // 2, j)),
        ("i, j", "i, i", lambda i, j: (i, j), lambda i, j: (i, i)),
        ("i, j", "0, i * 4 + j", lambda i, j: (i, j), lambda i, j: (0, i * 4 + j)),
    ],
)
def test_any_affine_map(source, target, read, write):
    def array_for(point_to_index):
        corners = [point_to_index(i, j) for i in range(4) for j in range(4)]
        return RANDOM.integers(0, 99, [max(axis) + 1 for axis in zip(*corners, strict=True)])

    values, init = array_for(read), array_for(write)
    expected = init.copy()
    for i, j in np.ndindex(4, 4):
        expected[write(i, j)] += values[read(i, j)]
    text = generic(["tensor<?x?xi64>", "tensor<4x4xi64>"], "tensor<?x?xi64>", [source, "i, j", target], "pp", COPY)
    np.testing.assert_array_equal(call(text, values, np.zeros((4, 4), np.int64), init), expected)


@pytest.mark.parametrize("map", ["i + 1", "i - 1", "i ceildiv 2 + 2"])
def test_map_out_of_range(map):
    text = generic(["tensor<?xi64>"], "tensor<?xi64>", [map, "i"], "p", COPY)
    with pytest.raises(tensorc.Error, match=r"<string>:3:\d+: error: .* has the index .* whose size is 4"):
        call(text, np.arange(4), np.arange(4))


def test_sizes_that_disagree():
    text = generic(["tensor<?xi64>"], "tensor<?xi64>", ["i", "i"], "p", COPY)
    with pytest.raises(tensorc.Error, match="operand #1 has size 4 on axis 0, but operand #0 has 1 there"):
        call(text, np.arange(1), np.arange(4))


@pytest.mark.parametrize(("m", "n", "k"), [(3, 5, 7), (0, 2, 2), (2, 2, 0), (1, 1, 1), (1100, 1000, 3)])
@pytest.mark.parametrize("largest", [100, 2**62])
def test_integer_matmul_wraps_exactly(m, n, k, largest):
    a, b, c = (RANDOM.integers(-largest, largest, shape) for shape in ((m, k), (k, n), (m, n)))
    body = "%p = arith.muli %x0, %x1 : i64\n %r = arith.addi %acc, %p : i64"
    text = generic(["tensor<?x?xi64>"] * 2, "tensor<?x?xi64>", ["i, k", "k, j", "i, j"], "ppr", body)
    np.testing.assert_array_equal(call(text, a, b, c), a @ b + c)


def test_term_that_ignores_a_reduction_loop():
    body = "%p = arith.muli %x0, %x0 : i64\n %r = arith.addi %acc, %p : i64"
    text = generic(["tensor<2xi64>", "tensor<5xi64>"], "tensor<2xi64>", ["i", "j", "i"], "pr", body)
    assert call(text, np.array([2, 3]), np.arange(5), np.array([1, 1])).tolist() == [21, 46]


def test_reduction_larger_than_one_box():
    values = RANDOM.integers(0, 2**40, 5 * lanes.MOST_LANES + 3)
    text = generic(["tensor<?xi64>"], "tensor<i64>", ["i", ""], "r", "%r = arith.xori %x0, %acc : i64")
    assert call(text, values, np.int64(0)) == np.bitwise_xor.reduce(values)


def test_reduction_with_no_combiner_runs_in_order():
    body = "%ten = arith.constant 10 : i64\n %s = arith.muli %acc, %ten : i64\n %r = arith.addi %s, %x0 : i64"
    text = generic(["tensor<2x2xi64>"], "tensor<i64>", ["i, j", ""], "rr", body)
    assert call(text, np.array([[1, 2], [3, 4]]), np.int64(0)) == 1234


def test_narrow_sum_rounds_once():
    text = generic(["tensor<?xbf16>"], "tensor<bf16>", ["i", ""], "r", "%r = arith.addf %x0, %acc : bf16")
    assert call(text, np.ones(300, ml_dtypes.bfloat16), ml_dtypes.bfloat16(0)) == 300


def test_narrow_recurrence_rounds_at_each_step():
    body = "%kept = arith.mulf %acc, %x0 : bf16\n %r = arith.addf %x0, %kept : bf16"
    text = generic(["tensor<?xbf16>"], "tensor<bf16>", ["i", ""], "r", body)
    assert call(text, np.ones(300, ml_dtypes.bfloat16), ml_dtypes.bfloat16(0)) == 256


def test_only_lanes_in_a_branch_can_fail():
    body = """
        %zero = arith.constant 0 : i64
        %inside = arith.cmpi sge, %x0, %zero : i64
        %r = scf.if %inside -> i64 {
          %at = arith.index_cast %x0 : i64 to index
          %found = tensor.extract %in0[%at] : tensor<?xi64>
          scf.yield %found : i64
        } else {
          %i = linalg.index 0 : index
          %position = arith.index_cast %i : index to i64
          scf.yield %position : i64
        }"""
    text = generic(["tensor<?xi64>"], "tensor<?xi64>", ["i", "i"], "p", body)
    assert call(text, np.array([2, -9, -5, 0]), np.arange(4)).tolist() == [-5, 1, 2, 2]
    with pytest.raises(tensorc.Error, match=r"'tensor\.extract' op has the index 7 on axis 0, whose size is 4"):
        call(text, np.array([2, -9, 7, 0]), np.arange(4))


def test_lanes_loop_for_different_counts():
    body = """
        %zero = arith.constant 0 : i64
        %one = arith.constant 1 : i64
        %sum = scf.for %n = %zero to %x0 step %one iter_args(%s = %zero) -> i64 : i64 {
          %next = arith.addi %s, %n : i64
          scf.yield %next : i64
        }
        %rest, %r = scf.while (%v = %sum, %bits = %zero) : (i64, i64) -> (i64, i64) {
          %more = arith.cmpi ne, %v, %zero : i64
          scf.condition(%more) %v, %bits : i64, i64
        } do {
        ^bb0(%v: i64, %bits: i64):
          %half = arith.shrui %v, %one : i64
          %counted = arith.addi %bits, %one : i64
          scf.yield %half, %counted : i64, i64
        }"""
    text = generic(["tensor<?xi64>"], "tensor<?xi64>", ["i", "i"], "p", body)
    counts = [0, 1, 2, 5, 40, -3]
    assert call(text, np.array(counts), np.arange(6)).tolist() == [sum(range(n)).bit_length() for n in counts]


def test_body_that_lanes_cannot_run():
    body = """
        %pair = tensor.from_elements %x0, %acc : tensor<2xi64>
        %i = linalg.index 0 : index
        %r = tensor.extract %pair[%i] : tensor<2xi64>"""
    text = generic(["tensor<2xi64>"], "tensor<2xi64>", ["i", "i"], "p", body)
    assert call(text, np.array([1, 2]), np.array([3, 4])).tolist() == [1, 4]


def test_updates_in_a_loop_leave_earlier_values_alone():
    text = """
    func.func @f(%x: tensor<3xi64>) -> (tensor<3xi64>, tensor<3xi64>, tensor<3xi64>, tensor<1xi64>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %nine = arith.constant 9 : i64
      %seven = arith.constant 7 : i64
      %start = tensor.insert %seven into %x[%c0] : tensor<3xi64>
      %now, %before = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %start, %b = %start)
          -> (tensor<3xi64>, tensor<3xi64>) {
        %next = tensor.insert %nine into %a[%i] : tensor<3xi64>
        scf.yield %next, %a : tensor<3xi64>, tensor<3xi64>
      }
      %head = tensor.extract_slice %now[0] [1] [1] : tensor<3xi64> to tensor<1xi64>
      %last = tensor.insert %seven into %now[%c0] : tensor<3xi64>
      return %start, %before, %last, %head : tensor<3xi64>, tensor<3xi64>, tensor<3xi64>, tensor<1xi64>
    }"""
    assert [array.tolist() for array in call(text, np.arange(3))] == [[7, 1, 2], [9, 9, 2], [7, 9, 9], [9]]


def test_pad_computes_its_border_and_cuts_where_negative():
    text = """
    func.func @f(%x: tensor<2x3xindex>, %low: index) -> tensor<3x?xindex> {
      %padded = tensor.pad %x low[1, %low] high[0, 1] {
      ^bb0(%i: index, %j: index):
        %code = affine.apply affine_map<(i, j) -> (100 + i * 10 + j)>(%i, %j)
        tensor.yield %code : index
      } : tensor<2x3xindex> to tensor<3x?xindex>
      return %padded : tensor<3x?xindex>
    }"""
    assert call(text, np.arange(6).reshape(2, 3), -1).tolist() == [[100, 101, 102], [1, 2, 112], [4, 5, 122]]
    with pytest.raises(tensorc.Error, match="none may be negative"):
        call(text, np.arange(6).reshape(2, 3), -9)
    with pytest.raises(tensorc.Error, match="can't allocate"):
        call(text, np.arange(6).reshape(2, 3), 2**60)


def test_recursion_has_a_limit():
    text = """
    func.func @f(%n: i64) -> i64 {
      %zero = arith.constant 0 : i64
      %one = arith.constant 1 : i64
      %done = arith.cmpi eq, %n, %zero : i64
      cf.cond_br %done, ^exit(%zero : i64), ^recurse
    ^recurse:
      %less = arith.subi %n, %one : i64
      %inner = func.call @f(%less) : (i64) -> i64
      %sum = arith.addi %inner, %n : i64
      cf.br ^exit(%sum : i64)
    ^exit(%result: i64):
      return %result : i64
    }"""
    function, python_limit = tensorc.interpret(text)["f"], sys.getrecursionlimit()
    with pytest.raises(tensorc.Error, match="nests calls more than 1000 deep"):
        function(-1)
    assert function(900) == 900 * 901 // 2
    assert sys.getrecursionlimit() == python_limit


def test_views_share_an_arena():
    text = """
    func.func @f(%x: memref<2x2xi32>) -> i8 {
      %c4 = arith.constant 4 : index
      %c12 = arith.constant 12 : index
      %arena = memref.alloc() : memref<32xi8>
      %view = memref.view %arena[%c4][] : memref<32xi8> to memref<2x2xi32>
      memref.copy %x, %view : memref<2x2xi32> to memref<2x2xi32>
      %byte = memref.load %arena[%c12] : memref<32xi8>
      return %byte : i8
    }"""
    assert call(text, np.array([[1, 2], [3, 4]], np.int32)) == 3


def test_transfers_permute_broadcast_and_mask():
    text = """
    func.func @f(%x: tensor<3x4xi64>, %row: index, %rows: index) -> (vector<4x2x2xi64>, tensor<3x4xi64>) {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %pad = arith.constant -1 : i64
      %mask = vector.create_mask %rows, %c4 : vector<2x4xi1>
      %read = vector.transfer_read %x[%row, %c0], %pad, %mask
          {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>}
          : tensor<3x4xi64>, vector<4x2x2xi64>
      %ones = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi64>
      %written = vector.transfer_write %ones, %x[%row, %c0] {permutation_map = affine_map<(i, j) -> (j, i)>}
          : vector<2x2xi64>, tensor<3x4xi64>
      return %read, %written : vector<4x2x2xi64>, tensor<3x4xi64>
    }"""
    x = np.arange(12).reshape(3, 4)
    read, written = call(text, x, 1, 2)
    assert read.tolist() == [[[4 + j, 8 + j]] * 2 for j in range(4)]
    assert written.tolist() == [[0, 1, 2, 3], [1, 3, 6, 7], [2, 4, 10, 11]]
    read, written = call(text, x, 2, 1)
    assert read.tolist() == [[[8 + j, -1]] * 2 for j in range(4)]
    assert written.tolist() == [[0, 1, 2, 3], [4, 5, 6, 7], [1, 3, 10, 11]]
    with pytest.raises(tensorc.Error, match=r"'vector\.transfer_read' op has the index 3 on axis 0"):
        call(text, x, 2, 2)


def test_globals_last_between_calls():
    program = tensorc.interpret("""
    util.global private mutable @total : tensor<2xi64>
    util.initializer {
      %start = arith.constant dense<[10, 20]> : tensor<2xi64>
      util.global.store %start, @total : tensor<2xi64>
      util.return
    }
    util.func public @swap(%x: tensor<2xi64>) -> tensor<2xi64> {
      %old = util.global.load @total : tensor<2xi64>
      util.global.store %x, @total : tensor<2xi64>
      util.return %old : tensor<2xi64>
    }""")
    x = np.array([1, 2])
    assert program["swap"](x).tolist() == [10, 20]
    x[:] = 0
    assert program["swap"](x).tolist() == [1, 2]


def test_bitcast_packs_lowest_bits_first():
    text = """
    func.func @f(%x: tensor<2xi8>) -> tensor<4xi4> {
      %nibbles = flow.tensor.bitcast %x : tensor<2xi8> -> tensor<4xi4>
      return %nibbles : tensor<4xi4>
    }"""
    assert call(text, np.array([0x21, 0xF3], np.uint8)).tolist() == [1, 2, 3, -1]
