"""What a plugin imports: all that defining a pass or an op takes. docs/plugins.md shows its use.

These names keep working from release to release. The ops themselves are in `tensorc.dialects`.
"""

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.ir import kinds, types
from tensorc.ir.builder import Builder
from tensorc.ir.fields import (
    A_MEMREF,
    A_SCALAR,
    A_TENSOR,
    A_VECTOR,
    AN_INDEX,
    ANY,
    FLOAT_LIKE,
    INTEGER_LIKE,
    Attr,
    Body,
    Constraint,
    Operand,
    Operands,
    Result,
    Results,
)
from tensorc.ir.operation import Block, Effect, Op, Region, Value
from tensorc.ir.verifier import verify
from tensorc.passes.extensions import extend_pipeline
from tensorc.passes.plugins import load_plugin
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.observers import count, remark, report_decline, report_rewrite, warn
from tensorc.rewrite.passes import Pass, PassGroup, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter

__all__ = [
    "ANY",
    "AN_INDEX",
    "A_MEMREF",
    "A_SCALAR",
    "A_TENSOR",
    "A_VECTOR",
    "FLOAT_LIKE",
    "INTEGER_LIKE",
    "Attr",
    "Block",
    "Body",
    "Builder",
    "Constraint",
    "Declined",
    "Effect",
    "FuncOp",
    "Kernel",
    "ModuleOp",
    "Op",
    "Operand",
    "Operands",
    "Pass",
    "PassGroup",
    "Region",
    "Result",
    "Results",
    "Rewriter",
    "Trap",
    "Value",
    "apply_greedily",
    "apply_once",
    "count",
    "extend_pipeline",
    "interprets",
    "kinds",
    "load_plugin",
    "option",
    "pattern",
    "remark",
    "report_decline",
    "report_rewrite",
    "types",
    "verify",
    "warn",
]
