"""What a plugin imports: all that defining a pass or an op takes, and the transforms. docs/plugins.md shows its use.

These names keep working from release to release. The ops themselves are in `tensorc.dialects`.
"""

from tensorc.analysis.contractions import match_contraction
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import StructuredOp, as_generic
from tensorc.interpreter.machine import Routine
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
    OptionalOperand,
    RegionField,
    Result,
    Results,
    dialect_type,
)
from tensorc.ir.operation import Block, Effect, Op, Region, Value
from tensorc.ir.verifier import verify
from tensorc.passes.extensions import extend_pipeline
from tensorc.passes.plugins import load_plugin
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.observers import count, remark, report_decline, report_rewrite, warn
from tensorc.rewrite.passes import Pass, PassGroup, builtin_pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.syntax.standalone import parse_attribute, parse_type
from tensorc.target.record import machine_of
from tensorc.transforms.data_tiling import pack
from tensorc.transforms.layouts.loop_order import interchange
from tensorc.transforms.loops.peeling import peel
from tensorc.transforms.loops.unrolling import unroll
from tensorc.transforms.matching import match
from tensorc.transforms.padding import hoist_pad, pad
from tensorc.transforms.promotion import promote
from tensorc.transforms.split_reductions import split_reduction
from tensorc.transforms.tiling.containing import fuse_into, tile_and_fuse
from tensorc.transforms.tiling.explicit import tile, tile_to_forall
from tensorc.transforms.tiling.partials import tile_reduction, tile_reduction_to_forall
from tensorc.transforms.tiling.schedule import Packing, Schedule, schedule_of, set_schedule
from tensorc.transforms.vectorization.explicit import vectorize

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
    "OptionalOperand",
    "Packing",
    "Pass",
    "PassGroup",
    "Region",
    "RegionField",
    "Result",
    "Results",
    "Rewriter",
    "Routine",
    "Schedule",
    "StructuredOp",
    "Trap",
    "Value",
    "apply_greedily",
    "apply_once",
    "as_generic",
    "builtin_pass",
    "count",
    "dialect_type",
    "extend_pipeline",
    "fuse_into",
    "hoist_pad",
    "interchange",
    "interprets",
    "kinds",
    "load_plugin",
    "machine_of",
    "match",
    "match_contraction",
    "option",
    "pack",
    "pad",
    "parse_attribute",
    "parse_type",
    "pattern",
    "peel",
    "promote",
    "remark",
    "report_decline",
    "report_rewrite",
    "schedule_of",
    "set_schedule",
    "split_reduction",
    "tile",
    "tile_and_fuse",
    "tile_reduction",
    "tile_reduction_to_forall",
    "tile_to_forall",
    "types",
    "unroll",
    "vectorize",
    "verify",
    "warn",
]
