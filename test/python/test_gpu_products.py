"""Products and convolutions on the GPU emulator: their values, their instructions, and what the counts say of them."""

import re
import shutil
import subprocess
from typing import NamedTuple

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.cli.compile import main as compile_main
from tensorc.runtime.gpu.emulator.driver import open_emulator

pytestmark = pytest.mark.long

DTYPES = {
    "f32": np.float32,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "i8": np.int8,
    "u8": np.uint8,
    "i32": np.int32,
}


def tensor(shape, element, dynamic=()):
    sizes = ["?" if axis in dynamic else size for axis, size in enumerate(shape)]
    return f"tensor<{''.join(f'{size}x' for size in sizes)}{element.replace('u8', 'i8')}>"


def numbers(shape, element, seed):
    """Whole numbers, so that every order of addition gives the same sum."""
    low, high = {"i8": (-128, 128), "u8": (0, 256), "i32": (-(2**31), 2**31)}.get(element, (-8, 9))
    return np.random.default_rng(seed).integers(low, high, shape).astype(DTYPES[element])


class Einsum(NamedTuple):
    """`init + einsum(spec)`. A capital letter among the sizes is dynamic."""

    spec: str
    sizes: str
    types: str
    config: str = ""

    def __str__(self):
        return "-".join(self).replace(" ", "_")

    def operands(self):
        given = {item[0]: int(item[1:]) for item in self.sizes.split()}
        lhs, rhs = (self.types.split() * 2)[:2]
        elements = (lhs, rhs, "f32" if "f" in lhs else "i32")
        for axes, element in zip(re.split(",|->", self.spec), elements, strict=True):
            shape = [given.get(axis, given.get(axis.upper())) for axis in axes]
            yield axes, shape, element, tensor(shape, element, [n for n, axis in enumerate(axes) if axis not in given])

    def source(self):
        axes, _, elements, types = zip(*self.operands(), strict=True)
        loops, total = list(dict.fromkeys(axes[2] + axes[0])), elements[2]
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in axes)
        kinds = ", ".join('"parallel"' if loop in axes[2] else '"reduction"' for loop in loops)
        scalars, kind = [element.replace("u8", "i8") for element in elements], total[0]
        casts, factors = [], []
        for name, element, scalar in zip("xy", elements, scalars, strict=False):
            cast = {"i8": "extsi" if kind == "i" else "sitofp", "u8": "extui"}.get(element, "extf")
            casts += [f"%w{name} = arith.{cast} %{name} : {scalar} to {total}"] * (element != total)
            factors.append(f"%{name}" if element == total else f"%w{name}")
        config = f"attrs = {{lowering_config = #iree_gpu.lowering_config<{{{self.config}}}>}}" * bool(self.config)
        return f"""
        func.func @main(%a: {types[0]}, %b: {types[1]}, %c: {types[2]}) -> {types[2]} {{
          %r = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
              ins(%a, %b : {types[0]}, {types[1]}) outs(%c : {types[2]}) {config} {{
          ^bb0(%x: {scalars[0]}, %y: {scalars[1]}, %z: {total}):
            {" ".join(casts)}
            %p = arith.mul{kind} {", ".join(factors)} : {total}
            %s = arith.add{kind} %z, %p : {total}
            linalg.yield %s : {total}
          }} -> {types[2]}
          return %r : {types[2]}
        }}"""

    def data(self):
        a, b, c = (numbers(shape, element, seed) for seed, (_, shape, element, _) in enumerate(self.operands()))
        exact = np.einsum(self.spec, a.astype(np.float64), b.astype(np.float64), optimize=True) + c
        return [x.view(np.int8) if x.dtype == np.uint8 else x for x in (a, b, c)], exact.astype(np.int64).astype(
            c.dtype
        )


class Convolution(NamedTuple):
    """A padded convolution, with a bias and a ReLU."""

    layout: str
    image: tuple[int, int, int, int]
    """Images, channels, height and width."""
    filters: int
    window: int
    stride: int
    element: str
    padding: float = 0.0

    def __str__(self):
        return "-".join(map(str, self)).replace(" ", "")

    def arrays(self):
        x = numbers(self.image, self.element, 0)
        w = numbers((self.filters, self.image[1], self.window, self.window), self.element, 1)
        bias, edge = numbers([self.filters], "f32", 2), self.window // 2
        padded = np.pad(
            x.astype(np.float32), [(0, 0), (0, 0), (edge, edge), (edge, edge)], constant_values=self.padding
        )
        windows = np.lib.stride_tricks.sliding_window_view(padded, w.shape[2:], (2, 3))
        sums = np.einsum(
            "nchwij,fcij->nfhw", windows[:, :, :: self.stride, :: self.stride], w.astype(np.float32), optimize=True
        )
        y = np.maximum(sums + bias[:, None, None], 0)
        if self.layout == "nchw_fchw":
            return x, w, bias, padded, y
        x, padded, y = (each.transpose(0, 2, 3, 1).copy() for each in (x, padded, y))
        return x, w.transpose((2, 3, 1, 0) if self.layout == "nhwc_hwcf" else (0, 2, 3, 1)).copy(), bias, padded, y

    def source(self):
        elements = (self.element, self.element, "f32", self.element, "f32")
        x, w, bias, padded, y = (tensor(a.shape, each) for a, each in zip(self.arrays(), elements, strict=True))
        edges = [self.window // 2 * (axis in "hw") for axis in self.layout[:4]]
        return f"""
        func.func @main(%x: {x}, %w: {w}, %bias: {bias}) -> {y} {{
          %edge = arith.constant {self.padding} : {self.element}
          %padded = tensor.pad %x low{edges} high{edges} {{
          ^bb0(%i: index, %j: index, %k: index, %l: index):
            tensor.yield %edge : {self.element}
          }} : {x} to {padded}
          %zero = arith.constant 0.0 : f32
          %empty = tensor.empty() : {y}
          %zeros = linalg.fill ins(%zero : f32) outs(%empty : {y}) -> {y}
          %sums = linalg.conv_2d_{self.layout} {{strides = dense<{self.stride}> : tensor<2xi64>}}
              ins(%padded, %w : {padded}, {w}) outs(%zeros : {y}) -> {y}
          %spread = linalg.broadcast ins(%bias : {bias}) outs(%empty : {y})
              dimensions = {[n for n, axis in enumerate(self.layout[:4]) if axis != "c"]}
          %biased = arith.addf %sums, %spread : {y}
          %y = arith.maximumf %biased, %zeros : {y}
          return %y : {y}
        }}"""

    def data(self):
        x, w, bias, _, y = self.arrays()
        return [x, w, bias], y


def run(case, target="sm_80", **options):
    """Checks the values, and gives the counts of the kernels."""
    program = tensorc.compile(case.source(), target=target, device="emulator", **options)
    arguments, expected = case.data()
    with open_emulator(int(target.removeprefix("sm_"))).counting() as kernels:
        np.testing.assert_array_equal(program["main"](*arguments), expected)
    return kernels


def instructions(kernel):
    return " ".join(site.instruction for site in (*kernel.global_sites, *kernel.shared_sites))


LARGE = "block_tile = [128, 128, {}]"

ALIGNED = [
    Einsum("mk,kn->mn", "m256 n128 k160", "bf16", LARGE.format(32)),
    Einsum("mk,nk->mn", "m130 n136 k104", "f16", LARGE.format(32)),
    Einsum("km,kn->mn", "m72 n40 k50", "f16"),
    Einsum("km,nk->nm", "m72 n33 k48", "bf16"),
    Einsum("bmk,bkn->bmn", "B3 M37 n48 k64", "bf16"),
    Einsum("mk,nk->mn", "m128 n128 k256", "i8", LARGE.format(64)),
    Einsum("mk,kn->mn", "m128 n128 k192", "i8", LARGE.format(64)),
    Einsum("mk,nk->mn", "m40 n24 k80", "u8 i8"),
    Einsum("mk,kn->mn", "m128 n132 k52", "f32", LARGE.format(16)),
    Einsum("mk,nk->mn", "m128 n128 k48", "f32", LARGE.format(16)),
    Einsum("km,kn->mn", "m36 n44 k35", "f32"),
    Einsum("k,nk->n", "n200 k512", "f32"),
    Einsum("mk,kn->mn", "m3 n192 k1024", "bf16"),
    Einsum("mk,kn->mn", "m32 n32 k2048", "f16"),
    Convolution("nhwc_hwcf", (2, 32, 9, 7), 40, 3, 1, "bf16"),
    Convolution("nhwc_fhwc", (1, 16, 11, 11), 24, 3, 2, "f32"),
]
ODD = [
    Einsum("km,kn->mn", "m48 n64 k70", "u8"),
    Einsum("mk,kn->mn", "m67 n45 k37", "f32"),
    Einsum("mk,kn->mn", "m67 n45 k37", "bf16"),
    Einsum("mk,nk->mn", "m35 n46 k70", "i8 u8"),
    Einsum("mk,kn->mn", "m35 n47 k71", "i8"),
    Einsum("mk,kn->mn", "M300 N70 K19", "f16"),
    Einsum("mk,kn->mn", "M20 N9 K0", "f32"),
    Einsum("mk,kn->mn", "M0 N9 K5", "f16"),
    Einsum("mk,nk->mn", "m33 n40 k64", "f32 i8"),
    Einsum("mk,kn->mn", "m33 n40 k36", "i32 i8"),
    Einsum("mk,kn->mn", "m300 n3 k66", "f32"),
    Einsum("ambk,kbn->nabm", "a3 m7 b2 k20 n41", "f16"),
    Convolution("nchw_fchw", (2, 5, 13, 10), 20, 3, 1, "f16"),
    Convolution("nchw_fchw", (1, 3, 20, 20), 16, 7, 2, "f32", padding=2.0),
    Convolution("nhwc_hwcf", (1, 8, 10, 10), 16, 3, 1, "f16", padding=-1.0),
]


def product_of(kernels):
    return next(kernel for kernel in kernels if kernel.shared_sites)


@pytest.mark.parametrize("case", ALIGNED, ids=str)
def test_aligned_rows_are_copied_16_bytes_at_a_time_without_bank_conflicts(case):
    product = product_of(run(case))
    assert "cp.async.cg.shared.global.16" in instructions(product)
    assert ("ldmatrix" in instructions(product)) == ("f32" not in case)
    assert product.bank_conflicts(least_loop_depth=1) == 0
    assert not product.occupancy.spilled_bytes


@pytest.mark.parametrize("case", ODD, ids=str)
def test_tails_unaligned_rows_and_dynamic_sizes(case):
    assert sum(kernel.bank_conflicts(least_loop_depth=1) for kernel in run(case)) == 0


@pytest.mark.parametrize("case", [ODD[1], ODD[4], ALIGNED[-2]], ids=str)
def test_blocks_take_several_tiles_where_the_grid_is_small(case):
    assert product_of(run(case, tiny_tiles=True)).blocks == 3


def test_a_convolution_with_its_pad_and_epilogue_is_one_kernel():
    assert len(run(Convolution("nhwc_hwcf", (1, 16, 40, 40), 16, 3, 1, "f16"))) == 1


def test_a_split_convolution_still_pads_as_it_copies():
    """The second kernel adds the parts."""
    assert len(run(Convolution("nhwc_hwcf", (1, 64, 8, 8), 32, 3, 1, "f16"))) == 2


def test_a_vector_times_a_matrix_fills_the_gpu_and_uses_all_that_it_fetches():
    product = product_of(run(Einsum("k,nk->n", "n1024 k1024", "f32")))
    assert product.blocks >= 64
    assert product.used_share > 0.99


@pytest.mark.parametrize("sizes", ["m40 n40 k64", "m40 n40 k52", "m40 n40 K37", "m32 n32 k2048"])
def test_fmas_keep_the_sign_of_a_zero(sizes):
    """The depth is whole tiles, has a tail, is dynamic, and is split."""
    case = Einsum("mk,kn->mn", sizes, "f32")
    a, b, init = (np.full_like(x, fill) for x, fill in zip(case.data()[0], (-0.0, 1, -0.0), strict=True))
    a[1, -1] = init[2, 3] = 0.0
    expected = np.signbit(a).all(1, keepdims=True) & np.signbit(init)
    found = tensorc.compile(case.source(), target="sm_80", device="emulator", cache=False)["main"](a, b, init)
    np.testing.assert_array_equal(np.signbit(found), expected)


def test_sums_of_bytes_wrap():
    case = Einsum("mk,nk->mn", "M16 N16 K140000", "i8")
    least = np.full((16, 140000), -128, np.int8)
    program = tensorc.compile(case.source(), target="sm_80", device="emulator")
    assert (program["main"](least, least, np.zeros((16, 16), np.int32)) == 140000 * 128 * 128 - 2**32).all()


@pytest.mark.parametrize("spec", ["mk,kn->mn", "km,nk->mn"])
def test_only_fast_math_rounds_f32_factors(spec):
    case = Einsum(spec, "m40 n40 k40", "f32")
    assert product_of(run(case, fast_math=True)).bank_conflicts(least_loop_depth=1) == 0
    arguments = np.full((40, 40), 1 + 2**-15, np.float32), np.eye(40, dtype=np.float32), np.zeros((40, 40), np.float32)
    for fast_math, expected in ((True, 1), (False, 1 + 2**-15)):
        program = tensorc.compile(case.source(), target="sm_80", device="emulator", fast_math=fast_math)
        assert (program["main"](*arguments) == expected).all()


FUSED = """
!m = tensor<40x48xf32>
#same = affine_map<(i, j) -> (i, j)>
func.func @main(%a: tensor<40x64xf16>, %q: tensor<48x64xi8>, %scale: tensor<48xf16>, %rows: tensor<40xi32>,
    %table: tensor<5x48xf32>) -> (TYPES) {
  %e = tensor.empty() : tensor<48x64xf16>
  %w = linalg.generic {indexing_maps = [#same, affine_map<(i, j) -> (i)>, #same],
      iterator_types = ["parallel", "parallel"]}
      ins(%q, %scale : tensor<48x64xi8>, tensor<48xf16>) outs(%e : tensor<48x64xf16>) {
  ^bb0(%byte: i8, %factor: f16, %unused: f16):
    %number = arith.sitofp %byte : i8 to f16
    %scaled = arith.mulf %number, %factor : f16
    linalg.yield %scaled : f16
  } -> tensor<48x64xf16>
  %two = arith.constant 2.0 : f32
  %empty = tensor.empty() : !m
  %twos = linalg.fill ins(%two : f32) outs(%empty : !m) -> !m
  %m = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
      affine_map<(i, j, k) -> (i, j)>] ins(%a, %w : tensor<40x64xf16>, tensor<48x64xf16>) outs(%twos : !m) -> !m
  %turned = tensor.empty() : tensor<48x40xf32>
  %flags = tensor.empty() : tensor<40x48xi1>
  %r:2 = linalg.generic {indexing_maps = [#same, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>, #same],
      iterator_types = ["parallel", "parallel"]}
      ins(%m, %rows : !m, tensor<40xi32>) outs(%turned, %flags : tensor<48x40xf32>, tensor<40x48xi1>) {
  ^bb0(%sum: f32, %row: i32, %unused: f32, %unset: i1):
    %i = arith.index_cast %row : i32 to index
    %j = linalg.index 1 : index
    %bias = tensor.extract %table[%i, %j] : tensor<5x48xf32>
    %biased = arith.addf %sum, %bias : f32
    %above = arith.cmpf ogt, %sum, %bias : f32
    linalg.yield %biased, %above : f32, i1
  } -> (tensor<48x40xf32>, tensor<40x48xi1>)
  return VALUES : TYPES
}"""


@pytest.mark.parametrize("returns_all", [False, True])
def test_decoded_weights_and_an_epilogue_that_can_fail(returns_all):
    """The results of a dispatch may overlap for all that it knows, so an epilogue with several gets its own kernel."""
    values, types = ("%r#0" + ", %r#1, %m" * returns_all, "tensor<48x40xf32>" + ", tensor<40x48xi1>, !m" * returns_all)
    source = FUSED.replace("VALUES", values).replace("TYPES", types)
    a, q = numbers((40, 64), "f16", 0), numbers((48, 64), "i8", 1)
    scale, table = numbers([48], "f16", 2), numbers((5, 48), "f32", 3)
    rows = np.arange(40, dtype=np.int32) % 5
    function = tensorc.compile(source, target="sm_80", device="emulator")["main"]
    with pytest.raises(tensorc.Error):
        function(a, q, scale, rows + 1, table)
    with open_emulator(80).counting() as kernels:
        results = function(a, q, scale, rows, table)
    sums = a.astype(np.float32) @ (q * scale[:, None]).astype(np.float32).T + 2
    expected = (sums + table[rows]).T, sums > table[rows], sums
    np.testing.assert_equal(tuple(results) if returns_all else results, expected if returns_all else expected[0])
    assert len(kernels) == 1 + returns_all


@pytest.mark.skipif(not shutil.which("ptxas"), reason="needs ptxas")
@pytest.mark.parametrize("target", ["sm_80", "sm_90"])
@pytest.mark.parametrize(
    "case",
    [
        Einsum("mk,kn->mn", "m4096 n4096 k4096", "bf16"),
        Einsum("mk,nk->mn", "M3000 n2000 k1000", "f16"),
        Einsum("mk,kn->mn", "m3072 n3072 k3072", "i8"),
        Einsum("mk,nk->mn", "m3072 n3072 k3072", "u8"),
        Einsum("mk,nk->mn", "m3072 n3072 k3072", "f32"),
        Einsum("mk,kn->mn", "M999 N999 K999", "i8"),
        Einsum("mk,kn->mn", "M999 N999 K999", "bf16"),
        Convolution("nhwc_hwcf", (16, 16, 30, 30), 128, 3, 1, "f16"),
    ],
    ids=str,
)
def test_large_tiles_stay_in_registers(case, target, tmp_path):
    (source := tmp_path / "product.mlir").write_text(case.source())
    assert compile_main([str(source), f"--target={target}", "--emit=asm", "-o", str(tmp_path / "product.ptx")]) == 0
    command = ["ptxas", "-v", f"-arch={target}", "product.ptx", "-o", "product.cubin"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert set(re.findall(r"(\d+) bytes spill", report)) == {"0"}
