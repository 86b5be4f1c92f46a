"""What makes poison and undefined behavior, and where poison goes. Each case has a sibling that is defined."""

import numpy as np
import pytest

import tensorc
from tensorc.checking.inputs import Inputs
from tensorc.checking.reference import Reference
from tensorc.convention.entry_points import entry_points
from tensorc.fuzzer.examples import example_inputs
from tensorc.fuzzer.generator.programs import generate
from tensorc.interpreter.poison.tracker import UndefinedBehavior

NAN, INF = np.nan, np.inf
DTYPES = {"i8": np.int8, "i32": np.int32, "i64": np.int64, "index": np.int64, "f32": np.float32, "i1": bool}


def outcome(text, *arrays):
    return Reference(entry_points(tensorc.parse(text))["f"], foreign=True).trial(Inputs(list(arrays))).outcome


def poison(text, *arrays):
    """The flat positions of the first result that are poison."""
    found = outcome(text, *arrays)
    assert found.error is None
    return np.flatnonzero(found.poison.get((0, "result", 0), [])).tolist()


def on_scalars(body, types, result):
    arguments = ", ".join(f"%{name}: {type}" for name, type in zip("abc", types, strict=False))
    return f"func.func @f({arguments}) -> {result} {{\n  {body}\n  return %r : {result}\n}}"


def on_lanes(body, types, result):
    """The same body in a `linalg.map` of two points."""
    tensors = [f"tensor<2x{type}>" for type in types]
    names = [f"%t{index}" for index in range(len(types))]
    arguments = ", ".join(f"%{name}: {type}" for name, type in zip("abc", types, strict=False))
    maps = ", ".join(["affine_map<(i) -> (i)>"] * (len(types) + 1))
    return f"""func.func @f({", ".join(map(": ".join, zip(names, tensors, strict=True)))}) -> tensor<2x{result}> {{
      %init = tensor.empty() : tensor<2x{result}>
      %all = linalg.generic {{indexing_maps = [{maps}], iterator_types = ["parallel"]}}
          ins({", ".join(names)} : {", ".join(tensors)}) outs(%init : tensor<2x{result}>) {{
      ^bb0({arguments}, %out: {result}):
        {body}
        linalg.yield %r : {result}
      }} -> tensor<2x{result}>
      return %all : tensor<2x{result}>
    }}"""


# The op, its operand and result types, the last operands that are defined and the first that aren't.
SOURCES = [
    ("arith.addi %a, %b overflow<nsw> : i8", "i8 i8 i8", (126, 1), (127, 1)),
    ("arith.addi %a, %b overflow<nuw> : i8", "i8 i8 i8", (127, 1), (-1, 1)),
    ("arith.addi %a, %b overflow<nsw> : i64", "i64 i64 i64", (2**63 - 2, 1), (2**63 - 1, 1)),
    ("arith.addi %a, %b overflow<nsw> : index", "index index index", (2**63 - 2, 1), (2**63 - 1, 1)),
    ("arith.subi %a, %b overflow<nsw> : i32", "i32 i32 i32", (-1, -(2**31)), (0, -(2**31))),
    ("arith.subi %a, %b overflow<nuw> : index", "index index index", (-1, 4), (3, 4)),
    ("arith.muli %a, %b overflow<nsw> : i64", "i64 i64 i64", (-(2**32), 2**31), (2**32, 2**31)),
    ("arith.muli %a, %b overflow<nuw> : i64", "i64 i64 i64", (2**32, 2**32 - 1), (2**32, 2**32)),
    ("arith.shli %a, %b overflow<nsw> : i8", "i8 i8 i8", (-1, 7), (1, 7)),
    ("arith.shli %a, %b overflow<nuw> : index", "index index index", (1, 63), (2, 63)),
    ("arith.trunci %a overflow<nsw> : i64 to i8", "i64 i8", (-128,), (128,)),
    ("arith.trunci %a overflow<nuw> : i32 to i8", "i32 i8", (255,), (-1,)),
    ("arith.shli %a, %b : i32", "i32 i32 i32", (0, 31), (0, 32)),
    ("arith.shrsi %a, %b : i8", "i8 i8 i8", (1, 7), (1, -1)),
    ("arith.shrui %a, %b exact : i8", "i8 i8 i8", (-4, 2), (-2, 2)),
    ("arith.shrsi %a, %b exact : index", "index index index", (-4, 2), (-6, 2)),
    ("arith.divsi %a, %b exact : i32", "i32 i32 i32", (-6, 3), (-7, 3)),
    ("arith.divui %a, %b exact : i8", "i8 i8 i8", (-1, 5), (-1, 7)),
    ("arith.extui %a nneg : i8 to i32", "i8 i32", (0,), (-1,)),
    ("arith.uitofp %a nneg : i8 to f32", "i8 f32", (127,), (-128,)),
    ("arith.fptosi %a : f32 to i8", "f32 i8", (-128.9,), (128,)),
    ("arith.fptosi %a : f32 to i64", "f32 i64", (-(2.0**63),), (2.0**63,)),
    ("arith.fptosi %a : f32 to i32", "f32 i32", (0,), (NAN,)),
    ("arith.fptoui %a : f32 to i8", "f32 i8", (-0.9,), (-1,)),
    ("arith.addf %a, %b fastmath<nnan> : f32", "f32 f32 f32", (INF, 1), (INF, -INF)),
    ("arith.divf %a, %b fastmath<ninf> : f32", "f32 f32 f32", (NAN, 1), (1, INF)),
    ("arith.cmpf olt, %a, %b fastmath<fast> : f32", "f32 f32 i1", (1, 2), (NAN, 2)),
    ("affine.linearize_index disjoint [%a, %b] by (4) : index", "index index index", (-9, 3), (0, 4)),
    ("affine.linearize_index disjoint [%a, %b] by (2, 4) : index", "index index index", (1, 0), (2, 0)),
    ("affine.apply affine_map<()[x, y] -> (x mod y)>()[%a, %b]", "index index index", (-3, 1), (3, -1)),
    ("affine.apply affine_map<(x) -> (x * 4)>(%a)", "index index", (-(2**61),), (2**61,)),
    ("util.assume.int %a<umin = 2, umax = 8, udiv = 2> : index", "index index", (8,), (7,)),
    ("util.assume.int %a[<umax = 2>, <umin = 7>] : i32", "i32 i32", (-1,), (5,)),
]


@pytest.mark.parametrize(("op", "types", "defined", "poisoned"), SOURCES)
def test_sources(op, types, defined, poisoned):
    *operands, result = types.split()
    arrays = [np.array(pair, DTYPES[type]) for type, *pair in zip(operands, defined, poisoned, strict=True)]
    assert poison(on_lanes(f"%r = {op}", operands, result), *arrays) == [1]
    text = on_scalars(f"%r = {op}", operands, result)
    assert [poison(text, *(array[at] for array in arrays)) for at in (0, 1)] == [[], [0]]


@pytest.mark.parametrize(
    ("op", "operands", "what"),
    [
        ("arith.divsi", (1, 0), "divides by zero"),
        ("arith.remui", (1, 0), "divides by zero"),
        ("arith.floordivsi", (-128, -1), "divides the least integer by -1"),
        ("arith.divui", (-128, -1), None),
        ("arith.ceildivsi", (-127, -1), None),
        ("math.ipowi", (0, -1), "raises 0 to a negative power"),
        ("math.ipowi", (0, 0), None),
    ],
)
def test_divisions(op, operands, what):
    error = outcome(on_scalars(f"%r = {op} %a, %b : i8", ["i8"] * 2, "i8"), *map(np.int8, operands)).error
    assert (error and error.what) == what


SHIFTS = np.array([1, 40, 2, 3], np.int32)
V = "vector<4xi32>"


def after_shift(body, result=V):
    """`%p` is poison in lane 1, and `%s` is that lane."""
    return f"""func.func @f(%amounts: tensor<4xi32>) -> {result} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %z = arith.constant 0 : i32
      %zeros = arith.constant dense<0> : {V}
      %x = vector.transfer_read %amounts[%c0], %z : tensor<4xi32>, {V}
      %p = arith.shli %zeros, %x : {V}
      %s = vector.extract %p[1] : i32 from {V}
      {body}
      return %r : {result}
    }}"""


@pytest.mark.parametrize(
    ("body", "lanes"),
    [
        (f"%r = arith.andi %p, %zeros : {V}", [1]),
        (f"%r = arith.muli %zeros, %p : {V}", [1]),
        (f"%r = arith.subi %p, %p : {V}", [1]),
        (f"%c = arith.cmpi ult, %p, %zeros : {V} %r = arith.select %c, %x, %x : vector<4xi1>, {V}", [1]),
        (f"%c = arith.cmpi ult, %x, %zeros : {V} %r = arith.select %c, %p, %x : vector<4xi1>, {V}", []),
        (f"%c = arith.cmpi uge, %x, %zeros : {V} %r = arith.select %c, %p, %x : vector<4xi1>, {V}", [1]),
        (f"%r = vector.shuffle %p, %x [1, 5, -1, 0] : {V}, {V}", [0, 2]),
        (f"%r = vector.insert %z, %p[%c1] : i32 into {V}", []),
        (f"%r = vector.insert %z, %x[%c4] : i32 into {V}", [0, 1, 2, 3]),
        (f"%u = ub.poison : {V} %r = vector.insert %z, %u[2] : i32 into {V}", [0, 1, 3]),
        (
            f"%i = arith.index_cast %s : i32 to index %e = vector.extract %zeros[%i] : i32 from {V} "
            f"%r = vector.insert %e, %x[3] : i32 into {V}",
            [3],
        ),
        (f"%t = vector.reduction <and>, %p : {V} into i32 %r = vector.insert %t, %x[0] : i32 into {V}", [0]),
        (
            "%m = vector.create_mask %c1 : vector<4xi1> "
            f"%t = vector.mask %m {{ vector.reduction <add>, %p : {V} into i32 }} : vector<4xi1> -> i32 "
            f"%r = vector.broadcast %t : i32 to {V}",
            [],
        ),
        (
            f"%m = memref.alloca() : memref<8xi32> vector.store %x, %m[%c4] : memref<8xi32>, {V} "
            f"vector.store %p, %m[%c0] : memref<8xi32>, {V} %l = vector.load %m[%c1] : memref<8xi32>, {V} "
            f"%r = arith.muli %l, %zeros : {V}",
            [0],
        ),
        (
            f"%b = vector.bitcast %p : {V} to vector<16xi8> %r = vector.bitcast %b : vector<16xi8> to {V}",
            [1],
        ),
        (
            f"%r = scf.for %i = %c0 to %c4 step %c1 iter_args(%v = %p) -> {V} {{ "
            f"%n = vector.shuffle %v, %x [4, 0, 1, 2] : {V}, {V} scf.yield %n : {V} }}",
            [],
        ),
    ],
)
def test_spreading(body, lanes):
    assert poison(after_shift(body), SHIFTS) == lanes


@pytest.mark.parametrize(
    ("body", "what"),
    [
        (
            "%c = arith.cmpi eq, %s, %z : i32 %r = scf.if %c -> i32 { scf.yield %z : i32 } else { scf.yield %z : i32 }",
            "branches on poison",
        ),
        (
            "%c = arith.cmpi ne, %s, %z : i32 "
            "%r = scf.while : () -> i32 { scf.condition(%c) %z : i32 } do { ^bb0(%v: i32): scf.yield }",
            "branches on poison",
        ),
        (
            "%n = arith.index_cast %s : i32 to index scf.forall (%i) in (%n) { } %r = arith.constant 0 : i32",
            "branches on poison",
        ),
        (
            "%i = arith.index_cast %s : i32 to index %r = tensor.extract %amounts[%i] : tensor<4xi32>",
            "takes an index or a size that is poison",
        ),
    ],
)
def test_steering_by_poison(body, what):
    error = outcome(after_shift(body, "i32"), SHIFTS).error
    assert isinstance(error, UndefinedBehavior)
    assert error.what == what
    assert poison(after_shift(body, "i32"), SHIFTS % 32) == []


def test_a_product_takes_poison_from_a_row_of_zeros_and_no_other():
    text = """func.func @f(%x: tensor<3x2xi32>, %y: tensor<2x2xi32>) -> tensor<3x2xi32> {
      %zeros = arith.constant dense<0> : tensor<3x2xi32>
      %p = arith.shli %zeros, %x : tensor<3x2xi32>
      %r = linalg.matmul ins(%p, %y : tensor<3x2xi32>, tensor<2x2xi32>)
          outs(%zeros : tensor<3x2xi32>) -> tensor<3x2xi32>
      return %r : tensor<3x2xi32>
    }"""
    assert poison(text, np.array([[0, 0], [0, 32], [0, 0]], np.int32), np.zeros((2, 2), np.int32)) == [2, 3]


def test_a_sum_that_may_not_overflow_runs_in_order():
    text = """func.func @f(%x: tensor<4xi8>) -> tensor<i8> {
      %zero = arith.constant dense<0> : tensor<i8>
      %r = linalg.reduce ins(%x : tensor<4xi8>) outs(%zero : tensor<i8>) dimensions = [0] (%a: i8, %b: i8) {
        %s = arith.addi %a, %b overflow<nsw> : i8
        linalg.yield %s : i8
      }
      return %r : tensor<i8>
    }"""
    assert poison(text, np.array([100, 100, -100, -100], np.int8)) == [0]
    assert poison(text, np.array([100, -100, 100, -100], np.int8)) == []


def test_a_long_run_is_followed_to_its_end():
    """The leader's values fill several batches."""
    body = f"""%n = arith.constant 6000 : index
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %p) -> {V} {{
        %w = arith.andi %v, %zeros : {V}
        scf.yield %w : {V}
      }}"""
    assert poison(after_shift(body), SHIFTS) == [1]


@pytest.mark.parametrize(
    ("body", "threads"),
    [
        ("%r = arith.muli %p, %z : i32", [1]),
        (
            "%one = arith.constant 1 : i32 %four = arith.constant 4 : i32 "
            "%s, %valid = gpu.shuffle xor %p, %one, %four : i32 %r = arith.andi %s, %z : i32",
            [0],
        ),
        ("%r = gpu.all_reduce and %p uniform {} : (i32) -> i32", [0, 1, 2, 3]),
        (
            f"%v = vector.broadcast %x : i32 to {V} %i = arith.index_cast %x : i32 to index "
            f"%r = vector.extract %v[%i] : i32 from {V}",
            [1],
        ),
        (
            f"%v = vector.broadcast %x : i32 to {V} %c = arith.cmpi eq, %p, %z : i32 "
            f"%s = arith.select %c, %v, %v : {V} %r = vector.extract %s[2] : i32 from {V}",
            [1],
        ),
    ],
)
def test_spreading_among_threads(body, threads):
    text = f"""func.func @f(%amounts: tensor<4xi32>) -> memref<4xi32> {{
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %out = memref.alloc() : memref<4xi32>
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
                 threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {{
        %z = arith.constant 0 : i32
        %x = tensor.extract %amounts[%tx] : tensor<4xi32>
        %p = arith.shli %z, %x : i32
        {body}
        memref.store %r, %out[%tx] : memref<4xi32>
        gpu.terminator
      }}
      return %out : memref<4xi32>
    }}"""
    assert poison(text, SHIFTS) == threads


TWO_SOURCES = """func.func @f(%x: i32, %y: f32) -> i32 {
  %unused = arith.fptosi %y : f32 to i8
  %p = arith.shli %x, %x : i32
  %z = arith.constant 0 : i32
  %r = arith.andi %p, %z : i32
  return %r : i32
}"""


def test_the_sanitizer_names_the_op_whose_poison_gets_out():
    function = tensorc.interpret(TWO_SOURCES, sanitize=True)["f"]
    with pytest.raises(tensorc.Error, match=r"(?s)result\[0\] of @f depends on poison.*:3:8: note: .*shifts by 32"):
        function(40, 200.0)
    assert function(4, 200.0) == 0


def test_the_sanitizer_leaves_imported_and_lowered_programs_to_the_rules_of_tensorc():
    imported = f'module attributes {{tensorc.front_end = "onnx"}} {{ {TWO_SOURCES} }}'
    lowered = tensorc.run_passes(TWO_SOURCES, "tensorc-cpu-pipeline{compile-to=input}")
    assert [tensorc.interpret(each, sanitize=True)["f"](40, 200.0) for each in (imported, lowered)] == [0, 0]


def test_the_sanitizer_reports_a_division_by_zero_that_a_plain_run_defines():
    text = on_scalars("%r = arith.remsi %a, %b : i32", ["i32"] * 2, "i32")
    assert tensorc.interpret(text)["f"](7, 0) == 7
    with pytest.raises(tensorc.Error, match=r"'arith\.remsi' op divides by zero, which is undefined behavior"):
        tensorc.interpret(text, sanitize=True)["f"](7, 0)


def test_the_sanitizer_follows_poison_from_one_call_to_the_next():
    text = """util.global private mutable @kept = 0 : i32
    func.func @f(%x: i32) -> i32 {
      %old = util.global.load @kept : i32
      %new = arith.shli %x, %x : i32
      util.global.store %new, @kept : i32
      return %old : i32
    }"""
    function = tensorc.interpret(text, sanitize=True)["f"]
    assert [function(1), function(40)] == [0, 2]
    with pytest.raises(tensorc.Error, match="depends on poison"):
        function(1)


def is_defined(seed, **settings):
    function = entry_points(tensorc.parse(generate(seed, ["elementwise"], **settings).text))["main"]
    found = Reference(function, foreign=True).trial(example_inputs(function, seed, special=True)).outcome
    return not (found.error or found.poison)


def test_the_generator_avoids_poison_when_asked():
    assert all(is_defined(seed, avoids_poison=True) for seed in range(40))
    assert not all(map(is_defined, range(40)))
