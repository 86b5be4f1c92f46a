"""Lowers global variables: to constants or recomputed values where they never change, and otherwise to buffers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import arith, func, memref, scf, tensor
from tensorc.dialects import complex as complex_ops
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.globals import (
    ENDS_INITIALIZERS,
    HOLDS_BUFFER,
    NEVER_HALF_WRITTEN,
    GlobalAccess,
    GlobalLike,
    GlobalLoadLike,
    GlobalStoreLike,
)
from tensorc.dialects.iree import util
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.ir.attributes import UNIT, DenseElements, FloatAttr, OpaqueAttr, element_bits
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.ir.types import DYNAMIC, I1, ComplexType, MemRefType, TensorType, Type, is_scalar
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.components import reachable
from tensorc.transforms.input.dynamic_globals import find_updates, fit_empty_start, hold_in_buffer


def lower_globals(module: ModuleOp) -> None:
    variables = {op.sym_name: op for op in module.body if isinstance(op, GlobalLike) and not _is_lowered(op)}
    setup = _merge_initializers(module)
    if not variables and setup is None:
        return
    accesses: dict[str, list[GlobalAccess]] = defaultdict(list)
    for access in module.find(GlobalAccess):
        accesses[access.symbol].append(access)
    calls = list(module.find(func.CallLike))
    dynamic = [name for name, variable in variables.items() if not variable.type.is_static]
    updates = {name: find_updates(accesses[name], calls) for name in dynamic}
    appends = {op for found in updates.values() for update in found.values() for op in update.appends}
    for concat in module.find(tensor.ConcatOp):
        if concat not in appends:
            fit_empty_start(concat)
    for name, variable in variables.items():
        if not any(isinstance(access, GlobalStoreLike) for access in accesses[name]):
            _fold_loads(variable, accesses.pop(name))
    if setup:
        _recompute_at_loads(setup.region.block, accesses)
    names = set(symbol_table(module))
    for name, variable in variables.items():
        if accesses[name] and name in updates:
            if (elements := _initial_elements(variable)).type.shape != _unset_shape(variable.type):
                setup = setup or _new_initializer(variable)
                accesses[name].append(_store_first(setup, name, elements))
            hold_in_buffer(variable, accesses[name], updates[name], names)
        elif accesses[name]:
            _keep_in_buffer(variable, accesses[name])
        variable.erase()
    if setup:
        _run_before_first_call(module, setup)


def _is_lowered(variable: GlobalLike) -> bool:
    return HOLDS_BUFFER in variable.attributes


def _new_initializer(before: Op) -> util.InitializerOp:
    rewriter = Rewriter().before(before)
    setup = rewriter.insert(util.InitializerOp.create(regions=[Region(Block())]))
    rewriter.at_end(setup.region.block).insert(util.ReturnOp.create([[]]))
    return setup


def _store_first(setup: util.InitializerOp, name: str, elements: DenseElements) -> GlobalStoreLike:
    rewriter = Rewriter().before(setup).at_start(setup.region.block)
    return rewriter.insert(util.GlobalStoreOp.create([rewriter.emit(arith.ConstantOp(elements))], [], symbol=name))


def _merge_initializers(module: ModuleOp) -> util.InitializerOp | None:
    """Appends the later initializers to the first, and gives that one."""
    initializers = [op for op in module.body if isinstance(op, util.InitializerOp)]
    for op in initializers:
        if len(op.region.blocks) > 1:
            raise op.error("has several blocks; run --lift-cf-to-scf first")
    for op in initializers[1:]:
        Rewriter().at_end(initializers[0].region.block).splice(op.region.block, [])
        op.erase()
    return initializers[0] if initializers else None


def _initial_elements(variable: GlobalLike) -> DenseElements:
    """The initial value, with a scalar as a tensor of rank 0. An unset global is zeros, and its dynamic sizes 0."""
    type, value, given = variable.type, variable.initial_constant, variable.initial_value
    is_unset = given is None or (isinstance(given, OpaqueAttr) and given.name == "util.uninitialized")
    if not (is_scalar(type) or isinstance(type, TensorType)):
        raise variable.error(f"has the type {type}, but only scalars and tensors are supported")
    if value is None and not is_unset:
        raise variable.error(f"has the initial value {given}, but only numbers and dense elements are supported")
    if isinstance(value, DenseElements):
        return value
    bits = value.bits if isinstance(value, FloatAttr) else element_bits(value.value, type) if value else 0
    return DenseElements.of_bits(TensorType(_unset_shape(type), type.element), [bits])


def _unset_shape(type: Type) -> tuple[int, ...]:
    return tuple(0 if size == DYNAMIC else size for size in type.shape)


def _fold_loads(variable: GlobalLike, loads: Sequence[GlobalAccess]) -> None:
    rewriter = Rewriter()
    for load in loads:
        elements, type = _initial_elements(variable), load.result.type
        if isinstance(type, ComplexType):
            rewriter.replace(load, complex_ops.ConstantOp(0j, type))
        elif is_scalar(type):
            rewriter.replace(load, arith.ConstantOp.of_bits(elements.bits_at(0), type))
        else:
            value = rewriter.before(load).insert(arith.ConstantOp(elements)).output
            rewriter.replace(load, tensor.cast(rewriter, value, type))


def _recompute_at_loads(setup: Block, accesses: dict[str, list[GlobalAccess]]) -> None:
    """Where an initializer sets a global for good to a pure function of constants, makes each load that function."""
    rewriter, is_constant = Rewriter(), set[Op]()
    values: dict[Op, Value] = {}
    for op in setup:
        if not is_constant.issuperset(_producers(op)):
            continue
        if op.is_pure:
            is_constant.add(op)
        elif isinstance(op, GlobalStoreLike) and _is_set_for_good(op, accesses[op.symbol]):
            for load in (access for access in accesses.pop(op.symbol) if access is not op):
                if setup.ancestor_of(load):
                    value = tensor.cast(rewriter.before(load), op.value, load.result.type)
                    is_constant.update(filter(None, [value.defining_op]))
                    rewriter.replace(load, value)
                else:
                    values[load] = op.value
            rewriter.erase(op)
    _replace_by_copies(values)


def _replace_by_copies(values: dict[Op, Value]) -> None:
    """Replaces each load by a copy of its value's computation."""
    rewriter = Rewriter()
    for function in dict.fromkeys(map(_function_of, values)):
        copies_by_block: dict[Block, dict[Value, Value]] = defaultdict(dict)
        for load in (op for op in function.walk() if op in values):
            # Outside any loop or branch, so that later loads can share the copies.
            top = next(op for op in (load, *load.ancestors()) if op.parent_op is function)
            copies = copies_by_block[top.block]
            _copy_computation(rewriter.before(top), values[load], copies)
            rewriter.replace(load, tensor.cast(rewriter.before(load), copies[values[load]], load.result.type))


def _is_set_for_good(store: GlobalStoreLike, accesses: Sequence[GlobalAccess]) -> bool:
    others = [access for access in accesses if access is not store]
    is_read_earlier = any((top := store.block.ancestor_of(other)) and top.is_before(store) for other in others)
    return not is_read_earlier and all(isinstance(other, GlobalLoadLike) for other in others)


def _function_of(op: Op) -> Op:
    return next(holder for holder in op.ancestors() if holder.is_isolated)


def _copy_computation(rewriter: Rewriter, value: Value, copies: dict[Value, Value]) -> None:
    """Copies the ops that compute `value`, but for those whose results are among `copies`."""

    def missing(values: Sequence[Value]) -> list[Op]:
        return [value.defining_op for value in values if value.defining_op and value not in copies]

    for op in sorted(reachable(missing([value]), lambda op: missing(op.used_values())), key=lambda op: op.order):
        rewriter.insert(op.clone(copies))


def _producers(op: Op) -> list[Op]:
    return [value.defining_op for value in op.used_values() if value.defining_op]


def _keep_in_buffer(variable: GlobalLike, accesses: Sequence[GlobalAccess]) -> None:
    elements = _initial_elements(variable)
    type, rewriter = MemRefType(variable.type.shape, variable.type.element), Rewriter()
    initial = memref.GlobalOp(sym_name=variable.sym_name, type=type, visibility="private", initial_value=elements)
    rewriter.before(variable).insert(initial)
    if NEVER_HALF_WRITTEN in variable.attributes:
        initial.attributes[NEVER_HALF_WRITTEN] = UNIT
    for access in accesses:
        buffer = rewriter.before(access).insert(memref.GetGlobalOp(variable.sym_name, type)).output
        if not isinstance(access, GlobalStoreLike):
            load = memref.LoadOp(buffer, []) if is_scalar(variable.type) else LoadFromBufferOp(buffer)
            rewriter.replace(access, tensor.cast(rewriter, rewriter.insert(load).result, access.result.type))
        elif is_scalar(variable.type):
            rewriter.replace(access, memref.StoreOp(access.value, buffer, []))
        else:
            rewriter.replace(access, StoreToBufferOp(tensor.cast(rewriter, access.value, variable.type), buffer))


def _run_before_first_call(module: ModuleOp, setup: util.InitializerOp) -> None:
    """Starts each public function with what is left of the initializers, under a flag that says they have run."""
    rewriter, body = Rewriter(), setup.region.block
    rewriter.erase_if_dead(*body)
    if body.first is not body.last:
        name, type = unused_name("is_initialized", symbol_table(module)), MemRefType((), I1)
        unset = DenseElements.of(TensorType((), I1), [False])
        rewriter.before(setup).insert(
            memref.GlobalOp(sym_name=name, type=type, visibility="private", initial_value=unset)
        ).attributes[ENDS_INITIALIZERS] = UNIT
        for function in module.body:
            if isinstance(function, func.FunctionLike) and function.is_public and not function.is_declaration:
                flag = rewriter.at_start(function.body).insert(memref.GetGlobalOp(name, type)).output
                _run_unless_set(rewriter, flag, body)
    setup.erase()


def _run_unless_set(rewriter: Rewriter, flag: Value, body: Block) -> None:
    true = arith.constant(rewriter, True, I1)
    is_unset = rewriter.emit(arith.XOrIOp(rewriter.insert(memref.LoadOp(flag, [])).output, true))
    with rewriter.inside(rewriter.insert(scf.IfOp(is_unset, has_else=False)).then_block):
        rewriter.inline(body, [])
        rewriter.insert(memref.StoreOp(true, flag, []))
        rewriter.insert(scf.YieldOp())


@dataclass(frozen=True)
class LowerGlobals(Pass, name="lower-globals", anchor=ModuleOp):
    """Makes constants of globals that never change, and buffers of the others. Initializers run in the first call."""

    def run(self, module: ModuleOp) -> None:
        lower_globals(module)
