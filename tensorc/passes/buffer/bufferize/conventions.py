"""How tensors cross a function's border, and who frees buffers. The defaults are the pipeline's."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, MemRefType, StridedLayout, Type
from tensorc.transforms.bufferization.plan import contiguous_type

WRITABLE = "bufferization.writable"
LAYOUTS = IDENTITY, DYNAMIC_LAYOUT, INFERRED = "identity-layout-map", "fully-dynamic-layout-map", "infer-layout-map"


def _with_layout(type: Type, layout: str) -> MemRefType:
    strides = StridedLayout((DYNAMIC,) * type.rank, DYNAMIC)
    return contiguous_type(type) if layout == IDENTITY else MemRefType(type.shape, type.element, strides)


@dataclass(frozen=True)
class Conventions:
    converts_signatures: bool = True
    signature_layout: str = IDENTITY
    unknown_layout: str = DYNAMIC_LAYOUT
    """Of a buffer that stands for a tensor which stays one."""
    writes_arguments: bool = False
    callees: frozenset[str] = frozenset()
    """Their arguments are never written, so that a caller need not know what its callee does."""
    keeps_unknown_ops: bool = False
    copies_before_writes: bool = False
    frees: bool = True

    def argument_type(self, type: Type) -> MemRefType:
        return _with_layout(type, self.signature_layout if self.converts_signatures else self.unknown_layout)

    def result_type(self, buffer: MemRefType) -> MemRefType:
        return buffer if self.signature_layout == INFERRED else _with_layout(buffer, self.signature_layout)

    def unknown_type(self, type: Type) -> MemRefType:
        return _with_layout(type, self.unknown_layout)

    def may_write(self, function: FunctionLike, argument: Value) -> bool:
        is_allowed = self.writes_arguments and self.converts_signatures and function.sym_name not in self.callees
        return is_allowed and function.argument_attributes(argument.index).get(WRITABLE) is not False

    def stays_on_tensors(self, op: Op) -> bool:
        """Whether `op` is a call whose callee keeps its signature."""
        return not self.converts_signatures and isinstance(op, (CallLike, DispatchOp))
