"""Constants, shapes, and arrays that follow from positions."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports


@imports("Constant")
def _constant(node: Node) -> ar.Array:
    readers = {
        "value_int": (node.integer, ar.I64),
        "value_ints": (node.ints, ar.I64),
        "value_float": (node.number, ar.F32),
        "value_floats": (node.numbers, ar.F32),
    }
    for name, (read, dtype) in readers.items():
        if node.has(name):
            return ar.constant(node.graph, read(name), dtype)
    if node.has("value_string") or node.has("value_strings"):
        raise ar.BuildError("strings are not supported")
    value: ar.Array = node.sparse_tensor("sparse_value") if node.has("sparse_value") else node.tensor("value")
    return value


@imports("ConstantOfShape")
def _constant_of_shape(node: Node) -> ar.Array:
    value = node.tensor("value", None)
    element = ar.scalar(node.graph, 0, ar.F32) if value is None else value.item()
    return ar.full(node.graph, node.input(0).dims(), element, element.dtype)


@imports("Shape")
def _shape(node: Node) -> ar.Array:
    return ar.from_scalars(node.graph, node.input(0).shape[node.integer("start", 0) : node.integer("end", None)])


@imports("Size")
def _size(node: Node) -> ar.Array:
    return ar.from_scalars(node.graph, [node.input(0).size], shape=[])


@imports("Range")
def _range(node: Node) -> ar.Array:
    given = [each.item() for each in node.inputs(3)]
    dtype, stash = given[0].dtype, node.dtype("stash_type", ar.F32)
    working = stash if ar.is_float(dtype) and dtype.width < 32 else dtype
    start, limit, delta = (each.astype(working) for each in given)
    ar.require(delta != 0, "the step of a range is 0")
    first, end, step = map(ar.whole_number, (start, limit, delta))
    if first is not None and end is not None and step is not None:
        count = ar.ceil_div(end - first, step) if ar.surely(step > 0) else -((first - end) // step)
    else:
        count = ar.ceil((limit - start).astype(ar.F64) / delta.astype(ar.F64)).astype(ar.I64)
    steps = ar.iota(node.graph, ar.max_size(count, 0))
    return ar.elementwise(lambda index: (index.astype(working) * delta + start).astype(dtype), steps)


@imports("EyeLike")
def _eye_like(node: Node) -> ar.Array:
    x, offset = node.input(0), node.integer("k")
    if x.rank != 2:
        raise ar.BuildError(f"the input must be a matrix, but is {x}")
    dtype = node.dtype("dtype", x.dtype)
    return ar.generate(node.graph, x.shape, lambda at: (at[1] - at[0] == offset).astype(dtype))


@imports("Trilu")
def _trilu(node: Node) -> ar.Array:
    x, diagonal, is_upper = node.input(0), node.optional(1), node.flag("upper")
    if x.rank < 2:
        raise ar.BuildError(f"the input must hold matrices, but is {x}")
    offset = 0 if diagonal is None else ar.as_dim(diagonal.item())

    def element(at: ar.Position, value: ar.Scalar) -> ar.Scalar:
        return ar.where(at[-1] - at[-2] >= offset if is_upper else at[-1] - at[-2] <= offset, value, 0)

    return ar.generate(node.graph, x.shape, element, x)


@imports("OneHot")
def _one_hot(node: Node) -> ar.Array:
    indices, depth, values = node.inputs(3)
    axis, count = ar.axis_of(node.integer("axis"), indices.rank + 1), ar.checked_size(depth.item().astype(ar.I64))
    off, on = ar.reshape(values, [2]).items()

    def element(at: ar.Position, index: ar.Scalar) -> ar.Scalar:
        hot = index.astype(ar.I64)
        # Before opset 11, a negative index is out of range like any other.
        return ar.where((at[axis] == hot) | ((at[axis] - count == hot) & (node.version >= 11)), on, off)

    shape = [*indices.shape[:axis], count, *indices.shape[axis:]]
    return ar.generate(node.graph, shape, element, ar.unsqueeze(indices, axis))
