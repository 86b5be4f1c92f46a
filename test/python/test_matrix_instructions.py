"""Matrix instructions against NumPy.

The tests spread matrices over lanes by the formulas of the vendors' manuals, and not by the table that they check.
"""

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.dialects.iree import intrinsics
from tensorc.dialects.iree.tile_kinds import tiles_of
from tensorc.ir.attributes import OpaqueAttr

F16, F32, F64, I8, I32 = np.float16, np.float32, np.float64, np.int8, np.int32
F4, F8, SCALE = ml_dtypes.float4_e2m1fn, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e8m0fnu
NAMES = {F16: "f16", F32: "f32", F64: "f64", I8: "i8", I32: "i32", np.int64: "i64", np.bool_: "i1", np.int16: "i16"}
NAMES |= {F4: "f4E2M1FN", F8: "f8E4M3FN", SCALE: "f8E8M0FNU"}
MAPS = {"a": "(m, k)", "b": "(k, n)", "c": "(m, n)"}
MFMA = "#iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>"
WHOLE = "#iree_gpu.mma_semantics<distributed = false, opaque = true>"
SPREAD = "#iree_gpu.mma_semantics<distributed = true, opaque = true>"


def small(shape, dtype, seed=0):
    return np.random.default_rng([seed, *shape]).integers(-3, 4, shape).astype(F32).astype(dtype)


def spelt(shape, dtype):
    return "x".join([*map(str, shape), NAMES[np.dtype(dtype).type]])


def inner_tiled(kind, semantics, types, maps="abc", extra=""):
    loops = "(m, n, k)" if maps else "()"
    spelt_maps = ", ".join(f"affine_map<{loops} -> {MAPS.get(key, '()')}>" for key in maps or "-" * len(types))
    iterators = ", ".join(f"#linalg.iterator_type<{kind}>" for kind in ("parallel", "parallel", "reduction") if maps)
    inputs = ", ".join(f"%x{n}" for n in range(len(types) - 1))
    return (
        f"%r = iree_codegen.inner_tiled ins({inputs}) outs(%x{len(types) - 1}) <indexing_maps = [{spelt_maps}],"
        f" iterator_types = [{iterators}], kind = {kind}, semantics = {semantics}{extra}>"
        f" : {', '.join(types[:-1])} into {types[-1]}"
    )


def on_tensors(kind, arrays, semantics=WHOLE, types=None, **options):
    types = types or [f"tensor<{spelt(array.shape, array.dtype)}>" for array in arrays]
    arguments = ", ".join(f"%x{n}: {type}" for n, type in enumerate(types))
    body = inner_tiled(kind, semantics, types, **options)
    return f"func.func @main({arguments}) -> {types[-1]} {{\n{body}\nreturn %r : {types[-1]}\n}}"


def both_ways(text, *arrays):
    interpreted = tensorc.interpret(text)["main"](*arrays)
    np.testing.assert_array_equal(tensorc.compile(text)["main"](*arrays), interpreted)
    return interpreted


def test_permuted_tiles_of_dynamic_sizes():
    a, b, c = small((2, 3, 16, 16), F16), small((3, 1, 16, 2, 8), F16), small((2, 1, 16, 16), F32)
    types = ["tensor<?x?x16x16xf16>", "tensor<?x?x16x2x8xf16>", "tensor<?x?x16x16xf32>"]
    orders = ", permutations = [array<i64: 0, 1>, array<i64: 2, 0, 1>, array<i64: 1, 0>]"
    text = on_tensors(MFMA, [], types=types, extra=orders)
    expected = c + np.einsum("MKmk,KNnk->MNnm", a, b.reshape(3, 1, 16, 16), dtype=F32)
    np.testing.assert_array_equal(both_ways(text, a, b, c), expected)
    with pytest.raises(tensorc.Error, match="sizes don't agree"):
        tensorc.interpret(text)["main"](a, b[:1], c)


def test_scaled_tiles():
    kind = (
        "#iree_gpu.scaled_mma_layout<intrinsic = MFMA_SCALE_F32_32x32x64_B32,"
        " lhs_elem_type = f4E2M1FN, rhs_elem_type = f8E4M3FN, acc_elem_type = f32>"
    )
    a, b, c = small((1, 2, 32, 2, 32), F4), small((2, 1, 2, 32, 32), F8), small((1, 1, 32, 32), F32)
    scales = [(2 ** small(shape, F32)).astype(SCALE) for shape in ((1, 2, 32, 2), (2, 1, 2, 32))]
    arrays = [a, b, *scales, c]
    expected = c + np.einsum("MKmke,KNken,MKmk,KNkn->MNmn", *(x.astype(F64) for x in arrays[:-1]))
    np.testing.assert_array_equal(both_ways(on_tensors(kind, arrays, maps="ababc"), *arrays), expected)


def test_data_tiled_tiles():
    kind = (
        "#iree_gpu.data_tiled_mma_layout<intrinsic = MFMA_I32_16x16x32_I8, intrinsics_m = 3, subgroups_n = 2,"
        " intrinsics_k = 2, operands_interleaving_intrinsics_k = [0, 1]>"
    )
    a, b, c = small((3, 4, 16, 2, 8), I8), small((2, 4, 16, 2, 8), I8, 1), small((2, 3, 4, 16, 4), I32)
    text = on_tensors(kind, [a, b, c], WHOLE.replace("true", "false"), maps="")
    expected = c + np.einsum("igmrk,sgnrk->simn", a, b, dtype=I32).reshape(2, 3, 4, 4, 16).swapaxes(3, 4)
    np.testing.assert_array_equal(both_ways(text, a, b, c), expected)


@pytest.mark.parametrize(
    ("parameters", "shapes", "dtypes", "product"),
    [
        (
            "MMA_X86_AVX512VNNI_16x1x4_I32_I8_UI8, intrinsics_n = 3",
            [(16, 4), (3, 4), (3, 16)],
            (I8, I32),
            lambda a, b: b.view(np.uint8).astype(I32) @ a.T,
        ),
        (
            "MMA_X86_AVX512VNNI_16x16x2_I32_I8_CASTI16",
            [(16, 2), (16, 2), (4, 4, 4, 4)],
            (I8, I32),
            lambda a, b: (a.astype(I32) @ b.T).reshape(4, 4, 4, 4).transpose(1, 2, 0, 3),
        ),
        (
            "MMA_GENERIC_SCALAR_1x1x1_REG16, lhs_type = f16, rhs_type = f16, acc_type = f32",
            [(1, 1), (1, 1), (1, 1)],
            (F16, F32),
            lambda a, b: a @ b.T,
        ),
        (
            "MMA_RISCV_V_VFMACC_1x8VLsx1_F32_F32, intrinsics_m = 2, vlen = 256",
            [(2, 1), (32, 1), (2, 32)],
            (F32, F32),
            lambda a, b: a @ b.T,
        ),
    ],
)
def test_tiles_of_cpus(parameters, shapes, dtypes, product):
    a, b, c = small(shapes[0], dtypes[0], 2), small(shapes[1], dtypes[0], 3), small(shapes[2], dtypes[1])
    kind = f"#iree_cpu.data_tiled_mma_layout<intrinsic = {parameters}>"
    text = on_tensors(kind, [a, b, c], "#iree_cpu.mma_semantics<>", maps="")
    np.testing.assert_array_equal(both_ways(text, a, b, c), c + product(a, b))


def test_scalable_tiles_have_the_width_of_their_operands():
    kind = "#iree_cpu.data_tiled_mma_layout<intrinsic = MMA_ARM_SVE_FMLA_1x4VLx1_F32_F32, intrinsics_m = 2>"
    types = ["tensor<2x1xf32>", "tensor<?x1xf32>", "tensor<2x?xf32>"]
    a, b, c = small((2, 1), F32), small((8, 1), F32), small((2, 8), F32)
    main = tensorc.interpret(on_tensors(kind, [], "#iree_cpu.mma_semantics<>", types, maps=""))["main"]
    np.testing.assert_array_equal(main(a, b, c), c + a @ b.T)


def test_a_sum_of_negative_zeros_is_negative():
    a, b, c = np.zeros((16, 16), F16), -np.ones((16, 16), F16), np.full((16, 16), -0.0, F32)
    b[0, 1] = 1
    signs = np.signbit(tensorc.interpret(on_tensors(MFMA, [a, b, c], maps=""))["main"](a, b, c))
    assert signs[0].tolist() == [True, False, *[True] * 14]


def test_every_intrinsic_covers_its_matrices():
    """The digits along each axis count through it, with no gap and no overlap."""
    named = [("mma", name) for name in intrinsics.GPU_INTRINSICS if not name.startswith("NV_WMMA")]
    for prefix, name in [*named, *(("virtual_mma", name) for name in intrinsics.VIRTUAL_INTRINSICS)]:
        intrinsic = intrinsics.intrinsic_named(name)
        sizes = dict(zip("mnk", intrinsic.shape, strict=True), b=intrinsic.blocks)
        tiles = tiles_of(OpaqueAttr(f"iree_gpu.{prefix}_layout", name), True)
        for tile, axes in zip(tiles, ("bmk", "bkn", "bmn"), strict=True):
            for axis in axes:
                reached = 1
                for digit in sorted((d for d in tile.lanes + tile.digits if d.axis == axis), key=lambda d: d.step):
                    assert digit.size == 1 or digit.step == reached, name
                    reached *= digit.size
                assert reached == sizes[axis], name
