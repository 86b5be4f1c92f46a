"""The ops of object detectors."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.windows import slides_of
from tensorc.frontends.onnx.registry import imports


def _corners(boxes: ar.Array, *, are_centred: bool) -> ar.Array:
    """The least two coordinates, and then the greatest."""

    def corner(position: ar.Position) -> ar.Scalar:
        first, second = (boxes.at(*position[:2], position[2] % 2 + at) for at in (0, 2))
        if are_centred:
            return ar.where(position[2] < 2, first - second / 2, first + second / 2)
        return ar.where(position[2] < 2, ar.minimum(first, second), ar.maximum(first, second))

    return ar.generate(boxes.graph, boxes.shape, corner)


@imports("NonMaxSuppression")
def _non_max_suppression(node: Node) -> ar.Array:
    graph, (boxes, scores), centred = node.graph, node.inputs(2), node.integer("center_point_box")
    if scores.rank != 3 or centred not in (0, 1):
        raise ar.BuildError(f"the scores {scores} must have rank 3, and 'center_point_box' be 0 or 1, not {centred}")
    batch, classes, count = scores.shape
    boxes = ar.with_shape(boxes, [batch, count, 4], "the sizes that the scores need and those of the boxes")
    given, overlap, least = (None if x is None else x.item() for x in map(node.optional, (2, 3, 4)))
    most, limit = 0 if given is None else ar.clamp_size(ar.as_dim(given), 0, count), 0.0 if overlap is None else overlap
    ar.require((limit >= 0) & (limit <= 1), "the threshold of overlaps must be from 0 to 1")
    corners = _corners(boxes, are_centred=bool(centred))

    def visit(trip: ar.Scalar, rows: ar.Array, used: ar.Scalar) -> list[ar.Item]:
        image, kind = trip // classes, trip % classes
        own, places = ar.pick(ar.pick(scores, 0, image), 0, kind), ar.pick(corners, 0, image)
        passed = ar.iota(graph, count) if least is None else ar.flat_nonzero(own > least)
        kept = ar.take(
            passed, ar.suppress_overlaps(ar.take(places, passed, 0), ar.take(own, passed, 0), limit, most), 0
        )

        def entry(position: ar.Position, box: ar.Scalar) -> ar.Scalar:
            return ar.where(position[1] == 0, image, ar.where(position[1] == 1, kind, box))

        found = ar.generate(graph, [kept.shape[0], 3], entry, ar.unsqueeze(kept, 1))
        return [ar.updated(rows, {0: ar.Run(used, kept.shape[0])}, found), used + kept.shape[0]]

    room = ar.undefined(graph, [batch * classes * most, 3], ar.I64)
    rows, used = ar.for_loop(graph, 0, batch * classes, [room, ar.scalar(graph, 0, ar.I64)], visit)
    return ar.part(rows, {0: ar.Run(0, ar.clamp_size(used, 0, room.shape[0]))})


@imports("RoiAlign")
def _roi_align(node: Node) -> ar.Array:
    shifts = ("output_half_pixel", "half_pixel")
    is_aligned = node.version >= 16 and node.choice("coordinate_transformation_mode", shifts) == "half_pixel"
    if not 0 <= (samples := node.integer("sampling_ratio")) < 1 << 31:
        raise ar.BuildError(f"the attribute 'sampling_ratio' is {samples}, but must be from 0 to 2^31 - 1")
    x, regions, images = node.inputs(3)
    return ar.align_regions(
        x,
        regions,
        images,
        [node.integer("output_height"), node.integer("output_width")],
        scale=node.number("spatial_scale"),
        samples=samples,
        is_aligned=is_aligned,
        kind="sum" if node.choice("mode", ("avg", "max")) == "avg" else "max",
    )


@imports("MaxRoiPool")
def _max_roi_pool(node: Node) -> ar.Array:
    x, rows = node.inputs(2)
    images, regions = ar.split(ar.with_shape(rows, [*rows.shape[:1], 5], "the length of a region and 5"), 1, [1, 4])
    bins, scale = node.ints("pooled_shape"), node.number("spatial_scale")
    return ar.max_pool_regions(x, regions, ar.squeeze(images, 1).astype(ar.I64), bins, scale=scale)


@imports("DeformConv")
def _deform_conv(node: Node) -> ar.Array:
    (x, filters, offsets), bias = node.inputs(3), node.optional(3)
    slides, groups = slides_of(node, x, filters.shape[2:]), (node.integer("group"), node.integer("offset_group"))
    sums = ar.convolve_deformed(x, filters, offsets, node.optional(4), slides, *groups)
    if bias is not None:
        bias = ar.with_shape(bias, sums.shape[1:2], "the numbers of filters and of biases")
        sums += ar.along(bias.astype(sums.dtype), 1, sums.rank)
    return sums.astype(x.dtype)
