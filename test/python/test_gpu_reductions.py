"""Reductions and attention on the emulator: values, the number of kernels, sectors and spills."""

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.passes.targets import pipeline_for
from tensorc.runtime.gpu.emulator.driver import open_emulator

pytestmark = pytest.mark.long

DTYPES = {"f32": np.float32, "f64": np.float64, "f16": np.float16, "bf16": ml_dtypes.bfloat16}
DTYPES |= {"i8": np.int8, "i32": np.int32, "i64": np.int64, "i1": np.bool_}


def tensor(shape, element):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def random(shape, element="f32", seed=0):
    numbers = np.random.default_rng(seed).standard_normal(shape)
    return (numbers if element[0] != "i" else numbers > -2 if element == "i1" else numbers * 40).astype(DTYPES[element])


def run(text, *inputs, capability=80, **options):
    """The results, and the counts of each kernel."""
    program = tensorc.compile(text, f"sm_{capability}", device="emulator", cache=False, **options)
    with open_emulator(capability).counting(sample=8000) as kernels:
        return program["main"](*inputs), kernels


def check(text, *inputs, tolerance=1e-4, **options):
    found, kernels = run(text, *inputs, **options)
    expected = tensorc.interpret(text)["main"](*inputs)
    for pair in zip(*(each if isinstance(each, tuple) else [each] for each in (found, expected)), strict=True):
        np.testing.assert_allclose(*(np.asarray(each, np.float64) for each in pair), tolerance, tolerance)
    return kernels


def ptx_of(text, **options):
    return compile_to_llvm(tensorc.parse(text), pipeline_for("sm_80", **options)).assembly()


def assert_streams(kernels, count):
    assert [kernel.launches for kernel in kernels] == [1] * count
    sites = [site for kernel in kernels for site in kernel.global_sites]
    assert sum(site.used_bytes for site in sites) >= 0.9 * 32 * sum(site.sectors for site in sites), sites
    assert not any(kernel.occupancy.spilled_bytes for kernel in kernels)


def reduce(shape, axes, combiner="addf", element="f32", fills=False):
    """From a given init, or else from a fill, which needs no copy."""
    source, result = tensor(shape, element), tensor([n for axis, n in enumerate(shape) if axis not in axes], element)
    fill = f"""%zero = arith.constant {0.0 if "f" in element else 0} : {element}
      %empty = tensor.empty() : {result}
      %fill = linalg.fill ins(%zero : {element}) outs(%empty : {result}) -> {result}"""
    return f"""func.func @main(%x: {source}, %init: {result}) -> {result} {{
      {fill if fills else ""}
      %y = linalg.reduce {{ arith.{combiner} }} ins(%x : {source})
          outs({"%fill" if fills else "%init"} : {result}) dimensions = {list(axes)}
      return %y : {result}
    }}"""


def operands(shape, axes, element="f32"):
    return random(shape, element), random([n for axis, n in enumerate(shape) if axis not in axes], element, 1)


def softmax(shape, element="f32", axis=1):
    type = tensor(shape, element)
    return f"""func.func @main(%x: {type}) -> {type} {{
      %y = linalg.softmax dimension({axis}) ins(%x : {type}) outs(%x : {type}) -> {type}
      return %y : {type}
    }}"""


@pytest.mark.parametrize(
    ("combiner", "element"),
    [
        *(("maximumf", "bf16"), ("minnumf", "f16"), ("maximumnumf", "f32"), ("addf", "f64")),
        *(("muli", "i64"), ("maxui", "i8"), ("xori", "i32"), ("andi", "i1")),
    ],
)
def test_each_kind_of_combiner_shuffles(combiner, element):
    text = reduce([7, 77], [1], combiner, element)
    check(text, *operands([7, 77], [1], element))
    assert "shfl.sync.bfly" in ptx_of(text)


@pytest.mark.parametrize("axis", [0, 1])
def test_dynamic_sizes(axis):
    program = tensorc.compile(reduce("??", [axis], "addi", "i32"), "sm_80", device="emulator", cache=False)
    for shape in [(0, 5), (5, 0), (1, 1), (3, 2), (9, 131), (130, 1030)]:
        x, init = operands(shape, [axis], "i32")
        np.testing.assert_array_equal(program["main"](x, init), x.sum(axis) + init)


@pytest.mark.parametrize("capability", [80, 90])
@pytest.mark.parametrize(
    ("shape", "axes", "element", "kernels"),
    [
        ([300, 16], [1], "f32", 1),
        ([200, 3001], [1], "i8", 1),
        ([3, 40, 512], [0, 2], "f32", 1),
        ([500, 96], [0], "f32", 1),
        ([3000, 64], [0], "f16", 2),
        ([1 << 18], [0], "f32", 2),
    ],
)
def test_reductions_use_what_they_fetch(shape, axes, element, kernels, capability):
    text = reduce(shape, axes, "maxsi" if element == "i8" else "maximumf", element, fills=True)
    assert_streams(check(text, *operands(shape, axes, element), capability=capability), kernels)


@pytest.mark.parametrize(
    ("shape", "element", "axis"),
    [
        *(([130, 320], "f32", 1), ([1, 1000], "f32", 1), ([5, 8192], "f16", 1)),
        *(([110, 16384], "f32", 1), ([96, 256], "f32", 0)),
    ],
)
def test_softmax_is_one_kernel(shape, element, axis):
    assert_streams(check(softmax(shape, element, axis), random(shape, element), tolerance=1e-3), 1)


def test_softmax_loads_its_row_once():
    ptx = ptx_of(softmax([256, 128]))
    assert (ptx.count("ld.global"), ptx.count("ld.global.v4"), ptx.count("st.global.v4")) == (1, 1, 1)


def test_softmax_of_dynamic_rows():
    assert len(check(softmax("??"), random([11, 301]))) == 1


def test_two_results_and_a_norm():
    text = """#all = affine_map<(i, j) -> (i, j)>
    #row = affine_map<(i, j) -> (i)>
    func.func @main(%x: tensor<150x384xf32>) -> (tensor<150x384xf32>, tensor<150xf32>) {
      %c = arith.constant 0.0 : f32
      %e = tensor.empty() : tensor<150xf32>
      %zero = linalg.fill ins(%c : f32) outs(%e : tensor<150xf32>) -> tensor<150xf32>
      %s, %q = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
          ins(%x : tensor<150x384xf32>) outs(%zero, %zero : tensor<150xf32>, tensor<150xf32>) {
      ^bb0(%a: f32, %sum: f32, %squares: f32):
        %square = arith.mulf %a, %a : f32
        %0 = arith.addf %sum, %a : f32
        %1 = arith.addf %squares, %square : f32
        linalg.yield %0, %1 : f32, f32
      } -> (tensor<150xf32>, tensor<150xf32>)
      %y = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
          ins(%x, %q : tensor<150x384xf32>, tensor<150xf32>) outs(%x : tensor<150x384xf32>) {
      ^bb0(%a: f32, %squares: f32, %out: f32):
        %scale = math.rsqrt %squares : f32
        %0 = arith.mulf %a, %scale : f32
        linalg.yield %0 : f32
      } -> tensor<150x384xf32>
      return %y, %s : tensor<150x384xf32>, tensor<150xf32>
    }"""
    assert_streams(check(text, random([150, 384])), 1)


@pytest.mark.parametrize("length", [40, 1024])
def test_argmax(length):
    source = tensor([120, length], "f32")
    text = f"""#all = affine_map<(i, j) -> (i, j)>
    #row = affine_map<(i, j) -> (i)>
    func.func @main(%x: {source}) -> tensor<120xi64> {{
      %lowest = arith.constant 0xFF800000 : f32
      %zero = arith.constant 0 : i64
      %floats = tensor.empty() : tensor<120xf32>
      %places = tensor.empty() : tensor<120xi64>
      %least = linalg.fill ins(%lowest : f32) outs(%floats : tensor<120xf32>) -> tensor<120xf32>
      %first = linalg.fill ins(%zero : i64) outs(%places : tensor<120xi64>) -> tensor<120xi64>
      %m, %at = linalg.generic {{indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}}
          ins(%x : {source}) outs(%least, %first : tensor<120xf32>, tensor<120xi64>) {{
      ^bb0(%a: f32, %best: f32, %place: i64):
        %j = linalg.index 1 : index
        %here = arith.index_cast %j : index to i64
        %most = arith.maximumf %a, %best : f32
        %is_better = arith.cmpf ogt, %a, %best : f32
        %0 = arith.select %is_better, %here, %place : i64
        linalg.yield %most, %0 : f32, i64
      }} -> (tensor<120xf32>, tensor<120xi64>)
      return %at : tensor<120xi64>
    }}"""
    x = random([120, length]).round()
    x[3, 17] = np.nan
    assert_streams(check(text, x), 1)


@pytest.mark.parametrize(
    ("op", "filter", "stride", "padding"),
    [
        ("depthwise_conv_2d_nchw_chw", [6, 3, 3], 1, 1),
        ("pooling_nchw_max", [3, 3], 2, 1),
        ("pooling_nchw_sum", [2, 2], 2, 0),
    ],
)
def test_windows_use_what_they_fetch(op, filter, stride, padding):
    side = (64 + 2 * padding - filter[-1]) // stride + 1
    source, padded, result = (tensor([1, 6, n, n], "f32") for n in (64, 64 + 2 * padding, side))
    text = f"""func.func @main(%x: {source}, %w: {tensor(filter, "f32")}) -> {result} {{
      %zero = arith.constant 0.0 : f32
      %padded = tensor.pad %x low[0, 0, {padding}, {padding}] high[0, 0, {padding}, {padding}] {{
      ^bb0(%n: index, %c: index, %i: index, %j: index):
        tensor.yield %zero : f32
      }} : {source} to {padded}
      %empty = tensor.empty() : {result}
      %fill = linalg.fill ins(%zero : f32) outs(%empty : {result}) -> {result}
      %y = linalg.{op} {{dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>}}
          ins(%padded, %w : {padded}, {tensor(filter, "f32")}) outs(%fill : {result}) -> {result}
      return %y : {result}
    }}"""
    assert_streams(check(text, random([1, 6, 64, 64]), random(filter)), 1)


def attention(queries, keys, element="f32", features=32, heads=3):
    q, k, mask = (
        tensor(shape, element) for shape in ([heads, queries, features], [heads, keys, features], [queries, keys])
    )
    maps = ("b, m, d", "b, k, d", "b, k, n", "", "m, k", "b, m, n")
    return f"""func.func @main(%q: {q}, %k: {k}, %v: {k}, %mask: {mask}) -> {q} {{
      %scale = arith.constant 0.25 : {element}
      %o = iree_linalg_ext.attention
          {{indexing_maps = [{", ".join(f"affine_map<(b, m, d, k, n) -> ({each})>" for each in maps)}]}}
          ins(%q, %k, %v, %scale, %mask : {q}, {k}, {k}, {element}, {mask}) outs(%q : {q}) {{
      ^bb0(%score: f32):
        iree_linalg_ext.yield %score : f32
      }} -> {q}
      return %o : {q}
    }}"""


def attention_operands(queries, keys, element="f32", features=32, heads=3):
    """Among the rows are one that is all masked, one that starts so, one with a NaN and one with an infinity."""
    q, k, v = (random([heads, n, features], element, seed) for seed, n in enumerate((queries, keys, keys)))
    mask = random([queries, keys], element)
    if queries > 4 and keys:
        mask[0], mask[1, :-1], mask[2, -1], mask[3, 0] = -np.inf, -np.inf, np.nan, np.inf
        v[0, 0, 1] = np.inf
    return q, k, v, mask


@pytest.mark.parametrize("capability", [80, 90])
@pytest.mark.parametrize(
    ("element", "sizes"), [("f32", (96, 192)), ("f16", (128, 256)), ("bf16", (70, 150)), ("f32", (33, 101))]
)
def test_attention_is_one_kernel(element, sizes, capability):
    tolerance = {"f32": 1e-4, "f16": 2e-3, "bf16": 2e-2}[element]
    inputs = attention_operands(*sizes, element)
    (kernel,) = check(attention(*sizes, element), *inputs, tolerance=tolerance, capability=capability)
    assert not kernel.occupancy.spilled_bytes
    # Only the result is stored.
    stored = sum(site.used_bytes for site in kernel.global_sites if site.kind == "store") / kernel.counted_blocks
    assert stored * kernel.blocks < 2 * inputs[0].nbytes


@pytest.mark.parametrize("options", [{}, {"tiny_tiles": True}])
def test_attention_weighs_extreme_values_under_the_final_maximum(options):
    """The maximum grows by 60 twice, so the first keys' weights vanish though neither factor does."""
    q, k, v = (np.zeros((1, n, 32), np.float32) for n in (5, 192, 192))
    mask = np.tile(np.repeat(np.float32([0, 60, 120]), 64), (5, 1))
    v[0, 0, 0], v[0, :64, 1] = np.inf, 3e38
    program = tensorc.compile(attention(5, 192, heads=1), "sm_80", device="emulator", cache=False, **options)
    np.testing.assert_array_equal(program["main"](q, k, v, mask), np.broadcast_to([np.nan, *[0] * 31], q.shape))
    v[0], v[0, :64], mask[:, 64:] = -0.0, -1, 120
    assert not np.signbit(program["main"](q, k, v, mask)).any()


@pytest.mark.parametrize(("shape", "axis"), [([7, 77], 1), ([3, 4000], 1), ([500, 96], 0)])
def test_a_sum_of_negative_zeros_is_one(shape, axis):
    x, init = (np.full_like(each, -0.0) for each in operands(shape, [axis]))
    assert np.signbit(run(reduce(shape, [axis]), x, init)[0]).all()


@pytest.mark.parametrize(("element", "options"), [("f32", {}), ("f16", {}), ("f32", {"tiny_tiles": True})])
def test_attention_of_dynamic_lengths(element, options):
    text = attention("?", "?", element, heads="?")
    program = tensorc.compile(text, "sm_80", device="emulator", cache=False, **options)
    for sizes in [(5, 0), (0, 5), (1, 1), (37, 70)]:
        inputs = attention_operands(*sizes, element, heads=2)
        with open_emulator(80).counting(sample=1) as kernels:
            found = program["main"](*inputs)
        np.testing.assert_allclose(found, tensorc.interpret(text)["main"](*inputs), 2e-3, 2e-3)
    assert len(kernels) == 1


@pytest.mark.parametrize(
    ("element", "queries", "keys", "body"),
    [
        ("float16", [1, 4, "n", 80], [1, 2, "n", 80], "y = Attention<is_causal = 1>(q, k, v)"),
        ("float", [1, 4, 1, 64], [1, 4, 300, 64], "y = Attention(q, k, v)"),
        ("float16", [32, 64], [1024, 64], "t = Transpose(k) s = MatMul(q, t) p = Softmax(s) y = MatMul(p, v)"),
    ],
)
def test_attention_from_onnx(element, queries, keys, body, tmp_path):
    parser = pytest.importorskip("onnx.parser")
    q, k = (f"{element}[{', '.join(map(str, shape))}]" for shape in (queries, keys))
    text = f'<ir_version: 10, opset_import: ["": 23]> main ({q} q, {k} k, {k} v) => ({q} y) {{ {body} }}'
    (path := tmp_path / "model.onnx").write_bytes(parser.parse_model(text).SerializeToString())
    shapes = ([70 if size == "n" else size for size in shape] for shape in (queries, keys, keys))
    inputs = [random(shape, "f32" if element == "float" else "f16", seed) for seed, shape in enumerate(shapes)]
    (kernel,) = check(path, *inputs, tolerance=1e-2 if element == "float16" else 1e-4)
    assert not kernel.occupancy.spilled_bytes
    assert any(site.kind == "ldmatrix" for site in kernel.shared_sites) == (element == "float16")


def test_a_given_tile_too_large_for_shared_memory():
    type = tensor([4, 32768], "f32")
    text = f"""func.func @main(%x: {type}) -> {type} {{
      %y = linalg.exp {{lowering_config = #iree_gpu.lowering_config<{{workgroup = [2, 0], promote_operands = [0]}}>}}
          ins(%x : {type}) outs(%x : {type}) -> {type}
      return %y : {type}
    }}"""
    assert len(check(text, random([4, 32768]))) == 1


def test_weights_are_rounded_for_the_tensor_cores_only_with_fast_math():
    text = attention(64, 128, "f16")
    exact, fast = (ptx_of(text, fast_math=each).count("mma.sync") for each in (False, True))
    assert 0 < exact < fast
    q, k, v, mask = attention_operands(64, 128, "f16")
    check(text, q, k, np.nan_to_num(v, posinf=1), mask, tolerance=5e-3, fast_math=True)
