"""Ops that put elements back in place: the inverses of windows, and the rearranging of padded sequences."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.windows import slides_of
from tensorc.frontends.onnx.registry import imports


@imports("Col2Im")
def _col_2_im(node: Node) -> ar.Array:
    """Each tap in turn adds its elements to a strided part of the padded image."""
    columns, sizes, kernel = node.input(0), node.input(1).dims(), node.input(2).dims()
    if columns.rank != 3:
        raise ar.BuildError(f"the columns {columns} must have rank 3")
    graph, kernel = node.graph, [ar.checked_size(size, "the size of a block") for size in kernel]
    batch, taps, working = columns.shape[0], ar.product(kernel), ar.working_dtype(columns.dtype)
    slides = slides_of(node, ar.undefined(graph, [1, 1, *sizes], working), kernel)
    ar.require(columns.shape[1] % taps == 0, f"the columns {columns} don't hold whole blocks")
    channels, counts = columns.shape[1] // taps, [slide.count(size) for slide, size in zip(slides, sizes, strict=True)]
    ar.same_size(columns.shape[2], ar.product(counts), "the number of columns and that of the image's blocks")
    blocks = ar.reshape(columns, [batch, channels, taps, *counts])

    def add(tap: ar.Scalar, image: ar.Array) -> list[ar.Array]:
        runs = {
            2 + at: ar.Run(tap // ar.product(kernel[at + 1 :]) % slide.taps * slide.dilation, counts[at], slide.stride)
            for at, slide in enumerate(slides)
        }
        return [ar.updated(image, runs, ar.part(image, runs) + ar.pick(blocks, 2, tap).astype(working))]

    padded = [slide.low + size + slide.high for slide, size in zip(slides, sizes, strict=True)]
    (image,) = ar.for_loop(graph, 0, taps, [ar.full(graph, [batch, channels, *padded], 0, working)], add)
    inside = {2 + at: ar.Run(slide.low, sizes[at]) for at, slide in enumerate(slides)}
    return ar.part(image, inside).astype(columns.dtype)


@imports("MaxUnpool")
def _max_unpool(node: Node) -> ar.Array:
    (x, indices), given = node.inputs(2), node.optional(2)
    slides = slides_of(node, x)
    if given is None:
        pairs = zip(slides, x.shape[2:], strict=True)
        shape = [*x.shape[:2], *((n - 1) * slide.stride + slide.span - slide.low - slide.high for slide, n in pairs)]
    else:
        shape = ar.with_shape(given, [x.rank], "the rank and the length of 'output_shape'").dims()
    indices = ar.with_shape(indices, x.shape, "the sizes of the input and of its indices")
    zeros = ar.full(node.graph, [ar.product(map(ar.checked_size, shape))], 0, x.dtype)
    return ar.reshape(ar.scatter(zeros, [ar.flatten(indices)], ar.flatten(x), wraps=False), shape)


@imports("ReverseSequence")
def _reverse_sequence(node: Node) -> ar.Array:
    (x, lengths), time, batch = node.inputs(2), node.integer("time_axis"), node.integer("batch_axis")
    if x.rank < 2 or {time, batch} != {0, 1}:
        raise ar.BuildError(f"the time and the batch must be the first two axes of {x}, but are {time} and {batch}")

    def element(position: ar.Position, length: ar.Scalar) -> ar.Scalar:
        point, now = position[:], position[time]
        point[time] = ar.clip(ar.where(now < length, length - 1 - now, now), 0, x.shape[time] - 1)
        return x.at(*point)

    lengths = ar.checked_lengths(lengths, x.shape[batch], x.shape[time])
    return ar.generate(node.graph, x.shape, element, ar.along(lengths, batch, x.rank))


@imports("TensorScatter")
def _tensor_scatter(node: Node) -> ar.Array:
    (cache, update), starts = node.inputs(2), node.optional(2)
    axis, wraps = ar.axis_of(node.integer("axis"), cache.rank), node.choice("mode", ("linear", "circular")) != "linear"
    if axis == 0 or update.rank != cache.rank:
        raise ar.BuildError(f"the update {update} must have the rank of {cache}, and the axis must not be the batch")
    room, length = cache.shape[axis], update.shape[axis]
    update = ar.with_shape(
        update, [*cache.shape[:axis], length, *cache.shape[axis + 1 :]], "a cache's and an update's sizes"
    )
    ar.require(length <= room, "the update is longer than the cache")
    if starts is None:
        return ar.updated(cache, {axis: ar.Run(0, length)}, update)
    starts = ar.with_shape(starts, cache.shape[:1], "the batch and the number of positions to write at")

    def write(item: ar.Scalar, cache: ar.Array) -> list[ar.Array]:
        def copy(cache: ar.Array, source: ar.Dim, target: ar.Dim, count: ar.Dim) -> ar.Array:
            piece = ar.part(update, {0: ar.Run(item, 1), axis: ar.Run(source, count)})
            return ar.updated(cache, {0: ar.Run(item, 1), axis: ar.Run(target, count)}, piece)

        start = ar.as_dim(starts.at(item))
        if not wraps:
            ar.require((start >= 0) & (start <= room - length), "an update reaches outside the cache")
            return [copy(cache, 0, start, length)]
        start = ar.clamp_size(start % ar.max_size(room, 1), 0, room)
        before_end = ar.min_size(length, room - start)
        return [copy(copy(cache, 0, start, before_end), before_end, 0, length - before_end)]

    result: ar.Array = ar.for_loop(node.graph, 0, cache.shape[0], [cache], write)[0]
    return result
