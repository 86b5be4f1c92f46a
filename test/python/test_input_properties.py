"""Random programs mean the same after the input stage, whose assertions catch each error that the interpreter would."""

import random

import numpy as np
import pytest

import tensorc
from tensorc.ir.verifier import verify
from tensorc.passes.pipeline import CPUPipeline
from tensorc.rewrite.pipelines import run_pipeline

OPS = ["addi", "subi", "muli", "divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "minsi", "maxsi"]
OPS += ["minui", "maxui", "andi", "shrui", "shrsi", "shli", "addi", "subi"]
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
EXTREMES = [-(2**63), 2**63 - 1, 2**62]


def before_and_after(text: str):
    module = tensorc.parse(text)
    run_pipeline([CPUPipeline(compile_to="input")], module)
    verify(module)
    return tensorc.interpret(text)["main"], tensorc.interpret(module)["main"]


def branching_program(rng: random.Random) -> str:
    """Each block hashes its number into a state, and jumps by the state until the fuel runs out."""
    count = rng.randint(2, 9)
    lines = ["func.func @main(%seed: i32) -> i32 {"]
    lines += [f"%c{n} = arith.constant {n} : i32" for n in range(32)]
    lines.append("cf.br ^b0(%seed, %c20 : i32, i32)")
    for n in range(count):
        edges = [f"^b{rng.randrange(count)}(%{rng.choice('sx')}{n}, %g{n} : i32, i32)" for _ in range(3)]
        lines += [
            f"^b{n}(%s{n}: i32, %f{n}: i32):",
            f"%m{n} = arith.muli %s{n}, %c31 : i32",
            f"%x{n} = arith.addi %m{n}, %c{n} : i32",
            f"%g{n} = arith.subi %f{n}, %c1 : i32",
            f"%more{n} = arith.cmpi sgt, %g{n}, %c0 : i32",
            f"cf.cond_br %more{n}, ^j{n}, ^r{n}",
            f"^r{n}:\nreturn %x{rng.choice([0, n])} : i32",
            f"^j{n}:\n%k{n} = arith.remui %x{n}, %c7 : i32",
            f"%low{n} = arith.cmpi slt, %k{n}, %c3 : i32",
            rng.choice(
                [
                    f"cf.br {edges[0]}",
                    f"cf.cond_br %low{n}, {edges[0]}, {edges[1]}",
                    f"cf.switch %k{n} : i32, [default: {edges[0]}, 1: {edges[1]}, 4: {edges[2]}, 5: ^r{n}]",
                ]
            ),
        ]
    return "\n".join([*lines, "}"])


@pytest.mark.parametrize("seed", range(25))
def test_branches(seed: int) -> None:
    before, after = before_and_after(branching_program(random.Random(seed)))
    assert [before(start) for start in range(8)] == [after(start) for start in range(8)]


def indexing_program(rng: random.Random) -> str:
    """Computes an index from a size, a position and an argument, and reads a tensor there."""
    values, lines = ["%n", "%n", "%i", "%i", "%x", *(f"%c{n}" for n in range(5))], []
    for n in range(rng.randint(1, 5)):
        a, b, c, d = (rng.choice(values[-2:] + values) for _ in range(4))
        lines.append(f"%p{n} = arith.cmpi {rng.choice(PREDICATES)}, {a}, {b} : index")
        options = [f"arith.{rng.choice(OPS)} {a}, {b}", f"arith.select %p{n}, {a}, {rng.choice([b, c, d])}"]
        lines.append(f"%v{n} = {rng.choices(options, [3, 1])[0]} : index")
        lines += [f'cf.assert %p{n}, "given"'] * (rng.random() < 0.2)
        values.append(f"%v{n}")
    body, constants = "\n".join(lines), "\n".join(f"%c{n} = arith.constant {n} : index" for n in range(5))
    return f"""func.func @main(%t: tensor<?xi64>, %x: index) -> i64 {{
      {constants}
      %zero = arith.constant 0 : i64
      %n = tensor.dim %t, %c0 : tensor<?xi64>
      %sum = scf.for %i = %c{rng.randint(0, 1)} to %n step %c{rng.randint(1, 3)} iter_args(%acc = %zero) -> i64 {{
        {body}
        %element = tensor.extract %t[{values[-1]}] : tensor<?xi64>
        %next = arith.addi %acc, %element : i64
        scf.yield %next : i64
      }}
      return %sum : i64
    }}"""


@pytest.mark.long
@pytest.mark.parametrize("seed", range(150))
def test_indices(seed: int) -> None:
    before, after = before_and_after(indexing_program(random.Random(seed)))
    for size in (0, 1, 2, 5, 8):
        for x in (-3, -1, 0, 1, 4, 7, *EXTREMES):
            table = 10 ** np.arange(size)
            try:
                expected = before(table, x)
            except tensorc.Error:
                with pytest.raises(tensorc.Error, match=r"given|has an index outside its"):
                    after(table, x)
            else:
                assert after(table, x) == expected
