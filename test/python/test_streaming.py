"""Values of the compiled forms of clamps, searches, transposes and sums, at the sizes and numbers that choose them."""

from __future__ import annotations

import itertools

import numpy as np
import pytest
from accuracy import TARGETS, elementwise_function, special_values, sweep

import tensorc

RANDOM = np.random.default_rng(0)


def assert_same_bits(found: np.ndarray, expected: np.ndarray) -> None:
    np.testing.assert_array_equal(found, expected)
    is_number = expected == expected
    np.testing.assert_array_equal(np.signbit(found[is_number]), np.signbit(expected[is_number]))


@pytest.mark.long
@pytest.mark.parametrize("target", TARGETS)
def test_clamps_and_extrema_keep_nan_and_signed_zeros(target):
    bodies = {name: f"%r = arith.{name} %x0, %x1 : f32" for name in ("maximumf", "minimumf")}
    forms = itertools.product(("ogt", "uge", "ult", "ole"), ("0.0", "-0.0", "2.0"), ("%x0, %c", "%c, %x0"))
    for number, (predicate, bound, choices) in enumerate(forms):
        bodies[f"clamp{number}"] = f"""%c = arith.constant {bound} : f32
            %holds = arith.cmpf {predicate}, %x0, %c : f32
            %r = arith.select %holds, {choices} : f32"""
    text = "".join(elementwise_function(name, ["f32"] * 2, "f32", body) for name, body in bodies.items())
    text = text.replace("tensor<?x", "tensor<484x").replace("empty(%size)", "empty()")
    special = special_values(np.float32)
    pairs = np.repeat(special, len(special)), np.tile(special, len(special))
    compiled, interpreted = tensorc.compile(text, target=target), tensorc.interpret(text)
    for name in bodies:
        assert_same_bits(compiled[name](*pairs), interpreted[name](*pairs))


@pytest.mark.parametrize(
    "cast", ["fptosi %clamped : f32 to i8", "fptoui %clamped : f32 to i16", "fptosi %clamped : f32 to i64"]
)
@pytest.mark.parametrize(("kind", "low", "high"), [("num", -128, 127), ("imum", 0, 255), ("imum", -1e6, 1e6)])
def test_conversions_of_clamped_floats(cast, kind, low, high):
    body = f"""%low = arith.constant {low:.1f} : f32
        %high = arith.constant {high:.1f} : f32
        %above = arith.max{kind}f %x0, %low : f32
        %clamped = arith.min{kind}f %above, %high : f32
        %r = arith.{cast}"""
    text = elementwise_function("main", ["f32"], cast.split()[-1], body)
    x = np.concatenate([special_values(np.float32), np.linspace(-300, 300, 101, dtype=np.float32)])
    np.testing.assert_array_equal(tensorc.compile(text)["main"](x), tensorc.interpret(text)["main"](x))


@pytest.mark.parametrize(("type", "dtype"), [("f32", np.float32), ("f64", np.float64)])
def test_shorter_exponentials_equal_the_full_one(type, dtype):
    bodies = {
        "full": f"%r = math.exp %x0 : {type}",
        "bounded": f"%r = math.exp %x0 {{tensorc.not_positive}} : {type}",
        "plus_one": f"""%one = arith.constant 1.0 : {type}
            %power = math.exp %x0 : {type}
            %r = arith.addf %power, %one : {type}""",
    }
    program = tensorc.compile("".join(elementwise_function(name, [type], type, body) for name, body in bodies.items()))
    x = np.concatenate([special_values(dtype), sweep(dtype, 200_000)])
    assert_same_bits(program["bounded"](-np.abs(x)), program["full"](-np.abs(x)))
    assert_same_bits(program["plus_one"](x), program["full"](x) + 1)


ARGMAX = """
func.func @main(%x: tensor<6x{0}xf32>, %values: tensor<6xf32>, %positions: tensor<6xi64>)
    -> (tensor<6xf32>, tensor<6xi64>) {{
  %r:2 = linalg.generic {{iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]}}
      ins(%x : tensor<6x{0}xf32>) outs(%values, %positions : tensor<6xf32>, tensor<6xi64>) {{
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %larger = arith.maximumf %element, %best : f32
    %is_better = arith.cmpf ogt, %element, %best : f32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %larger, %moved : f32, i64
  }} -> (tensor<6xf32>, tensor<6xi64>)
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xi64>
}}"""


@pytest.mark.parametrize("length", ["75", "?"])
def test_argmax_with_ties_nan_and_a_winning_init(length):
    x = RANDOM.integers(-9, 9, (6, 75)).astype(np.float32)
    x[0, 20], x[0, 50], x[1, 0], x[2], x[3] = np.nan, 99, np.nan, -np.inf, np.where(np.arange(75) < 9, -0.0, 0.0)
    arguments = x, np.array([-np.inf] * 4 + [8, np.nan], np.float32), np.full(6, -7)
    found, expected = (run(ARGMAX.format(length))["main"](*arguments) for run in (tensorc.compile, tensorc.interpret))
    assert_same_bits(found[0], expected[0])
    np.testing.assert_array_equal(found[1], expected[1])


@pytest.mark.parametrize("type", ["i8", "i16", "i32", "i64"])
@pytest.mark.parametrize("shape", [(67, 45), (70, 3), (3, 70), (1024, 1024), ("?", "?")])
def test_transposes(type, shape):
    source, result = (f"tensor<{first}x{second}x{type}>" for first, second in (shape, shape[::-1]))
    transpose = tensorc.compile(f"""
func.func @main(%x: {source}, %init: {result}) -> {result} {{
  %r = linalg.transpose ins(%x : {source}) outs(%init : {result}) permutation = [1, 0]
  return %r : {result}
}}""")["main"]
    for sizes in [(67, 45), (1024, 1024)] if "?" in shape else [shape]:
        x = RANDOM.integers(1 << 62, size=sizes).astype(f"int{type[1:]}")
        np.testing.assert_array_equal(transpose(x, np.zeros(sizes[::-1], x.dtype)), x.T)


def test_column_sums_of_any_size():
    total = tensorc.compile("""
func.func @main(%x: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<?x?xi32>) outs(%init : tensor<?xi32>) dimensions = [0]
  return %r : tensor<?xi32>
}""")["main"]
    for rows, columns in itertools.product((0, 5, 64, 203), (0, 3, 77, 2100)):
        x = RANDOM.integers(-99, 99, (rows + 1, columns), np.int32)
        np.testing.assert_array_equal(total(x[1:], x[0]), x.sum(0))
