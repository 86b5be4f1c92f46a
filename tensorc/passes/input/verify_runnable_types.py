from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.unrealized import UnrealizedCastOp
from tensorc.ir.floats import FLOAT_FORMATS
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, F64, ComplexType, FloatType, ShapedType, Type, is_integer, is_scalar
from tensorc.rewrite.passes import Pass

_WIDEST_RUNNABLE = 64


def _why_it_cannot_compile(type: Type) -> str | None:
    element = type.element
    if not type.is_ranked:
        return "no cast in this function shows its rank"
    if isinstance(type, ShapedType) and not is_scalar(element):
        return "its elements are not numbers"
    if is_integer(type) and type.width > _WIDEST_RUNNABLE:
        return f"integers may have at most {_WIDEST_RUNNABLE} bits"
    if isinstance(element, FloatType) and element.text not in FLOAT_FORMATS:
        return f"{element} is not supported"
    if isinstance(element, ComplexType) and element.part not in (F32, F64):
        return "the parts of a complex number must be f32 or f64"
    return None


@dataclass(frozen=True)
class VerifyRunnableTypes(Pass, name="verify-runnable-types", anchor=Op):
    """Fails on what can be read but not compiled: unknown ranks, integers over 64 bits, vectors as elements."""

    keeps_encodings = True

    def run(self, root: Op) -> None:
        seen: set[Type] = set()
        for op in root.walk():
            if isinstance(op, UnrealizedCastOp):
                raise op.error(op.why_it_cannot_run)
            arguments = [value for region in op.regions for block in region.blocks for value in block.arguments]
            for value in arguments + op.results if arguments else op.results:
                if value.type not in seen:
                    seen.add(value.type)
                    if reason := _why_it_cannot_compile(value.type):
                        raise op.error(f"has a value of type {value.type}, which can't be compiled: {reason}")
