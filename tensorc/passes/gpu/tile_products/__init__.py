from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.matrix_products import MatrixProduct, match_matrix_product
from tensorc.dialects import memref, scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.gpu_config import BLOCK_TILE
from tensorc.dialects.iree.lowering_config import gpu_config
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op
from tensorc.passes.gpu.tile_products.loops import ProductTiler
from tensorc.passes.gpu.tile_products.neighbours import find_neighbours, reads_its_result
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.gpu.product_schedule import ProductSchedule, check_schedule, given_entries

_OUTCOME = "tiled in shared memory"


@dataclass(frozen=True)
class TileProducts(Pass, name="tile-products", anchor=FuncOp):
    """Tiles each product or convolution on buffers that has a `block_tile`, for blocks and warps.

    The threads copy each tile of a factor to padded shared memory, with zeros beyond its ends. On the way they do the
    work of a pad or an elementwise op that made it. The fill of the result and an elementwise op on it join too.
    """

    def run(self, function: FuncOp) -> None:
        for op in function.find(StructuredOp):
            if op.parent is None or BLOCK_TILE not in gpu_config(op).entries:
                continue
            product, (instruction, block, warp, stages) = match_matrix_product(op), given_entries(op)
            if isinstance(product, str):
                report_decline(op, self.name, product, outcome=_OUTCOME)
            elif op.is_on_tensors or op.enclosing(scf.ForallOp) or 0 in op.static_extents or reads_its_result(op):
                reason = "it is on tensors, in a parallel loop or empty, or a factor may overlap its result"
                report_decline(op, self.name, reason, outcome=_OUTCOME)
            elif not (instruction and block and warp and stages):
                raise op.error("has only a part of a product's schedule; 'select-gpu-schedule' fills in the rest")
            else:
                _tile(product, ProductSchedule(instruction, block, warp, stages))
                count("products")


def _tile(product: MatrixProduct, schedule: ProductSchedule) -> None:
    check_schedule(product, schedule)
    neighbours = find_neighbours(product.op)
    ops = neighbours.ops_with(product.op)
    rewriter = Rewriter().before(ops[-1])
    rewriter.location = product.op.location
    kernel = ProductTiler(rewriter, product, schedule, neighbours).build()
    for op in kernel.block:
        # The kernel reads later than the ops that it stands for.
        if isinstance(op, memref.DeallocOp) and ops[0].is_before(op) and op.is_before(kernel):
            op.move_after(kernel)
    makers = [value.defining_op for op in ops for value in op.operands]
    for op in ops:
        report_rewrite(op, _OUTCOME, "" if op is product.op else f"with the op at line {product.op.location.line}")
        rewriter.erase(op)
    rewriter.erase_if_dead(*reversed(kernel.walk()[1:]), *makers)
    for maker in makers:
        _erase_unused_buffer(maker, rewriter)


def _erase_unused_buffer(op: Op | None, rewriter: Rewriter) -> None:
    if isinstance(op, memref.AllocLike) and op.parent and all(isinstance(u, memref.DeallocOp) for u in op.output.users):
        for each in (*op.output.users, op):
            rewriter.erase(each)
