"""Sequential loops, conditionals and assertions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tensorc.backend.cpu.abi import Failure
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.llvm.operands import Operand
from tensorc.dialects import cf, scf
from tensorc.ir.operation import Block


def _run(frame: Frame, block: Block, arguments: Sequence[Operand] = ()) -> list[Operand]:
    """Emits a block, and gives the operands of its terminator."""
    frame.bind(block.arguments, arguments)
    frame.translate(block)
    return frame.carriers(block.terminator.operands)


@translates(cf.AssertOp)
def _assert(frame: Frame, op: cf.AssertOp) -> None:
    frame.require(frame.operand(op.condition), Failure(op.location, op.message))


@translates(scf.ForOp)
def _for(frame: Frame, op: scf.ForOp) -> None:
    def trip(induction: Operand, carried: list[Operand]) -> list[Operand]:
        return _run(frame, op.body, [induction, *carried])

    lower, upper, step = frame.operands([op.lower, op.upper, op.step])
    frame.bind(op.results, frame.b.loop(lower, upper, step, trip, frame.carriers(op.inits)))


@translates(scf.IfOp)
def _if(frame: Frame, op: scf.IfOp) -> None:
    then = frame.operand(op.condition), partial(_run, frame, op.then_block)
    types = frame.unit.carrier_types(op.result_types)
    results = frame.b.choose(types, [then], lambda: _run(frame, op.else_block) if op.else_region.blocks else ())
    frame.bind(op.results, results)


@translates(scf.IndexSwitchOp)
def _switch(frame: Frame, op: scf.IndexSwitchOp) -> None:
    cases = [
        (frame.b.compare("eq", frame.operand(op.index), case), partial(_run, frame, region.block))
        for case, region in zip(op.cases, op.regions[1:], strict=True)
    ]
    types = frame.unit.carrier_types(op.result_types)
    frame.bind(op.results, frame.b.choose(types, cases, partial(_run, frame, op.default_block)))


@translates(scf.WhileOp)
def _while(frame: Frame, op: scf.WhileOp) -> None:
    b, inits = frame.b, frame.carriers(op.inits)
    head, body, done = b.new_block("while", [init.type for init in inits]), b.new_block("do"), b.new_block("done")
    b.jump(head, inits)
    condition, *passed = _run(frame, op.before, b.enter(head))
    b.branch(condition, body, done)
    b.enter(body)
    with b.scope():
        b.jump(head, _run(frame, op.after, passed))
    b.enter(done)
    frame.bind(op.results, passed)
