"""Matrix instructions against NumPy.

The tests spread matrices over lanes by the formulas of the vendors' manuals, and not by the table that they check.
"""

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.dialects.iree import intrinsics
from tensorc.dialects.iree.tile_kinds import tiles_of
from tensorc.interpreter.rounding import Rounding
from tensorc.interpreter.watch import Watch, watched_by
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


@pytest.mark.parametrize(("variant", "direction"), [(0, 1), (1, -1)])
def test_only_a_sum_that_rounds_is_free_to_move(variant, direction):
    a, b, c = np.ones((16, 16), F16), np.ones((16, 16), F16), np.zeros((16, 16), F32)
    watch = Watch()
    watch.rounding = Rounding(variant)
    with watched_by(watch):
        main = tensorc.interpret(on_tensors(MFMA, [a, b, c], maps=""))["main"]
        assert (main(a, b, c) == 16).all()
        assert 0 < direction * (main(a, b, c + F32(0.1))[0, 0] - F32(16.1)) < 1e-4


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


def on_lanes(body, result, *operands, buffers=(), lanes=None, sanitize=False):
    """Runs `body` with `%xN` as each lane's row of operand N, `%mN` as a buffer and `%lane`; gives all lanes' `%r`.

    `result` is the shape and dtype of that. The arrays have the leading axes [subgroup, lane].
    """
    subgroups, lane_count = operands[0].shape[:2] if operands else (1, lanes)
    out = np.zeros((subgroups, lane_count, *result[0]), result[1])
    rows = [np.ascontiguousarray(x).reshape(subgroups * lane_count, *x.shape[2:]) for x in (*operands, out)]
    types = [f"memref<{spelt(row.shape, row.dtype)}>" for row in rows]

    def access(n):
        place, shape = f"%rows{n}[%thread{', %zero' * (rows[n].ndim - 1)}] : {types[n]}", rows[n].shape[1:]
        return ("vector", f"{place}, vector<{spelt(shape, rows[n].dtype)}>") if shape else ("memref", place)

    arguments = [f"%rows{n}: {type}" for n, type in enumerate(types)]
    arguments += [f"%m{n}: memref<{spelt(x.shape, x.dtype)}{space}>" for n, (x, space) in enumerate(buffers)]
    loads = "\n".join(f"%x{n} = {access(n)[0]}.load {access(n)[1]}" for n in range(len(operands)))
    text = f"""
    func.func @main({", ".join(arguments)}) attributes {{translation_info = #iree_codegen.translation_info<
        pipeline = None workgroup_size = [{subgroups * lane_count}, 1, 1] subgroup_size = {lane_count}>}} {{
      %zero = arith.constant 0 : index
      %thread = gpu.thread_id x
      %lane = gpu.lane_id
      {loads}
      {body}
      {access(-1)[0]}.store %r, {access(len(operands))[1]}
      return
    }}"""
    tensorc.interpret(text, sanitize=sanitize)["main"](*rows, *(array for array, _ in buffers))
    return out


def type_of(lanes):
    text = spelt(lanes.shape[2:], lanes.dtype)
    return f"vector<{text}>" if lanes.ndim > 2 else text


def spread(matrices, lane_count, shape, place):
    """What each lane holds, where `place(lane, register)` gives the position in a matrix."""
    lanes, registers = np.indices((lane_count, np.prod(shape, dtype=int)))
    return matrices[(slice(None), *place(lanes, registers))].reshape(len(matrices), lane_count, *shape)


def check_product(body, matrices, lane_count, shapes, places, expected=None):
    a, b, c = matrices
    operands = [spread(*each) for each in zip(matrices, [lane_count] * 3, shapes, places, strict=True)]
    expected = (a.astype(F64) @ b.astype(F64) + c) if expected is None else expected
    found = on_lanes(body.format(*map(type_of, operands)), (shapes[2], c.dtype), *operands)
    np.testing.assert_array_equal(found, spread(expected, lane_count, shapes[2], places[2]))


def matrices_of(m, n, k, factor, total, batch=(2,)):
    return small((*batch, m, k), factor, 1), small((*batch, k, n), factor, 2), small((*batch, m, n), total, 3)


def ptx_places(run):
    """A register has `run` elements of a factor."""
    return (
        lambda lane, i: (lane // 4 + i // run % 2 * 8, lane % 4 * run + i % run + i // (2 * run) * 4 * run),
        lambda lane, i: (lane % 4 * run + i % run + i // run * 4 * run, lane // 4),
        lambda lane, i: (lane // 4 + i // 2 * 8, lane % 4 * 2 + i % 2),
    )


def mma_sync(shape, flags=""):
    return f"%r = nvgpu.mma.sync(%x0, %x1, %x2) mmaShape = {shape} {flags} : ({{0}}, {{1}}, {{2}}) -> {{2}}"


@pytest.mark.parametrize(
    ("depth", "factor", "total"),
    [(8, F16, F16), (16, F16, F32), (16, I8, I32), (32, I8, I32), (32, F8, F32), (4, F32, F32), (8, F64, F64)],
)
def test_mma_sync(depth, factor, total):
    run = max(4 // np.dtype(factor).itemsize, 1)
    shapes = [(depth // (2 * run), run), (depth // (4 * run), run), (2, 2)]
    check_product(mma_sync([16, 8, depth]), matrices_of(16, 8, depth, factor, total), 32, shapes, ptx_places(run))


def test_mma_sync_saturates_and_drops_the_low_bits_of_tf32():
    a, b, c = np.ones((1, 16, 16), I8), np.ones((1, 16, 8), I8), np.full((1, 16, 8), 2**31 - 3, I32)
    shapes = [(2, 4), (1, 4), (2, 2)]
    check_product(mma_sync([16, 8, 16]), (a, b, c), 32, shapes, ptx_places(4), np.full(c.shape, 2**31 - 1))
    a, b, c = np.full((1, 16, 4), 1 + 2**-10 + 2**-11, F32), np.ones((1, 4, 8), F32), np.zeros((1, 16, 8), F32)
    body, shapes = mma_sync([16, 8, 4], "tf32Enabled"), [(2, 1), (1, 1), (2, 2)]
    check_product(body, (a, b, c), 32, shapes, ptx_places(1), np.full(c.shape, 4 + 2**-8))


def test_distributed_tiles_of_nvidia_have_rows_before_depth():
    kind = "#iree_gpu.mma_layout<NV_MMA_SYNC_F32_16x8x16_F16>"
    lhs, *others = ptx_places(2)
    places = [lambda lane, i: lhs(lane, i % 2 + i // 4 * 2 + i // 2 % 2 * 4), *others]
    body = inner_tiled(kind, SPREAD, ["{0}", "{1}", "{2}"], maps="")
    check_product(body, matrices_of(16, 8, 16, F16, F32), 32, [(2, 2, 2), (2, 2), (2, 2)], places)


def cdna_places(size, run):
    return (
        lambda lane, i: (lane % size, lane // size * run + i),
        lambda lane, i: (lane // size * run + i, lane % size),
        lambda lane, i: (i // 4 * 8 + lane // size * 4 + i % 4, lane % size),
    )


def amd(op, flags=""):
    return f"%r = amdgpu.{op} %x0 * %x1 + %x2 {flags} : {{0}}, {{1}}, {{2}}"


@pytest.mark.parametrize(
    ("size", "depth", "factor", "total"), [(16, 16, F16, F32), (32, 8, F16, F32), (32, 2, F32, F32), (16, 64, I8, I32)]
)
def test_mfma(size, depth, factor, total):
    run = size * depth // 64
    shapes = [*[(run,) if run > 1 else ()] * 2, (size * size // 64,)]
    matrices = matrices_of(size, size, depth, factor, total)
    check_product(amd(f"mfma {size}x{size}x{depth}"), matrices, 64, shapes, cdna_places(size, run))


def test_mfma_of_f64_interleaves_its_rows_and_negates():
    a, b, c = matrices = matrices_of(16, 16, 4, F64, F64)
    places = [*cdna_places(16, 1)[:2], lambda lane, i: (4 * i + lane // 16, lane % 16)]
    check_product(amd("mfma 16x16x4", "negateA"), matrices, 64, [(), (), (4,)], places, c - a @ b)


@pytest.mark.parametrize(
    ("flags", "lhs_blocks", "rhs_blocks"),
    [
        ("", [0, 1, 2, 3], [0, 1, 2, 3]),
        ("cbsz(1) abid(1)", [1, 1, 3, 3], [0, 1, 2, 3]),
        ("blgp(rotate_16_right)", [0, 1, 2, 3], [1, 2, 3, 0]),
        ("cbsz(2) abid(2) blgp(bcast_second_32)", [2, 2, 2, 2], [2, 3, 2, 3]),
    ],
)
def test_mfma_of_blocks(flags, lhs_blocks, rhs_blocks):
    a, b, c = matrices = matrices_of(16, 16, 4, F16, F32, batch=(1, 4))
    places = (
        lambda lane, i: (lane // 16, lane % 16, i),
        lambda lane, i: (lane // 16, i, lane % 16),
        lambda lane, i: (i // 4, lane // 16 * 4 + i % 4, lane % 16),
    )
    expected = c + a[:, lhs_blocks] @ b[:, rhs_blocks]
    check_product(amd("mfma blocks(4) 16x16x4", flags), matrices, 64, [(4,), (4,), (16,)], places, expected)


def test_column_major_tiles():
    body = inner_tiled(MFMA.replace(">", ", col_major = true>"), SPREAD, ["{0}", "{1}", "{2}"], maps="")
    lhs, rhs, _ = cdna_places(16, 4)
    check_product(body, matrices_of(16, 16, 16, F16, F32), 64, [(4,)] * 3, [lhs, rhs, lhs])


def test_wmma():
    places = (
        lambda lane, i: (lane % 16, i),
        lambda lane, i: (i, lane % 16),
        lambda lane, i: (2 * i + lane // 16, lane % 16),
    )
    a, b, c = matrices = matrices_of(16, 16, 16, I8, I32)
    unsigned = c + a.view(np.uint8).astype(I32) @ b
    check_product(amd("wmma 16x16x16", "unsignedA"), matrices, 32, [(16,), (16,), (8,)], places, unsigned)
    rdna4 = [*cdna_places(16, 8)[:2], lambda lane, i: (lane // 16 * 8 + i, lane % 16)]
    check_product(amd("wmma 16x16x16"), matrices_of(16, 16, 16, F16, F32), 32, [(8,)] * 3, rdna4)


def test_wmma_of_rdna3_leaves_the_other_half_of_each_register():
    ones, start = np.ones((1, 32, 16), F16), small((1, 32, 16), F16)
    body = amd("wmma 16x16x16", "subwordOffset(1)").format(*["vector<16xf16>"] * 3)
    np.testing.assert_array_equal(on_lanes(body, ((16,), F16), ones, ones, start), start + np.tile([0, 16], 8))


def test_scaled_mfma():
    a, b, c = matrices = matrices_of(16, 16, 128, F4, F32, batch=(1,))
    places, scales = cdna_places(16, 32), (2 ** small((1, 64, 4), F32)).astype(SCALE)
    operands = [spread(*each) for each in zip(matrices, [64] * 3, [(32,), (32,), (4,)], places, strict=True)]
    body = "%r = amdgpu.scaled_mfma 16x16x128 (%x3[1] * %x0) * (%x3[2] * %x1) + %x2 : {3}, {0}, {3}, {1}, {2}"
    found = on_lanes(body.format(*map(type_of, [*operands, scales])), ((4,), F32), *operands, scales)
    lhs_scales, rhs_scales = (scales[0, :, n].astype(F64).reshape(4, 16).repeat(32, 0) for n in (1, 2))
    expected = c + (a.astype(F64) * lhs_scales.T) @ (b.astype(F64) * rhs_scales)
    np.testing.assert_array_equal(found, spread(expected, 64, (4,), places[2]))


def test_sparse_mfma_reads_only_the_rows_that_it_picks():
    a, (_, b, c) = small((2, 16, 16), F16), matrices_of(16, 16, 32, F16, F32)
    b[:, 0::4] = np.inf
    # The second byte picks 1 and 3 from the first four, and 2 and 3 from the next.
    positions = np.broadcast_to(np.array([0, 0b11_10_11_01, 0, 0], np.uint8).view(I8), (2, 64, 4))
    lhs, _, total = cdna_places(16, 4)
    operands = [spread(a, 64, (4,), lhs), spread(b, 64, (8,), cdna_places(16, 8)[1]), spread(c, 64, (4,), total)]
    body = amd("sparse_mfma 16x16x32", "sparse(%x3 : vector<4xi8>) abid(1)").format(*map(type_of, operands))
    expected = c + a @ b[:, np.add.outer(np.arange(0, 32, 8), [1, 3, 6, 7]).ravel()]
    np.testing.assert_array_equal(on_lanes(body, ((4,), F32), *operands, positions), spread(expected, 64, (4,), total))


def test_an_instruction_needs_its_own_number_of_lanes():
    operands = [np.zeros((1, 32), F32), np.zeros((1, 32), F32), np.zeros((1, 32, 4), F32)]
    with pytest.raises(tensorc.Error, match=r"64.*32|32.*64"):
        on_lanes(amd("mfma 16x16x4").format(*map(type_of, operands)), ((4,), F32), *operands)


@pytest.mark.parametrize("body", [amd("mfma 16x16x16"), inner_tiled(MFMA, SPREAD, ["{0}", "{1}", "{2}"], maps="")])
def test_what_lanes_do_together_is_not_compiled(body):
    types = ["vector<4xf16>", "vector<4xf16>", "vector<4xf32>"]
    text = f"func.func @main(%x0: {{0}}, %x1: {{1}}, %x2: {{2}}) -> {{2}} {{{{\n{body}\nreturn %r : {{2}}\n}}}}"
    with pytest.raises(tensorc.Error, match="is for a GPU, and can't be compiled"):
        tensorc.compile(text.format(*types))


OLD = -1
MOVES = {
    "amdgpu.dpp %old %x0 quad_perm([1, 0, 3, 3])": lambda n: n - n % 4 + [1, 0, 3, 3][n % 4],
    "amdgpu.dpp %old %x0 row_shl(3 : i32)": lambda n: n + 3 if n % 16 < 13 else OLD,
    "amdgpu.dpp %old %x0 row_shr(3 : i32) bound_ctrl(true)": lambda n: n - 3 if n % 16 > 2 else 0,
    "amdgpu.dpp %old %x0 row_ror(1 : i32) bank_mask(1)": lambda n: OLD if n % 16 > 3 else n - 1 if n % 16 else n + 15,
    "amdgpu.dpp %old %x0 wave_shl": lambda n: n + 1 if n < 63 else OLD,
    "amdgpu.dpp %old %x0 wave_ror": lambda n: (n - 1) % 64,
    "amdgpu.dpp %old %x0 row_mirror": lambda n: n // 16 * 16 + 15 - n % 16,
    "amdgpu.dpp %old %x0 row_half_mirror": lambda n: n // 8 * 8 + 7 - n % 8,
    "amdgpu.dpp %old %x0 row_bcast_15 row_mask(10)": lambda n: [OLD, 15, OLD, 47][n // 16],
    "amdgpu.dpp %old %x0 row_bcast_31": lambda n: OLD if n < 32 else 31,
    "amdgpu.swizzle_bitmode %x0 28 1 4": lambda n: (n // 4 * 4 + 1) ^ 4,
    "amdgpu.permlane_swap %x0 16": lambda n: n + 16 if n % 32 < 16 else n - 16,
    "amdgpu.permlane_swap %x0 32": lambda n: (n + 32) % 64,
    "amdgpu.permlane_var %x0, %five cross(true)": lambda n: [21, 5, 53, 37][n // 16],
    "rocdl.readfirstlane %x0": lambda n: 0,
}
MOVES = {f"{op} : i32": source for op, source in MOVES.items()} | {
    "rocdl.readlane %x0, %five : (i32, i32) -> i32": lambda n: 5,
    "rocdl.permlanex16 %old, %x0, %five, %old, true, false : i32, i32": lambda n: (
        (n // 16 ^ 1) * 16 + [5, *[0] * 7, *[15] * 8][n % 16]
    ),
}


@pytest.mark.parametrize("op", MOVES)
def test_moves_between_lanes(op):
    body = f"%old = arith.constant {OLD} : i32\n%five = arith.constant 5 : i32\n%r = {op}"
    found = on_lanes(body, ((), I32), np.arange(64, dtype=I32)[None])
    assert found[0].tolist() == list(map(MOVES[op], range(64)))


@pytest.mark.parametrize(
    ("op", "expected"), [("rocdl.readfirstlane %x0", [2, 2, 2]), ("amdgpu.dpp %two %x0 wave_shr", [2, 2, 3])]
)
def test_moves_skip_the_lanes_that_are_not_running(op, expected):
    body = f"""
      %two = arith.constant 2 : i32
      %runs = arith.cmpi sge, %x0, %two : i32
      %r = scf.if %runs -> i32 {{
        %moved = {op} : i32
        scf.yield %moved : i32
      }} else {{
        scf.yield %x0 : i32
      }}"""
    assert on_lanes(body, ((), I32), np.arange(64, dtype=I32)[None])[0, :5].tolist() == [0, 1, *expected]


def test_ballot():
    found = on_lanes("%r = rocdl.ballot %x0 : i64", ((), np.int64), np.isin(np.arange(128), [0, 3, 127]).reshape(2, 64))
    assert found[:, 7].tolist() == [9, -(2**63)]


SHARED = ", #gpu.address_space<workgroup>"
ROW_AND_COLUMN = "%row = arith.index_cast %x0 : i32 to index\n%column = arith.index_cast %x1 : i32 to index"


def load_at(op, count, table, rows, columns, space=SHARED):
    body = f"{ROW_AND_COLUMN}\n%r = {op.format('%m0[%row, %column]')}"
    body += f" : memref<{spelt(table.shape, table.dtype)}{space}> -> vector<{spelt(count, table.dtype)}>"
    return on_lanes(
        body, (count, table.dtype), rows[None].astype(I32), columns[None].astype(I32), buffers=[(table, space)]
    )


def test_ldmatrix_loads_the_fragments_of_mma_sync():
    table, lanes, (lhs, rhs, _) = np.arange(256, dtype=F16).reshape(16, 16), np.arange(32), ptx_places(2)
    found = load_at("nvgpu.ldmatrix {} numTiles = 4 transpose = false", (4, 2), table, lanes % 16, lanes // 16 * 8)
    np.testing.assert_array_equal(found, spread(table[None], 32, (4, 2), lhs))
    # Only the first 16 lanes give addresses.
    found = load_at("nvgpu.ldmatrix {} numTiles = 2 transpose = true", (2, 2), table, lanes, lanes * 0 + 8)
    np.testing.assert_array_equal(found, spread(table[None, :, 8:], 32, (2, 2), rhs))
    with pytest.raises(tensorc.Error, match="reaches element 256 of a memref that spans 256"):
        load_at("nvgpu.ldmatrix {} numTiles = 2 transpose = true", (2, 2), table, lanes, lanes * 0 + 12)


def test_transposing_loads():
    table, lanes = np.arange(256, dtype=F16).reshape(16, 16), np.arange(64)
    found = load_at("amdgpu.transpose_load {}", (4,), table, lanes // 4, lanes % 4 * 4)
    np.testing.assert_array_equal(found, spread(table[None], 64, (4,), cdna_places(16, 4)[1]))
    lanes = lanes[:32]
    found = load_at("amdgpu.global_transpose_load {}", (8,), table, lanes % 8 + lanes // 16 * 8, lanes & 8, space="")
    np.testing.assert_array_equal(found, spread(table[None], 32, (8,), cdna_places(16, 8)[1]))


def test_subgroup_matrices():
    a, b, out = small((20, 24), F16), small((16, 16), F16), np.zeros((16, 16), F32)
    lhs, rhs, sums = (
        f'!gpu.mma_matrix<16x16x{x}, "{role}Op">' for x, role in (("f16", "A"), ("f16", "B"), ("f32", "C"))
    )
    body = f"""
      %one = arith.constant 1.0 : f32
      %two = arith.constant 2 : index
      %a = gpu.subgroup_mma_load_matrix %m0[%two, %two] leadDimension 24 : memref<20x24xf16> -> {lhs}
      %b = gpu.subgroup_mma_load_matrix %m1[%zero, %zero] leadDimension 16 transpose : memref<16x16xf16> -> {rhs}
      %c = gpu.subgroup_mma_constant_matrix %one : {sums}
      %d = gpu.subgroup_mma_compute %a, %b, %c b_transpose : {lhs}, {rhs} -> {sums}
      %e = gpu.subgroup_mma_elementwise subf %c, %d : ({sums}, {sums}) -> {sums}
      %r = gpu.subgroup_mma_extract_thread_local %e[%two] : {sums} -> f32
      %f = gpu.subgroup_mma_insert_thread_local %one, %e[%two] : f32, {sums} -> {sums}
      gpu.subgroup_mma_store_matrix %f, %m2[%zero, %zero] leadDimension 16 : {sums}, memref<16x16xf32>"""
    found = on_lanes(body, ((), F32), buffers=[(a, ""), (b, ""), (out, "")], lanes=32, sanitize=True)
    expected = -(a[2:18, 2:18] @ b.T).reshape(32, 8)
    np.testing.assert_array_equal(found[0], expected[:, 2])
    expected[:, 2] = 1
    np.testing.assert_array_equal(out.reshape(32, 8), expected)


def call(body, result, *arrays):
    arguments = ", ".join(f"%x{n}: {type_of(np.asarray(x)[None, None])}" for n, x in enumerate(arrays))
    text = f"func.func @main({arguments}) -> {result} {{\n%r = {body}\nreturn %r : {result}\n}}"
    return np.asarray(tensorc.interpret(text)["main"](*arrays)).astype(F64).tolist()


def test_packed_conversions():
    packed, four, pair = np.array([1, 2, 3, 5], F8), "vector<4xf8E4M3FN>", "vector<2xf32>"
    assert call(f"amdgpu.ext_packed_fp8 %x0[3] : {four} to f32", "f32", packed) == 5
    assert call(f"amdgpu.ext_packed_fp8 %x0[1] : {four} to {pair}", pair, packed) == [3, 5]
    assert call(f"amdgpu.scaled_ext_packed %x0[1], %x1 : {four} to {pair}", pair, packed, F32(5)) == [12, 20]
    body = f"amdgpu.packed_trunc_2xfp8 %x0, %x1 into %x2[word 1] : f32 to {four} into {four}"
    assert call(body, four, F32(17.5), F32(-0.5), packed) == [1, 2, 18, -0.5]
    body = f"amdgpu.packed_scaled_trunc %x0 into %x2[0], %x1 : {pair} to {four} into {four}"
    assert call(body, four, np.array([6, 35], F32), F32(2), packed) == [3, 18, 3, 5]


def test_dots_and_reciprocals():
    bytes, dot = np.array([-1, 2, 0, 1], I8), "amdgpu.dot %x0 * %x0 + %x1 {} : vector<4xi8>, vector<4xi8>, i32"
    assert call(dot.format("unsignedB"), "i32", bytes, I32(1)) == -249
    assert call(dot.format("clamp"), "i32", bytes, I32(2**31 - 2)) == 2**31 - 1
    body = "nvgpu.rcp %x0 <approx = true, ftz = true> : vector<3xf32>"
    assert call(body, "vector<3xf32>", np.array([4, -1e-38, 3e38], F32)) == [0.25, -np.inf, 0]


FAT = "#amdgpu.address_space<fat_raw_buffer>"
CHECKED = f"memref<2x4xf32, {FAT}>"


def on_checked_buffer(body, table, rows, columns, result=(2,), clauses=""):
    """`%b` is rows 1 and 2 of a table with 4 columns."""
    view = "memref<2x4xf32, strided<[4, 1], offset: 4>>"
    start = f"""
      {ROW_AND_COLUMN}
      %bytes = arith.constant 20 : i64
      %nine = arith.constant 9.0 : f32
      %view = memref.subview %m0[1, 0] [2, 4] [1, 1] : memref<4x4xf32> to {view}
      %b = amdgpu.fat_raw_buffer_cast %view {clauses} resetOffset : {view} to {CHECKED}"""
    return on_lanes(f"{start}\n{body}", (result, F32), I32([rows]), I32([columns]), buffers=[(table, "")])[0].tolist()


def test_checked_buffers_read_zeros_past_their_end():
    table, places = np.arange(16, dtype=F32).reshape(4, 4), ([0, 0, 1, 2, -1], [0, 3, 3, 0, 0])
    load = f"%r = vector.load %b[%row, %column] : {CHECKED}, vector<2xf32>"
    assert on_checked_buffer(load, table, *places) == [[4, 5], [7, 8], [11, 0], [0, 0], [0, 0]]
    assert on_checked_buffer(load, table, [0, 1], [2, 0], clauses="validBytes(%bytes)") == [[6, 7], [8, 0]]
    read = f"%r = vector.transfer_read %b[%row, %column], %nine : {CHECKED}, vector<2xf32>"
    assert on_checked_buffer(read, table, *places) == [[4, 5], [7, 9], [11, 9], [0, 0], [0, 0]]
    load = f"%r = memref.load %b[%row, %column] : {CHECKED}"
    assert on_checked_buffer(load, table, *places, result=()) == [4, 7, 11, 0, 0]


def test_checked_buffers_drop_writes_past_their_end():
    table = np.zeros((4, 4), F32)
    body = f"""
      %r = vector.broadcast %nine : f32 to vector<2xf32>
      vector.store %r, %b[%row, %column] : {CHECKED}, vector<2xf32>"""
    on_checked_buffer(body, table, [0, 1, 2], [-1, 3, 2])
    assert np.flatnonzero(table).tolist() == [4, 11]


def test_raw_buffer_accesses():
    table, type = np.arange(4, dtype=F32), "memref<4xf32>, i32"
    body = f"""
      %v = amdgpu.raw_buffer_load %m0[%x0] indexOffset(1) : {type} -> f32
      amdgpu.raw_buffer_store %v -> %m1[%x0] sgprOffset(%x0) : f32 -> {type}
      %first = arith.constant 0 : i32
      %sum = amdgpu.raw_buffer_atomic_fadd %v -> %m0[%first] : f32 -> {type}
      %r = amdgpu.raw_buffer_atomic_cmpswap %sum, %v -> %m1[%first] : f32 -> {type}"""
    stored = np.full(4, -1, F32)
    found = on_lanes(body, ((), F32), I32([[0, 1, 2, 3]]), buffers=[(table, ""), (stored, "")])
    assert (table.tolist(), stored.tolist(), found[0].tolist()) == ([6, 1, 2, 3], [6, -1, 2, -1], [1, 0, 0, 0])


@pytest.mark.parametrize(("kind", "dtype", "expected"), [("fmax", F32, 7), ("smax", I32, 7), ("umin", I32, 2)])
def test_raw_buffer_extremes(kind, dtype, expected):
    cell, name = np.array([3], dtype), NAMES[dtype]
    body = f"%r = amdgpu.raw_buffer_atomic_{kind} %x0 -> %m0[%x1] : {name} -> memref<1x{name}>, i32"
    on_lanes(body, ((), dtype), dtype([[-1, 7, 2, 9]]), I32([[0, 0, 0, 1]]), buffers=[(cell, "")])
    assert cell[0] == expected


STAGE = f"memref<2x8xf32{SHARED}>"


def copy_in_two_groups(wait, barrier="gpu.barrier", sanitize=False):
    """Each of two lanes copies half of both rows, and reads what the other copied. The last element is left out."""
    body = f"""
      %one = arith.constant 1 : index
      %four = arith.constant 4 : index
      %mine = arith.muli %lane, %four : index
      %other = arith.subi %four, %mine : index
      %count = arith.subi %four, %lane : index
      %stage = memref.alloc() : {STAGE}
      %0 = nvgpu.device_async_copy %m0[%zero, %mine], %stage[%zero, %mine], 4 : memref<2x8xf32> to {STAGE}
      %first = nvgpu.device_async_create_group %0
      %1 = nvgpu.device_async_copy %m0[%one, %mine], %stage[%one, %mine], 4, %count : memref<2x8xf32> to {STAGE}
      %second = nvgpu.device_async_create_group %1
      nvgpu.device_async_wait %first {wait}
      {barrier}
      %r = vector.load %stage[%zero, %other] : {STAGE}, vector<2x4xf32>"""
    table = np.arange(1, 17, dtype=F32).reshape(2, 8)
    return on_lanes(body, ((2, 4), F32), buffers=[(table, "")], lanes=2, sanitize=sanitize)[0, 0].tolist()


@pytest.mark.parametrize("barrier", ["gpu.barrier", "nvvm.barrier", "amdgpu.lds_barrier"])
def test_a_copy_lands_at_its_wait(barrier):
    assert copy_in_two_groups("", barrier, sanitize=True) == [[5, 6, 7, 8], [13, 14, 15, 0]]
    assert copy_in_two_groups("numGroups = 1", barrier) == [[5, 6, 7, 8], [0, 0, 0, 0]]


def test_the_sanitizer_finds_a_missing_wait_or_barrier():
    with pytest.raises(tensorc.Error, match="depends on undefined contents"):
        copy_in_two_groups("numGroups = 1", sanitize=True)
    with pytest.raises(tensorc.Error, match="barrier"):
        copy_in_two_groups("", barrier="", sanitize=True)


@pytest.mark.parametrize(
    ("flag", "wait", "lands"),
    [("", "", True), ("async", "rocdl.asyncmark rocdl.wait.asyncmark 0", True), ("async", "rocdl.asyncmark", False)],
)
def test_gather_to_lds(flag, wait, lands):
    source, stage = f"memref<8xf16, {FAT}>", f"memref<2x4xf16{SHARED}>"
    body = f"""
      %place = arith.index_cast %x0 : i32 to index
      %b = amdgpu.fat_raw_buffer_cast %m0 : memref<8xf16> to {source}
      %stage = memref.alloc() : {stage}
      amdgpu.gather_to_lds {flag} %b[%place], %stage[%zero, %lane] : vector<2xf16>, {source}, {stage}
      {wait}
      %r = vector.load %stage[%zero, %zero] : {stage}, vector<2x4xf16>"""
    found = on_lanes(body, ((2, 4), F16), I32([[4, 0, 100, 7]]), buffers=[(np.arange(1, 9, dtype=F16), "")])
    assert found[0, 0].ravel().tolist() == ([5, 6, 1, 2, 0, 0, 8, 0] if lands else [0] * 8)


def test_a_masked_lane_copies_nothing_and_needs_no_valid_place():
    source, stage = "memref<4xf32>", f"memref<2xf32{SHARED}>"
    body = f"""
      %place = arith.index_cast %x0 : i32 to index
      %stage = memref.alloc() : {stage}
      amdgpu.global_load_async_to_lds %m0[%lane], %stage[%place], %x1 : f32, {source}, {stage}
      amdgpu.memory_counter_wait load(0)
      %r = vector.load %stage[%zero] : {stage}, vector<2xf32>"""
    operands = I32([[1, 9, 0, 0]]), np.array([[True, False, True, False]])
    assert on_lanes(body, ((2,), F32), *operands, buffers=[(F32([1, 2, 3, 4]), "")])[0, 0].tolist() == [3, 1]
