"""The whole compiler for a GPU."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from tensorc.dialects.iree.gpu_config import LANE, PARTIAL_REDUCTION, REDUCTION, SERIAL, SUBGROUP, THREAD, WORKGROUP
from tensorc.passes.buffer.hoist_allocations import HoistAllocations
from tensorc.passes.buffer.plan_arena import PlanArena
from tensorc.passes.common.cse import CSE
from tensorc.passes.gpu.convert_contracts_to_mma import ConvertContractsToMMA
from tensorc.passes.gpu.create_async_copies import CreateAsyncCopies
from tensorc.passes.gpu.distribute_foralls import DistributeForalls
from tensorc.passes.gpu.form_kernels import FormKernels
from tensorc.passes.gpu.insert_barriers import InsertBarriers
from tensorc.passes.gpu.launch_kernels import LaunchKernels
from tensorc.passes.gpu.make_softmax_online import MakeSoftmaxOnline
from tensorc.passes.gpu.map_foralls import MapForalls
from tensorc.passes.gpu.mark_aligned_arguments import MarkAlignedArguments
from tensorc.passes.gpu.multiply_by_warps import MultiplyByWarps
from tensorc.passes.gpu.parallelize_buffer_ops import ParallelizeBufferOps
from tensorc.passes.gpu.parallelize_loops import ParallelizeLoops
from tensorc.passes.gpu.pipeline_copies import PipelineCopies
from tensorc.passes.gpu.place_scratch import PlaceScratch
from tensorc.passes.gpu.promote_operands import PromoteOperands
from tensorc.passes.gpu.realign_arguments import RealignArguments
from tensorc.passes.gpu.reduce_by_shuffles import ReduceByShuffles
from tensorc.passes.gpu.select_gpu_schedule import SelectGPUSchedule
from tensorc.passes.gpu.share_reductions import ShareReductions
from tensorc.passes.gpu.split_products import SplitProducts
from tensorc.passes.gpu.tile_products import TileProducts
from tensorc.passes.graph.evaluate_constants import EvaluateConstants
from tensorc.passes.lower.verify_vector_size_legality import VerifyVectorSizeLegality
from tensorc.passes.pipeline import Pipeline
from tensorc.passes.tile.decompose_pads import DecomposePads
from tensorc.passes.tile.fuse_pads_into_consumers import FusePadsIntoConsumers
from tensorc.passes.tile.tile_and_fuse import TileAndFuse
from tensorc.rewrite.passes import Pass, option
from tensorc.target.gpu import OLDEST_GPU


@dataclass(frozen=True)
class GPUPipeline(Pipeline, name="tensorc-gpu-pipeline"):
    """Runs every stage of the compiler for an NVIDIA GPU, up to the IR that is translated to LLVM."""

    target: str = option(OLDEST_GPU.name, help="The GPU to compile for: sm_80 or a later one.")
    is_for_gpu = True

    def _operand_layouts(self) -> list[Pass]:
        return [SplitProducts(), EvaluateConstants()]

    def _tile(self) -> list[Pass]:
        workers = partial(TileAndFuse, keep_register_tiles=True)
        steps = partial(TileAndFuse, only_fuse_producer_input_operands=True)
        return [
            *self._before_scheduling(),
            SelectGPUSchedule(self.fast_math),
            TileAndFuse(WORKGROUP),
            # Scores that two ops compute are known to be equal only if those read the same slices.
            CSE(),
            MakeSoftmaxOnline(),
            steps(PARTIAL_REDUCTION, keep_register_tiles=True),
            steps(REDUCTION),
            FusePadsIntoConsumers(),
            DecomposePads(),
            MultiplyByWarps(self.fast_math),
            PromoteOperands(),
            ShareReductions(),
            workers(SUBGROUP),
            workers(THREAD),
            workers(LANE),
            steps(SERIAL, peel=True),
        ]

    def _buffer(self) -> list[Pass]:
        return [
            MarkAlignedArguments(),
            *self._bufferization(),
            RealignArguments(),
            TileProducts(),
            HoistAllocations(stack_bytes=0),
        ]

    def _lower(self) -> list[Pass]:
        return [
            ConvertContractsToMMA(),
            CSE(keep_loads=True),
            CreateAsyncCopies(),
            PipelineCopies(),
            # Not before, since this hides the casts by which a product is known.
            *self._numerics(),
            ParallelizeBufferOps(),
            ParallelizeLoops(),
            FormKernels(),
            MapForalls(),
            PlaceScratch(),
            InsertBarriers(),
            # After the barriers, which tell temporaries apart by their allocations.
            PlanArena(),
            LaunchKernels(),
            ReduceByShuffles(),
            DistributeForalls(),
            CSE(keep_loads=True),
            VerifyVectorSizeLegality(),
        ]
