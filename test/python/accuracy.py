"""Measures the math functions against a wider reference. Run as a script, it prints the table in docs/numbers.md."""

from __future__ import annotations

import argparse
import ctypes
import ctypes.util
import platform
from collections.abc import Callable, Sequence

import numpy as np

import tensorc

DTYPES = {"f32": np.float32, "f64": np.float64}
TARGETS = ["host", "x86-64"] if platform.machine() == "x86_64" else ["host"]


class _LongDouble(ctypes.c_longdouble):
    """ctypes rounds a `c_longdouble` result to a Python float, but leaves a subclass alone."""


def _from_libm(name: str) -> Callable[[np.ndarray], np.ndarray]:
    """NumPy has no error function."""
    function = getattr(ctypes.CDLL(ctypes.util.find_library("m")), name)
    function.restype, function.argtypes = _LongDouble, [ctypes.c_longdouble]
    return lambda x: np.frombuffer(b"".join(bytes(function(item)) for item in x.astype(float).tolist()), np.longdouble)


UNARY = {
    **{name: getattr(np, name) for name in ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "cbrt")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
    **{name: getattr(np, name) for name in ("sinh", "cosh", "tanh", "asinh", "acosh", "atanh")},
    "erf": _from_libm("erfl"),
    "erfc": _from_libm("erfcl"),
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "round": lambda x: np.copysign(np.floor(np.abs(x) + 0.5), x),
}
REFERENCES = UNARY | {"atan2": np.atan2, "powf": np.power}


def elementwise_function(name: str, inputs: Sequence[str], output: str, body: str) -> str:
    """A function that maps `body`, which computes `%r` from `%x0`, `%x1` and so on, over rows of any length."""
    rows = [f"tensor<?x{type}>" for type in (*inputs, output)]
    scalars = ", ".join(f"%x{index}: {type}" for index, type in enumerate((*inputs, output)))
    arguments = [f"%a{index}" for index in range(len(inputs))]
    parameters = ", ".join(f"{argument}: {row}" for argument, row in zip(arguments, rows, strict=False))
    return f"""
func.func @{name}({parameters}) -> {rows[-1]} {{
  %zero = arith.constant 0 : index
  %size = tensor.dim %a0, %zero : {rows[0]}
  %init = tensor.empty(%size) : {rows[-1]}
  %result = linalg.generic {{
      indexing_maps = [{", ".join(["affine_map<(i) -> (i)>"] * len(rows))}], iterator_types = ["parallel"]}}
      ins({", ".join(arguments)} : {", ".join(rows[:-1])}) outs(%init : {rows[-1]}) {{
  ^bb0({scalars}):
    {body}
    linalg.yield %r : {output}
  }} -> {rows[-1]}
  return %result : {rows[-1]}
}}"""


def compile_math(target: str) -> object:
    """A program with a function such as `exp_f32` for each reference and type."""
    functions = []
    for type in DTYPES:
        for name in REFERENCES:
            operands = ["%x0"] if name in UNARY else ["%x0", "%x1"]
            body = f"%r = math.{name} {', '.join(operands)} : {type}"
            functions.append(elementwise_function(f"{name}_{type}", [type] * len(operands), type, body))
    return tensorc.compile("".join(functions), target=target, cache=False)


def special_values(dtype: type) -> np.ndarray:
    info = np.finfo(dtype)
    edges = [0, info.smallest_subnormal, info.tiny, 0.5, 1, 2, 3, 2.0**info.nmant + 1, info.max, np.inf, np.nan]
    return np.array(edges + [-edge for edge in map(float, edges)], dtype)


def sweep(dtype: type, count: int, seed: int = 0) -> np.ndarray:
    """Random bit patterns, evenly filled ranges, and the places where the algorithms are weakest."""
    random, info, share = np.random.default_rng(seed), np.finfo(dtype), count // 10
    patterns = np.frombuffer(random.bytes(2 * share * info.bits // 8), dtype)
    ranges = [random.uniform(-limit, limit, share) for limit in (1, 2, 6, 30, 1.2 * np.log(float(info.max)))]
    small = random.choice([-1, 1], share) * np.exp2(random.uniform(-info.nmant - 4, 0, share))
    quarter_turns = np.round(np.exp2(random.uniform(0, 30, share))) * (np.pi / 2)
    with np.errstate(all="ignore"):
        return np.concatenate([patterns, *ranges, small, 1 + small, quarter_turns], dtype=dtype)


def arguments_for(name: str, dtype: type, count: int, seed: int = 0) -> list[np.ndarray]:
    x, special = sweep(dtype, count, seed), special_values(dtype)
    if name in UNARY:
        return [np.concatenate([special, x])]
    random = np.random.default_rng(seed + 1)
    y = random.permutation(x)
    if name == "powf":
        # Most random pairs overflow, so two thirds of the exponents are chosen to give a result in range.
        with np.errstate(all="ignore"):
            in_range = (random.uniform(-1.2, 1, len(x)) * np.finfo(dtype).maxexp / np.log2(np.abs(x))).astype(dtype)
            y[0::3], y[1::3] = in_range[0::3], np.round(in_range[1::3])
    return [np.concatenate([np.repeat(special, len(special)), x]), np.concatenate([np.tile(special, len(special)), y])]


def ulp_errors(found: np.ndarray, exact: np.ndarray) -> np.ndarray:
    """The errors in units of the last place. A wrong sign, a wrong NaN or a wrong infinity counts as infinite."""
    info = np.finfo(found.dtype)
    with np.errstate(all="ignore"):
        rounded = exact.astype(found.dtype)
        exponent = np.frexp(np.maximum(np.abs(exact), info.tiny))[1]
        errors = np.abs(found - exact) / np.ldexp(np.longdouble(1), exponent - 1 - info.nmant)
    errors[~np.isfinite(rounded) & (found == rounded)] = 0
    errors[np.isnan(errors) | (np.signbit(found) != np.signbit(rounded)) | ((exact == 0) & (found != 0))] = np.inf
    errors[np.isnan(found) & np.isnan(exact)] = 0
    return errors


def worst_error(function: Callable[..., np.ndarray], reference: Callable[..., np.ndarray], *arguments: np.ndarray):
    """The largest error in ulp, and the arguments that gave it."""
    with np.errstate(all="ignore"):
        exact = reference(*(argument.astype(np.longdouble) for argument in arguments))
    errors = ulp_errors(function(*arguments), exact)
    index = int(np.argmax(errors))
    return float(errors[index]), [argument[index].item() for argument in arguments]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000, help="arguments for each function and type")
    count, programs = parser.parse_args().count, [compile_math(target) for target in TARGETS]
    columns = [f"{type}, {target}" for type in DTYPES for target in TARGETS]
    print(f"| Function | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, reference in REFERENCES.items():
        errors = [
            worst_error(program[f"{name}_{type}"], reference, *arguments_for(name, dtype, count))[0]
            for type, dtype in DTYPES.items()
            for program in programs
        ]
        print(f"| `{name}` | {' | '.join(f'{error:.2f}' for error in errors)} |", flush=True)


if __name__ == "__main__":
    main()
