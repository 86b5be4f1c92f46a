from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import memref
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import (
    READ_ONLY,
    DispatchAccessOp,
    DispatchStoreOp,
    DispatchTensorType,
    LoadFromBufferOp,
    StoreToBufferOp,
)
from tensorc.dialects.iree.executable import STREAM_BINDING, StreamSubspanOp
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.sizes import size_of
from tensorc.ir.attributes import DictAttr
from tensorc.ir.operation import Value
from tensorc.ir.types import FunctionType, MemRefType
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import require_equal


@dataclass(frozen=True)
class LowerDispatchArguments(Pass, name="lower-dispatch-arguments", anchor=FunctionLike):
    """Makes a public function from a flow or stream executable callable.

    Its !stream.binding arguments become bindings 0, 1 and so on. A dispatch tensor with dynamic sizes becomes a memref,
    so that those sizes can be checked against the caller's array.
    """

    def run(self, function: FunctionLike) -> None:
        if function.is_declaration or not function.is_public:
            return
        body, attributes = function.body, []
        bindings = [argument for argument in body.arguments if argument.type is STREAM_BINDING]
        for argument in body.arguments:
            entries = dict(function.argument_attributes(argument.index))
            if isinstance(argument.type, DispatchTensorType) and not argument.type.is_static:
                entries["bufferization.writable"] = argument.type.access != READ_ONLY
                _to_memref(argument)
            attributes += [] if argument in bindings else [DictAttr(entries)]
        for number, argument in enumerate(bindings):
            _to_binding(argument, number)
            body.erase_argument(argument)
        function.function_type = FunctionType(body.argument_types, function.function_type.results)
        function.arg_attrs = tuple(attributes) if any(attributes) else ()


def _to_binding(argument: Value, number: int) -> None:
    for op in argument.users:
        if not isinstance(op, StreamSubspanOp):
            raise op.error("uses a binding, which only 'stream.binding.subspan' may")
        Rewriter().replace(op, SubspanOp([op.byte_offset, op.dynamic_sizes], op.result_types, binding=number))


def _to_memref(argument: Value) -> None:
    rewriter, type = Rewriter(), argument.type
    argument.type = MemRefType(type.shape, type.element)
    for op in argument.users:
        if not isinstance(op, DispatchAccessOp):
            raise op.error("uses a dispatch tensor, which only loads and stores may")
        rewriter.before(op)
        for axis, size in zip(type.dynamic_axes, op.binding_sizes, strict=True):
            message = f"'{op.name}' op names a size that axis {axis} of its argument doesn't have"
            require_equal(rewriter, size_of(rewriter, argument, axis), size, message)
        view = rewriter.insert(memref.SubViewOp(argument, op.slice, op.part_type.shape)).output
        rewriter.replace(
            op, StoreToBufferOp(op.value, view) if isinstance(op, DispatchStoreOp) else LoadFromBufferOp(view)
        )
