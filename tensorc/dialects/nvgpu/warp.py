"""Arithmetic: the products that the 32 lanes of a warp do together, the load that feeds them, and a reciprocal."""

from __future__ import annotations

from typing import Any

from tensorc.dialects import fragments
from tensorc.dialects.fragments import Layouts, count_of
from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.vendor_syntax import INT32, any_order, flag, verify_range, verify_same_types, verify_shared
from tensorc.ir import kinds
from tensorc.ir.fields import A_MEMREF, A_VECTOR, AN_INDEX, Attr, Operand, Operands, Result, exactly
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import F32, I16, VectorType, is_float
from tensorc.syntax.operand_parser import OperandParser
from tensorc.syntax.operand_printer import OperandPrinter

_FACTORS = ("i4", "i8", "f8E4M3FN", "f8E5M2", "f16", "bf16", "f32", "f64")
_OPERANDS = "`(` $lhs `,` $rhs `,` $accumulator `)`"
_TYPES = "attr-dict `:` `(` type($lhs) `,` type($rhs) `,` type($accumulator) `)` `->` type($output)"


class MmaLike(Op):
    """Each operand has a row for each of a lane's registers."""

    lhs = Operand(A_VECTOR)
    rhs = Operand(A_VECTOR)
    accumulator = Operand(A_VECTOR)
    shape = Attr(kinds.INT_LIST, key="mmaShape")
    uses_tf32 = flag("tf32Enabled")
    output = Result(A_VECTOR)
    effect = Effect.NONE
    sparsity = 1

    @property
    def layouts(self) -> Layouts:
        rows, _, depth = self.shape
        return fragments.mma_sync(rows, depth, self.lhs.type.width)

    def verify(self) -> None:
        verify_same_types(self, self.accumulator)
        element, total = self.lhs.type.element, self.output.type.element
        if str(element) not in _FACTORS or self.rhs.type.element is not element:
            raise self.error(f"multiplies {element} by {self.rhs.type.element}, but takes one of {', '.join(_FACTORS)}")
        if is_float(element) != is_float(total) or total.width < element.width:
            raise self.error(f"can't accumulate products of {element} in {total}")
        if self.uses_tf32 and element is not F32:
            raise self.error(f"has tf32Enabled, but multiplies {element}")
        chunk = 4 * max(32 // element.width, 1) * self.sparsity
        if (
            len(self.shape) != 3
            or self.shape[:2] not in ((8, 8), (16, 8))
            or self.shape[2] % chunk
            or self.shape[2] < 1
        ):
            raise self.error(f"is {list(self.shape)}, but needs 8 or 16 rows, 8 columns and a multiple of {chunk}")
        roles = zip(("lhs", "rhs", "accumulator"), self.operands, self.layouts, (self.sparsity, 1, 1), strict=False)
        for role, value, fragment, sparsity in roles:
            expected = value.type.with_shape([count_of(fragment.outer) // sparsity, count_of(fragment.inner)])
            if value.type is not expected:
                raise self.error(f"{role} is {value.type}, but the shape {list(self.shape)} takes {expected}")


class MmaSyncOp(MmaLike, name="nvgpu.mma.sync"):
    """Adds a product to an accumulator. Integer sums saturate, and with `tf32Enabled` a factor has 10 fraction bits."""

    syntax = f"{_OPERANDS} {any_order('mmaShape=:shape', 'tf32Enabled:uses_tf32')} {_TYPES}"


class MmaSparseOp(MmaLike, name="nvgpu.mma.sp.sync"):
    """The same with an lhs that has half its elements. The metadata of some lanes says where those go."""

    metadata = Operand(exactly(VectorType([2], I16)))
    selector = Attr(INT32, 0, key="sparsitySelector")
    _CLAUSES = any_order("mmaShape=:shape", "sparsitySelector=:selector", "tf32Enabled:uses_tf32")
    syntax = f"{_OPERANDS} `metadata` `(` $metadata `)` {_CLAUSES} {_TYPES}"
    sparsity = 2

    def verify(self) -> None:
        super().verify()
        verify_range(self, "sparsitySelector", self.selector, 2)


class LdMatrixOp(Op, name="nvgpu.ldmatrix"):
    """Loads tiles of 8 rows of 16 bytes. Lane `8 * t + r` points at row `r` of tile `t`, and lane `4 * r + c` gets word
    `c` of row `r` of every tile, or of every tile's transpose."""

    source = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    tile_count = Attr(INT32, key="numTiles")
    transposes = Attr(kinds.BOOL, key="transpose")
    output = Result(A_VECTOR)
    syntax = (
        f"$source `[` $indices `]` {any_order('numTiles=:tile_count', 'transpose=:transposes')}"
        " attr-dict `:` type($source) `->` type($output)"
    )
    effect = Effect.READ

    def verify(self) -> None:
        source = self.source.type
        verify_indices(self, self.source, self.indices)
        verify_shared(self, "the source", self.source)
        if 32 % source.width or (self.transposes and source.width != 16):
            raise self.error(f"loads {source.element}, but needs at most 32 bits, and just 16 to transpose")
        if self.tile_count not in (1, 2, 4):
            raise self.error(f"loads {self.tile_count} tiles, but takes 1, 2 or 4")
        expected = VectorType([self.tile_count, 32 // source.width], source.element)
        if self.output.type is not expected:
            raise self.error(f"gives {self.output.type}, but {self.tile_count} tiles of {source} make {expected}")


class RcpOp(Op, name="nvgpu.rcp"):
    """An approximate `1 / x`, in which subnormal numbers are zeros. MLIR has no other mode yet."""

    source = Operand(A_VECTOR)
    approx = Attr(kinds.BOOL, False)
    ftz = Attr(kinds.AttrKind("true or false", kinds.FLAG.decode), False)
    output = Result(A_VECTOR)
    syntax = "$source custom<mode>($approx, $ftz) attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = True
    derived_attributes = ("rounding",)

    @classmethod
    def parse_mode(cls, parser: OperandParser) -> dict[str, Any]:
        """MLIR 22 has `{rounding = approx, ftz}`. Today's properties are read with the attributes."""
        if not parser.accept("{"):
            return {}
        parser.expect("rounding", "=")
        approx, ftz = parser.word() == "approx", parser.accept(",")
        parser.expect(*["ftz"] * ftz, "}")
        return {"approx": approx, "ftz": ftz}

    def print_mode(self, printer: OperandPrinter) -> str:
        return f"<approx = {printer.attribute(self.approx)}, ftz = {printer.attribute(self.ftz)}>"

    def verify(self) -> None:
        verify_same_types(self, self.source)
        if self.source.type.element is not F32 or not (self.approx and self.ftz):
            raise self.error("takes only f32, and only with both approx and ftz")
