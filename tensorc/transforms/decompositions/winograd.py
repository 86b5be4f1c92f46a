"""Each Winograd transform as two contractions with a constant matrix: one along the rows, one along the columns."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain

from tensorc.dialects import affine, arith, linalg, tensor
from tensorc.dialects.linalg.winograd import WinogradTransformOp
from tensorc.dialects.linalg_ext import WinogradFilterOp, WinogradInputOp, WinogradOp, WinogradOutputOp
from tensorc.dialects.linalg_ext.winograd import INPUT_TILE, OUTPUT_TILE
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import TensorType
from tensorc.transforms.building import Indexed, contract_into, map_into, working_type
from tensorc.transforms.input.assertions import require_equal
from tensorc.transforms.input.pointwise import map_elements, reshape

# In the labels, i and j run over a tile as it is read, x and y over it as it is written, and h and w over the tiles.


def _transform(builder: Builder, op: WinogradOp | WinogradTransformOp, source: Indexed, loops: str) -> Value:
    matrices, element = [op.matrix] * 2 if isinstance(op, WinogradOp) else op.matrices, working_type(op.input)
    extents = dict(zip(source.loops, sizes_of(builder, source.value), strict=True))
    constants: dict[int, Value] = {}
    for rows, axes, labels in zip(matrices, ("xi", "yj"), (loops.replace("y", "j"), loops), strict=True):
        extents[axes[0]], type = len(rows), TensorType([len(rows), len(rows[0])], element)
        if len(rows) not in constants:
            constants[len(rows)] = builder.emit(arith.ConstantOp(DenseElements.of(type, chain(*rows))))
        empty = builder.emit(tensor.EmptyOp([extents[label] for label in labels], element))
        zeros = builder.emit(linalg.FillOp(arith.constant(builder, 0, element), empty))
        source = contract_into(builder, Indexed(zeros, labels), Indexed(constants[len(rows)], axes), source)
    if element is op.init.type.element:
        return source.value
    narrow = builder.emit(tensor.EmptyOp([extents[label] for label in loops], op.init.type.element))
    return map_into(builder, Indexed(narrow, loops), lambda wide: wide, source).value


def _extents(builder: Builder, value: Value, labels: str) -> Mapping[str, Size]:
    return dict(zip(labels, sizes_of(builder, value), strict=True))


def decompose_input(builder: Builder, op: WinogradInputOp) -> list[Value]:
    image, tiles = _extents(builder, op.input, op.layout), _extents(builder, op.init, "ijnhwc")
    shortfall = dim(0) * OUTPUT_TILE + (INPUT_TILE - OUTPUT_TILE) - dim(1)
    high = [
        affine.maximum(builder, affine.apply(builder, shortfall, [tiles[axis], image[axis]]), 0) if axis in "hw" else 0
        for axis in op.layout
    ]
    element = op.input.type.element
    padded = builder.emit(tensor.PadOp(op.input, [0] * len(high), high, arith.constant(builder, 0, element)))
    i, j, n, h, w, c = map(dim, range(len(tiles)))
    place = {"n": n, "h": h * OUTPUT_TILE + i, "w": w * OUTPUT_TILE + j, "c": c}
    windows = [(padded, AffineMap(len(tiles), [place[axis] for axis in op.layout]))]
    source = map_elements(builder, windows, list(tiles.values()), element, lambda value: value)
    return [_transform(builder, op, Indexed(source, list(tiles)), "xynhwc")]


def decompose_output(builder: Builder, op: WinogradOutputOp) -> list[Value]:
    image, tiles = _extents(builder, op.init, op.layout), _extents(builder, op.input, "ijnhwc")
    for axis in "hw":
        covered = affine.multiply(builder, tiles[axis], OUTPUT_TILE)
        require_equal(builder, image[axis], covered, f"'{op.name}' op has an image that its tiles don't cover")
    result = _transform(builder, op, Indexed(op.input, list(tiles)), op.layout.replace("hw", "hxwy"))
    return [reshape(builder, result, list(image.values()))]


def decompose_filter(builder: Builder, op: WinogradFilterOp) -> list[Value]:
    return [_transform(builder, op, Indexed(op.input, op.layout.replace("hw", "ij")), "xycf")]


def decompose_filter_transform(builder: Builder, op: WinogradTransformOp) -> list[Value]:
    return [_transform(builder, op, Indexed(op.input, "fijc"), "xycf")]


def decompose_input_transform(builder: Builder, op: WinogradTransformOp) -> list[Value]:
    i, j, h, w, n, c = map(dim, range(op.init.type.rank))
    windows = [(op.input, AffineMap(op.init.type.rank, [n, h * op.steps[0] + i, w * op.steps[1] + j, c]))]
    source = map_elements(builder, windows, sizes_of(builder, op.init), op.input.type.element, lambda value: value)
    return [_transform(builder, op, Indexed(source, "ijhwnc"), "xyhwnc")]


def decompose_output_transform(builder: Builder, op: WinogradTransformOp) -> list[Value]:
    image, tiles = _extents(builder, op.init, "nhwc"), _extents(builder, op.input, "ijhwnc")
    for axis, step in zip("hw", op.steps, strict=True):
        covered = affine.multiply(builder, tiles[axis], step)
        require_equal(builder, image[axis], covered, f"'{op.name}' op has an image that its tiles don't cover")
    result = reshape(builder, _transform(builder, op, Indexed(op.input, "ijhwnc"), "nhxwyc"), list(image.values()))
    return linalg.build_elementwise(
        builder, [result], op.init, lambda *pair: [builder.emit(arith.AddFOp(*pair))]
    ).results
