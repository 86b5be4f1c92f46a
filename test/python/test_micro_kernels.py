"""IREE's micro-kernels mean the same as an op on tensors and as the call that it becomes."""

import numpy as np
import pytest

import tensorc

RANDOM = np.random.default_rng(0)
ELEMENTS = {"float32": "f32", "float16": "f16", "int8": "i8", "int16": "i16", "int32": "i32", "int64": "i64"}


def type_of(array, kind="tensor", element=None):
    return f"{kind}<{'x'.join(map(str, array.shape))}x{element or ELEMENTS[array.dtype.name]}>"


def scalars(others):
    """`others` pair a number with its type."""
    lines = [f"%n{at} = arith.constant {number} : {type}" for at, (number, type) in enumerate(others)]
    return "\n".join(lines), ", ".join(f"%n{at}" for at in range(len(others))), ", ".join(type for _, type in others)


def as_op(name, arrays, others, strided, elements=None):
    types = [type_of(array, element=(elements or {}).get(at)) for at, array in enumerate(arrays)]
    names, (constants, passed, passed_types) = [f"%a{at}" for at in range(len(arrays))], scalars(others)
    text = f"""func.func @main({", ".join(map(": ".join, zip(names, types, strict=True)))}) -> {types[-1]} {{
        {constants}
        %r, %status = iree_codegen.ukernel.generic "{name}" ins({", ".join(names[:-1])} : {", ".join(types[:-1])})
            outs({names[-1]} : {types[-1]}) ({passed} : {passed_types})
            strided_dims({[list(range(strided))] * len(arrays)}) -> {types[-1]}, i32
        return %r : {types[-1]}
    }}"""
    return tensorc.interpret(text)["main"](*arrays)


def as_call(name, arrays, others, strided, elements=None):
    """Each operand lies after one slab that the kernel must skip."""
    arrays = [np.concatenate([np.ones_like(array[:1]), array]) for array in arrays]
    constants, passed, passed_types = scalars(others)
    parameters, lines, operands, types = [], [], [], []
    for at, array in enumerate(arrays):
        whole = type_of(array, "memref", (elements or {}).get(at))
        base = f"memref<{whole.rpartition('x')[2]}"
        parameters.append(f"%a{at}: {whole}")
        lines.append(
            f"%base{at}, %offset{at}, %sizes{at}:{array.ndim}, %strides{at}:{array.ndim} ="
            f" iree_codegen.extract_strided_metadata %a{at} : {whole} -> {base}{', index' * (1 + 2 * array.ndim)}"
        )
        operands += [f"%base{at}", f"%strides{at}#0", *(f"%strides{at}#{axis}" for axis in range(strided))]
        types += [base, *["index"] * (1 + strided)]
    signature = f"({', '.join(types)}, {passed_types}) -> i32"
    text = f"""func.func private @{name}{signature}
    func.func @main({", ".join(parameters)}) {{
        {constants} {" ".join(lines)}
        %status = call @{name}({", ".join(operands)}, {passed}) : {signature}
        return
    }}"""
    tensorc.interpret(text)["main"](*arrays)
    assert (arrays[-1][0] == 1).all()
    return arrays[-1][1:]


both_forms = pytest.mark.parametrize("run", [as_op, as_call])


def mmt4d_sizes(lhs, rhs, flags):
    (m, k, m0, k0), (n, _, n0, _) = lhs.shape, rhs.shape
    return [*((size, "index") for size in (m, n, k)), *((size, "i32") for size in (m0, n0, k0, flags))]


@both_forms
@pytest.mark.parametrize("accumulates", [False, True])
@pytest.mark.parametrize(
    ("flags", "dtypes", "rhs_element"),
    [(1, ["f4", "f4", "f4"], None), (2, ["i1", "i1", "i4"], None), (8, ["i2", "i1", "i4"], "i4")],
)
def test_mmt4d(run, accumulates, flags, dtypes, rhs_element):
    shapes = [(2, 3, 4, 2), (5, 3, 3, 2), (2, 5, 4, 3)]
    lhs, rhs, init = (RANDOM.integers(-9, 9, shape).astype(dtype) for shape, dtype in zip(shapes, dtypes, strict=True))
    rhs = rhs & 15 if rhs_element else rhs
    sizes = mmt4d_sizes(lhs, rhs, flags | 0x100 * accumulates)
    expected = np.einsum("mkab,nkcb->mnac", lhs, rhs, dtype=np.float64) + init * accumulates
    np.testing.assert_array_equal(run("iree_uk_mmt4d", [lhs, rhs, init], sizes, 1, {1: rhs_element}), expected)


@pytest.mark.parametrize(("flags", "expected"), [(0x104, 2048), (0x504, 2052)])
def test_mmt4d_rounds_each_step_unless_told_not_to(flags, expected):
    ones, init = np.ones((1, 4, 1, 1), np.float16), np.full((1, 1, 1, 1), 2048, np.float16)
    assert as_op("iree_uk_mmt4d", [ones, ones, init], mmt4d_sizes(ones, ones, flags), 1).item() == expected


@both_forms
@pytest.mark.parametrize(
    ("flags", "order"), [(0x3, (0, 2, 1, 3)), (0x103, (0, 2, 3, 1)), (0x203, (2, 0, 1, 3)), (0x303, (2, 0, 3, 1))]
)
def test_pack_and_unpack(run, flags, order):
    matrix = np.arange(35, dtype=np.int32).reshape(5, 7)
    tiles = np.pad(matrix, [(0, 1), (0, 1)], constant_values=-3).reshape(3, 2, 2, 4).transpose(order).copy()
    flat, tiled = ([(size, "index") for size in array.shape] for array in (matrix, tiles))
    packed = run("iree_uk_pack", [matrix, np.zeros_like(tiles)], [*flat, *tiled, (2**32 - 3, "i64"), (flags, "i32")], 2)
    np.testing.assert_array_equal(packed, tiles)
    unpacked = run("iree_uk_unpack", [tiles, np.zeros_like(matrix)], [*tiled, *flat, (flags, "i32")], 2)
    np.testing.assert_array_equal(unpacked, matrix)


def test_argmax_takes_the_first_greatest_number():
    arrays = [np.array([1, np.nan, 4, 4, 9], np.float32), np.zeros(1, np.float32), np.zeros(1, np.int64)]
    assert as_op("iree_uk_amdgpu_argmax_f32i64", arrays, [(4, "index"), (0, "i1")], 0).item() == 2


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("my_kernel", {}, "calls the micro-kernel 'my_kernel', whose meaning isn't known"),
        ("iree_uk_pack", {}, "passes a pointer as argument 3 of"),
        ("iree_uk_mmt4d", {6: (2, "i32")}, "passes f32 to a micro-kernel whose flags say i8"),
        ("iree_uk_mmt4d", {6: (99, "i32")}, "the flags 0x63, which name no types"),
        ("iree_uk_mmt4d", {2: (2, "index")}, "spans elements 0 to 1 of a buffer that has 1"),
    ],
)
def test_errors(name, change, message):
    one = np.ones((1, 1, 1, 1), np.float32)
    sizes = [change.get(at, size) for at, size in enumerate(mmt4d_sizes(one, one, 1))]
    with pytest.raises(tensorc.Error, match=message):
        as_op(name, [one, one, one], sizes, 1)
