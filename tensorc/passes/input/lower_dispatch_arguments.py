from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import (
    READ_ONLY,
    DispatchTensorType,
)
from tensorc.dialects.iree.executable import STREAM_BINDING, StreamSubspanOp
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.ir.attributes import DictAttr
from tensorc.ir.operation import Value
from tensorc.ir.types import FunctionType, MemRefType
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.dispatch_tensors import access_buffer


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
        subspan = SubspanOp([op.byte_offset, op.dynamic_sizes], op.result_types, binding=number)
        subspan.attributes.update(op.attributes)
        Rewriter().replace(op, subspan)


def _to_memref(argument: Value) -> None:
    argument.type = MemRefType(argument.type.shape, argument.type.element)
    access_buffer(argument, argument)
