"""Elementwise ops against arithmetic on Python's own numbers, on arrays and on single scalars."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

import tensorc
from tensorc.convention.dtypes import memory_dtype
from tensorc.ir.floats import FLOAT_FORMATS
from tensorc.ir.types import FloatType, to_signed


def truncated(a, b):
    return int(Fraction(a, b)) if b else 0


SIGNED = {
    "arith.addi": lambda a, b, width: a + b,
    "arith.subi": lambda a, b, width: a - b,
    "arith.muli": lambda a, b, width: a * b,
    "arith.divsi": lambda a, b, width: truncated(a, b),
    "arith.remsi": lambda a, b, width: a - b * truncated(a, b),
    "arith.ceildivsi": lambda a, b, width: math.ceil(Fraction(a, b)) if b else 0,
    "arith.floordivsi": lambda a, b, width: a // b if b else 0,
    "arith.maxsi": lambda a, b, width: max(a, b),
    "arith.minsi": lambda a, b, width: min(a, b),
    "arith.xori": lambda a, b, width: a ^ b,
    "arith.shrsi": lambda a, b, width: a >> (b if 0 <= b < width else width),
    "math.ipowi": lambda a, b, width: pow(a, abs(b), 2**width) if b >= 0 or abs(a) == 1 else 0,
}
UNSIGNED = {
    "arith.divui": lambda a, b, width: a // b if b else 0,
    "arith.remui": lambda a, b, width: a % b if b else a,
    "arith.ceildivui": lambda a, b, width: math.ceil(Fraction(a, b)) if b else 0,
    "arith.maxui": lambda a, b, width: max(a, b),
    "arith.minui": lambda a, b, width: min(a, b),
    "arith.shli": lambda a, b, width: a << min(b, width),
    "arith.shrui": lambda a, b, width: a >> min(b, width),
}
WIDTHS = {"i1": 1, "i4": 4, "i8": 8, "i24": 24, "i32": 32, "i64": 64, "index": 64}


def run(body, inputs, result, *arrays):
    """Runs `body`, from %a, %b, %c to %r, on whole arrays and then one element at a time. The two must agree."""
    names = ["%a", "%b", "%c"][: len(inputs)]
    tensors = [f"tensor<?x{type}>" for type in inputs]
    arguments = ", ".join(f"{name}s: {tensor}" for name, tensor in zip(names, tensors, strict=True))
    reads = "\n".join(f"{n} = tensor.extract {n}s[%i] : {t}" for n, t in zip(names, tensors, strict=True))
    out = f"tensor<?x{result}>"
    function = tensorc.interpret(f"""
        func.func @f({arguments}) -> ({out}, {out}) {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = tensor.dim %as, %c0 : {tensors[0]}
          %whole = tensor.generate %n {{
          ^bb0(%i: index):
            {reads}
            {body}
            tensor.yield %r : {result}
          }} : {out}
          %empty = tensor.empty(%n) : {out}
          %single = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> {out} {{
            {reads}
            {body}
            %u = tensor.insert %r into %t[%i] : {out}
            scf.yield %u : {out}
          }}
          return %whole, %single : {out}, {out}
        }}""")["f"]
    whole, single = function(*arrays)
    assert whole.tobytes() == single.tobytes()
    return whole


def integer_pairs(width):
    edges = {0, 1, 2, 3, -1, -2, -7, width - 1, width, 2 ** (width - 1), 2 ** (width - 1) - 1}
    pairs = list(itertools.product(sorted({to_signed(edge, width) for edge in edges}), repeat=2))
    dtype = bool if width == 1 else f"i{max(1, 2 ** math.ceil(math.log2(width)) // 8)}"
    return pairs, np.array(pairs).astype(dtype).T


@pytest.mark.parametrize("type", WIDTHS)
@pytest.mark.parametrize("op", [*SIGNED, *UNSIGNED])
def test_integer_op(op, type):
    width = WIDTHS[type]
    pairs, arrays = integer_pairs(width)
    found = run(f"%r = {op} %a, %b : {type}", [type, type], type, *arrays)
    expected = [
        SIGNED[op](a, b, width) if op in SIGNED else UNSIGNED[op](a % 2**width, b % 2**width, width) for a, b in pairs
    ]
    assert found.tolist() == [value % 2 if width == 1 else to_signed(value, width) for value in expected]


@pytest.mark.parametrize("type", ["i4", "i32", "i64", "index"])
def test_extended_products(type):
    width = WIDTHS[type]
    pairs, arrays = integer_pairs(width)
    signed = run(f"%l, %r = arith.mulsi_extended %a, %b : {type}", [type, type], type, *arrays)
    assert signed.tolist() == [a * b >> width for a, b in pairs]
    unsigned = run(f"%l, %r = arith.mului_extended %a, %b : {type}", [type, type], type, *arrays)
    assert unsigned.tolist() == [to_signed((a % 2**width) * (b % 2**width) >> width, width) for a, b in pairs]
    carry = run(f"%l, %r = arith.addui_extended %a, %b : {type}, i1", [type, type], "i1", *arrays)
    assert carry.tolist() == [a % 2**width + b % 2**width >= 2**width for a, b in pairs]


@pytest.mark.parametrize("name", [name for name in FLOAT_FORMATS if name != "f64"])
def test_narrowing_rounds_once(name):
    format = FLOAT_FORMATS[name]
    patterns = np.random.default_rng(0).integers(0, format.largest_bits, 40).tolist()
    ties = [(format.decode(bits) + format.decode(bits + 1)) / 2 for bits in (0, format.largest_bits - 1, *patterns)]
    values = [sign * tie * (1 + nudge) for tie in ties for nudge in (-(2**-40), 0, 2**-40) for sign in (1, -1)]
    values += [0.0, -0.0, 1e300, -1e300, 1e-300, math.inf, -math.inf, math.nan]
    found = run(f"%r = arith.truncf %a : f64 to {name}", ["f64"], name, np.array(values))
    assert found.dtype == memory_dtype(FloatType(name))
    assert [repr(x) for x in found.astype(float).tolist()] == [repr(format.round(value)) for value in values]


def test_large_integer_to_narrow_float_rounds_once():
    tie = 2**60 + 2**52
    found = run("%r = arith.sitofp %a : i64 to bf16", ["i64"], "bf16", np.array([tie, tie + 1, -tie - 1]))
    assert found.astype(float).tolist() == [2**60, 2**60 + 2**53, -(2**60 + 2**53)]


@pytest.mark.parametrize(
    ("op", "type", "expected"),
    [
        ("fptosi", "i8", [0, -1, 0, -56, -1, -1]),
        ("fptosi", "i32", [0, 2**31 - 1, -(2**31), 200, -1, 2**31 - 1]),
        ("fptoui", "i32", [0, -1, 0, 200, 0, 3 * 10**9 - 2**32]),
        ("fptosi", "i64", [0, 2**63 - 1, -(2**63), 200, -1, 3 * 10**9]),
        ("fptoui", "i64", [0, -1, 0, 200, 0, 3 * 10**9]),
    ],
)
def test_float_to_integer_saturates_then_wraps(op, type, expected):
    values = np.array([math.nan, math.inf, -1e30, 200.9, -1.9, 3e9], np.float32)
    assert run(f"%r = arith.{op} %a : f32 to {type}", ["f32"], type, values).tolist() == expected


@pytest.mark.parametrize("type", ["f16", "bf16", "f32", "f64"])
@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("maximumf", "[0.0, 0.0, nan, nan, 2.0]"),
        ("minimumf", "[-0.0, -0.0, nan, nan, 1.0]"),
        ("maxnumf", "[0.0, 0.0, 1.0, 1.0, 2.0]"),
        ("minnumf", "[-0.0, -0.0, 1.0, 1.0, 1.0]"),
    ],
)
def test_extremes_of_zeros_and_nan(op, expected, type):
    arrays = np.array([[0.0, -0.0, math.nan, 1, 1], [-0.0, 0.0, 1, math.nan, 2]]).astype(memory_dtype(FloatType(type)))
    assert str(run(f"%r = arith.{op} %a, %b : {type}", [type, type], type, *arrays).astype(float).tolist()) == expected


@pytest.mark.parametrize(("type", "bits"), [("bf16", 7), ("f32", 23), ("f64", 52)])
def test_fma_rounds_once(type, bits):
    ulp = 2.0**-bits
    # The second sum is just below a tie, by less than a wider float can tell.
    rows = [[1 + ulp, 1 + ulp], [1 - ulp, (1 - ulp) * ulp / 2], [-1, 1 + ulp]]
    arrays = np.array(rows).astype(memory_dtype(FloatType(type)))
    assert run(f"%r = math.fma %a, %b, %c : {type}", [type] * 3, type, *arrays).astype(float).tolist() == [
        -ulp * ulp,
        1 + ulp,
    ]


@pytest.mark.parametrize(
    ("op", "expected"),
    [("ctlz", [5, 4, 1, 0]), ("cttz", [5, 0, 2, 0]), ("ctpop", [0, 1, 2, 5]), ("absi", [0, 1, 12, 1])],
)
def test_bit_counts_use_the_types_width(op, expected):
    assert run(f"%r = math.{op} %a : i5", ["i5"], "i5", np.array([0, 1, 12, -1], np.int8)).tolist() == expected


def test_round_breaks_ties_away_from_zero():
    values = np.array([0.5, -2.5, 0.49999997, -0.25, 8388609], np.float32)
    assert str(run("%r = math.round %a : f32", ["f32"], "f32", values).tolist()) == "[1.0, -3.0, 0.0, -0.0, 8388609.0]"
