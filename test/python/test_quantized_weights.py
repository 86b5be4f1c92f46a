"""The option `weights`, and weights that come quantized in blocks: their results, and the room that they take."""

import ml_dtypes
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

import tensorc
from tensorc.ir.diagnostics import Error

DTYPES = {"f32": np.float32, "f16": np.float16, "bf16": ml_dtypes.bfloat16}


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


def error_of(found, expected):
    return np.linalg.norm(found.astype(np.float32) - expected) / np.linalg.norm(expected)


def saved_bytes(program, tmp_path):
    program.save(tmp_path / "program.tc")
    return (tmp_path / "program.tc").stat().st_size


def product(weights, type="f32", is_transposed=True, looks_up=False):
    """x * weights', where `x` may be rows of the weights."""
    n, k = weights.shape
    stored = np.ascontiguousarray(weights if is_transposed else weights.T).astype(DTYPES[type])
    w, x, y = f"tensor<{stored.shape[0]}x{stored.shape[1]}x{type}>", f"tensor<?x{k}x{type}>", f"tensor<?x{n}x{type}>"
    lookup = f"""
      %rows = tensor.empty(%m) : {x}
      %x = linalg.generic {{indexing_maps = [affine_map<(m, k) -> (m)>, affine_map<(m, k) -> (m, k)>],
          iterator_types = ["parallel", "parallel"]}} ins(%ids : tensor<?xi64>) outs(%rows : {x}) {{
      ^bb0(%id: i64, %_: {type}):
        %row = arith.index_cast %id : i64 to index
        %k = linalg.index 1 : index
        %element = tensor.extract %w[%row, %k] : {w}
        linalg.yield %element : {type}
      }} -> {x}"""
    argument = "%ids: tensor<?xi64>" if looks_up else f"%x: {x}"
    return f"""func.func @main({argument}) -> {y} {{
      %w = arith.constant dense<"0x{stored.tobytes().hex()}"> : {w}
      %c0 = arith.constant 0 : index
      %m = tensor.dim {argument.replace(":", ", %c0 :")} {lookup * looks_up}
      %zero = arith.constant 0.0 : {type}
      %empty = tensor.empty(%m) : {y}
      %zeros = linalg.fill ins(%zero : {type}) outs(%empty : {y}) -> {y}
      %y = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
          affine_map<(m, n, k) -> {"(n, k)" if is_transposed else "(k, n)"}>, affine_map<(m, n, k) -> (m, n)>]
          ins(%x, %w : {x}, {w}) outs(%zeros : {y}) -> {y}
      return %y : {y}
    }}"""


@pytest.mark.parametrize(
    ("weights", "type", "is_transposed", "options"),
    [
        ("int8", "bf16", True, {}),
        ("int4", "f32", False, {}),
        ("int8", "f16", False, {"tiny_tiles": True}),
        ("int4", "bf16", True, {"target": "sm_80", "device": "emulator"}),
    ],
)
def test_products_are_near_those_of_floats(weights, type, is_transposed, options):
    w = normal(250, 77)
    w[3] = w[5, 32:64] = 0
    main = tensorc.compile(product(w, type, is_transposed), weights=weights, **options)["main"]
    for rows in (1, 3, 17):
        x = normal(rows, 77, seed=1).astype(DTYPES[type])
        found = main(x)
        assert 1e-3 < error_of(found, x.astype(np.float32) @ w.T) < {"int8": 0.012, "int4": 0.095}[weights]
        assert not found[:, 3].any()


def test_four_bits_beat_a_plain_scale_where_columns_differ():
    sizes = np.exp(normal(256, seed=2))
    w, x = normal(64, 256) * sizes, normal(20, 256, seed=1) / sizes
    blocks = w.reshape(-1, 32)
    scales = np.take_along_axis(blocks, np.abs(blocks).argmax(1)[:, None], 1) / -8
    plain = (np.rint(blocks / scales).clip(-8, 7) * scales).reshape(w.shape)
    found = tensorc.compile(product(w), weights="int4")["main"](x)
    assert error_of(found, x @ w.T) < error_of(x @ plain.T, x @ w.T) / 2


def test_activations_of_any_size_keep_to_their_rows():
    w, x = normal(64, 64), normal(6, 64, seed=1)
    x[0, 3], x[1, 40], x[2], x[3], x[4] = np.nan, np.inf, 0, x[3] * 1e30, x[4] * 1e-25
    found = tensorc.compile(product(w), weights="int8")["main"](x)
    assert np.isnan(found[0]).all()
    assert not np.isfinite(found[1]).any()
    assert not found[2].any()
    for row, size in ((3, 1e30), (4, 1e-25), (5, 1)):
        assert error_of(found[row] / size, x[row] / size @ w.T) < 0.012


def test_a_tied_embedding_is_stored_once_in_8_bits(tmp_path):
    w, ids = normal(2000, 128), np.array([0, 1999, 37])
    program = tensorc.compile(product(w, "bf16", looks_up=True), weights="int4")
    assert error_of(program["main"](ids), w[ids] @ w.T) < 0.015
    assert w.size < saved_bytes(program, tmp_path) < w.size * 1.3


def test_the_cache_tells_the_formats_apart():
    text, x = product(normal(64, 64)), normal(1, 64, seed=1)
    results = {tensorc.compile(text, weights=weights)["main"](x).tobytes() for weights in (None, "int8", "int4")}
    assert len(results) == 3


def test_other_formats_are_refused():
    with pytest.raises(Error, match="weights is 'fp4', but must be None or one of int8, int4"):
        tensorc.compile("", weights="fp4")


def test_the_torch_back_end_quantizes_frozen_parameters():
    torch = pytest.importorskip("torch")
    layer, x = torch.nn.Linear(64, 64), torch.from_numpy(normal(2, 64))
    with torch.no_grad():
        found = torch.compile(layer, backend=tensorc.torch_backend, options={"freeze": True, "weights": "int4"})(x)
        assert 0.01 < error_of(found.numpy(), layer(x).numpy()) < 0.1
    with pytest.raises(Error, match="'weights' needs 'freeze' or 'snapshot_parameters'"):
        tensorc.torch_backend(None, [], options={"weights": "int4"})


def onnx_model(nodes, tensors, shape, outputs, path):
    ports = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
    inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, shape)]
    opsets = [helper.make_opsetid("", 25), helper.make_opsetid("com.microsoft", 1)]
    constants = [numpy_helper.from_array(array, name) for name, array in tensors.items()]
    onnx.save(helper.make_model(helper.make_graph(nodes, "g", inputs, ports, constants), opset_imports=opsets), path)
    return path


@pytest.mark.parametrize(
    ("dtype", "rows", "depth", "axis"), [("int4", 20, 500, 0), ("uint4", 3, 512, 1), ("uint2", 1, 500, 1)]
)
def test_blocks_of_narrow_codes_stay_narrow_in_several_products(dtype, rows, depth, axis, tmp_path):
    limits, random, count = ml_dtypes.iinfo(dtype), np.random.default_rng(0), -(-depth // 64)
    codes, points = (random.integers(limits.min, limits.max + 1, (size, 1000)) for size in (depth, count))
    scales = normal(count, 1000)
    w = ((codes - points.repeat(64, 0)[:depth]) * scales.repeat(64, 0)[:depth]).astype(np.float32)
    tensors = {"codes": codes.astype(dtype), "scales": scales, "points": points.astype(dtype)}
    nodes = [
        helper.make_node("DequantizeLinear", list(tensors), ["w"], axis=axis, block_size=64),
        helper.make_node("Relu", ["x"], ["r"]),
        *(helper.make_node("Gemm", [x, "w"], [y], transB=axis) for x, y in ("xy", "rz")),
    ]
    tensors = {name: array.T.copy() if axis else array for name, array in tensors.items()}
    path = onnx_model(nodes, tensors, [rows, depth], "yz", tmp_path / "model.onnx")
    program, x = tensorc.compile(path), normal(rows, depth)
    y, z = program["main"](x)
    assert max(error_of(y, x @ w), error_of(z, x.clip(0) @ w)) < 1e-5
    assert saved_bytes(program, tmp_path) < codes.size * limits.bits / 8 + 120_000


def test_mat_mul_n_bits_keeps_its_codes_narrow(tmp_path):
    packed, scales = np.random.default_rng(0).integers(0, 256, (1000, 16, 16), np.uint8), normal(1000, 16)
    codes = np.stack([packed & 15, packed >> 4], -1).reshape(1000, 16, 32)
    w = ((codes - 8.0) * scales[..., None]).reshape(1000, -1)[:, :500].astype(np.float32)
    node = helper.make_node(
        "MatMulNBits", ["x", "w", "s"], ["y"], domain="com.microsoft", K=500, N=1000, bits=4, block_size=32
    )
    program = tensorc.compile(
        onnx_model([node], {"w": packed, "s": scales}, ["rows", 500], "y", tmp_path / "model.onnx")
    )
    for rows in (1, 20):
        assert error_of(program["main"](x := normal(rows, 500)), x @ w.T) < 1e-5
    assert saved_bytes(program, tmp_path) < packed.size + scales.nbytes + 60_000
