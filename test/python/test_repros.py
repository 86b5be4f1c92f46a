"""What the ops of MLIR's repros do on bad values, and how what they print counts as output."""

import numpy as np
import pytest
from test_verify_semantics import verdict

import tensorc
from tensorc.checking.semantics import VerifySemantics
from tensorc.rewrite.pipelines import parse_pipeline, run_pipeline

VIEWS = """
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @view(%m: memref<?xi32>, %offset: index, %size: index, %stride: index) -> !any {
  %c1 = arith.constant 1 : index
  %part = memref.subview %m[%c1] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>
  %view = memref.reinterpret_cast %part to offset: [%offset], sizes: [%size], strides: [%stride]
    : memref<1xi32, strided<[1], offset: ?>> to !any
  return %view : !any
}
func.func @first(%m: memref<2xi32, strided<[1], offset: 9>>) -> i32 {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    : memref<2xi32, strided<[1], offset: 9>> -> memref<i32>, index, index, index
  %x = memref.load %base[] : memref<i32>
  return %x : i32
}
func.func @reshape(%m: memref<?xi32>, %shape: memref<2xi32>) -> memref<?x?xi32> {
  %view = memref.reshape %m(%shape) : (memref<?xi32>, memref<2xi32>) -> memref<?x?xi32>
  return %view : memref<?x?xi32>
}
func.func @spread(%m: memref<?xi32>, %offset: index, %stride: index) -> !any {
  %c0 = arith.constant 0 : index
  %size = memref.dim %m, %c0 : memref<?xi32>
  %copy = memref.alloc(%size)[%offset, %stride] : !any
  memref.copy %m, %copy : memref<?xi32> to !any
  return %copy : !any
}
"""


@pytest.fixture(scope="module", params=[tensorc.interpret, tensorc.compile])
def views(request):
    return request.param(VIEWS)


def row():
    """Its neighbours in memory are not the program's to read."""
    return np.arange(-4, 12, dtype=np.int32)[4:10]


@pytest.mark.parametrize(
    ("view", "elements"),
    [((0, 6, 1), range(6)), ((5, 3, -2), [5, 3, 1]), ((2, 2, 0), [2, 2]), ((4, 1, 2**40), [4]), ((99, 0, 1), [])],
)
def test_a_view_may_reach_all_of_its_buffer(views, view, elements):
    assert views["view"](row(), *view).tolist() == list(elements)


@pytest.mark.parametrize("view", [(0, 7, 1), (-1, 2, 1), (1, 2, -2), (6, 1, 1), (0, -1, 1), (0, 5, 2**62)])
def test_a_view_may_not_leave_its_buffer(views, view):
    with pytest.raises(tensorc.Error, match=r"'memref\.reinterpret_cast' op (spans|reaches|has)"):
        views["view"](row(), *view)


def test_an_offset_that_a_type_claims_gives_no_access(views):
    with pytest.raises(tensorc.Error, match="outside"):
        views["first"](row()[:2])


def test_reshape(views):
    assert views["reshape"](row(), np.array([2, 3], np.int32)).tolist() == [[0, 1, 2], [3, 4, 5]]
    for shape in ([2, 2], [-2, -3]):
        with pytest.raises(tensorc.Error, match=r"'memref\.reshape' op"):
            views["reshape"](row(), np.array(shape, np.int32))


def test_allocation_with_symbols(views):
    assert views["spread"](row(), 10, -2).tolist() == list(range(6))
    with pytest.raises(tensorc.Error, match=r"spans|reaches outside"):
        views["spread"](row(), 9, -2)


PRINTS = """
func.func private @printMemrefF32(memref<*xf32>)
func.func @f(%x: f32, %y: f32, %i: i32) {
  %product = arith.mulf %x, %y : f32
  %sum = arith.addf %product, %x : f32
  vector.print %sum : f32 punctuation <comma>
  vector.print %i : i32
  %row = memref.alloc() : memref<4xf32>
  linalg.fill ins(%y : f32) outs(%row : memref<4xf32>)
  %part = memref.subview %row[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  %any = memref.cast %part : memref<2xf32, strided<[1], offset: 1>> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
"""
SUM, NUMBER = "vector.print %sum : f32 punctuation <comma>", "vector.print %i : i32"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("arith.addf", "arith.subf", "in the printed floats"),
        ("ins(%y", "ins(%x", "in the printed floats"),
        (NUMBER, "%j = arith.addi %i, %i : i32\n vector.print %j : i32", "in the printed integers"),
        (NUMBER, "", 'but was a print of "{float}, {integer}\\0A"'),
        (f"{SUM}\n  {NUMBER}", f"{NUMBER} punctuation <comma>\n vector.print %sum : f32", '"{integer}, {float}\\0A"'),
        (SUM, 'vector.print %sum : f32 punctuation <no_punctuation>\n vector.print str ", "', "checked 1"),
    ],
)
def test_what_is_printed_counts_as_output(old, new, message, capfd):
    assert message in verdict(PRINTS, old, new)
    assert not capfd.readouterr().out


def test_printed_floats_may_round_differently():
    module, verifier = tensorc.parse(PRINTS.replace("arith.addf %product, %x", "math.exp %product")), VerifySemantics()
    run_pipeline(parse_pipeline("expand-math"), module, [verifier])
    assert (verifier.checked, verifier.skipped) == (1, [])


def test_a_pass_may_move_a_printed_view():
    lines = PRINTS[PRINTS.index("  %part =") : PRINTS.index("  call @")]
    assert verdict(PRINTS, lines, lines.replace("%row[1]", "%row[2]").replace("offset: 1", "offset: 2")) == "checked 1"


def test_the_sanitizer_prints_once_and_finds_undefined_contents(capfd):
    program = tensorc.interpret(PRINTS.replace("linalg.fill", "//"), sanitize=True)
    with pytest.raises(tensorc.Error, match=r"\[1\] of the printed floats of @f depends on undefined contents"):
        program["f"](2.0, 3.0, 4)
    assert capfd.readouterr().out.count("8, 4\n") == 1


@pytest.mark.parametrize(
    ("type", "body"),
    [
        ("i128", "%r = arith.constant 0x10000000000000001 : i128"),
        ("i128", "%one = arith.constant 1 : i128\n %r = arith.addi %x, %one : i128"),
        ("f80", "%r = arith.negf %x : f80"),
        ("complex<f16>", "%r = complex.add %x, %x : complex<f16>"),
        ("memref<2xmemref<f32>>", "%r = memref.alloc() : memref<2xmemref<f32>>"),
    ],
)
def test_what_cannot_run_is_still_read_and_transformed(type, body):
    text = f"func.func @f(%x: {type}) -> {type} {{ {body}\n %dead = arith.constant 0 : i1\n return %r : {type} }}"
    module, verifier = tensorc.parse(text), VerifySemantics()
    run_pipeline(parse_pipeline("canonicalize"), module, [verifier])
    assert "can be read, but not run" in verifier.skipped[0].reason
    assert str(tensorc.parse(str(module))) == str(module)
    with pytest.raises(tensorc.Error, match="can't be compiled"):
        tensorc.compile(text)


def test_a_function_without_ranks_is_checked_only_through_its_callers():
    text = """func.func @rank(%m: tensor<*xf32>) -> index {
      %rank = tensor.rank %m : tensor<*xf32>
      return %rank : index
    }"""
    assert not tensorc.interpret(text).functions
    assert verdict(text, "return", "%dead = index.sizeof\n return").startswith("skipped: it has an unranked")
