"""Lowers `torch.aten.view` of dynamic sizes to `tensor.reshape`, ahead of torch-mlir.

torch-mlir guesses which axes such a view merges: it takes a `?x?x8` that is viewed as `?x8` to be a `?x1x8`. The input
stage proves which they are.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from torch_mlir import ir

_TENSOR = re.compile(r"!torch\.vtensor<\[([\d?,]+)\],(?:!torch\.qu?int(\d+)|[su]?i(\d+)|(.+))>")
_NOT_EQUAL, _LESS = 1, 2


def find_ops(module: Any, has_name: Callable[[str], bool]) -> list[Any]:
    found = []

    def collect(op: Any) -> Any:
        if has_name(op.name):
            found.append(op)
        return ir.WalkResult.ADVANCE

    module.walk(collect)
    return found


def lower_dynamic_views(module: Any) -> None:
    for view in find_ops(module, lambda name: name == "torch.aten.view"):
        with module.context, view.location, ir.InsertionPoint(view):
            (source, sizes), result = view.operands, view.result
            old, new = _builtin_type(source.type), _builtin_type(result.type)
            is_listed = getattr(sizes.owner, "name", None) == "torch.prim.ListConstruct"
            if old is not None and new is not None and is_listed and not old.has_static_shape:
                tensor = _emit("torch_c.to_builtin_tensor", old, source)
                reshaped = _emit("tensor.reshape", new, tensor, _shape(tensor, list(sizes.owner.operands), new))
                result.replace_all_uses_with(_emit("torch_c.from_builtin_tensor", result.type, reshaped))
                view.erase()


def _builtin_type(type: Any) -> Any:
    """None for a tensor of no or unknown rank."""
    if not (match := _TENSOR.fullmatch(str(type))):
        return None
    return ir.Type.parse(f"tensor<{match[1].replace(',', 'x')}x{match[4] or f'i{match[2] or match[3]}'}>")


def _shape(source: Any, listed: list[Any], result_type: Any) -> Any:
    """A tensor of the result's sizes. A negative size stands for what the others leave, so none of those may be 0."""
    i64, i1, index = ir.IntegerType.get_signless(64), ir.IntegerType.get_signless(1), ir.IndexType.get()

    def constant(number: int, type: Any = i64) -> Any:
        return _emit("arith.constant", type, value=ir.IntegerAttr.get(type, number))

    def compare_to_zero(predicate: int, size: Any) -> Any:
        return _emit("arith.cmpi", i1, size, constant(0), predicate=ir.IntegerAttr.get(i64, predicate))

    def fold(name: str, values: list[Any]) -> Any:
        return reduce(lambda lhs, rhs: _emit(name, lhs.type, lhs, rhs), values)

    pairs = zip(listed, result_type.shape, strict=True)
    sizes = [_emit("torch_c.to_i64", i64, size) if static < 0 else constant(static) for size, static in pairs]
    are_inferred = [compare_to_zero(_LESS, size) for size in sizes]
    is_explicit = _emit("arith.xori", i1, fold("arith.ori", are_inferred), constant(1, i1))
    for size in sizes:
        is_allowed = _emit("arith.ori", i1, is_explicit, compare_to_zero(_NOT_EQUAL, size))
        message = ir.StringAttr.get("a view can't infer one size where another is 0")
        ir.Operation.create("cf.assert", operands=[is_allowed], attributes={"msg": message})
    old = [_emit("tensor.dim", index, source, constant(axis, index)) for axis in range(source.type.rank)]
    count = _emit("arith.index_cast", i64, fold("arith.muli", old))
    known = [_emit("arith.select", i64, flag, constant(1), s) for flag, s in zip(are_inferred, sizes, strict=True)]
    left = _emit("arith.divsi", i64, count, fold("arith.muli", known))
    sizes = [_emit("arith.select", i64, flag, left, size) for flag, size in zip(are_inferred, sizes, strict=True)]
    return _emit("tensor.from_elements", ir.RankedTensorType.get([len(sizes)], i64), *sizes)


def _emit(name: str, type: Any, *operands: Any, **attributes: Any) -> Any:
    return ir.Operation.create(name, [type], list(operands), attributes).result
