from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.integers.queries import tight_upper_bound
from tensorc.analysis.structured import ASSUMED_EXTENT
from tensorc.dialects import scf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import TASK_NANOSECONDS
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.pads import fill_around_source, part_of_pad
from tensorc.transforms.tiling.estimates import nanoseconds_of
from tensorc.transforms.tiling.layers import layers_behind
from tensorc.transforms.tiling.producers import ProducerFusion
from tensorc.transforms.tiling.schedule import RECOMPUTED


@pattern(outcome="computed for each tile")
def recompute_layers(pad: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(pad(f(x))) -> pad(f(extract_slice(x))), with `f` computed inside the border"""
    if not pad.attributes.pop(RECOMPUTED, False):
        return Declined("the pad is not marked for it", is_routine=True)
    tile = pad.output.users[0] if pad.output.has_one_use else None
    if not isinstance(tile, tensor.ExtractSliceOp) or tile.drops_axes or not tile.slice.has_unit_strides:
        return Declined("its one use is not a plain slice")
    if pad.padding_value is None or not (layers := layers_behind(pad)):
        return Declined("it is not one padding value around the result of an op that nothing else needs")
    part = part_of_pad(rewriter.before(tile), pad, tile.slice, tile.output.type)
    rewriter.insert(part)
    producers = ProducerFusion(
        rewriter.before(part),
        lambda op: op in layers or isinstance(op, FillOp),
        _add_to_estimate,
        recomputes_whole=True,
        recomputes_reductions=True,
    )
    inner = part.source.defined_by(tensor.ExtractSliceOp)
    source = producers.result_part(layers[0], 0, inner.slice, None) if inner else pad.source
    padded = fill_around_source(part, source, rewriter)
    rewriter.replace(tile, padded)
    for op in (part, inner, pad):
        rewriter.erase_if_dead(op)
    return None


def _add_to_estimate(op: Op) -> None:
    """The pool wakes a thread only for enough work."""
    task = op.enclosing(scf.ForallOp)
    if task is not None and isinstance(before := task.attributes.get(TASK_NANOSECONDS), int):
        assert isinstance(op, StructuredOp)
        keys = (size_key(op.loop_axes(loop)[0]) for loop in range(op.num_loops))
        sizes = [(not isinstance(key, tuple) and tight_upper_bound(key)) or ASSUMED_EXTENT for key in keys]
        task.attributes[TASK_NANOSECONDS] = before + round(nanoseconds_of(op, machine_of(op), sizes))


@dataclass(frozen=True)
class RecomputeLayers(Pass, name="recompute-layers", anchor=FunctionLike):
    """Where a pad is marked `tensorc.recomputed`, computes just the tile that is read of it, from the ops behind it.

    Those may be contractions. Their result goes straight into the tile, and only its border is filled.
    """

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [recompute_layers])
