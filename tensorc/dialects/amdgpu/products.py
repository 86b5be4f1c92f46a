"""Matrix instructions. All lanes of a subgroup run one together; `fragments.py` says which holds what."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from tensorc.dialects.vendor_syntax import A_REGISTER, INT32, any_order, flag, verify_range, verify_same_types
from tensorc.ir import kinds
from tensorc.ir.fields import A_SCALAR, A_VECTOR, Attr, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import F32, F64, I8, Type, is_float, is_integer, is_scalar
from tensorc.syntax.operand_parser import OperandParser
from tensorc.syntax.operand_printer import OperandPrinter

_SHAPE = re.compile(r"(\d{1,4})x(\d{1,4})x(\d{1,4})")
_OLDER_BLGP = re.compile(r"blgp\s*=")
_PRODUCT = "custom<shape>($m, $n, $k) $lhs `*` $rhs `+` $accumulator"
_TYPES = "`:` type($lhs) `,` type($rhs) `,` type($accumulator)"
_SCALED_TYPES = (
    "attr-dict `:` type($lhs_scales) `,` type($lhs) `,` type($rhs_scales) `,` type($rhs) `,` type($accumulator)"
)
_SPARSE = f"{_PRODUCT} `sparse` `(` $positions `:` type($positions) `)`"
_SIGNS = ("unsignedA:is_lhs_unsigned", "unsignedB:is_rhs_unsigned")

RHS_LANES = (
    *("none", "bcast_first_32", "bcast_second_32", "rotate_16_right"),
    *("bcast_first_16", "bcast_second_16", "bcast_third_16", "bcast_fourth_16"),
)


class ProductLike(Op):
    lhs = Operand(A_REGISTER)
    rhs = Operand(A_REGISTER)
    accumulator = Operand(A_REGISTER)
    output = Result()
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [self.accumulator.type]

    def verify(self) -> None:
        verify_same_types(self, self.accumulator)
        lhs, rhs, total = (value.type.element for value in self.operands[:3])
        if not all(map(is_float, (lhs, rhs, total))) and not all(map(is_integer, (lhs, rhs, total))):
            raise self.error(f"multiplies {lhs} by {rhs} into {total}, but needs only floats or only integers")
        may_differ = max(lhs.width, rhs.width) <= 8 if is_float(lhs) else lhs.width == rhs.width
        if lhs is not rhs and not may_differ:
            raise self.error(f"multiplies {lhs} by {rhs}, but only floats of at most 8 bits may differ")


class MatrixProductLike(ProductLike):
    m = Attr(INT32)
    n = Attr(INT32)
    k = Attr(INT32)

    @classmethod
    def parse_shape(cls, parser: OperandParser) -> dict[str, Any]:
        """Older versions have the sizes among the attributes."""
        found = parser.match(_SHAPE)
        return dict(zip("mnk", map(int, found.groups()), strict=True)) if found else {}

    def print_shape(self, printer: OperandPrinter) -> str:
        return f"{self.m}x{self.n}x{self.k}"

    def verify_shape(self, *shapes: tuple[int, int], depths: Sequence[int]) -> None:
        if (self.m, self.n) not in shapes or self.k not in depths:
            sizes = " or ".join(f"{m}x{n}" for m, n in shapes)
            raise self.error(f"is {self.m}x{self.n}x{self.k}, but must be {sizes} with a depth among {list(depths)}")

    def verify_counts(self, lane_count: int, lhs: int, rhs: int, accumulator: int) -> None:
        """Takes the number of elements of each matrix."""
        counts = [*map(factor_count, (self.lhs, self.rhs)), self.accumulator.type.count]
        roles = zip(("lhs", "rhs", "accumulator"), self.operands, counts, (lhs, rhs, accumulator), strict=False)
        for role, value, count, total in roles:
            if count * lane_count != total:
                raise self.error(f"{role} is {value.type}, but {lane_count} lanes must share {total} elements")


def factor_element(factor: Value) -> Type:
    """A scalar integer holds several bytes."""
    return I8 if is_scalar(factor.type) and is_integer(factor.type) else factor.type.element


def factor_count(factor: Value) -> int:
    return factor.type.count * factor.type.width // factor_element(factor).width


class MfmaOp(MatrixProductLike, name="amdgpu.mfma"):
    """CDNA's product. In each `2 ** cbsz` blocks, block `abid` of the lhs serves all; `blgp` moves the rhs's lanes."""

    blocks = Attr(INT32, 1)
    cbsz = Attr(INT32, 0)
    abid = Attr(INT32, 0)
    blgp = Attr(kinds.bare_enum(*RHS_LANES, mnemonic="rocdl.mfma_perm_b"), "none")
    reduces_precision = flag("reducePrecision")
    negates_lhs = flag("negateA")
    negates_rhs = flag("negateB")
    negates_accumulator = flag("negateC")
    _CLAUSES = any_order(
        *("abid()", "blgp()", "cbsz()", "reducePrecision:reduces_precision"),
        *("negateA:negates_lhs", "negateB:negates_rhs", "negateC:negates_accumulator"),
    )
    syntax = (
        f"{any_order('blocks()')} {_PRODUCT} custom<older_blgp>() {_CLAUSES} attr-dict custom<older_blgp>() {_TYPES}"
    )

    @classmethod
    def parse_older_blgp(cls, parser: OperandParser) -> dict[str, Any]:
        """MLIR 22 has `blgp = none`, after the attributes if there are any."""
        if not parser.match(_OLDER_BLGP):
            return {}
        return {"blgp": parser.attribute_of(cls.schema.fields["blgp"].kind)}

    def print_older_blgp(self, printer: OperandPrinter) -> str:
        return ""

    def verify(self) -> None:
        super().verify()
        self.verify_shape((4, 4), (16, 16), (32, 32), depths=[2**power for power in range(8)])
        is_f64 = self.lhs.type.element is F64
        allowed = (4 if is_f64 else 16,) if self.m == 4 else (1, 64 // self.m)
        if self.blocks not in allowed:
            raise self.error(
                f"has {self.blocks} blocks of {self.m}x{self.n}, but needs {' or '.join(map(str, allowed))}"
            )
        factors = self.blocks * self.m * self.k
        self.verify_counts(64, factors, factors, self.blocks * self.m * self.n)
        verify_range(self, "cbsz", self.cbsz, 5)
        verify_range(self, "abid", self.abid, 1 << self.cbsz)
        if is_f64 and (self.cbsz or self.blgp != "none"):
            raise self.error("can't move the lanes of f64 operands")
        if not is_f64 and (self.negates_lhs or self.negates_rhs or self.negates_accumulator):
            raise self.error("can negate only f64 operands")


class SparseMfmaOp(MatrixProductLike, name="amdgpu.sparse_mfma"):
    """CDNA's product with an lhs that has two of every four elements along `k`. Two bits say where each goes."""

    positions = Operand(A_REGISTER)
    cbsz = Attr(INT32, 0)
    abid = Attr(INT32, 0)
    syntax = f"{_SPARSE} {any_order('abid()', 'cbsz()')} attr-dict {_TYPES}"

    def verify(self) -> None:
        super().verify()
        self.verify_shape((16, 16), (32, 32), depths=(16, 32, 64, 128))
        self.verify_counts(64, self.m * self.k // 2, self.n * self.k, self.m * self.n)
        type, bits = self.positions.type, 2 * self.lhs.type.count
        if not is_integer(type) or type.count * type.width != 32 or bits > 32:
            raise self.error(f"has positions of type {type}, but needs {bits} bits of 32 for its lhs")
        verify_range(self, "abid", self.abid, 4 if self.cbsz else 32 // bits)


class ScaledMfmaOp(MatrixProductLike, name="amdgpu.scaled_mfma"):
    """CDNA4's product, in which each lane scales its 32 elements of a factor by one of its scales."""

    lhs_scales = Operand(A_REGISTER)
    rhs_scales = Operand(A_REGISTER)
    lhs_index = Attr(INT32, key="scalesIdxA")
    rhs_index = Attr(INT32, key="scalesIdxB")
    syntax = (
        "custom<shape>($m, $n, $k) ` ` `(` $lhs_scales `[` $lhs_index `]` `*` $lhs `)` `*`"
        f" ` ` `(` $rhs_scales `[` $rhs_index `]` `*` $rhs `)` `+` $accumulator {_SCALED_TYPES}"
    )

    def verify(self) -> None:
        super().verify()
        self.verify_shape((16, 16), (32, 32), depths=(64 if self.m == 32 else 128,))
        self.verify_counts(64, self.m * self.k, self.n * self.k, self.m * self.n)
        if self.output.type.element is not F32:
            raise self.error(f"gives {self.output.type}, but accumulates in f32")
        for scales, index in ((self.lhs_scales, self.lhs_index), (self.rhs_scales, self.rhs_index)):
            if str(scales.type) not in ("f8E8M0FNU", "vector<4xf8E8M0FNU>"):
                raise self.error(f"has scales of type {scales.type}, but needs one f8E8M0FNU or four")
            verify_range(self, "the scale index", index, 4)


class WmmaOp(MatrixProductLike, name="amdgpu.wmma"):
    """RDNA's product. RDNA3 keeps each 16-bit sum in the half of a register that `subwordOffset` names."""

    half = Attr(INT32, 0, key="subwordOffset")
    is_lhs_unsigned = flag("unsignedA")
    is_rhs_unsigned = flag("unsignedB")
    clamp = flag()
    syntax = f"{_PRODUCT} {any_order('subwordOffset():half', *_SIGNS, 'clamp')} attr-dict {_TYPES}"

    @property
    def is_rdna3(self) -> bool:
        return self.k == self.lhs.type.count == 16

    @property
    def spacing(self) -> int:
        """The accumulator has this many elements for each sum."""
        return 2 if self.is_rdna3 and self.output.type.width == 16 else 1

    @property
    def lane_count(self) -> int:
        return self.m * self.n * self.spacing // self.output.type.count

    def verify(self) -> None:
        super().verify()
        self.verify_shape((16, 16), depths=(4, 16, 32, 64, 128))
        lhs, rhs, total = (value.type for value in self.operands)
        if self.lane_count not in (32, 64) or self.lane_count * total.count != 256 * self.spacing:
            raise self.error(f"accumulator is {total}, but 32 or 64 lanes must share 256 sums")
        fills_register = lhs.count * lhs.width == 32 and self.lane_count == 64
        if lhs.count != rhs.count or not (
            self.is_rdna3 or fills_register or lhs.count * self.lane_count == 16 * self.k
        ):
            raise self.error(f"multiplies {lhs} by {rhs}, but {self.lane_count} lanes must share 16x{self.k} of each")
        verify_range(self, "subwordOffset", self.half, 2)


class SparseWmmaOp(MatrixProductLike, name="amdgpu.sparse_wmma"):
    """RDNA4's product with an lhs that has two of every four elements along `k`."""

    positions = Operand(A_REGISTER)
    is_lhs_unsigned = flag("unsignedA")
    is_rhs_unsigned = flag("unsignedB")
    reuses_lhs = flag("reuseA")
    reuses_rhs = flag("reuseB")
    clamp = flag()
    wave64 = flag()
    _CLAUSES = any_order(*_SIGNS, "reuseA:reuses_lhs", "reuseB:reuses_rhs", "clamp", "wave64")
    syntax = f"{_SPARSE} {_CLAUSES} attr-dict {_TYPES}"

    def verify(self) -> None:
        super().verify()
        self.verify_shape((16, 16), depths=(32, 64, 128))


class ScaledWmmaOp(MatrixProductLike, name="amdgpu.scaled_wmma"):
    """The product of gfx1250 with a scale for each block of 16 or 32 elements."""

    lhs_scales = Operand(A_VECTOR)
    rhs_scales = Operand(A_VECTOR)
    a_first_scale_lane = Attr(INT32)
    b_first_scale_lane = Attr(INT32)
    syntax = (
        "custom<shape>($m, $n, $k) ` ` `(` $lhs_scales `*` $lhs `)` `*` ` ` `(` $rhs_scales `*` $rhs `)`"
        f" `+` $accumulator {any_order('a_first_scale_lane=', 'b_first_scale_lane=')} {_SCALED_TYPES}"
    )

    def verify(self) -> None:
        super().verify()
        self.verify_shape((16, 16), (32, 16), depths=(128,))
        self.verify_counts(32, self.m * self.k, self.n * self.k, self.m * self.n)


class DotOp(ProductLike, name="amdgpu.dot"):
    """Adds the products of two short vectors to a number, within one lane."""

    lhs = Operand(A_VECTOR)
    rhs = Operand(A_VECTOR)
    accumulator = Operand(A_SCALAR)
    is_lhs_unsigned = flag("unsignedA")
    is_rhs_unsigned = flag("unsignedB")
    clamp = flag()
    syntax = f"$lhs `*` $rhs `+` $accumulator {any_order(*_SIGNS, 'clamp')} attr-dict {_TYPES}"

    def verify(self) -> None:
        super().verify()
        for type in (self.lhs.type, self.rhs.type):
            if type.rank != 1 or type.count * type.width != 32 or type.shape != self.lhs.type.shape:
                raise self.error(f"multiplies {self.lhs.type} by {self.rhs.type}, but needs equal rows of 32 bits")
