"""A weight is stored once in a program, however many ops and entry points read it."""

import numpy as np
import pytest

import tensorc
from tensorc.dialects import memref
from tensorc.passes.pipeline import CPUPipeline

SIDE = 256
WEIGHT = np.random.default_rng(0).integers(-4, 5, (SIDE, SIDE)).astype("f4")
MATRIX = f"tensor<{SIDE}x{SIDE}xf32>"


def function(name, argument, result, body):
    return f"""func.func @{name}(%x: {argument}) -> {result} {{
      %w = util.global.load @weight : {MATRIX}
      %zero = arith.constant 0.0 : f32
      %empty = tensor.empty() : {result}
      %zeros = linalg.fill ins(%zero : f32) outs(%empty : {result}) -> {result}
      {body}
      return %r : {result}
    }}"""


def product(name, rows, *, transposed=False):
    type = f"tensor<{rows}x{SIDE}xf32>"
    body = f"""%room = tensor.empty() : {MATRIX}
      %t = linalg.transpose ins(%w : {MATRIX}) outs(%room : {MATRIX}) permutation = [1, 0]
      %r = linalg.matmul ins(%x, {"%t" if transposed else "%w"} : {type}, {MATRIX}) outs(%zeros : {type}) -> {type}"""
    x = np.arange(rows * SIDE, dtype="f4").reshape(rows, SIDE) % 7
    return function(name, type, type, body), x, x @ (WEIGHT.T if transposed else WEIGHT)


def heads(name):
    """The product's columns are two axes, which a transpose keeps apart."""
    rows, result, weight = (
        f"tensor<32x{SIDE}xf32>",
        f"tensor<2x32x{SIDE // 2}xf32>",
        f"tensor<{SIDE}x2x{SIDE // 2}xf32>",
    )
    body = f"""%split = tensor.expand_shape %w [[0], [1, 2]] output_shape [{SIDE}, 2, {SIDE // 2}]
          : {MATRIX} into {weight}
      %r = linalg.contract indexing_maps = [affine_map<(h, m, n, k) -> (m, k)>, affine_map<(h, m, n, k) -> (k, h, n)>,
                                            affine_map<(h, m, n, k) -> (h, m, n)>]
          ins(%x, %split : {rows}, {weight}) outs(%zeros : {result}) -> {result}"""
    x = np.arange(32 * SIDE, dtype="f4").reshape(32, SIDE) % 5
    return function(name, rows, result, body), x, (x @ WEIGHT).reshape(32, 2, -1).transpose(1, 0, 2)


def lookup(name):
    result = f"tensor<3x{SIDE}xf32>"
    body = f"""%r = linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
          iterator_types = ["parallel", "parallel"]}} ins(%x : tensor<3xi64>) outs(%empty : {result}) {{
      ^bb0(%row: i64, %unused: f32):
        %i = arith.index_cast %row : i64 to index
        %j = linalg.index 1 : index
        %element = tensor.extract %w[%i, %j] : {MATRIX}
        linalg.yield %element : f32
      }} -> {result}"""
    x = np.array([SIDE - 1, 0, 77])
    return function(name, "tensor<3xi64>", result, body), x, WEIGHT[x]


def added(name):
    body = f"%r = arith.addf %x, %w : {MATRIX}"
    return function(name, MATRIX, MATRIX, body), WEIGHT.T.copy(), WEIGHT.T + WEIGHT


USES = {
    "many rows and one": ([product("f0", 64), product("f1", 1)], True),
    "both transposed": ([product("f0", 1, transposed=True), product("f1", 64, transposed=True)], True),
    "tied embeddings": ([lookup("f0"), product("f1", 64, transposed=True)], True),
    "reshaped": ([product("f0", 96), heads("f1")], True),
    "along both axes": ([product("f0", 64), product("f1", 64, transposed=True)], False),
    "an elementwise op": ([product("f0", 64), added("f1")], False),
}


def program(uses):
    weight = f'util.global private @weight = dense<"0x{WEIGHT.tobytes().hex()}"> : {MATRIX}'
    return "\n".join([weight, *(text for text, _, _ in uses)])


@pytest.mark.long
@pytest.mark.parametrize("target", ["x86-64-v3", "sapphirerapids", "neoverse-n1"])
@pytest.mark.parametrize("name", USES)
def test_the_weight_is_stored_once(name, target):
    uses, is_packed = USES[name]
    module = tensorc.run_passes(program(uses), [CPUPipeline(target=target)])
    stored = [op.type for op in module.find(memref.GlobalOp) if op.type.count >= WEIGHT.size]
    assert len(stored) == 1
    assert (stored[0].rank > 2) == is_packed


@pytest.mark.parametrize("name", USES)
def test_every_use_reads_it_right(name):
    uses, _ = USES[name]
    compiled = tensorc.compile(program(uses), cache=False)
    for number, (_, x, expected) in enumerate(uses):
        np.testing.assert_array_equal(compiled[f"f{number}"](x), expected)
