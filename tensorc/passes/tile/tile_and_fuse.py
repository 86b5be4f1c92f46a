from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.gpu_config import GPU_LEVELS
from tensorc.dialects.iree.lowering_config import DISTRIBUTION, LEVELS
from tensorc.rewrite.passes import Pass, PipelineError, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.levels import LevelTiler


@dataclass(frozen=True)
class TileAndFuse(
    Pass,
    name="tile-and-fuse",
    anchor=FunctionLike,
    aliases={"iree-llvmcpu-tile-and-fuse-producer-consumer": "from-anchors"},
):
    """Tiles each op by one level of its `lowering_config`, and fuses its producers and consumers into the loops.

    The parallel levels make an `scf.forall`, unless an option below asks for `scf.for`s. The reduction levels make
    `scf.for`s, and fuse the producers of inputs only: an init, such as a fill, must count once.

    Of a GPU's levels, `workgroup`, `subgroup`, `thread` and `lane` make an `scf.forall` that is mapped to those
    workers, and the others make `scf.for`s.
    """

    tiling_level: str = option(DISTRIBUTION, help="The level whose sizes to use.", choices=(*LEVELS, *GPU_LEVELS))
    only_fuse_producer_input_operands: bool = option(
        False, help="Fuse neither consumers nor the producers of inits. Implies sequential."
    )
    anchor_on_root_op: bool = option(True, help="Tile reductions first; if off, start from the last op instead.")
    sequential: bool = option(False, help="Make scf.for loops, which one thread runs.")
    peel: bool = option(False, help="Give the last, partial tile code of its own. Implies sequential.")
    keep_register_tiles: bool = option(
        False,
        help="Don't fuse an op that has vector- or thread-level sizes of its own, nor step through a reduction "
        "that its threads share.",
    )
    from_anchors: bool = option(
        False, help="As in IREE, tile only the root or the last op, and fuse all that can be: reductions and packs too."
    )

    def run(self, function: FunctionLike) -> None:
        if self.from_anchors:
            self._run_from_anchors(function)
            return
        LevelTiler(
            self.tiling_level,
            target_of(function),
            only_inputs=self.only_fuse_producer_input_operands,
            starts_at_reductions=self.anchor_on_root_op,
            is_threaded=not (self.sequential or self.peel or self.only_fuse_producer_input_operands),
            peels=self.peel,
            keeps_register_tiles=self.keep_register_tiles,
        ).tile_all(function)

    def _run_from_anchors(self, function: FunctionLike) -> None:
        from tensorc.transforms.tiling.anchors import tile_from_anchors

        if self.sequential or self.peel or self.keep_register_tiles:
            raise PipelineError(
                f"'{self.name}' can't combine from-anchors with sequential, peel or keep-register-tiles"
            )
        only_inputs = self.only_fuse_producer_input_operands
        tile_from_anchors(function, self.tiling_level, on_root=self.anchor_on_root_op, only_inputs=only_inputs)
