"""Chooses the tasks of a depthwise convolution that computes its own padded image, from the layers before it.

A task takes some channels of a strip of rows, so the image never leaves the core's cache. Other channels cost nothing
more, but each strip computes the rows again that its windows share with the next.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tensorc.dialects import tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.affine import AffineExpr
from tensorc.ir.types import DYNAMIC, F32
from tensorc.passes.schedule.nests import Nest, Span
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.convolutions import windows_of
from tensorc.transforms.tiling.estimates import nanoseconds_of

_IDLE_CORES = 2
"""How many cores are taken to wait for the last task."""
_STARTS_IN_A_TASK = 8
"""Starting a task and finding its scratch takes this share of the shortest task that is worth it."""


class Strips(NamedTuple):
    sizes: list[int]
    """For each loop of the convolution, 0 where it stays whole."""
    gain: float
    """In nanoseconds: the trips through memory that are saved, less the work that is repeated."""


def padded_image(op: StructuredOp) -> tensor.PadOp | None:
    """The pad that only this op reads, if the op is a depthwise convolution of f32 with its channels last."""
    if len(windows := windows_of(op)) < 2 or not op.input_maps[0].dims.issuperset(op.parallel_loops):
        return None
    pad, channels = op.inputs[0].defined_by(tensor.PadOp), op.input_maps[0].positions[-1]
    if pad is None or pad.padding_value is None or pad.nofold or not pad.output.has_one_use:
        return None
    if channels not in op.parallel_loops or pad.output.type.element is not F32:
        return None
    loops = (channels, *itertools.chain(*windows))
    return None if any(op.static_extents[loop] == DYNAMIC for loop in loops) else pad


def choose_strips(nest: Nest, layers: Sequence[Nest], loops: Collection[int]) -> Strips | None:
    """Tasks that cut only `loops`. None where they would gain nothing."""
    if not nest.is_contraction:
        return None
    machine = nest.machine
    options = [_Tasks(nest, layers, cuts) for cuts in _cuts(nest, layers, loops)]
    # A task also reads the layers' inputs, and holds what they pass on.
    options = [option for option in options if 2 * option.tile.bytes(0) <= machine.task_bytes]
    best = min(options, key=_Tasks.cost, default=None)
    if best is None or not best.cuts:
        return None
    passed = [layer.bytes(layer.op.num_inputs) for layer in layers if layer.is_contraction]
    gain = 2 * sum(passed) / machine.bytes_per_nanosecond - best.repeated_nanoseconds()
    return Strips([best.cuts.get(loop, 0) for loop in range(nest.op.num_loops)], gain) if gain > 0 else None


def narrowed_layers(tile: Nest, layers: Sequence[Nest]) -> list[Nest]:
    """The part of each layer that one tile of the convolution needs."""

    def image_span(index: AffineExpr) -> Span:
        span = tile.span_of(index)
        is_cut = any(tile.extents[loop] < tile.op.static_extents[loop] for loop in index.dims)
        return span._replace(is_static=False, is_ragged=True) if is_cut and index.dim is None else span

    needed = {layers[0].op.result: list(map(image_span, tile.op.input_maps[0].results))}
    narrowed = []
    for layer in layers:
        spans = {
            loop: span
            for loop, span in zip(layer.op.init_maps[0].projected_dims, needed[layer.op.result], strict=True)
            if span.planned < layer.extents[loop]
        }
        narrowed.append(layer.with_spans(spans))
        for value, read in zip(layer.op.operands, layer.op.indexing_maps, strict=True):
            needed[value] = list(map(narrowed[-1].span_of, read.results))
    return narrowed


def _cuts(nest: Nest, layers: Sequence[Nest], loops: Collection[int]) -> Iterator[dict[int, int]]:
    """The sizes of the loops that are cut, for each task that comes into question."""
    op, extents = nest.op, nest.extents
    rows, *others = (window.position for window in windows_of(op))
    channels = op.input_maps[0].positions[-1]
    assert channels is not None
    line = LINE_BYTES // F32.element_bytes
    panel = next((layer.panel[1] for layer in layers if layer.panel), line)
    sizes = {loop: [1] for loop in op.parallel_loops if loop not in others}
    sizes[rows] = _even_parts(extents[rows], 1)
    widths = {*_even_parts(extents[channels], panel), *(n for n in range(line, panel, nest.lanes) if panel % n == 0)}
    sizes[channels] = sorted((width for width in widths if width >= min(line, extents[channels])), reverse=True)
    sizes = {loop: each for loop, each in sizes.items() if loop in loops}
    for chosen in itertools.product(*sizes.values()):
        yield {loop: size for loop, size in zip(sizes, chosen, strict=True) if nest.spans[loop].is_cut_by(size)}


def _even_parts(extent: int, granule: int) -> list[int]:
    """The sizes that cut an extent into 1, 2, 4 and so on parts, in whole granules."""
    granules = math.ceil(extent / granule)
    return [math.ceil(granules / (1 << halvings)) * granule for halvings in range((granules - 1).bit_length() + 1)]


class _Tasks:
    def __init__(self, nest: Nest, layers: Sequence[Nest], cuts: dict[int, int]) -> None:
        self.cuts, self.machine, self.layers = cuts, nest.machine, layers
        self.tile = nest.with_spans({loop: nest.spans[loop].cut(size) for loop, size in cuts.items()})
        self.parts = narrowed_layers(self.tile, layers)
        self.count = math.prod(nest.extents[loop] / size for loop, size in cuts.items())
        """A partial task counts as its share."""

    def cost(self) -> float:
        one = sum(nanoseconds_of(part.op, self.machine, part.extents) for part in (self.tile, *self.parts))
        return (one + self.machine.task_nanoseconds / _STARTS_IN_A_TASK) * (self.count + _IDLE_CORES)

    def repeated_nanoseconds(self) -> float:
        pairs = zip(self.layers, self.parts, strict=True)
        passes = {layer.op: self.count * math.prod(part.extents) / math.prod(layer.extents) for layer, part in pairs}
        return sum(nanoseconds_of(op, self.machine) * (count - 1) for op, count in passes.items())
