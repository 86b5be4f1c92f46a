from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.alignment import ALIGN
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.ir.attributes import DictAttr
from tensorc.ir.types import TensorType
from tensorc.rewrite.passes import Pass
from tensorc.target.gpu import ACCESS_BYTES


@dataclass(frozen=True)
class MarkAlignedArguments(Pass, name="mark-aligned-arguments", anchor=FunctionLike):
    """Promises that the buffer of each tensor argument is aligned for the widest access.

    A caller may pass a copy of a tensor to keep that promise, as `realign-arguments` and the runtime do. A memref, or
    what a public function writes, may overlap other arguments, so its kernels test its address.
    """

    def run(self, function: FunctionLike) -> None:
        kinds = (TensorType,) if function.is_public else (TensorType, DispatchTensorType)
        promises = [{ALIGN: ACCESS_BYTES} if isinstance(type, kinds) else {} for type in function.function_type.inputs]
        if any(promises):
            function.arg_attrs = tuple(
                DictAttr({**function.argument_attributes(position), **promise})
                for position, promise in enumerate(promises)
            )
