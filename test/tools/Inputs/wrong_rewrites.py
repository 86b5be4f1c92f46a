"""Passes with one wrong rewrite among right ones."""

from dataclasses import dataclass

from tensorc.dialects import arith
from tensorc.plugin import Declined, FuncOp, Pass, Rewriter, apply_greedily, pattern, report_rewrite


@pattern
def double_by_adding(op: arith.MulIOp, rewriter: Rewriter):
    if arith.constant_int(op.rhs) != 2:
        return Declined("the factor is not 2")
    report_rewrite(op, "doubled")
    rewriter.replace(op, arith.AddIOp(op.lhs, op.lhs))


@pattern
def swap_difference(op: arith.SubIOp, rewriter: Rewriter):
    if op.attributes.pop("swap", None) is None:
        return Declined("it is not marked")
    rewriter.replace(op, arith.SubIOp(op.rhs, op.lhs))


@dataclass(frozen=True)
class ByPatterns(Pass, name="by-patterns", anchor=FuncOp):
    def run(self, func):
        apply_greedily(func, [double_by_adding, swap_difference])


def _commute(op):
    Rewriter().replace(op, type(op)(op.rhs, op.lhs))


@dataclass(frozen=True)
class ByHand(Pass, name="by-hand", anchor=FuncOp):
    def run(self, func):
        for op in func.find((arith.MulIOp, arith.SubIOp)):
            report_rewrite(op, "commuted")
            _commute(op)


@dataclass(frozen=True)
class Unreported(Pass, name="unreported", anchor=FuncOp):
    def run(self, func):
        for op in func.find(arith.SubIOp):
            _commute(op)
        apply_greedily(func, [double_by_adding])


@dataclass(frozen=True)
class InvalidMeanwhile(Pass, name="invalid-meanwhile", anchor=FuncOp):
    def run(self, func):
        for op in func.find((arith.MulIOp, arith.SubIOp)):
            report_rewrite(op, "commuted")
            if func.body.last.is_terminator:
                terminator = func.body.last.detach()
            _commute(op)
        func.body.insert(terminator)
