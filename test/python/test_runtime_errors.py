"""Each bad call ends with an error that names the op, compiled and interpreted, and the next call still works."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pytest

import tensorc

T = "tensor<?xi32>"
MAPS = 'indexing_maps = [affine_map<(i) -> ({})>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]'
FIRST, SECOND = np.arange(6, dtype=np.int32), np.arange(4, dtype=np.int32)


def mapped(index: str) -> str:
    """Reads %a at an affine index, for each of %n positions."""
    return f"""%init = tensor.empty(%n) : {T}
      %r = linalg.generic {{{MAPS.format(index)}}} ins(%a : {T}) outs(%init : {T}) {{
      ^bb0(%x: i32, %out: i32):
        linalg.yield %x : i32
      }} -> {T}"""


def gathered(index: str) -> str:
    """Reads %a at the index %at, which `index` computes from the position %i and the element %k of %b."""
    return f"""%r = linalg.generic {{{MAPS.format("i")}}} ins(%b : {T}) outs(%b : {T}) {{
      ^bb0(%x: i32, %out: i32):
        %i = linalg.index 0 : index
        %k = arith.index_cast %x : i32 to index
        %at = {index} : index
        %y = tensor.extract %a[%at] : {T}
        linalg.yield %y : i32
      }} -> {T}"""


def sliced(where: str) -> str:
    return f"%r = tensor.extract_slice %a{where} : {T} to {T}"


START = f"%s = tensor.extract_slice %a[0] [%n] [1] : {T} to {T}\n"

# The body that gives %r, a value of %n that works, and values that don't.
CASES = {
    "insert": (f"%r = tensor.insert %zero into %a[%n] : {T}", 5, [6, -1, 2**63 - 1]),
    "linear gather": (gathered("arith.addi %i, %n"), 2, [3, -1, 2**63 - 1]),
    "gather by elements": (gathered("arith.muli %k, %n"), 1, [2, -1]),
    "slice offset": (sliced("[%n] [%c2] [1]"), 4, [5, -1, 2**63 - 1]),
    "slice size": (sliced("[1] [%n] [2]"), 3, [4, -1, 2**63 - 1]),
    "slice stride": (sliced("[4] [%c3] [%n]"), -2, [1, -3, -(2**63)]),
    "inserted size": (f"%r = tensor.insert_slice %b into %a[0] [%n] [1] : {T} into {T}", 4, [3, 5]),
    "operand sizes": (START + f"%r = arith.addi %s, %b : {T}", 4, [3, 5]),
    "cast": (START + f"%t = tensor.cast %s : {T} to tensor<2xi32>\n%r = tensor.cast %t : tensor<2xi32> to {T}", 2, [1]),
    "strided map": (mapped("i * 2 + 1"), 3, [4]),
    "reversed map": (mapped("5 - i"), 6, [7]),
    "floordiv map": (mapped("i floordiv 2"), 12, [13]),
    "mod map": (mapped("(i * 3) mod 7"), 2, [3]),
    "size": (f"%r = tensor.splat %zero[%n] : {T}", 0, [-1, 2**62]),
    "padding": (
        f"%r = tensor.pad %a low[%n] high[0] {{\n^bb0(%i: index):\ntensor.yield %zero : i32\n}} : {T} to {T}",
        -6,
        [-7],
    ),
    "expansion": (
        f"""%t = tensor.expand_shape %b [[0, 1]] output_shape [%n, %n] : {T} into tensor<?x?xi32>
        %r = tensor.extract_slice %t[1, 0] [1, %n] [1, 1] : tensor<?x?xi32> to {T}""",
        2,
        [3, -2, 2 - 2**63],
    ),
    "reshape": (
        f"""%shape = tensor.from_elements %n : tensor<1xindex>
        %r = tensor.reshape %a(%shape) : ({T}, tensor<1xindex>) -> {T}""",
        6,
        [7],
    ),
    "step": (
        f"""%r = scf.for %i = %c2 to %c3 step %n iter_args(%t = %a) -> {T} {{
          %next = tensor.insert %zero into %t[%i] : {T}
          scf.yield %next : {T}
        }}""",
        1,
        [0, -1],
    ),
    "unsigned step": (
        f"""%r = scf.for unsigned %i = %c2 to %c3 step %n iter_args(%t = %a) -> {T} {{
          %next = tensor.insert %zero into %t[%i] : {T}
          scf.yield %next : {T}
        }}""",
        -1,
        [0],
    ),
    "parallel step": (
        f"""%sum = scf.parallel (%i) = (%c2) to (%c3) step (%n) init (%zero) -> i32 {{
          %term = tensor.extract %a[%i] : {T}
          scf.reduce(%term : i32) {{
          ^bb0(%x: i32, %y: i32):
            %both = arith.addi %x, %y : i32
            scf.reduce.return %both : i32
          }}
        }}
        %r = tensor.insert %sum into %a[%c3] : {T}""",
        2**63 - 1,
        [0, -1],
    ),
    "vector": (
        f"""%v = arith.constant dense<9> : vector<4xi32>
        %r = vector.transfer_write %v, %a[%n] {{in_bounds = [true]}} : vector<4xi32>, {T}""",
        2,
        [3, -1],
    ),
}


@cache
def program(load: Callable[[str], Any]) -> Any:
    functions = (
        f"""func.func @"{name}"(%a: {T}, %b: {T}, %n: index) -> {T} {{
          %zero = arith.constant 0 : i32
          %c2 = arith.constant 2 : index
          %c3 = arith.constant 3 : index
          {body}
          return %r : {T}
        }}"""
        for name, (body, _, _) in CASES.items()
    )
    return load("\n".join(functions))


@pytest.mark.parametrize("name", CASES)
def test_bad_call_is_an_error(name: str) -> None:
    _, good, bad = CASES[name]
    compiled, interpreted = (program(load)[name] for load in (tensorc.compile, tensorc.interpret))
    for function in (compiled, interpreted):
        for value in bad:
            with pytest.raises(tensorc.Error, match=r":\d+:\d+: error: .*'\w+\.\w+'"):
                function(FIRST, SECOND, value)
    np.testing.assert_array_equal(compiled(FIRST, SECOND, good), interpreted(FIRST, SECOND, good))


@pytest.mark.parametrize("load", [tensorc.compile, tensorc.interpret])
def test_failed_checks(load: Callable[[str], Any]) -> None:
    checks = load("""
      func.func @equal(%a: tensor<?xf32>, %b: tensor<?xf32>) {
        check.expect_eq(%a, %b) : tensor<?xf32>
        return
      }
      func.func @close(%a: tensor<?xf32>, %b: tensor<?xf32>) {
        check.expect_almost_eq(%a, %b, atol 0.0, rtol 0.5) : tensor<?xf32>
        return
      }""")
    failing = [("equal", [0], [-0.0]), ("equal", [1], [1, 1])]
    failing += [("close", [1, 2], [1, 1]), ("close", [np.nan], [1]), ("close", [1], [np.inf])]
    for name, actual, expected in failing:
        with pytest.raises(tensorc.Error, match=r"check\.expect"):
            checks[name](np.float32(actual), np.float32(expected))
    checks["close"](np.float32([1]), np.float32([2]))
