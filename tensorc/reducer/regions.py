"""Simplifies the ops that hold others: loops, branches and generics."""

from __future__ import annotations

from functools import partial

from tensorc.dialects import linalg, scf
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Block, Op, Value
from tensorc.reducer import functions
from tensorc.reducer.edits import Edit, plain_constant, written_ops
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical.loops import drop_carried, inline_first_iteration


def _run_once(op: Op, block: Block) -> None:
    rewriter = Rewriter().before(op)
    if isinstance(op, scf.ForallOp):
        inline_first_iteration(op, rewriter)
        return
    arguments = [op.lower, *op.inits] if isinstance(op, scf.ForOp) else op.operands[: len(block.arguments)]
    yielded = rewriter.splice(block, arguments)
    if isinstance(op, scf.WhileOp):
        yielded = rewriter.splice(op.after, yielded[1:])
    rewriter.replace(op, yielded)


def unwrap_regions(module: Op) -> list[Edit]:
    """Replaces a loop by its first iteration, and a branch by one of its sides."""
    return [
        partial(_run_once, op, region.block)
        for op in written_ops(module)
        if not (op.is_isolated or op.is_symbol_table or op.is_terminator or isinstance(op, linalg.StructuredOp))
        for region in op.regions
        if len(region.blocks) == 1 and (op.name.startswith("scf.") or not region.block.arguments)
    ]


def _drop_carried(op: scf.ForOp | scf.ForallOp, index: int) -> None:
    if isinstance(op, scf.ForOp):
        end = op.body.terminator
        assert isinstance(end, scf.YieldOp)
        end.values = [value for position, value in enumerate(end.values) if position != index]
    else:
        for insert in op.inserts_into(op.shared_outs[index]):
            insert.erase()
    drop_carried(Rewriter().before(op), op, [index])


def drop_loop_results(module: Op) -> list[Edit]:
    loops = [op for op in written_ops(module) if isinstance(op, (scf.ForOp, scf.ForallOp))]
    return [partial(_drop_carried, op, index) for op in loops for index in range(len(op.inits))]


def _drop_operand(op: linalg.GenericOp, argument: Value) -> None:
    """The body gets a constant in place of the operand's element."""
    position = argument.index
    if (index := position - op.num_inputs) < 0:
        op.inputs = [value for at, value in enumerate(op.inputs) if at != position]
    else:
        if op.results:
            op.results.pop(index).replace_uses_with(op.inits[index])
        for at, result in enumerate(op.results):
            result.index = at
        op.inits = [value for at, value in enumerate(op.inits) if at != index]
        end = op.body.terminator
        assert isinstance(end, linalg.YieldOp)
        end.values = [value for at, value in enumerate(end.values) if at != index]
    if argument.is_used:
        argument.replace_uses_with(plain_constant(op, argument.type))
    op.body.erase_argument(argument)
    op.maps = tuple(map for at, map in enumerate(op.maps) if at != position)


def drop_generic_operands(module: Op) -> list[Edit]:
    return [
        partial(_drop_operand, op, argument)
        for op in module.find(linalg.GenericOp)
        for argument in (op.body.arguments if len(op.inits) > 1 else op.body.arguments[:-1])
    ]


def _lift_body(op: linalg.GenericOp, function: FunctionLike) -> None:
    rewriter = Rewriter().before(op)
    for index in op.index_ops:
        rewriter.replace(index, plain_constant(op, index.output.type))
    for value in rewriter.splice(op.body, [functions.add_argument(function, it) for it in op.body.argument_types]):
        functions.add_result(function, value)
    rewriter.replace(op, op.inits if op.results else [])


def lift_bodies(module: Op) -> list[Edit]:
    """Replaces a generic by its scalar code, for a fault that needs no loops."""
    ops = [(op, function) for function in functions.free_functions(module) for op in function.body]
    return [partial(_lift_body, op, function) for op, function in ops if isinstance(op, linalg.GenericOp)]
