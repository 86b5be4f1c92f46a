from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import func, memref, scf
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.passes.buffer.bufferize.analysis import plan_buffers
from tensorc.passes.buffer.bufferize.conventions import DYNAMIC_LAYOUT, IDENTITY, LAYOUTS, Conventions
from tensorc.passes.buffer.bufferize.rewrite import bufferize
from tensorc.passes.buffer.make_destinations_explicit import DESTINATION_PATTERNS
from tensorc.passes.input.decompose_tensor_ops import DecomposeTensorOps
from tensorc.passes.input.lower_bufferization_ops import LowerBufferizationOps
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, PipelineError, option
from tensorc.transforms.bufferization.ties import Ties, Use, is_tensor, tensor_uses

_AS_MLIR = (
    "bufferize-function-boundaries=false function-boundary-type-conversion=infer-layout-map write-arguments"
    " free-buffers=false buffer-alignment=64 allow-return-allocs-from-loops=false lower-first"
)


@dataclass(frozen=True)
class Bufferize(Pass, name="bufferize", anchor=ModuleOp, aliases={"one-shot-bufferize": _AS_MLIR}):
    """Turns tensors into memrefs, writing in place wherever the old elements are provably not needed again."""

    bufferize_function_boundaries: bool = option(True, help="Also change the types in signatures, calls and returns.")
    function_boundary_type_conversion: str = option(IDENTITY, help="The layouts in signatures.", choices=LAYOUTS)
    unknown_type_conversion: str = option(
        DYNAMIC_LAYOUT, help="The layout of the buffer of a tensor that stays one.", choices=LAYOUTS[:2]
    )
    write_arguments: bool = option(
        False, help="Update in place the arguments of a function that the module doesn't call, unless they forbid it."
    )
    free_buffers: bool = option(True, help="Free each new buffer after its last use.")
    buffer_alignment: int = option(0, help="The alignment to state on new buffers and constants, or 0 for none.")
    allow_unknown_ops: bool = option(False, help="Leave on tensors an op that has no form on buffers.")
    allow_return_allocs_from_loops: bool = option(True, help="Let a trip of an scf.for yield a new buffer.")
    copy_before_write: bool = option(False, help="Write nothing in place.")
    test_analysis_only: bool = option(False, help="Only mark each op with `__inplace_operands_attr__`.")
    lower_first: bool = option(False, help="First rewrite pads, splats and the like, as the pipeline's passes do.")
    analysis_heuristic: str = option("bottom-up", help="Accepted for compatibility: ops are decided in their order.")
    check_parallel_regions: bool = option(True, help="Accepted for compatibility: they are always checked.")

    def run(self, module: ModuleOp) -> None:
        alignment = self.buffer_alignment
        if alignment < 0 or alignment & (alignment - 1):
            raise PipelineError(f"the option 'buffer-alignment' of '{self.name}' must be 0 or a power of 2")
        functions = [op for op in module.body if isinstance(op, func.FuncOp) and not op.is_declaration]
        for function in functions:
            self._prepare(function)
        conventions = self._conventions(module)
        if self.test_analysis_only:
            for function in functions:
                _mark_operands(function, conventions)
            return
        old = set(module.walk()) if alignment else set()
        bufferize(module, conventions=conventions)
        for op in module.walk() if alignment else ():
            if isinstance(op, (memref.AllocOp, memref.GlobalOp)) and op not in old:
                op.alignment = alignment

    def _prepare(self, function: func.FuncOp) -> None:
        if not self.bufferize_function_boundaries and any(
            isinstance(type, DispatchTensorType) for type in function.function_type.inputs
        ):
            raise function.error("takes a dispatch tensor, so it needs bufferize-function-boundaries")
        if self.lower_first:
            LowerBufferizationOps().run(function)
            DecomposeTensorOps().run(function)
            apply_once(function, DESTINATION_PATTERNS)
        ties = Ties()
        for loop in () if self.allow_return_allocs_from_loops else function.find(scf.ForOp):
            updated = [slot.result for slot in ties.updated_slots(loop)]
            for result in filter(is_tensor, loop.results):
                if result not in updated:
                    message = f"Yield operand #{result.index} is not equivalent to the corresponding iter bbArg"
                    raise loop.body.terminator.error(message)

    def _conventions(self, module: ModuleOp) -> Conventions:
        calls = module.walk() if self.write_arguments else ()
        return Conventions(
            converts_signatures=self.bufferize_function_boundaries,
            signature_layout=self.function_boundary_type_conversion,
            unknown_layout=self.unknown_type_conversion,
            writes_arguments=self.write_arguments,
            callees=frozenset(op.callee for op in calls if isinstance(op, (func.CallLike, DispatchOp))),
            keeps_unknown_ops=self.allow_unknown_ops,
            copies_before_writes=self.copy_before_write,
            frees=self.free_buffers,
        )


def _mark_operands(function: func.FuncOp, conventions: Conventions) -> None:
    copied = plan_buffers(function, conventions).replaced
    for op in filter(tensor_uses, function.walk()):
        op.attributes["__inplace_operands_attr__"] = tuple(
            ("false" if Use(op, position) in copied else "true") if is_tensor(value) else "none"
            for position, value in enumerate(op.operands)
        )
