"""Guards with `cf.assert` each op that could touch memory it shouldn't, unless it can be proved not to."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.analysis.integers.polynomials import Polynomial
from tensorc.analysis.integers.prover import LARGEST_SIZE, LARGEST_SUM
from tensorc.dialects import affine, arith, memref, scf, tensor, vector
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchAccessOp
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.shaped import ExpandLike, ReshapeLike, SliceLike, mixed_sizes
from tensorc.dialects.sizes import size_of
from tensorc.ir.operation import Op, Size, Value
from tensorc.passes.input.insert_runtime_checks.access_checks import (
    check_element_access,
    check_indexing_maps,
    is_within,
)
from tensorc.passes.input.insert_runtime_checks.vector_checks import check_gather, check_transfer
from tensorc.passes.input.insert_runtime_checks.view_checks import check_base, check_reinterpret_cast
from tensorc.rewrite.observers import count
from tensorc.transforms.input.assertions import all_of, any_of, compare, require
from tensorc.transforms.input.walker import Walker


def insert_runtime_checks(function: FunctionLike) -> None:
    _Checker().walk(function)


class _Checker(Walker):
    def visit(self, op: Op) -> None:
        match op:
            case StructuredOp():
                check_indexing_maps(self, op)
            case tensor.ExtractOp() | memref.LoadOp():
                check_element_access(self, op, op.source, op.indices)
            case tensor.InsertOp() | memref.StoreOp():
                check_element_access(self, op, op.dest, op.indices)
            case SliceLike():
                self._check_slice(op)
            case tensor.EmptyOp() | memref.AllocLike() | SubspanOp():
                self._check_sizes(op, op.dynamic_sizes, "size")
            case tensor.PadOp():
                self._check_sizes(op, [*op.low, *op.high], "padding")
            case ExpandLike():
                for group in op.groups:
                    self._check_product(op, [op.sizes[axis] for axis in group])
            case ReshapeLike():
                self._check_collapse(op)
            case memref.ViewOp():
                self._check_view(op)
            case memref.ReinterpretCastOp():
                self._check_sizes(op, op.sizes, "size")
                check_reinterpret_cast(self, op)
            case memref.ExtractStridedMetadataOp():
                check_base(self, op)
            case scf.ForOp() | scf.ForallOp():
                self._check_steps(op, [op.step] if isinstance(op, scf.ForOp) else op.steps)
            case vector.TransferOp():
                check_transfer(self, op)
            case vector.GatherOp():
                check_gather(self, op)

    def _guard(self, op: Op, goals: Sequence[Polynomial], build: Callable[[], Value], message: str) -> None:
        """Asserts the condition that `build` gives, unless none of `goals` can be negative."""
        if not self.facts.proves(*goals):
            require(self, build(), f"'{op.name}' op {message}")
            count("run-time checks")

    def _check_sizes(self, op: Op, sizes: Sequence[Size], what: str) -> None:
        def is_possible(size: Size) -> Callable[[], Value]:
            return lambda: compare(self, "ule", size, LARGEST_SIZE)

        for size in sizes:
            goals = [self.facts.of(size), LARGEST_SUM - self.facts.of(size)]
            self._guard(op, goals, is_possible(size), f"has a negative or impossibly large {what}")

    def _are_bounded(self, sizes: Sequence[Size]) -> bool:
        return all(self.facts.proves(size, LARGEST_SUM - size) for size in map(self.facts.of, sizes))

    def _check_product(self, op: Op, sizes: Sequence[Size]) -> None:
        """Guards sizes whose product is compared with another size, and so must not wrap."""
        facts = self.facts
        were_bounded = self._are_bounded(sizes)
        self._check_sizes(op, sizes, "size")
        if were_bounded and facts.proves(LARGEST_SUM - facts.product(map(facts.of, sizes))):
            return
        self._require_product(op, sizes, LARGEST_SUM)

    def _check_collapse(self, op: ReshapeLike) -> None:
        """The source may be empty or fused away, so no allocation shows that the merged sizes are possible."""
        facts = self.facts
        for group in op.groups:
            size = facts.product(facts.size(op.source, axis) for axis in group)
            if len(group) > 1 and facts.interval(size)[1] > LARGEST_SUM and not facts.proves(LARGEST_SIZE - size):
                self._require_product(op, [size_of(self, op.source, axis) for axis in group], LARGEST_SIZE)

    def _require_product(self, op: Op, sizes: Sequence[Size], most: int) -> None:
        room = arith.index_value(self, most)
        for size in sizes:
            room = self.emit(arith.DivUIOp(room, arith.index_value(self, size)))
        is_empty = [compare(self, "eq", size, 0) for size in sizes]
        require(
            self, any_of(self, [compare(self, "ne", room, 0), *is_empty]), f"'{op.name}' op has impossibly large sizes"
        )

    def _check_view(self, op: memref.ViewOp) -> None:
        type, facts = op.output.type, self.facts
        sizes = [*mixed_sizes(type, op.dynamic_sizes), type.element_bytes]
        self._check_product(op, sizes)
        offset, length = facts.of(op.byte_offset), facts.product(map(facts.of, sizes))
        self._guard(
            op,
            [offset, facts.size(op.source, 0) - offset - length],
            lambda: self._run_fits(op.byte_offset, affine.multiply(self, *sizes), 1, size_of(self, op.source, 0)),
            f"reaches outside its {op.source.type}",
        )

    def _check_steps(self, op: Op, steps: Sequence[Size]) -> None:
        def is_positive(step: Size) -> Value:
            if isinstance(step, int):
                return compare(self, "sgt", step, 0)
            return self.emit(arith.CmpIOp("sgt", step, arith.constant(self, 0, step.type)))

        goals = [self.facts.of(step) - 1 for step in steps]
        self._guard(op, goals, lambda: all_of(self, map(is_positive, steps)), "has a step that is not positive")

    def _check_slice(self, op: SliceLike) -> None:
        for axis, (offset, size, stride) in enumerate(zip(*op.slice, strict=True)):
            if not self._is_run_inside(op, axis, offset, size, stride):
                extent = op.whole_sizes[axis] if isinstance(op, DispatchAccessOp) else size_of(self, _whole(op), axis)
                message = f"'{op.name}' op has a slice that reaches outside axis {axis} of its {op.whole_type}"
                require(self, self._run_fits(offset, size, stride, extent), message)
                count("run-time checks")

    def _is_run_inside(self, op: SliceLike, axis: int, *run: Size) -> bool:
        facts = self.facts
        offset, size, stride = map(facts.of, run)
        extent = facts.of(op.whole_sizes[axis]) if isinstance(op, DispatchAccessOp) else facts.size(_whole(op), axis)
        if size.number == 0 or not facts.proves(size):
            return size.number == 0
        with facts.scope():
            facts.assume(size - 1)
            last = offset + (size - 1) * stride
            if facts.proves(stride):
                return facts.proves(offset, extent - 1 - last)
            return facts.proves(offset, extent - 1 - offset, last, extent - 1 - last)

    def _run_fits(self, offset: Size, size: Size, stride: Size, extent: Size) -> Value:
        """Whether `size` elements, `stride` apart from `offset` on, are all below `extent`. Nothing here can wrap."""
        if stride == 1 and self._are_bounded([offset, size]):
            fits = compare(self, "sle", affine.add(self, offset, size), extent)
            return any_of(self, [fits, compare(self, "eq", size, 0)])
        zero, one, start, step = arith.index_values(self, (0, 1, offset, stride))
        ahead = arith.index_value(self, affine.subtract(self, affine.subtract(self, extent, offset), 1))
        is_backward = compare(self, "slt", step, zero)
        room = self.emit(arith.SelectOp(is_backward, start, ahead))
        distance = self.emit(arith.SelectOp(is_backward, self.emit(arith.SubIOp(zero, step)), step))
        most = self.emit(
            arith.SelectOp(
                compare(self, "eq", step, zero),
                arith.index_value(self, LARGEST_SIZE),
                self.emit(arith.DivUIOp(room, distance)),
            )
        )
        fits = compare(self, "ule", self.emit(arith.SubIOp(arith.index_value(self, size), one)), most)
        return any_of(self, [all_of(self, [is_within(self, offset, extent), fits]), compare(self, "eq", size, 0)])


def _whole(op: SliceLike) -> Value:
    return op.dest if isinstance(op, tensor.InsertSliceLike) else op.operands[0]
