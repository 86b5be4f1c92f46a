"""Every answer about an index value holds for all the values that the loops around it give."""

import math
import operator
import random

import pytest

import tensorc
from tensorc.analysis.integers import queries
from tensorc.dialects import affine
from tensorc.ir.affine import symbol

SIZES = (0, 1, 5, 8, 13, 24)


def nest(rng):
    """Lines of IR, and for each a Python expression. Loops count up to a value that is at hand."""
    names, steps = ["n"], []
    for number in range(rng.randint(3, 7)):
        name, (a, b), k = f"v{number}", rng.choices(names[-3:], k=2), rng.choice((2, 3, 4, 8))
        forms = {
            f"apply (x floordiv {k} * {k})": f"{a} // {k} * {k}",
            f"apply (x mod {k})": f"{a} % {k}",
            f"apply (x ceildiv {k})": f"-(-{a} // {k})",
            f"apply (x * {k} - y)": f"{a} * {k} - {b}",
            f"min (x - y, {k})": f"min({a} - {b}, {k})",
            f"max (x - {k}, y)": f"max({a} - {k}, {b})",
        }
        if rng.random() < 0.3:
            lower = rng.choice(("c0", b))
            steps.append((name, f"scf.for %{name} = %{lower} to %{a} step %c{k} {{", f"range({lower}, {a}, {k})"))
        else:
            form = rng.choice(list(forms))
            op, results = form.split(" ", 1)
            line = f"%{name} = affine.{op} affine_map<()[x, y] -> {results}>()[%{a}, %{b}]"
            steps.append((name, line, f"[{forms[form]}]"))
        names.append(name)
    return steps


def innermost_values(lines):
    constants = "\n".join(f"%c{k} = arith.constant {k} : index" for k in (0, 2, 3, 4, 8))
    body = "\n".join(lines) + "}" * sum(line.endswith("{") for line in lines)
    module = tensorc.parse(
        f"func.func @f(%t: tensor<?xf32>) {{ {constants}\n%n = tensor.dim %t, %c0 : tensor<?xf32>\n{body}\nreturn }}"
    )
    ops = (op for op in module.walk() if isinstance(op, affine.AffineOp) or op.name == "scf.for")
    return [op.induction if op.name == "scf.for" else op.results[0] for op in ops]


def check_answers(value, seen):
    low, high = queries.bounds_of(value)
    assert all(low <= each <= high for each in seen)
    assert not queries.is_positive(value) or min(seen, default=1) > 0
    assert math.gcd(queries.known_factor(value), *seen) == queries.known_factor(value)
    for divisor in (3, 4):
        remainders = queries.known_remainders(value, divisor)
        assert remainders is None or {each % divisor for each in seen} <= remainders


@pytest.mark.parametrize("seed", range(150))
def test_answers_hold(seed):
    steps = nest(random.Random(seed))
    values = innermost_values([line for _, line, _ in steps])
    points = [{"n": n, "c0": 0} for n in SIZES]
    for position, (name, _, choices) in enumerate(steps):
        points = [point | {name: each} for point in points for each in eval(choices, {}, point)][:2000]
        value, seen = values[position], {point[name] for point in points}
        check_answers(value, seen)
        for other, (other_name, _, _) in zip(values[:position], steps, strict=False):
            for sign in (1, -1):
                if queries.is_non_negative((symbol(0) - symbol(1)) * sign, [value, other]):
                    assert all((point[name] - point[other_name]) * sign >= 0 for point in points)


LEAST, MOST = -(2**63), 2**63 - 1
EXTREMES = (LEAST, LEAST + 1, -(2**62), -7, -1, 0, 1, 3, 12, 2**60, 2**62, MOST - 1, MOST)
ARITHMETIC = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul, "minsi": min, "maxsi": max}


@pytest.mark.parametrize("seed", range(100))
def test_answers_hold_where_arithmetic_wraps(seed):
    rng = random.Random(seed)
    numbers = {f"c{position}": number for position, number in enumerate(rng.sample(EXTREMES, 4))}
    names, steps = ["x", "y"], []
    for number in range(8):
        steps.append(
            (f"v{number}", rng.choice(list(ARITHMETIC)), rng.choice(names[-2:]), rng.choice([*names, *numbers]))
        )
        names.append(f"v{number}")
    lines = [f"%{name} = arith.constant {number} : index" for name, number in numbers.items()]
    lines += [f"%{name} = arith.{kind} %{lhs}, %{rhs} : index" for name, kind, lhs, rhs in steps]
    module = tensorc.parse("\n".join(["func.func @f(%x: index, %y: index) {", *lines, "return }"]))
    ops = [op for op in module.walk() if op.name.removeprefix("arith.") in ARITHMETIC]
    points = [{"x": x, "y": y, **numbers} for x in EXTREMES for y in EXTREMES]
    for op, (name, kind, lhs, rhs) in zip(ops, steps, strict=True):
        for point in points:
            point[name] = (ARITHMETIC[kind](point[lhs], point[rhs]) - LEAST) % 2**64 + LEAST
        check_answers(op.results[0], {point[name] for point in points})


def test_a_clamped_tile():
    _, offset, size = innermost_values(
        [
            "%end = affine.apply affine_map<()[x] -> (x * 8 + 4)>()[%n]",
            "scf.for %i = %c0 to %end step %c8 {",
            "%size = affine.min affine_map<()[x, y] -> (x - y, 8)>()[%end, %i]",
        ]
    )
    assert queries.upper_bound(size) == 8
    assert queries.is_positive(size)
    assert (queries.known_factor(offset), queries.known_factor(size)) == (8, 4)
    assert queries.known_remainders(size, 8) == {0, 4}


def test_the_tail_of_a_loop_lies_below_the_size():
    whole, position, end = innermost_values(
        [
            "%whole = affine.apply affine_map<()[x] -> (x floordiv 8 * 8)>()[%n]",
            "scf.for %i = %whole to %n step %c2 {",
            "%end = affine.apply affine_map<()[x] -> (x + 7)>()[%whole]",
        ]
    )
    assert queries.is_non_negative(symbol(0) - symbol(1) - 1, [end, position])
    assert not queries.is_non_negative(symbol(0) - symbol(1) - 1, [position, whole])
