"""What a plugin imports: all that defining a pass or an op takes, and the transforms. docs/plugins.md shows its use.

These names keep working from release to release. The ops themselves are in `tensorc.dialects`.
"""

from tensorc.analysis import contractions
from tensorc.dialects import linalg
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import StructuredOp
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
from tensorc.syntax import standalone
from tensorc.target import record
from tensorc.transforms import data_tiling, matching, padding, promotion, split_reductions
from tensorc.transforms.arguments import checked
from tensorc.transforms.layouts import loop_order
from tensorc.transforms.loops import peeling, unrolling
from tensorc.transforms.tiling import containing, explicit, partials, schedule
from tensorc.transforms.tiling.schedule import Packing, Schedule
from tensorc.transforms.vectorization import explicit as vectorization

as_generic = checked(linalg.as_generic)
fuse_into = checked(containing.fuse_into, rewrites=True)
hoist_pad = checked(padding.hoist_pad, rewrites=True)
interchange = checked(loop_order.interchange, rewrites=True)
machine_of = checked(record.machine_of)
match = checked(matching.match)
match_contraction = checked(contractions.match_contraction)
pack = checked(data_tiling.pack, rewrites=True)
pad = checked(padding.pad, rewrites=True)
parse_attribute = checked(standalone.parse_attribute)
parse_type = checked(standalone.parse_type)
peel = checked(peeling.peel, rewrites=True)
promote = checked(promotion.promote, rewrites=True)
schedule_of = checked(schedule.schedule_of)
set_schedule = checked(schedule.set_schedule)
split_reduction = checked(split_reductions.split_reduction, rewrites=True)
tile = checked(explicit.tile, rewrites=True)
tile_and_fuse = checked(containing.tile_and_fuse, rewrites=True)
tile_reduction = checked(partials.tile_reduction, rewrites=True)
tile_reduction_to_forall = checked(partials.tile_reduction_to_forall, rewrites=True)
tile_to_forall = checked(explicit.tile_to_forall, rewrites=True)
unroll = checked(unrolling.unroll, rewrites=True)
vectorize = checked(vectorization.vectorize, rewrites=True)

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
