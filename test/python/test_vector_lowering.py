"""Each vector op that is rewritten on input gives the same bits compiled as interpreted, on random operands."""

import re

import numpy as np
import pytest

import tensorc

DTYPES = {"f32": np.float32, "f16": np.float16, "i32": np.int32, "i16": np.int16, "i8": np.int8, "i1": np.bool_}


def contract(maps, iterators, types, kind="add"):
    spelt = ", ".join(f"affine_map<(m, n, k, l) -> ({', '.join(map)})>" for map in maps.split(","))
    kinds = ", ".join('"parallel"' if letter == "p" else '"reduction"' for letter in iterators)
    trait = f"{{indexing_maps = [{spelt}], iterator_types = [{kinds}], kind = #vector.kind<{kind}>}}"
    return f"vector.contract {trait} %x0, %x1, %x2 : <{types[0]}>, <{types[1]}> into <{types[2]}>"


MATMUL = ["3x2x4xf16", "2x4x5xf16", "5x3xf32"]
DOTS = ["3x2x4xi8", "5x2x4xi8", "3x5xi32"]
# Operand types, the result type, and the op. `<...>` is short for `vector<...>`.
CASES = {
    "matmul": (MATMUL, "5x3xf32", contract("mkl,kln,nm", "pprr", MATMUL)),
    "dot_products": (DOTS, "3x5xi32", contract("mkl,nkl,mn", "pprr", DOTS, "maxsi")),
    "masked_matmul": (
        [*MATMUL, "3x5x2x4xi1"],
        "5x3xf32",
        f"vector.mask %x3 {{ {contract('mkl,kln,nm', 'pprr', MATMUL)} }} : <3x5x2x4xi1> -> <5x3xf32>",
    ),
    "masked_outer_product": (
        ["3xf32", "5xf32", "3x5xf32", "3x5xi1"],
        "3x5xf32",
        "vector.mask %x3 { vector.outerproduct %x0, %x1, %x2 : <3xf32>, <5xf32> } : <3x5xi1> -> <3x5xf32>",
    ),
    "masked_reduction": (
        ["3x5xi32", "3xi32", "3x5xi1"],
        "3xi32",
        "vector.mask %x2 { vector.multi_reduction <minui>, %x0, %x1 [1] : <3x5xi32> to <3xi32> } : <3x5xi1> -> <3xi32>",
    ),
    "slice": (
        ["4x5x3xi16"],
        "2x3x3xi16",
        "vector.extract_strided_slice %x0 offsets = [1, 2], sizes = [2, 3], strides = [1, 1]"
        " : <4x5x3xi16> to <2x3x3xi16>",
    ),
    "patch": (
        ["2x2xf32", "3x4x5xf32"],
        "3x4x5xf32",
        "vector.insert_strided_slice %x0, %x1 offsets = [1, 2, 3], strides = [1, 1] : <2x2xf32> into <3x4x5xf32>",
    ),
    "shuffle": (["2x3xf32", "3x3xf32"], "4x3xf32", "vector.shuffle %x0, %x1 [4, 0, 2, 0] : <2x3xf32>, <3x3xf32>"),
    "interleave": (["2x3xi8"] * 2, "2x6xi8", "vector.interleave %x0, %x1 : <2x3xi8> -> <2x6xi8>"),
    "split_bits": (["2x3xf32"], "2x12xi8", "vector.bitcast %x0 : <2x3xf32> to <2x12xi8>"),
    "join_bits": (["2x16xi1"], "2x1xi16", "vector.bitcast %x0 : <2x16xi1> to <2x1xi16>"),
    "constant_mask": ([], "3x4xi1", "vector.constant_mask [2, 3] : <3x4xi1>"),
}


def shape_and_element(type):
    shape, _, element = type.rpartition("x")
    return [int(size) for size in shape.split("x")], element


def function(name, inputs, output, op):
    lines = ["%c0 = arith.constant 0 : index"]
    for index, type in enumerate(inputs):
        shape, element = shape_and_element(type)
        origin = ", ".join(["%c0"] * len(shape))
        lines.append(f"%pad{index} = ub.poison : {element}")
        lines.append(f"%x{index} = vector.transfer_read %a{index}[{origin}], %pad{index} : tensor<{type}>, <{type}>")
    origin = ", ".join(["%c0"] * output.count("x"))
    lines += [f"%r = {op}", f"%init = tensor.empty() : tensor<{output}>"]
    lines.append(f"%result = vector.transfer_write %r, %init[{origin}] : <{output}>, tensor<{output}>")
    parameters = ", ".join(f"%a{index}: tensor<{type}>" for index, type in enumerate(inputs))
    body = re.sub(r" <(?=\d)", " vector<", "\n".join(lines))
    return f"func.func @{name}({parameters}) -> tensor<{output}> {{\n{body}\nreturn %result : tensor<{output}>\n}}\n"


@pytest.fixture(scope="module")
def programs():
    source = "".join(function(name, *case) for name, case in CASES.items())
    return tensorc.compile(source, cache=False), tensorc.interpret(source)


@pytest.mark.parametrize("name", CASES)
def test_compiled_equals_interpreted(programs, name):
    random = np.random.default_rng(0)
    # Whole numbers make every sum exact in any order, but their products are too long for f16 and i8.
    arguments = [
        random.integers(*((0, 2) if element == "i1" else (-100, 100)), shape).astype(DTYPES[element])
        for shape, element in map(shape_and_element, CASES[name][0])
    ]
    compiled, interpreted = (program[name](*arguments) for program in programs)
    np.testing.assert_array_equal(compiled, interpreted)
