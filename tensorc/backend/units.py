"""Divides a module into the units that are compiled apart: each dispatch, and the host, which is all the rest."""

from __future__ import annotations

from tensorc.dialects import memref
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.interface import ConstantLoadOp, SubspanOp, WorkgroupOp
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Block, Op, Region
from tensorc.ir.symbols import lookup_symbol, referenced_symbols

_MOST_CONSTANT_BYTES = 4096
"""A function that holds weights stays with the host, so that they are stored once and never become text."""


def dispatch_functions(module: ModuleOp) -> list[FuncOp]:
    """The private functions that need nothing but their arguments. The stages from `tile` on keep them so."""
    functions = (op for op in module.body if isinstance(op, FuncOp) and not (op.is_public or op.is_declaration))
    return [function for function in functions if all(map(_stands_alone, function.walk()))]


def _stands_alone(op: Op) -> bool:
    if isinstance(op, memref.GetGlobalOp):
        source = lookup_symbol(op, op.symbol)
        return isinstance(source, memref.GlobalOp) and source.is_read_only and _is_small(source.initial_value)
    if op.is_constant:
        return all(map(_is_small, op.properties.values()))
    return not isinstance(op, (SubspanOp, ConstantLoadOp, WorkgroupOp)) and next(referenced_symbols(op), None) is None


def _is_small(value: object) -> bool:
    return not isinstance(value, DenseElements) or (value.data is not None and len(value.data) <= _MOST_CONSTANT_BYTES)


def cut_out(function: FuncOp) -> ModuleOp:
    """Moves a dispatch's body to a module of its own, and leaves a declaration. The function is last there."""
    home, module = function.outermost, ModuleOp.create(regions=[Region(Block())])
    module.attributes.update(home.attributes)
    module.location = home.location
    for name in dict.fromkeys(op.symbol for op in function.find(memref.GetGlobalOp)):
        constant = lookup_symbol(function, name)
        assert constant is not None
        module.body.insert(constant.clone())
    body = function.region.take()
    moved = module.body.insert(FuncOp.from_flat((), None, (), [body], (), dict(function.properties)))
    moved.attributes.update(function.attributes)
    moved.location = function.location
    return module
