"""Fourier transform stages, and affine quantization."""

from __future__ import annotations

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.dialects.linalg_ext.bodies import INTEGERS
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Operand, OptionalOperand
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, is_integer


class FftOp(CompositeOp, name="iree_linalg_ext.fft"):
    """One stage of a radix-2 FFT on the last axis: butterflies in groups of `2 ** stage`, with optional twiddles."""

    stage = Operand(AN_INDEX)
    real_twiddles = OptionalOperand(A_TENSOR_OR_MEMREF)
    imaginary_twiddles = OptionalOperand(A_TENSOR_OR_MEMREF)
    real = Operand(A_TENSOR_OR_MEMREF)
    imaginary = Operand(A_TENSOR_OR_MEMREF)
    field_counts = (3, 2)
    result_separator = ":"

    @property
    def twiddles(self) -> list[Value]:
        return self.inputs[1:]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        parts: list[tuple[Value, Labels]] = [(part, range(self.real.type.rank)) for part in self.inits]
        return parts + [(part, ["twiddles"]) for part in self.twiddles]

    def verify_operands(self) -> None:
        self.expect_floats(self.real)
        self.expect_one_element_type(*self.inits, *self.twiddles)
        if len(self.twiddles) == 1:
            raise self.error("has the real part of its twiddles, but not the imaginary part")
        length = self.real.type.shape[-1] if self.real.type.rank else 0
        if length != DYNAMIC and length.bit_count() != 1:
            raise self.error(f"transforms {self.real.type}, but the last size must be a power of two")


class _AffineQuantizationOp(CompositeOp):
    maps = Attr(kinds.MAPS, key="indexing_maps")
    least = Attr(kinds.optional(kinds.INT), None, key="quant_min")
    greatest = Attr(kinds.optional(kinds.INT), None, key="quant_max")
    is_zero_point_unsigned = Attr(kinds.FLAG, False, key="zp_unsigned")
    field_counts = (3, 1)

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(value, map.positions) for value, map in zip(self.operands, self.maps, strict=True)]

    def verify_operands(self) -> None:
        maps = self.maps
        if len(maps) != len(self.operands) or not maps[-1].is_permutation:
            raise self.error(f"needs a map for each of its {len(self.operands)} operands, the last a permutation")
        if any(map.num_dims != maps[-1].num_dims or map.num_symbols for map in maps):
            raise self.error(f"needs maps with {maps[-1].num_dims} dimensions and no symbols")
        for zero_point in self.inputs[2:]:
            if not is_integer(zero_point.type):
                raise self.error(f"has the zero point {zero_point.type}, but it must hold integers")


class QuantizeAffineOp(_AffineQuantizationOp, name="iree_linalg_ext.quantize_affine"):
    """`roundeven(input / scale) + zero_point`, clamped to `quant_min` and `quant_max`. NaN gives `quant_min`."""

    input = Operand(A_TENSOR_OR_MEMREF)
    scale = Operand()
    zero_point = OptionalOperand()
    init = Operand(INTEGERS)
    is_unsigned = Attr(kinds.FLAG, False, key="storage_unsigned")

    @property
    def limits(self) -> tuple[int, int]:
        assert self.least is not None and self.greatest is not None
        return self.least, self.greatest

    def verify_operands(self) -> None:
        super().verify_operands()
        self.expect_floats(self.input, self.scale)
        count = 1 << self.init.type.width
        low = 0 if self.is_unsigned else -count // 2
        if self.least is None or self.greatest is None or not low <= self.least <= self.greatest < low + count:
            raise self.error(f"needs a quant_min and a quant_max, in order, from {low} to {low + count - 1}")


class DequantizeAffineOp(_AffineQuantizationOp, name="iree_linalg_ext.dequantize_affine"):
    """`(input - zero_point) * scale`."""

    input = Operand(INTEGERS)
    scale = Operand()
    zero_point = OptionalOperand()
    init = Operand(A_TENSOR_OR_MEMREF)
    is_unsigned = Attr(kinds.FLAG, False, key="input_unsigned")

    def verify_operands(self) -> None:
        super().verify_operands()
        self.expect_floats(self.scale, self.init)
