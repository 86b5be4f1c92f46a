"""Passes that give valid IR with wrong values, each with a fault that compilers of this kind have had.

Loading this file only defines them. `PLACES` says after which pass of the CPU pipeline each finds its prey, for
`extend_pipeline`.
"""

from dataclasses import dataclass

from tensorc.dialects import affine, arith, linalg, scf
from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp
from tensorc.plugin import Builder, FuncOp, Pass, Rewriter


@dataclass(frozen=True)
class FuseFillIntoReduction(Pass, name="wrong-fuse-fill-into-reduction", anchor=FuncOp):
    """Repeats the fill of an accumulator in each step of its loop, so only the last step counts."""

    def run(self, func):
        for loop in func.find(scf.ForOp):
            for init, carried in zip(loop.inits, loop.iter_args, strict=True):
                if fill := init.defined_by(linalg.FillOp):
                    uses = carried.uses
                    refilled = Builder().at_start(loop.body).emit(linalg.FillOp(fill.value, carried))
                    for user, position in uses:
                        user.set_operand(position, refilled)


@dataclass(frozen=True)
class DropStoreOffset(Pass, name="wrong-drop-store-offset", anchor=FuncOp):
    """Stores at the origin of a binding."""

    def run(self, func):
        for store in func.find(DispatchStoreOp):
            store.offsets = [0] * len(store.offsets)


@dataclass(frozen=True)
class SwapForallResults(Pass, name="wrong-swap-forall-results", anchor=FuncOp):
    """Mixes up the first two results of an scf.forall, where they have one type."""

    def run(self, func):
        for loop in func.find(scf.ForallOp):
            if len(loop.results) > 1 and loop.results[0].type is loop.results[1].type:
                for user, position in loop.results[0].uses + loop.results[1].uses:
                    user.set_operand(position, loop.results[1 - user.operands[position].index])


@dataclass(frozen=True)
class ZeroExtend(Pass, name="wrong-zero-extend", anchor=FuncOp):
    """Extends with zeros where it should extend the sign."""

    def run(self, func):
        for op in func.find(arith.ExtSIOp):
            Rewriter().before(op).replace(op, arith.ExtUIOp(op.operand, op.output.type))


@dataclass(frozen=True)
class TileLocalIndex(Pass, name="wrong-tile-local-index", anchor=FuncOp):
    """Forgets the tile's offset that was added to a linalg.index."""

    def run(self, func):
        for index in func.find(linalg.IndexOp):
            for shift in index.output.users:
                adds = isinstance(shift, (affine.ApplyOp, arith.AddIOp))
                if adds and any(_is_induction(value) for value in shift.operands):
                    shift.result.replace_uses_with(index.output)


def _is_induction(value):
    return value.defining_op is None and isinstance(value.block.parent_op, (scf.ForOp, scf.ForallOp))


@dataclass(frozen=True)
class LoseTail(Pass, name="wrong-lose-tail", anchor=FuncOp):
    """Runs only the whole tiles of a loop."""

    def run(self, func):
        for loop in func.find(scf.ForallOp):
            loop.upper = [_whole_tiles(*bounds) for bounds in zip(loop.lower, loop.upper, loop.steps, strict=True)]
        for loop in func.find(scf.ForOp):
            lower, upper, step = map(arith.as_size, (loop.lower, loop.upper, loop.step))
            if (whole := _whole_tiles(lower, upper, step)) is not upper and whole != upper:
                loop.upper = Builder().before(loop).emit(arith.ConstantOp.of(whole, loop.upper.type))


def _whole_tiles(lower, upper, step):
    is_static = all(isinstance(bound, int) for bound in (lower, upper, step))
    return upper - (upper - lower) % step if is_static else upper


PLACES = {
    FuseFillIntoReduction: "tile-and-fuse",
    DropStoreOffset: "fold-pads-into-stores",
    SwapForallResults: "pack-operands",
    ZeroExtend: "form-dispatches",
    TileLocalIndex: "pack-operands",
    LoseTail: "pack-operands",
}
