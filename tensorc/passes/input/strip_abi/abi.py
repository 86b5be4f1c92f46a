"""Replaces buffer views by tensors, or by memrefs where they are written, and removes fences and devices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tensorc.dialects import arith, func, memref, tensor
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.iree import flow_tensor, hal, util
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.shaped import Slice, mixed_sizes
from tensorc.dialects.sizes import size_of
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, I32, FunctionType, MemRefType, TensorType, Type
from tensorc.passes.input.strip_abi.stored_results import alias_stored_results
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import compare, require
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
    alias_stored_results(module)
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
        linked |= {value: [] for value in function.body.arguments if value.type in hal.STORAGE_TYPES}
    linked |= {value: [] for op in (*calls, *wrappers) for value in op.results if value.type in hal.STORAGE_TYPES}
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
    aliases = [op for op in ops if isinstance(op, hal.TensorAliasOp)]
    if not (held or aliases):
        return views[0].type
    common = held[0][1] if held else hal.storage_type(op.source.type for op in aliases)
    for op, type in held:
        if type.rank != common.rank or type.element is not common.element:
            raise op.error(f"takes a buffer view to hold {type}, but elsewhere it holds {common}")
        common = common.with_shape(a if a == b else DYNAMIC for a, b in zip(common.shape, type.shape, strict=True))
    return MemRefType(common.shape, common.element) if aliases else common


def _unwrap(op: Op, rewriter: Rewriter) -> None:
    """Gives the users of an ABI op's tensors and numbers other values."""
    values: Sequence[Value]
    if isinstance(op, hal.TensorImportOp):
        is_buffer = isinstance(op.source.type, MemRefType)
        source = rewriter.insert(LoadFromBufferOp(op.source)).output if is_buffer else op.source
        values = [_converted(rewriter, source, op.output.type)]
        if op.dynamic_sizes:
            values = rewriter.insert(flow_tensor.TieShapeOp([values[0], op.dynamic_sizes], op.result_types)).results
    elif isinstance(op, hal.TensorExportOp):
        values = [_exported(rewriter, op.source, op.output.type)]
    elif isinstance(op, hal.TensorAliasOp):
        _write_to_storage(rewriter, op)
        values = [op.source]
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


def _exported(rewriter: Rewriter, value: Value, type: Type) -> Value:
    if not isinstance(type, MemRefType):
        return _converted(rewriter, value, type)
    value = _converted(rewriter, value, TensorType(type.shape, type.element))
    sizes = [arith.index_value(rewriter, size_of(rewriter, value, axis)) for axis in type.dynamic_axes]
    buffer = rewriter.insert(memref.AllocOp(mixed_sizes(type, sizes), type.element)).output
    rewriter.insert(StoreToBufferOp(value, buffer))
    return buffer


def _write_to_storage(rewriter: Rewriter, op: hal.TensorAliasOp) -> None:
    value, storage = op.source, op.storage
    if value.type.element_bytes != storage.type.element_bytes:
        raise op.error(f"writes {value.type} to a buffer that holds elements of {storage.type.element}")
    value = _converted(rewriter, value, value.type.with_element(storage.type.element))
    if not (value.type.is_static and value.type.shape == storage.type.shape):
        value, storage = (_flattened(rewriter, each) for each in (value, storage))
        count = size_of(rewriter, value, 0)
        fits = compare(rewriter, "sle", count, size_of(rewriter, storage, 0))
        require(rewriter, fits, f"'{op.name}' op writes more elements than its storage holds")
        storage = rewriter.insert(memref.SubViewOp(storage, Slice.whole([count]))).output
    rewriter.insert(StoreToBufferOp(value, storage))


def _flattened(rewriter: Rewriter, value: Value) -> Value:
    rank, dialect = value.type.rank, memref if isinstance(value.type, MemRefType) else tensor
    if rank == 1:
        return value
    op: Op = dialect.CollapseShapeOp(value, [range(rank)]) if rank else dialect.ExpandShapeOp(value, [], [1])
    return rewriter.insert(op).result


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
