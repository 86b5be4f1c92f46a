"""The ops that tell a thread where it is in its launch."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.gpu.attributes import AXES, AXIS
from tensorc.dialects.iree.interface import WorkgroupCountOp, WorkgroupIdOp, WorkgroupSizeOp
from tensorc.ir import kinds
from tensorc.ir.fields import AN_INDEX, Attr, Result
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import INDEX, Type


class QueryOp(Op):
    """`upper_bound` promises that an id is below it, or that a size is at most that."""

    upper_bound = Attr(kinds.optional(kinds.INDEX_INT), None)
    output = Result(AN_INDEX)
    syntax = "(`upper_bound` $upper_bound^)? attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = True

    def infer_types(self) -> Sequence[Type]:
        return [INDEX]


class AxisQueryOp(QueryOp):
    dimension = Attr(AXIS)
    syntax = "$dimension (`upper_bound` $upper_bound^)? attr-dict"

    @property
    def name_hint(self) -> str:
        return f"{self.name.removeprefix('gpu.')}_{AXES[self.dimension]}"


class ThreadIdOp(AxisQueryOp, name="gpu.thread_id"):
    """The thread's position in its workgroup."""


class GlobalIdOp(AxisQueryOp, name="gpu.global_id"):
    """The thread's position in the whole grid."""


class BlockIdOp(AxisQueryOp, WorkgroupIdOp, name="gpu.block_id"):
    """The workgroup's position in the grid."""


class BlockDimOp(AxisQueryOp, WorkgroupSizeOp, name="gpu.block_dim"):
    """The number of threads in a workgroup."""


class GridDimOp(AxisQueryOp, WorkgroupCountOp, name="gpu.grid_dim"):
    """The number of workgroups in the grid."""


class ClusterIdOp(AxisQueryOp, name="gpu.cluster_id"):
    """The position of the workgroup's cluster in the grid."""


class ClusterDimOp(AxisQueryOp, name="gpu.cluster_dim"):
    """The number of clusters in the grid."""


class ClusterBlockIdOp(AxisQueryOp, name="gpu.cluster_block_id"):
    """The workgroup's position in its cluster."""


class ClusterDimBlocksOp(AxisQueryOp, name="gpu.cluster_dim_blocks"):
    """The number of workgroups in a cluster."""


class LaneIdOp(QueryOp, name="gpu.lane_id"):
    """The thread's position in its subgroup."""

    syntax = "(`upper_bound` $upper_bound^)? attr-dict"


class SubgroupIdOp(QueryOp, name="gpu.subgroup_id"):
    """The position of the thread's subgroup in its workgroup."""


class NumSubgroupsOp(QueryOp, name="gpu.num_subgroups"):
    """The number of subgroups in a workgroup."""


class SubgroupSizeOp(QueryOp, name="gpu.subgroup_size"):
    """The number of lanes in a subgroup."""
