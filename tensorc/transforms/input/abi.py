"""Replaces buffer views by the tensors that they hold, and removes fences and devices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tensorc.dialects import arith, func, tensor
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree import flow_tensor, hal, util
from tensorc.dialects.sizes import size_of
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, I32, FunctionType, Type
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.components import strong_components

T = TypeVar("T")

_DROPPED_TYPES = (hal.FENCE, hal.DEVICE)
_WRAPPER_TYPES = (hal.BUFFER_VIEW, *_DROPPED_TYPES)
_ABI_OPS = (
    *(hal.TensorImportOp, hal.TensorExportOp, hal.TensorAliasOp, hal.TensorBarrierOp, hal.BufferViewDimOp),
    *(hal.FenceOp, hal.DevicesGetOp, util.NullOp),
)


def strip_abi(module: ModuleOp) -> None:
    """Leaves `func.func`s on tensors. Each function must have one block."""
    functions = [op for op in module.body if isinstance(op, func.FunctionLike) and not op.is_declaration]
    ops = module.walk()
    wrappers = [op for op in ops if isinstance(op, _ABI_OPS)]
    calls = [op for op in ops if isinstance(op, func.CallLike)]
    for op in ops:
        is_understood = isinstance(op, (*_ABI_OPS, func.CallLike, func.ReturnLike))
        for value in () if is_understood else (*op.operands, *op.results):
            if value.type in _WRAPPER_TYPES:
                raise op.error(f"has a value of type {value.type}, which only calls, returns and hal ops may have")
    _give_tensor_types(functions, calls, wrappers)
    rewriter = Rewriter()
    for op in wrappers:
        _unwrap(op, rewriter.before(op))
    for call in calls:
        _rebuild_call(call, rewriter.before(call))
    for function in functions:
        rewriter.replace(function.body.terminator, func.ReturnOp(_kept(function.body.terminator.operands)))
    called = {call.callee for call in calls}
    for op in reversed(ops):
        if isinstance(op, (*_ABI_OPS, func.CallLike)):
            op.erase()
    for function in functions:
        _rebuild_function(function, function.sym_name.endswith("$async") and function.sym_name in called)


def _kept(values: Sequence[Value]) -> list[Value]:
    return [value for value in values if value.type not in _DROPPED_TYPES]


def _give_tensor_types(
    functions: Sequence[func.FunctionLike], calls: Sequence[func.CallLike], wrappers: Sequence[Op]
) -> None:
    """Types the buffer views. Those that calls pass on to one another get one type."""
    linked: dict[Value, list[Value]] = {}
    for function in functions:
        linked |= {value: [] for value in function.body.arguments if value.type is hal.BUFFER_VIEW}
    linked |= {value: [] for op in (*calls, *wrappers) for value in op.results if value.type is hal.BUFFER_VIEW}
    for call in calls if linked else ():
        for outer, inner in _passed_pairs(call):
            if outer in linked:
                linked[outer].append(inner)
                linked[inner].append(outer)
    for views in strong_components(linked, linked.__getitem__):
        type = _common_type(views)
        for view in views:
            view.type = type


def _passed_pairs(call: func.CallLike) -> Iterator[tuple[Value, Value]]:
    if call.function.is_declaration:
        raise call.error(f"calls @{call.callee}, which has no body; external functions are not supported")
    body = call.function.body
    return zip([*call.arguments, *call.results], [*body.arguments, *body.terminator.operands], strict=True)


def _common_type(views: Sequence[Value]) -> Type:
    """The most static type that covers each tensor which the views are taken to hold.

    An argument that is never imported stays a buffer view, for which a call may pass any array.
    """
    ops = [op for view in views for op in (view.defining_op, *view.users)]
    held: list[tuple[Op, Type]] = [
        (op, op.encoding) for op in ops if isinstance(op, (hal.TensorImportOp, hal.TensorExportOp))
    ]
    held = held or [(op, op.output.type) for op in ops if isinstance(op, hal.TensorAliasOp)]
    if not held:
        return hal.BUFFER_VIEW
    common = held[0][1]
    for op, type in held:
        if type.rank != common.rank or type.element is not common.element:
            raise op.error(f"takes a buffer view to hold {type}, but elsewhere it holds {common}")
        common = common.with_shape(a if a == b else DYNAMIC for a, b in zip(common.shape, type.shape, strict=True))
    return common


def _unwrap(op: Op, rewriter: Rewriter) -> None:
    """Gives the users of an ABI op's tensors and numbers other values."""
    values: Sequence[Value]
    if isinstance(op, hal.TensorImportOp):
        values = [_converted(rewriter, op.source, op.output.type)]
        if op.dynamic_sizes:
            values = rewriter.insert(flow_tensor.TieShapeOp([values[0], op.dynamic_sizes], op.result_types)).results
    elif isinstance(op, (hal.TensorExportOp, hal.TensorAliasOp)):
        values = [_converted(rewriter, op.source, op.output.type)]
    elif isinstance(op, hal.TensorBarrierOp):
        values = op.sources
    elif isinstance(op, hal.BufferViewDimOp):
        if not 0 <= op.axis < op.source.type.rank:
            raise op.error(f"reads axis {op.axis} of a buffer view, but it is imported as no tensor with that axis")
        values = [arith.index_value(rewriter, size_of(rewriter, op.source, op.axis))]
    elif isinstance(op, util.NullOp) and op.output.type not in _DROPPED_TYPES and op.is_used:
        raise op.error("is supported only for fences and devices")
    else:
        values = [arith.constant(rewriter, 0, I32) if value.type is I32 else value for value in op.results]
    for old, new in zip(op.results, values, strict=True):
        old.replace_uses_with(new)


def _converted(rewriter: Rewriter, value: Value, type: Type) -> Value:
    value = tensor.cast(rewriter, value, type.with_element(value.type.element))
    return value if value.type is type else rewriter.insert(flow_tensor.TensorBitcastOp([value], [type])).output


def _rebuild_call(call: func.CallLike, rewriter: Rewriter) -> None:
    results = _kept(call.results)
    rebuilt = rewriter.insert(func.CallOp(call.callee, _kept(call.arguments), [value.type for value in results]))
    for old, new in zip(results, rebuilt.results, strict=True):
        old.replace_uses_with(new)


def _rebuild_function(function: func.FunctionLike, is_internal: bool) -> None:
    body, old_type = function.body, function.function_type
    for argument in [argument for argument in body.arguments if argument.type in _DROPPED_TYPES]:
        body.erase_argument(argument)
    rebuilt = func.FuncOp(
        regions=[function.region.take()],
        sym_name=function.sym_name,
        function_type=FunctionType(body.argument_types, (value.type for value in body.terminator.operands)),
        visibility="private" if is_internal or not function.is_public else None,
        arg_attrs=_without_dropped(function.arg_attrs, old_type.inputs),
        res_attrs=_without_dropped(function.res_attrs, old_type.results),
    )
    prefixes = ("iree.abi", "iree.reflection", "inlining_policy", "tied_operands")
    rebuilt.attributes = {name: value for name, value in function.attributes.items() if not name.startswith(prefixes)}
    Rewriter().replace(function, rebuilt)


def _without_dropped(items: Sequence[T], types: Sequence[Type]) -> tuple[T, ...]:
    return tuple(item for item, type in zip(items, types, strict=False) if type not in _DROPPED_TYPES)
