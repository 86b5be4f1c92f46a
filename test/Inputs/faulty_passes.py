"""Passes that fail in each of the ways that the reducer and the fuzzer must live through, where they meet a product."""

import os
import signal
from dataclasses import dataclass

from tensorc.dialects import arith, scf
from tensorc.ir.types import I1, I64
from tensorc.plugin import Builder, FuncOp, Pass


@dataclass(frozen=True)
class Raise(Pass, name="faulty-raise", anchor=FuncOp):
    """Raises an exception that is no diagnostic."""

    def run(self, func):
        for op in func.find(arith.MulFOp):
            raise KeyError(op.name)


@dataclass(frozen=True)
class Report(Pass, name="faulty-report", anchor=FuncOp):
    """Reports an error."""

    def run(self, func):
        for op in func.find(arith.MulFOp):
            raise op.error("is not welcome here")


@dataclass(frozen=True)
class Invalidate(Pass, name="faulty-invalidate", anchor=FuncOp):
    """Leaves IR that doesn't verify."""

    def run(self, func):
        for op in func.find(arith.MulFOp):
            op.result.type = I64


@dataclass(frozen=True)
class Die(Pass, name="faulty-die", anchor=FuncOp):
    """Ends the process."""

    def run(self, func):
        if any(func.find(arith.MulFOp)):
            os.kill(os.getpid(), signal.SIGKILL)


@dataclass(frozen=True)
class LoopForever(Pass, name="faulty-loop-forever", anchor=FuncOp):
    """Makes every scf.while go on."""

    def run(self, func):
        for op in func.find(scf.ConditionOp):
            op.condition = arith.constant(Builder().before(op), 1, I1)
