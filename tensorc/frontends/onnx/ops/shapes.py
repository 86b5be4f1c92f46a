"""Ops that move elements to places that follow from sizes alone."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports


def _required(listed: list[ar.Dim] | None, name: str) -> list[ar.Dim]:
    if listed is None:
        raise ar.BuildError(f"'{name}' is missing")
    return listed


@imports("Reshape")
def _reshape(node: Node) -> ar.Array:
    x, shape = node.input(0), _required(node.listed("shape"), "shape")
    if node.flag("allowzero", False):
        return ar.reshape(x, shape)
    are_open = [not ar.surely(size > 0) for size in shape]

    def resolved(axis: int, size: ar.Dim) -> ar.Dim:
        """A size of 0 stands for the input's on that axis."""
        if axis >= x.rank:
            ar.require(size != 0 if isinstance(size, int) else True, f"{x} has no size to copy on axis {axis}")
            return size
        if isinstance(size, int) or not ar.surely(size >= 0):
            return ar.choose(size == 0, x.shape[axis], size)
        # This size comes from others, and a choice would hide which axes merge. Where it is 0, the rule leaves too many
        # elements unless another size is 0 or inferred.
        if sum(are_open) > 1 and not ar.surely(size == x.shape[axis]):
            ar.require((size != 0) | (x.shape[axis] == 0), "a computed size is 0, which needs allowzero")
        return size

    return ar.reshape(x, [resolved(axis, size) for axis, size in enumerate(shape)])


@imports("Flatten")
def _flatten(node: Node) -> ar.Array:
    x, axis = node.input(0), node.integer("axis")
    axis = axis if axis == x.rank else ar.axis_of(axis, x.rank)
    return ar.reshape(x, [ar.product(x.shape[:axis]), ar.product(x.shape[axis:])])


@imports("Squeeze")
def _squeeze(node: Node) -> ar.Array:
    x, axes = node.input(0), node.axes()
    if axes is None or (not axes and node.version < 13):
        axes = [axis for axis, size in enumerate(x.shape) if ar.surely(size == 1)]
        for axis in set(range(x.rank)) - set(axes):
            ar.require(x.shape[axis] != 1, f"axis {axis} has the size 1, so the rank would change; fix that size")
    return ar.squeeze(x, *axes)


@imports("Unsqueeze")
def _unsqueeze(node: Node) -> ar.Array:
    if (axes := node.axes()) is None:
        raise ar.BuildError("'axes' is missing")
    return ar.unsqueeze(node.input(0), *axes)


@imports("Transpose")
def _transpose(node: Node) -> ar.Array:
    x = node.input(0)
    return ar.transpose(x, node.ints("perm", reversed(range(x.rank))))


@imports("Expand")
def _expand(node: Node) -> ar.Array:
    x, shape = node.input(0), [ar.checked_size(size) for size in node.input(1).dims()]
    return ar.broadcast_to(x, ar.broadcast_shapes(shape, x.shape))


@imports("Tile")
def _tile(node: Node) -> ar.Array:
    x = node.input(0)
    return ar.tile(x, _required(node.listed("repeats", x.rank), "repeats"))


@imports("Concat")
def _concat(node: Node) -> ar.Array:
    return ar.concatenate(node.inputs(), node.integer("axis"))


@imports("Split")
def _split(node: Node) -> list[ar.Array]:
    x, axis, count = node.input(0), node.integer("axis"), len(node.output_names)
    size, sizes = x.shape[ar.axis_of(axis, x.rank)], node.listed("split", count)
    if sizes is None and node.version >= 18:
        each = ar.ceil_div(size, count)
        count = node.integer("num_outputs")
        sizes = [ar.clamp_size(size - each * position, 0, each) for position in range(len(node.output_names))]
    sizes = [size // count] * count if sizes is None else sizes
    if not len(sizes) == count == len(node.output_names):
        raise ar.BuildError(
            f"the input is split into {max(count, len(sizes))} parts for {len(node.output_names)} outputs"
        )
    return ar.split(x, axis, sizes)


@imports("Slice")
def _slice(node: Node) -> ar.Array:
    x, axes = node.input(0), node.axes()
    starts = _required(node.listed("starts", None if axes is None else len(axes)), "starts")
    ends, steps = _required(node.listed("ends", len(starts)), "ends"), node.listed("steps", len(starts))
    axes = ar.axes_of(range(len(starts)) if axes is None else axes, x.rank)
    steps = [1] * len(starts) if steps is None else steps
    if not len(starts) == len(ends) == len(axes) == len(steps):
        raise ar.BuildError("the starts, ends, axes and steps must be of one length")
    runs = {}
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        # Unlike Python's, a backward slice that starts before the axis has its first element.
        start = ar.choose(step < 0, ar.max_size(start, -x.shape[axis]), start)
        runs[axis] = ar.python_run(x.shape[axis], start, end, step)
    return ar.part(x, runs)


@imports("Pad")
def _pad(node: Node) -> ar.Array:
    x = node.input(0)
    mode = node.choice("mode", ("constant", "reflect", "edge", *["wrap"] * (node.version >= 19)))
    axes = ar.axes_of(node.axes(), x.rank)
    pads = _required(node.listed("pads", 2 * len(axes)), "pads")
    if len(pads) != 2 * len(axes):
        raise ar.BuildError(f"there are {len(pads)} pads for {len(axes)} axes")
    by_axis = dict(zip(axes, zip(pads[: len(axes)], pads[len(axes) :], strict=True), strict=True))
    widths = [by_axis.get(axis, (0, 0)) for axis in range(x.rank)]
    value = node.number("value") if node.version < 11 else node.optional(2)
    if mode == "constant":
        return ar.pad(x, widths, value.item() if isinstance(value, ar.Array) else value or 0)
    # What negative pads remove is gone before the others copy from the edges.
    kept = ar.pad(x, [(ar.min_size(low, 0), ar.min_size(high, 0)) for low, high in widths])
    return ar.pad_from_inside(kept, [(ar.max_size(low, 0), ar.max_size(high, 0)) for low, high in widths], mode)


@imports("CenterCropPad")
def _center_crop_pad(node: Node) -> ar.Array:
    x = node.input(0)
    axes = ar.axes_of(node.ints("axes", None), x.rank)
    sizes = _required(node.listed("shape", len(axes)), "shape")
    if len(sizes) != len(axes):
        raise ar.BuildError(f"there are {len(sizes)} sizes for {len(axes)} axes")
    widths: list[tuple[ar.Dim, ar.Dim]] = [(0, 0)] * x.rank
    for axis, size in zip(axes, sizes, strict=True):
        # An odd element is added or removed at the end.
        added = ar.checked_size(size) - x.shape[axis]
        low = ar.max_size(added, 0) // 2 - ar.max_size(-added, 0) // 2
        widths[axis] = low, added - low
    return ar.pad(x, widths)


@imports("DepthToSpace", "SpaceToDepth")
def _blocks(node: Node) -> ar.Array:
    x, block = node.input(0), node.integer("blocksize")
    has_depth_first = node.choice("mode", ("DCR", "CRD"), "DCR") == "DCR"
    if x.rank != 4 or block < 1:
        raise ar.BuildError(f"it takes an image of rank 4 and a positive block size, but has {x} and {block}")
    batch, channels, height, width = x.shape
    # These are the axes of the deep form, with its channels split, in the order of the wide one.
    order = [0, 3, 4, 1, 5, 2] if has_depth_first else [0, 1, 4, 2, 5, 3]
    if node.op == "DepthToSpace":
        depth = channels // block**2
        deep = ar.split_axis(x, 1, [block, block, depth] if has_depth_first else [depth, block, block])
        return ar.reshape(ar.transpose(deep, order), [batch, depth, height * block, width * block])
    wide = ar.split_axis(ar.split_axis(x, 3, [width // block, block]), 2, [height // block, block])
    return ar.flatten(ar.transpose(wide, map(order.index, range(6))), 1, 4)
