"""Narrow contractions, as scheduled for CPUs with each kind of dot product, against NumPy.

The last IR is translated for this machine, which computes the dot products that it lacks part by part.
"""

import itertools

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.backend.driver import compile_to_llvm
from tensorc.dialects.packed import DotLike
from tensorc.passes.pipeline import CPUPipeline
from tensorc.rewrite.pipelines import run_pipeline
from tensorc.runtime.program import CompiledProgram
from tensorc.target.named import find_cpu
from tensorc.target.record import record_target

DTYPES = {"s8": np.int8, "u8": np.uint8, "s16": np.int16, "u16": np.uint16, "bf16": ml_dtypes.bfloat16}


def scheduled_for(target, text):
    module = tensorc.parse(text)
    run_pipeline([CPUPipeline(target)], module)
    assert any(module.find(DotLike))
    record_target(module, find_cpu("host"))
    return CompiledProgram(compile_to_llvm(module, CPUPipeline(compile_from="lower")), 2)["main"]


def random_elements(kind, shape, seed):
    """Integers lean to their extremes, where a saturating instruction would go wrong. Floats are small and whole."""
    random, dtype = np.random.default_rng(seed), DTYPES[kind]
    if kind == "bf16":
        return random.integers(-8, 9, shape).astype(dtype)
    least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
    return random.integers(least - most // 2, most * 3 // 2, shape).clip(least, most).astype(dtype)


def stored_type(kind):
    return kind if kind == "bf16" else f"i{kind[1:]}"


def tensor_type(shape, element):
    return f"tensor<{'x'.join(map(str, [*shape, element]))}>"


def program(loops, maps, kinds, shapes, result, weights=None):
    """`main(a, b, init, p, q)` adds up (a - p) * (b - q), with `weights` in place of b if given."""
    lhs, rhs = map(stored_type, kinds)
    types = [tensor_type(*pair) for pair in zip(shapes, (lhs, rhs, result), strict=True)]
    spelt = ", ".join(f"affine_map<({', '.join(loops)}) -> ({map})>" for map in maps)
    iterators = ", ".join('"parallel"' if loop in maps[2] else '"reduction"' for loop in loops)
    extend = [f"arith.ext{'f' if kind == 'bf16' else kind[0] + 'i'}" for kind in kinds]
    suffix = "f" if result == "f32" else "i"
    shifted = f"%u = arith.subi %wx, %p : {result}  %v = arith.subi %wy, %q : {result}"
    constant = "" if weights is None else f'%w = arith.constant dense<"0x{weights.tobytes().hex()}"> : {types[1]}'
    return f"""
    func.func @main(%a: {types[0]}, %b: {types[1]}, %c: {types[2]}, %p: {result}, %q: {result}) -> {types[2]} {{
      {constant}
      %r = linalg.generic {{indexing_maps = [{spelt}], iterator_types = [{iterators}]}}
          ins(%a, {"%w" if constant else "%b"} : {types[0]}, {types[1]}) outs(%c : {types[2]}) {{
      ^bb0(%x: {lhs}, %y: {rhs}, %total: {result}):
        %wx = {extend[0]} %x : {lhs} to {result}
        %wy = {extend[1]} %y : {rhs} to {result}
        {shifted if suffix == "i" else ""}
        %product = arith.mul{suffix} {"%u, %v" if suffix == "i" else "%wx, %wy"} : {result}
        %sum = arith.add{suffix} %total, %product : {result}
        linalg.yield %sum : {result}
      }} -> {types[2]}
      return %r : {types[2]}
    }}"""


def check(target, loops, maps, kinds, shapes, reference, *, is_dynamic=False, is_constant=False):
    a, b = (random_elements(kind, shape, seed) for seed, (kind, shape) in enumerate(zip(kinds, shapes, strict=False)))
    result, dtype, p, q = ("f32", np.float32, 0, 0) if "bf16" in kinds else ("i32", np.int32, 131, -7)
    init = np.arange(np.prod(shapes[2])).reshape(shapes[2]).astype(dtype)
    declared = [["?"] * len(shape) for shape in shapes] if is_dynamic else shapes
    main = scheduled_for(target, program(loops, maps, kinds, declared, result, b if is_constant else None))
    expected = init + reference(a.astype(np.int64) - p, b.astype(np.int64) - q)
    np.testing.assert_array_equal(main(a, b, init, dtype(p), dtype(q)), expected.astype(dtype))


def check_product(target, kinds, formula, sizes, **options):
    maps = formula.replace("->", ",").split(",")
    shapes = [[sizes[loop] for loop in map] for map in maps]
    spelt = [", ".join(map) for map in maps]
    check(target, list(sizes), spelt, kinds, shapes, lambda a, b: np.einsum(formula, a, b), **options)


@pytest.mark.parametrize("target", ["x86-64-v3", "znver5", "neoverse-n1"])
@pytest.mark.parametrize("kinds", list(itertools.product(["s8", "u8"], repeat=2)), ids="-".join)
def test_every_mix_of_signedness(target, kinds):
    check_product(target, kinds, "mk,kn->mn", {"m": 2, "n": 16, "k": 7})


@pytest.mark.long
@pytest.mark.parametrize(
    ("target", "kinds", "formula", "options"),
    [
        ("x86-64", ("u8", "s8"), "mk,nk->mn", {"is_constant": True}),
        ("x86-64-v3", ("u16", "s16"), "km,kn->mn", {}),
        ("x86-64-v3", ("s8", "u8"), "mk,kn->mn", {"is_dynamic": True}),
        ("znver5", ("s8", "s8"), "mk,nk->mn", {}),
        ("znver5", ("bf16", "bf16"), "mk,kn->mn", {"is_dynamic": True}),
        ("znver5", ("u8", "s8"), "k,nk->n", {}),
        ("neoverse-v2", ("s8", "u8"), "mk,kn->mn", {"is_constant": True}),
    ],
)
def test_layouts_and_sizes(target, kinds, formula, options):
    sizes = {loop: size for loop, size in {"m": 24, "n": 35, "k": 69}.items() if loop in formula}
    check_product(target, kinds, formula, sizes, **options)


@pytest.mark.parametrize(("target", "channels"), [("x86-64-v3", 3), ("znver5", 8)])
def test_strided_convolution(target, channels):
    def convolve(image, filter):
        windows = np.lib.stride_tricks.sliding_window_view(image, (3, 3), axis=(1, 2))[:, ::2, ::2]
        return np.einsum("chwij,ocij->ohw", windows, filter)

    maps = ["c, h * 2 + i, w * 2 + j", "o, c, i, j", "o, h, w"]
    shapes = [(channels, 9, 15), (16, channels, 3, 3), (16, 4, 7)]
    check(target, "ohwcij", maps, ("s8", "s8"), shapes, convolve, is_constant=True)


@pytest.mark.parametrize(
    ("target", "kinds", "taps", "stride", "options"),
    [
        ("znver5", ("s8", "u8"), 5, 2, {"is_constant": True}),
        ("znver5", ("u8", "s8"), 7, 1, {}),
        ("x86-64-v3", ("u8", "s8"), 3, 1, {"is_constant": True}),
        ("neoverse-n1", ("u8", "s8"), 3, 2, {}),
    ],
)
def test_depthwise_convolution(target, kinds, taps, stride, options):
    def convolve(image, filter):
        windows = np.lib.stride_tricks.sliding_window_view(image, taps, axis=0)[::stride]
        return np.einsum("wci,ic->wc", windows, filter)

    shapes = [(4 * stride + taps, 19), (taps, 19), (5, 19)]
    check(target, "wci", [f"w * {stride} + i, c", "i, c", "w, c"], kinds, shapes, convolve, **options)
