"""ONNX Runtime's products and tables whose weights are quantized in blocks, with several codes in each byte."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.ops.quantization import in_blocks, scaled
from tensorc.frontends.onnx.registry import MICROSOFT, imports
from tensorc.ir.types import IntegerType


def bit_fields(x: ar.Array, bits: int, axis: int) -> ar.Array:
    """The codes in each byte, lowest first, along a new axis of the result."""
    if x.dtype is not ar.U8:
        raise ar.BuildError(f"packed codes must be unsigned bytes, but are {x}")
    x = ar.unsqueeze(x, axis)
    shifts = ar.along(ar.from_scalars(x.graph, range(0, 8, bits), ar.U8), axis, x.rank)
    return x if bits == 8 else ar.elementwise(lambda byte, shift: byte >> shift & (1 << bits) - 1, x, shifts)


def unpacked(x: ar.Array, bits: int, axis: int = -1) -> ar.Array:
    """With each byte along an axis replaced by its codes."""
    axis = ar.axis_of(axis, x.rank)
    return ar.flatten(bit_fields(x, bits, axis + 1), axis, axis + 2)


def _bits_of(node: Node) -> int:
    bits: int = node.integer("bits", 4)
    if bits not in (2, 4, 8):
        raise ar.BuildError(f"the attribute 'bits' is {bits}, but must be 2, 4 or 8")
    return bits


def _by_columns(x: ar.Array, columns: int, count: int, what: str) -> ar.Array:
    """A row for each of `count` numbers that every column has, so that vectors lie along the columns."""
    ar.require(x.size == columns * count, f"the {what} {x} must have {count} elements for each of {columns} columns")
    rows = ar.transpose(ar.reshape(x, [columns, count]), [1, 0])
    # A copy of a constant is made at compile time, where a view would be read with a stride in each call.
    return ar.generate(x.graph, rows.shape, lambda _, element: element, rows)


def _weights(node: Node, depth: int, columns: int, dtype: ar.DType) -> ar.Array:
    """The dequantized matrix, whose rows are padded to whole blocks unless there are indices of blocks."""
    bits, length, points, indices = _bits_of(node), node.integer("block_size"), node.optional(3), node.optional(4)
    if length < 1 or length * bits % 8:
        raise ar.BuildError(f"the block_size is {length}, but a block must fill some bytes")
    count = -(-depth // length)
    codes = unpacked(_by_columns(node.input(1), columns, count * length * bits // 8, "weights"), bits, 0)
    # In a type of their own width, constant codes are unpacked at compile time, and then stored as any such tensor is.
    codes = codes.astype(IntegerType(bits, "ui"))
    scales = _by_columns(node.input(2), columns, count, "scales")
    if points is None:
        points = ar.full(node.graph, [], 1 << bits - 1, ar.U8)
    elif ar.is_float(points.dtype):
        points = _by_columns(points, columns, count, "zero points")
    else:
        packed = bit_fields(_by_columns(points, columns, -(-count * bits // 8), "zero points"), bits, 1)
        # There are few, so they are better unpacked at compile time, which happens to joined parts but to no broadcast.
        points = ar.stack([ar.pick(packed, 1, at) for at in range(8 // bits)], 1)
        points = ar.slice_axis(ar.flatten(points, 0, 2), 0, 0, count)
    if indices is None:
        return in_blocks(lambda *elements: scaled(dtype, *elements), codes, 0, length, scales, points)
    ar.require(indices.size >= depth, f"g_idx is {indices}, but needs an index for each of {depth} rows")
    blocks = ar.part(ar.flatten(indices), {0: ar.Run(0, depth)})
    parameters = (ar.take(each, blocks, 0, wraps=False) if each.rank else each for each in (scales, points))
    return ar.elementwise(lambda *elements: scaled(dtype, *elements), ar.slice_axis(codes, 0, 0, depth), *parameters)


@imports("MatMulNBits", domain=MICROSOFT)
def _mat_mul_n_bits(node: Node) -> ar.Array:
    (x, packed, scales), bias = node.inputs(3), node.optional(5)
    depth, columns = (int(ar.checked_size(node.integer(name), f"the attribute '{name}'")) for name in "KN")
    node.ignore("accuracy_level")  # It only allows less accuracy.
    if node.integer("weight_prepacked", 0):
        raise ar.BuildError("weights that are laid out for a GPU are not supported")
    require_one_dtype(x, scales, bias)
    if not x.rank or not ar.is_float(x.dtype):
        raise ar.BuildError(f"the input {x} must be floats along at least one axis")
    x, working = ar.with_shape(x, [*x.shape[:-1], depth], "the input's last size and K"), ar.working_dtype(x.dtype)

    def left_out() -> list[ar.Array]:
        """Empty weights stand for a product that is left out, and then nothing says how to read them."""
        node.ignore("bits", "block_size")
        node.ignore_inputs(3, 4)
        return [ar.full(node.graph, [*x.shape[:-1], columns], 0, working)]

    def multiplied() -> list[ar.Array]:
        weights = _weights(node, depth, columns, working)
        return [ar.matmul(ar.pad(x, [*[(0, 0)] * (x.rank - 1), (0, weights.shape[0] - depth)]), weights, working)]

    product: ar.Array = ar.cond(packed.size == 0, left_out, multiplied)[0]
    if bias is not None:
        product += ar.with_shape(bias, [columns], "the numbers of biases and of columns").astype(working)
    return product.astype(x.dtype)


@imports("GatherBlockQuantized", domain=MICROSOFT)
def _gather_block_quantized(node: Node) -> ar.Array:
    (table, indices, scales), points = node.inputs(3), node.optional(3)
    require_one_dtype(table, points)
    axis, blocked = (
        ar.axis_of(node.integer(*named), table.rank) for named in (("gather_axis", 0), ("quantize_axis", 1))
    )
    # Only plain bytes are packed. Other elements have their width in their type.
    node.ignore("bits")
    bits = _bits_of(node) if table.dtype is ar.U8 else 8
    if scales.rank != table.rank or not ar.is_float(scales.dtype) or not ar.is_integer(indices.dtype):
        raise ar.BuildError(f"the scales {scales} and the indices {indices} don't fit the table {table}")
    if bits < 8 and axis == table.rank - 1:
        raise ar.BuildError("the codes are packed along the axis that is indexed")
    if points is None:
        points = ar.full(node.graph, [], 1 << bits - 1 if table.dtype is ar.U8 else 0, table.dtype)
    size, length = table.shape[axis], node.integer("block_size", 128) or int(table.shape[blocked])
    if length < 1:
        raise ar.BuildError(f"the block_size is {length}, but must be positive")
    sizes = [*table.shape[:-1], table.shape[-1] * (8 // bits)]
    scales = ar.broadcast_to(scales, [ar.ceil_div(n, length) if at == blocked else n for at, n in enumerate(sizes)])
    wide = indices.astype(ar.I64)
    is_inside = (wide >= -size) & (wide < size)
    rows = ar.where(is_inside, ar.where(wide < 0, wide + size, wide), 0)

    def taken(x: ar.Array, positions: ar.Array) -> ar.Array:
        found = ar.take(x, positions, axis, wraps=False)
        return unpacked(found, bits) if bits < 8 and x.dtype is ar.U8 else found

    def element(code: ar.Scalar, scale: ar.Scalar, point: ar.Scalar) -> ar.Scalar:
        return scaled(scales.dtype, code, scale, point)

    codes, blocks = taken(table, rows), rows // length if axis == blocked else rows
    factors = taken(scales, blocks)
    if points.rank:
        points = taken(points, blocks)
        points = ar.with_shape(ar.slice_axis(points, -1, 0, factors.shape[-1]) if bits < 8 else points, factors.shape)
    if axis == blocked:
        numbers = ar.elementwise(element, codes, factors, points)
    else:
        numbers = in_blocks(element, codes, blocked + (indices.rank - 1) * (blocked > axis), length, factors, points)
    # Unlike in Gather, an index outside the table gives zeros.
    return ar.where(ar.unsqueeze(is_inside, *range(axis + 1 - table.rank, 0)), numbers, 0)
