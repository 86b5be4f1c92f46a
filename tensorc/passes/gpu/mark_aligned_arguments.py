from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.alignment import ALIGN
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.ir.attributes import DictAttr
from tensorc.ir.types import TensorType
from tensorc.rewrite.passes import Pass
from tensorc.target.gpu import ACCESS_BYTES


@dataclass(frozen=True)
class MarkAlignedArguments(Pass, name="mark-aligned-arguments", anchor=ModuleOp):
    """Promises that the buffer of each tensor argument is aligned for the widest access.

    A caller may pass a copy of a tensor to keep that promise, as `realign-arguments` and the runtime do. A memref, or
    what a public function writes, may overlap other arguments, so its kernels test its address.
    """

    def run(self, module: ModuleOp) -> None:
        # A dispatch that is compiled apart leaves a declaration, from which its callers learn the promise.
        for function in module.find(FunctionLike):
            _mark(function)


def _mark(function: FunctionLike) -> None:
    kinds = (TensorType,) if function.is_public else (TensorType, DispatchTensorType)
    promises = [{ALIGN: ACCESS_BYTES} if isinstance(type, kinds) else {} for type in function.function_type.inputs]
    if any(promises):
        given = map(function.argument_attributes, range(len(promises)))
        function.arg_attrs = tuple(DictAttr({**old, **new}) for old, new in zip(given, promises, strict=True))
