from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects import arith, scf, vector
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import BF16, F16, F32, I8, I32, MemRefType, VectorType
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import WARP
from tensorc.transforms.gpu.accesses import accesses_of
from tensorc.transforms.gpu.tensor_cores import DEPTH_BYTES, ROWS, Fragments, Quads, sums_type
from tensorc.transforms.gpu.workers import Space, build_workers, mapped_loops, owner_of, worker_of

_OUTCOME = "put on the tensor cores"
_SUMS_OF = {F16: F32, BF16: F32, F32: F32, I8: I32}


@dataclass(frozen=True)
class ConvertContractsToMMA(Pass, name="convert-contracts-to-mma", anchor=FuncOp):
    """Spreads the matrices of a loop over warps across its lanes, and makes each `vector.contract` `nvgpu.mma.sync`s.

    A factor is read from a buffer, by `ldmatrix` where that can. The left one may also be 16-bit results of elementwise
    ops on sums. A contraction of f32 needs the flag `afn`, and then uses TF32. The barriers must be in place.
    """

    def run(self, function: FuncOp) -> None:
        for loop in mapped_loops(function):
            own = [op for op in loop.walk() if owner_of(op) is loop]
            contracts = [op for op in own if isinstance(op, vector.ContractOp)]
            if contracts and worker_of(loop) is Worker.SUBGROUP:
                if reason := next(filter(None, map(_why_not, own)), None):
                    report_decline(contracts[0], self.name, reason, outcome=_OUTCOME)
                else:
                    _Converter(loop).convert(own)


class _Factor(NamedTuple):
    source: Value
    """Before it is extended."""
    is_unsigned: bool
    depth_axis: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.source.type.shape[1 - self.depth_axis], self.source.type.shape[self.depth_axis]


def _factors(op: vector.ContractOp) -> list[_Factor] | None:
    """That of the rows, and that of the columns."""
    *inputs, output = (map.projected_dims for map in op.indexing_maps)
    if op.kind != "add" or len(output) != 2 or len(op.reduction_loops) != 1:
        return None
    (depth,), factors = op.reduction_loops, []
    for loop in output:
        found = [(value, loops) for value, loops in zip(op.operands, inputs, strict=False) if {*loops} == {loop, depth}]
        if not found:
            return None
        value, loops = found[0]
        cast = value.defining_op
        is_exact = isinstance(cast, (arith.ExtFOp, arith.ExtSIOp, arith.ExtUIOp))
        source = cast.operands[0] if cast and is_exact else value
        factors.append(_Factor(source, isinstance(cast, arith.ExtUIOp), loops.index(depth)))
    return factors


def _is_matrix(value: Value) -> bool:
    return isinstance(value.type, VectorType)


def _why_not(op: Op) -> str | None:
    matrices = list(filter(_is_matrix, (*op.operands, *op.results)))
    if isinstance(op, vector.ContractOp):
        if reason := _why_not_product(op):
            return reason
    elif not _is_factor_only(op) and any(v.type.rank != 2 or any(n % ROWS for n in v.type.shape) for v in matrices):
        return f"a vector is no matrix whose sides are multiples of {ROWS}"
    elif isinstance(op, vector.TransferOp):
        rank = op.base.type.rank
        is_plain = op.permutation_map.positions == (rank - 2, rank - 1) and all(op.in_bounds) and op.mask is None
        if not is_plain or not isinstance(op.base.type, MemRefType):
            return "a transfer is masked, permuted, or not of a buffer"
    elif worker_of(op) is not Worker.LANE and not isinstance(op, (scf.ForOp, scf.IfOp, scf.YieldOp, BarrierOp)):
        is_lanewise = isinstance(op, ElementwiseOp) or _is_splat(op)
        if (matrices and not is_lanewise) or any(access.is_write for access in accesses_of(op)):
            return f"'{op.name}' can't be done by each lane for itself"
    warp = owner_of(op)
    assert warp is not None
    if worker_of(op):
        is_foreign = any(_is_matrix(value) and value.is_defined_inside(warp) for value in op.captured_values())
    else:
        is_foreign = not all(value.is_defined_inside(warp) or _is_splat(value.defining_op) for value in matrices)
    return "a matrix comes from outside the warp, or is used by its lanes" if is_foreign else None


def _is_splat(op: Op | None) -> bool:
    if isinstance(op, vector.BroadcastOp):
        return not _is_matrix(op.operands[0])
    return op is not None and op.is_constant and arith.constant_scalar(op.result) is not None


def _is_factor_only(op: Op) -> bool:
    """Whether all uses of the op's matrix are as a factor, which has a layout of its own."""
    is_source = isinstance(op, (vector.TransferReadOp, arith.ExtFOp, arith.ExtSIOp, arith.ExtUIOp))
    return (
        is_source
        and op.is_used
        and all(
            position < 2
            if isinstance(user, vector.ContractOp)
            else isinstance(op, vector.TransferOp) and _is_factor_only(user)
            for user, position in op.result.uses
        )
    )


def _why_not_product(op: vector.ContractOp) -> str | None:
    if (factors := _factors(op)) is None:
        return "it is no sum of products of two matrices"
    lhs, rhs = factors
    element = lhs.source.type.element
    if rhs.source.type.element is not element or _SUMS_OF.get(element) is not op.output.type.element:
        return "no instruction multiplies its types"
    if element is F32 and not op.fastmath & {"afn", "fast"}:
        return "TF32 would round its factors"
    if lhs.shape[1] * element.element_bytes % DEPTH_BYTES or lhs.shape[0] % ROWS or rhs.shape[0] % ROWS:
        return f"its sizes are no multiples of {ROWS} rows, {ROWS} columns and {DEPTH_BYTES} bytes"
    reads = [factor.source.defined_by(vector.TransferReadOp) for factor in factors]
    if not reads[1] or not (reads[0] or (element.width == 16 and lhs.depth_axis == 1)):
        return "a factor is neither read from a buffer nor laid out as sums are"
    return None


class _Converter:
    def __init__(self, warps: scf.ForallOp) -> None:
        self.rewriter, ops = Rewriter().at_start(warps.body), warps.body.without_terminator()
        self.lanes = build_workers(self.rewriter, Worker.LANE, WARP)
        for op in ops:
            op.move_before(self.lanes.body.terminator)
        self.fragments = Fragments(self.rewriter, self.lanes.inductions[0])
        self.loaded: dict[tuple[Value, int], Quads] = {}

    def convert(self, ops: list[Op]) -> None:
        b = self.rewriter
        # The factors come first, while the vectors still have their shapes.
        products = {op: _factors(op) or [] for op in ops if isinstance(op, vector.ContractOp)}
        for factor in (factor for factors in products.values() for factor in factors):
            self._load(factor)
        only_factors = [op for op in ops if _is_factor_only(op)]
        for op in ops:
            if isinstance(op, scf.ForallOp):
                Space.of(op).run_share(b.before(op), self.fragments.lane, WARP)
            elif op in products:
                self._multiply(op, products[op])
            elif op not in only_factors:
                self._spread(op)
        for op in reversed(only_factors):
            if op.parent is not None:
                b.erase(op)

    def _load(self, factor: _Factor) -> None:
        key = factor.source, factor.depth_axis
        if (read := factor.source.defined_by(vector.TransferReadOp)) and key not in self.loaded:
            self.rewriter.before(read)
            self.loaded[key] = self.fragments.load_factor(read.base, read.indices, factor.shape, factor.depth_axis == 1)

    def _multiply(self, op: Op, factors: list[_Factor]) -> None:
        report_rewrite(op, _OUTCOME)
        self.rewriter.before(op)
        lhs, rhs = (
            self.loaded.get((factor.source, factor.depth_axis))
            or self.fragments.sums_as_factor(self._sums(factor.source))
            for factor in factors
        )
        unsigned = [factor.is_unsigned for factor in factors]
        self._replace(op, self.fragments.multiply(lhs, rhs, self._sums(op.operands[2]), unsigned))

    def _replace(self, op: Op, sums: Value) -> None:
        op.result.type = sums.type
        self.rewriter.replace(op, sums)

    def _sums(self, value: Value) -> Value:
        """A splat is the same in any layout, so each use gets one of the right shape."""
        maker = value.defining_op
        if value.type.rank != 2 or maker is None:
            return value
        type, scalar = sums_type(value.type.shape, value.type.element), arith.constant_scalar(value)
        if scalar is not None:
            return arith.constant(self.rewriter, scalar, type)
        return self.rewriter.emit(vector.BroadcastOp(maker.operands[0], type.shape))

    def _spread(self, op: Op) -> None:
        b = self.rewriter.before(op)
        if _is_splat(op):
            return
        for position, value in enumerate(op.operands):
            if _is_matrix(value):
                op.set_operand(position, self._sums(value))
        if isinstance(op, vector.TransferReadOp):
            type = sums_type(op.output.type.shape, op.output.type.element)
            self._replace(op, self.fragments.load_sums(op.base, op.indices, type))
        elif isinstance(op, vector.TransferWriteOp):
            self.fragments.store_sums(op.vector, op.base, op.indices)
            b.erase(op)
        else:
            for value in filter(_is_matrix, [*op.results, *(op.iter_args if isinstance(op, scf.ForOp) else ())]):
                value.type = sums_type(value.type.shape, value.type.element)
