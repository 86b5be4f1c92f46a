"""Scalar code for the bodies of ops, with the range of every float that it computes."""

from __future__ import annotations

import math
from dataclasses import replace

from tensorc.fuzzer.generator.values import Range, Scalar, epsilon, is_float, width
from tensorc.fuzzer.generator.writer import Writer

_OPS = {
    "add": ("addf", "addi"),
    "sub": ("subf", "subi"),
    "mul": ("mulf", "muli"),
    "max": ("maximumf", "maxsi"),
    "min": ("minimumf", "minsi"),
    "max_other": ("maxnumf", "maxui"),
    "min_other": ("minnumf", "minui"),
}
EXTREMES = ("max", "max", "min", "max_other", "min_other")
_INTEGER_OPS = (
    *("andi", "ori", "xori", "shli", "shrsi", "shrui", "divsi", "divui", "remsi", "remui"),
    *("ceildivsi", "ceildivui", "floordivsi"),
)
# Each function's domain, and a bound on both its value and its slope there.
_FUNCTIONS = {
    **dict.fromkeys(("tanh", "tanh", "erf", "erf", "erfc", "sin", "cos", "atan"), (-8.0, 8.0, 2.0)),
    **dict.fromkeys(("exp", "exp2", "expm1", "sinh", "cosh", "asinh"), (-2.0, 2.0, 8.0)),
    **dict.fromkeys(("log", "log2", "log10", "log1p", "sqrt", "rsqrt", "cbrt"), (0.5, 8.0, 4.0)),
    **dict.fromkeys(("asin", "acos", "atanh", "tan"), (-0.75, 0.75, 4.0)),
    "acosh": (1.5, 8.0, 4.0),
}


def raw(writer: Writer, op: str, *operands: Scalar, range: Range | None = None) -> Scalar:
    """An op whose operands and result have one type. The result has the first operand's range unless one is given."""
    first = operands[0]
    name = writer.op(f"{op} {', '.join(map(str, operands))} : {first.element}")
    return Scalar(name, first.element, range or first.range)


def apply(writer: Writer, function: str, left: Scalar, right: Scalar | float) -> Scalar:
    """One of `_OPS`, for floats or integers."""
    right = right if isinstance(right, Scalar) else writer.constant(right, left.element)
    if not is_float(left.element):
        return raw(writer, f"arith.{_OPS[function][1]}", left, right)
    combine = {"add": Range.plus, "sub": Range.plus, "mul": Range.times}.get(function, Range.either)
    range = combine(left.range, right.range).rounded(left.element)
    return raw(writer, f"arith.{_OPS[function][0]}", left, right, range=range)


def clamp(writer: Writer, value: Scalar, low: float, high: float) -> Scalar:
    clamped = apply(writer, "min", apply(writer, "max", value, low), high)
    return replace(clamped, range=replace(clamped.range, bound=max(-low, high)))


def select(writer: Writer, condition: str, left: Scalar, right: Scalar) -> Scalar:
    name = writer.op(f"arith.select {condition}, {left}, {right} : {left.element}")
    return Scalar(name, left.element, left.range.either(right.range))


def compare(writer: Writer, left: Scalar, right: Scalar) -> str:
    if is_float(left.element):
        return writer.op(
            f"arith.cmpf {writer.dice.pick(('olt', 'oge', 'ugt', 'oeq', 'une'))}, {left}, {right} : {left.type}"
        )
    return writer.op(
        f"arith.cmpi {writer.dice.pick(('slt', 'sge', 'ugt', 'ule', 'ne'))}, {left}, {right} : {left.type}"
    )


def convert(writer: Writer, value: Scalar, element: str, unsigned: bool = False) -> Scalar:
    source, range = value.element, value.range
    if source == element:
        return value
    if (source == "index" and is_float(element)) or (is_float(source) and element == "index"):
        return convert(writer, convert(writer, value, "i32"), element)
    if "index" in (source, element):
        op = "index_castui" if unsigned else "index_cast"
    elif is_float(source) and is_float(element):
        if width(source) == width(element):
            return convert(writer, convert(writer, value, "f32"), element)
        op, range = "extf" if width(element) > width(source) else "truncf", range.rounded(element)
    elif is_float(source):
        op = "fptoui" if unsigned else "fptosi"
        value = _within(writer, value, element, unsigned) if writer.style.avoids_poison else value
    elif is_float(element):
        op, range = "uitofp" if unsigned else "sitofp", Range(2.0 ** width(source), 1)
    else:
        op = "trunci" if width(element) < width(source) else "extui" if unsigned else "extsi"
    return Scalar(writer.op(f"arith.{op} {value} : {source} to {element}"), element, range)


def _within(writer: Writer, value: Scalar, element: str, unsigned: bool) -> Scalar:
    """A float that an integer type can hold. Unlike `clamp`, this takes a NaN to a number."""
    digits = min(width(element) - (not unsigned), 1 - int(math.log2(epsilon(value.element))))
    high = 2**digits - 1
    return apply(writer, "min_other", apply(writer, "max_other", value, 0 if unsigned else -high - 1), high)


def _integer_op(writer: Writer, name: str, left: Scalar, right: Scalar) -> Scalar:
    if writer.style.avoids_poison and name.startswith("sh"):
        right = raw(writer, "arith.remui", right, writer.constant(width(right.element), right.element))
    elif writer.style.avoids_poison and ("div" in name or "rem" in name):
        # The divisors 0 and -1 become 2 and 1.
        following = apply(writer, "add", right, 1)
        is_bad = writer.op(f"arith.cmpi ule, {following}, {writer.constant(1, right.element)} : {right.type}")
        right = select(writer, is_bad, apply(writer, "add", right, 2), right)
    return raw(writer, f"arith.{name}", left, right)


def loop_index(writer: Writer, loop: int) -> Scalar:
    return Scalar(writer.op(f"linalg.index {loop} : index"), "index")


def small_number(writer: Writer, index: Scalar, element: str) -> Scalar:
    """A number below 13 that shows which index it came from."""
    remainder = raw(writer, "arith.remui", index, writer.constant(13, "index"))
    return replace(convert(writer, remainder, element), range=Range(13, 1))


def tame(writer: Writer, value: Scalar) -> Scalar:
    """A float of a few bits where `value` is exact, so that sums of it are too, and otherwise a small one."""
    if value.range.error:
        return apply(writer, "mul", value, 2.0 ** -max(0, math.frexp(value.range.bound)[1] - 2))
    if value.range.grain < 0.5:
        whole = raw(writer, "math.roundeven", apply(writer, "mul", value, 2))
        value = apply(writer, "mul", replace(whole, range=Range(whole.range.bound + 1, 1)), 0.5)
    if writer.dice.chance(0.4):
        return clamp(writer, value, writer.dice.pick((0, -6)), 6)
    # Unlike a clamp, a remainder hides few wrong values.
    multiple = apply(writer, "mul", raw(writer, "math.floor", apply(writer, "mul", value, 0.125)), 8)
    return replace(apply(writer, "sub", value, multiple), range=Range(8, value.range.grain))


def math_function(writer: Writer, value: Scalar, name: str | None = None) -> Scalar:
    name = name or writer.dice.pick(list(_FUNCTIONS))
    low, high, bound = _FUNCTIONS[name]
    value = value if low <= -value.range.bound and value.range.bound <= high else clamp(writer, value, low, high)
    return raw(writer, f"math.{name}", value, range=_approximate(value, bound))


def _approximate(value: Scalar, bound: float) -> Range:
    return Range(bound, 0, bound * (value.range.error + 8 * epsilon(value.element)))


def activation(writer: Writer, value: Scalar) -> Scalar:
    """A function of one value. It is continuous where the value may hold a rounding error."""
    dice = writer.dice
    if not is_float(value.element):
        return _integer_function(writer, value)
    if width(value.element) >= 32 and dice.chance(0.2):
        return dice.pick((math_function, math_function, math_function, _gelu, _sigmoid, power))(writer, value)
    if not value.range.error and dice.chance(0.3):
        return _step_function(writer, value)
    match dice.between(0, 5):
        case 0 | 1:
            return apply(writer, "max", value, 0)
        case 2:
            return clamp(writer, value, 0, 6)
        case 3:
            gate = clamp(writer, apply(writer, "add", value, 3), 0, 6)
            return apply(writer, "mul", apply(writer, "mul", value, gate), 0.125)
        case 4:
            return raw(writer, dice.pick(("arith.negf", "math.absf")), value)
    return apply(writer, "add", apply(writer, "mul", value, dice.pick((0.5, 2, -1, 1, 3))), dice.pick((0, 1, -2.5)))


def _gelu(writer: Writer, value: Scalar) -> Scalar:
    return apply(
        writer, "mul", apply(writer, "mul", value, 0.5), apply(writer, "add", math_function(writer, value, "erf"), 1)
    )


def _sigmoid(writer: Writer, value: Scalar) -> Scalar:
    total = apply(writer, "add", raw(writer, "math.exp", raw(writer, "arith.negf", value)), 1)
    return raw(writer, "arith.divf", writer.constant(1, value.element), total, range=_approximate(value, 1))


def power(writer: Writer, value: Scalar) -> Scalar:
    base = clamp(writer, value, 0.5, 2)
    exponent = writer.dice.pick((2, 3, -1, 0.5, -0.5, 1.25, None))
    other = base if exponent is None else writer.constant(exponent, value.element)
    return raw(
        writer, writer.dice.pick(("math.powf", "math.powf", "math.atan2")), base, other, range=_approximate(base, 16)
    )


def _step_function(writer: Writer, value: Scalar) -> Scalar:
    dice, bound = writer.dice, value.range.bound
    match dice.between(0, 3):
        case 0:
            name = dice.pick(("floor", "ceil", "round", "roundeven", "trunc"))
            return raw(writer, f"math.{name}", value, range=Range(bound + 1, 1))
        case 1:
            return raw(
                writer, "arith.divf", value, writer.constant(dice.pick((3, 7)), value.element), range=Range(bound)
            )
        case 2:
            return raw(writer, "arith.remf", value, writer.constant(5, value.element))
    condition = compare(writer, value, writer.constant(dice.pick((0, 1)), value.element))
    return select(writer, condition, value, apply(writer, "mul", value, 0.25))


def _integer_function(writer: Writer, value: Scalar) -> Scalar:
    dice = writer.dice
    if dice.chance(0.15):
        return raw(writer, f"math.{dice.pick(('absi', 'ctlz', 'cttz', 'ctpop'))}", value)
    if dice.chance(0.5):
        return apply(writer, dice.pick(list(_OPS)), value, dice.pick((0, 1, 3, -5, 100)))
    return raw(writer, f"arith.{dice.pick(_INTEGER_OPS)}", value, writer.constant(dice.between(1, 7), value.element))


def combine(writer: Writer, left: Scalar, right: Scalar) -> Scalar:
    """A function of two values of one type."""
    dice = writer.dice
    if not (left.range.error or right.range.error) and dice.chance(0.12):
        return select(writer, compare(writer, left, right), apply(writer, "add", left, 1), right)
    if not is_float(left.element) and dice.chance(0.25):
        return _integer_op(writer, dice.pick(_INTEGER_OPS), left, right)
    return apply(writer, dice.pick(("add", "add", "add", "sub", "mul", "mul", dice.pick(EXTREMES))), left, right)


def divide(writer: Writer, value: Scalar, count: int) -> Scalar:
    divisor = writer.constant(count, value.element)
    if not is_float(value.element):
        return _integer_op(writer, "divsi", value, divisor)
    range = Range(value.range.bound / count, 0, value.range.error / count).rounded(value.element)
    return raw(writer, "arith.divf", value, divisor, range=range)
