"""Each elementwise op gives what the interpreter gives, on scalars and vectors, at the values where LLVM's differ."""

import itertools

import numpy as np
import pytest
from last_stage import TARGETS, assert_same, load_or_skip

import tensorc

pytestmark = pytest.mark.long

LANES = 5
FLOATS = [0.0, 0.5, 1.0, 1.5, 2.5, 0.3, 200.7, 1e-40, 2.0**23 - 0.5, 2.0**31, 2.0**32, 2.0**63, 2.0**64, np.inf, np.nan]
DTYPES = {"i1": bool, "i4": np.int8, "i8": np.int8, "i32": np.int32, "i64": np.int64, "f32": "f4", "f64": "f8"}


def samples(type):
    if type[0] == "f":
        return [*FLOATS, *(-value for value in FLOATS)]
    width = int(type[1:])
    half = 1 << (width - 1)
    return [0, 1] if width == 1 else [0, 1, 2, 3, -1, -2, -7, width - 1, width, half - 1, -half]


def function(number, body, source, target):
    """Applies `body`, which makes %r of %a and %b, once to scalars and once to vectors."""
    inputs, outputs = f"memref<?x{source}>", f"memref<?x{target}>"
    row, result_row = f"vector<{LANES}x{source}>", f"vector<{LANES}x{target}>"
    return f"""
    func.func @f{number}(%x: {inputs}, %y: {inputs}, %scalars: {outputs}, %vectors: {outputs}) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %step = arith.constant {LANES} : index
      %pad = ub.poison : {source}
      %n = memref.dim %x, %c0 : {inputs}
      scf.for %i = %c0 to %n step %c1 {{
        %a = memref.load %x[%i] : {inputs}
        %b = memref.load %y[%i] : {inputs}
        {body.format(S=source, T=target, open="", close="")}
        memref.store %r, %scalars[%i] : {outputs}
      }}
      scf.for %i = %c0 to %n step %step {{
        %a = vector.transfer_read %x[%i], %pad {{in_bounds = [true]}} : {inputs}, {row}
        %b = vector.transfer_read %y[%i], %pad {{in_bounds = [true]}} : {inputs}, {row}
        {body.format(S=row, T=result_row, open="dense<", close=">")}
        vector.transfer_write %r, %vectors[%i] {{in_bounds = [true]}} : {result_row}, {outputs}
      }}
      return
    }}"""


def check(cases, source, target):
    text = "\n".join(function(number, body, source, result) for number, (body, result) in enumerate(cases))
    compiled, reference = load_or_skip(text, target), tensorc.interpret(text)
    pairs = list(itertools.product(samples(source), repeat=2))
    x, y = np.array(pairs + pairs[:1] * (-len(pairs) % LANES), DTYPES[source]).T
    for number, (body, result) in enumerate(cases):
        found, expected = np.zeros((2, 2, len(x)), DTYPES[result])
        compiled[f"f{number}"](x, y, *found)
        reference[f"f{number}"](x, y, *expected)
        assert_same(found, expected, body)


def binary(names, type):
    return [(f"%r = {name} %a, %b : {{S}}", type) for name in names]


def with_constants(names, numbers, type):
    body = "%c = arith.constant {{open}}{}{{close}} : {{S}}\n%r = {} %a, %c : {{S}}"
    return [(body.format(number, name), type) for name in names for number in numbers]


def unary(names, type):
    return [(f"%r = {name} %a : {{S}}", type) for name in names]


def casts(names, types):
    return [(f"%r = {name} %a : {{S}} to {{T}}", type) for name in names for type in types]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("type", ["i1", "i4", "i8", "i32", "i64"])
def test_integers(type, target):
    partial = [f"arith.{name}" for name in ("divsi", "divui", "remsi", "remui", "shli", "shrsi", "shrui")]
    cases = binary([*partial, "arith.muli", "arith.minsi", "arith.maxui"], type)
    cases += with_constants(partial, [0, 1] if type == "i1" else [0, -1, 3], type)
    cases += unary(["math.absi", "math.ctlz", "math.cttz", "math.ctpop"], type)
    check(cases + casts(["arith.sitofp", "arith.uitofp"], ["f32", "f64"]), type, target)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("type", ["f32", "f64"])
def test_floats(type, target):
    extrema = [f"arith.{name}" for name in ("maximumf", "minimumf", "maxnumf", "minnumf")]
    cases = binary([*extrema, "arith.remf", "arith.divf", "math.copysign"], type)
    cases += with_constants(extrema, ["0.0", "-0.0", "1.5"], type)
    cases += unary([f"math.{name}" for name in ("floor", "ceil", "trunc", "roundeven", "sqrt", "absf")], type)
    cases += [("%r = math.fma %a, %b, %a : {S}", type), ("%r = arith.cmpf une, %a, %b : {S}", "i1")]
    check(cases + casts(["arith.fptosi", "arith.fptoui"], ["i1", "i8", "i32", "i64"]), type, target)
