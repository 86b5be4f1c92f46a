"""The tensor cores' `mma.sync`, on all 32 lanes at once.

Lane `4g + t` holds, in words that pack one, two or four elements along k:

- in register `r` of the lhs, word `t + 4 (r // 2)` of row `g + 8 (r % 2)`;
- in register `r` of the rhs, word `t + 4 r` of column `g`;
- in register `r` of the accumulator, column `2t + r % 2` of row `g + 8 (r // 2)`.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from tensorc.runtime.gpu.emulator.abi import WARP
from tensorc.runtime.gpu.emulator.support import support
from tensorc.runtime.library import Library

ELEMENT_BITS = {"f16": 16, "bf16": 16, "tf32": 32, "s8": 8, "u8": 8}
RHS_ROW, ACCUMULATOR_ROW = 4, 6
"""Where the operands start among the rows of `emulator_inputs`."""

_WORDS = "<32 x i32>"


class Product(NamedTuple):
    lhs: str
    rhs: str
    rhs_registers: int

    @property
    def symbol(self) -> str:
        return f"emulated.product.{self.lhs}.{self.rhs}.{self.rhs_registers}"

    @property
    def is_integer(self) -> bool:
        return ELEMENT_BITS[self.lhs] == 8


@cache
def product_library(product: Product) -> Library:
    return support().load(product_source(product), [product.symbol], {}, optimization=1)


def product_source(product: Product) -> str:
    """Each turn of its loop takes one element of each lane's words."""
    bits, numbers = ELEMENT_BITS[product.lhs], _WORDS if product.is_integer else "<32 x float>"
    multiply, add = ("mul", "add") if product.is_integer else ("fmul", "fadd")
    lines = [
        f"define void @{product.symbol}(i32 %first) {{",
        "entry:",
        f"%initial = getelementptr {_WORDS}, ptr @emulator_inputs, i32 {ACCUMULATOR_ROW}",
        "call void @llvm.memcpy.p0.p0.i64(ptr @emulator_outputs, ptr %initial, i64 512, i1 false)",
        "br label %turn",
        "turn:",
        "%position = phi i32 [0, %entry], [%next, %turn]",
        "%register = lshr i32 %position, 5",
        "%shift = and i32 %position, 31",
        "%one_shift = insertelement <1 x i32> poison, i32 %shift, i32 0",
        f"%shifts = shufflevector <1 x i32> %one_shift, <1 x i32> poison, {_WORDS} zeroinitializer",
        "%lhs0.row = shl i32 %register, 1",
        "%lhs1.row = add i32 %lhs0.row, 1",
        f"%rhs.row = add i32 %register, {RHS_ROW}",
        *_unpacked("%lhs0", product.lhs),
        *_unpacked("%lhs1", product.lhs),
        *_unpacked("%rhs", product.rhs),
    ]
    for word in range(4):
        for half in range(2):
            of_row = [lane // 4 * 4 + word for lane in range(WARP)]
            of_column = [(lane % 4 * 2 + half) * 4 + word for lane in range(WARP)]
            for name, source, lanes in (("row", f"%lhs{half}", of_row), ("column", "%rhs", of_column)):
                mask = ", ".join(f"i32 {lane}" for lane in lanes)
                lines.append(
                    f"%{name}{half}.{word} = shufflevector {numbers} {source}, {numbers} poison, {_WORDS} <{mask}>"
                )
    for register in range(4):
        total = f"%sum{register}"
        lines.append(f"{total}.at = getelementptr {numbers}, ptr @emulator_outputs, i32 {register}")
        lines.append(f"{total}.0 = load {numbers}, ptr {total}.at")
        for word in range(4):
            term = f"%term{register}.{word}"
            lines.append(f"{term} = {multiply} {numbers} %row{register // 2}.{word}, %column{register % 2}.{word}")
            lines.append(f"{total}.{word + 1} = {add} {numbers} {total}.{word}, {term}")
        lines.append(f"store {numbers} {total}.4, ptr {total}.at")
    lines += [
        f"%next = add i32 %position, {bits}",
        f"%more = icmp ult i32 %next, {32 * product.rhs_registers}",
        "br i1 %more, label %turn, label %done",
        "done:",
        "ret void",
        "}",
    ]
    return "\n".join(lines)


def _unpacked(name: str, element: str) -> list[str]:
    lines = [
        f"{name}.at = getelementptr {_WORDS}, ptr @emulator_inputs, i32 {name}.row",
        f"{name}.words = load {_WORDS}, ptr {name}.at",
        f"{name}.low = lshr {_WORDS} {name}.words, %shifts",
    ]
    match element:
        case "f16":
            lines.append(f"{name}.bits = trunc {_WORDS} {name}.low to <32 x i16>")
            lines.append(f"{name}.half = bitcast <32 x i16> {name}.bits to <32 x half>")
            lines.append(f"{name} = fpext <32 x half> {name}.half to <32 x float>")
        case "bf16" | "tf32":
            # The hardware ignores the 13 low bits of a tf32.
            opcode, operand = ("shl", 16) if element == "bf16" else ("and", -1 << 13)
            lines.append(f"{name}.bits = {opcode} {_WORDS} {name}.low, splat (i32 {operand})")
            lines.append(f"{name} = bitcast {_WORDS} {name}.bits to <32 x float>")
        case _:
            lines.append(f"{name}.high = shl {_WORDS} {name}.low, splat (i32 24)")
            lines.append(f"{name} = {'ashr' if element == 's8' else 'lshr'} {_WORDS} {name}.high, splat (i32 24)")
    return lines
