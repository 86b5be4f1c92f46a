"""Builds the product of quantized activations and weights whose every step is one block."""

from __future__ import annotations

from tensorc.dialects import arith, packed
from tensorc.dialects.linalg import build_generic
from tensorc.ir.affine import AffineMap, as_expr
from tensorc.ir.operation import Value
from tensorc.ir.types import F32, I32
from tensorc.passes.graph.form_block_products.activations import quantize_activations
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.dot_products import DotProduct
from tensorc.transforms.quantization.blocks import BLOCK, WeightProduct
from tensorc.transforms.quantization.fields import Layout


def multiply_blocks(
    product: WeightProduct, words: Value, scales: Value, layout: Layout, instruction: DotProduct, rewriter: Rewriter
) -> None:
    """sum(x[k] * code[k] * scale[k / 32]) -> sum(dot(block b of x's codes, of the weight's) * x's scale[b] * scale[b])

    The loop along the blocked axis now counts blocks. The weights are the instruction's left operand.
    """
    op, fields = product.op, layout.fields
    assert fields is not None
    own, other = op.maps[product.weight], op.maps[product.activation]
    axis, length = product.activation_axis(fields.axis), op.inputs[product.weight].type.shape[fields.axis]
    activations = quantize_activations(rewriter, op.inputs[product.activation], axis, length, instruction, fields.zero)
    dots, loaded = BLOCK // instruction.parts, BLOCK // fields.length

    def word_map(word: int) -> AffineMap:
        indices = [index * loaded + word if at == fields.axis else index for at, index in enumerate(own.results)]
        return AffineMap(op.num_loops, layout.place(indices))

    inputs = [
        *((words, word_map(word)) for word in range(loaded)),
        *((activations.words, AffineMap(op.num_loops, [*other.results, as_expr(word)])) for word in range(dots)),
        (scales, AffineMap(op.num_loops, layout.place(own.results))),
        (activations.scales, other),
        *([(activations.starts, other)] if activations.starts else []),
    ]

    def body(*arguments: Value) -> list[Value]:
        weight_scale, activation_scale, *starts, total = arguments[loaded + dots :]
        block = starts[0] if starts else arith.constant(rewriter, 0, I32)
        for at, activation in enumerate(arguments[loaded : loaded + dots]):
            word, position = divmod(at, dots // loaded)
            shift = arith.constant(rewriter, position * fields.bits, I32) if position else None
            parts = arguments[word] if dots == loaded else fields.parts(rewriter, arguments[word], shift)
            block = rewriter.emit(packed.DotAddOp(parts, activation, block, instruction.lhs, instruction.rhs))
        factors = arith.ExtFOp(weight_scale, F32), arith.BitcastOp(activation_scale, F32)
        scale = rewriter.emit(arith.MulFOp(*map(rewriter.emit, factors)))
        term = rewriter.emit(arith.MulFOp(rewriter.emit(arith.SIToFPOp(block, F32)), scale))
        return [rewriter.emit(arith.AddFOp(total, term))]

    values, maps = zip(*inputs, strict=True)
    rewriter.replace(op, build_generic(rewriter, values, op.inits, [*maps, *op.init_maps], op.iterators, body).result)
