"""The whole compiler, from a front end's IR to what the back end translates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Self

from tensorc.dialects.iree.lowering_config import (
    CACHE_PARALLEL,
    CACHE_REDUCTION,
    DISTRIBUTION,
    VECTOR_INNER,
    VECTOR_PARALLEL,
    VECTOR_REDUCTION,
)
from tensorc.passes.buffer.bufferize import Bufferize
from tensorc.passes.buffer.eliminate_empty_tensors import EliminateEmptyTensors
from tensorc.passes.buffer.hoist_allocations import HoistAllocations
from tensorc.passes.buffer.make_destinations_explicit import MakeDestinationsExplicit
from tensorc.passes.buffer.plan_arena import PlanArena
from tensorc.passes.common.canonicalize import Canonicalize
from tensorc.passes.common.cse import CSE
from tensorc.passes.common.loop_invariant_code_motion import LoopInvariantCodeMotion
from tensorc.passes.dispatch.form_dispatches import FormDispatches
from tensorc.passes.dispatch.merge_dispatches import MergeDispatches
from tensorc.passes.extensions import extended
from tensorc.passes.graph.bound_exponents import BoundExponents
from tensorc.passes.graph.collapse_dimensions import CollapseDimensions
from tensorc.passes.graph.convolve_by_winograd import ConvolveByWinograd
from tensorc.passes.graph.evaluate_constants import EvaluateConstants
from tensorc.passes.graph.find_attention import FindAttention
from tensorc.passes.graph.fold_extracts_into_inputs import FoldExtractsIntoInputs
from tensorc.passes.graph.fold_unit_extent_dims import FoldUnitExtentDims
from tensorc.passes.graph.form_block_products import FormBlockProducts
from tensorc.passes.graph.form_dot_products import FormDotProducts
from tensorc.passes.graph.fuse_dequantization import FuseDequantization
from tensorc.passes.graph.fuse_elementwise_ops import FuseElementwiseOps
from tensorc.passes.graph.gather_upsampled_images import GatherUpsampledImages
from tensorc.passes.graph.lay_out_rows import LayOutRows
from tensorc.passes.graph.merge_sibling_products import MergeSiblingProducts
from tensorc.passes.graph.move_channels_last import MoveChannelsLast
from tensorc.passes.graph.move_quantized_data import MoveQuantizedData
from tensorc.passes.graph.move_reshapes_from_scans import MoveReshapesFromScans
from tensorc.passes.graph.order_loops import OrderLoops
from tensorc.passes.graph.pack_constants import PackConstants
from tensorc.passes.graph.pack_narrow_constants import PackNarrowConstants
from tensorc.passes.graph.propagate_reshapes_by_expansion import PropagateReshapesByExpansion
from tensorc.passes.graph.quantize_weights import QuantizeWeights
from tensorc.passes.graph.reuse_row_maxima import ReuseRowMaxima
from tensorc.passes.graph.reuse_wide_sums import ReuseWideSums
from tensorc.passes.graph.separate_pools import SeparatePools
from tensorc.passes.graph.share_weights import ShareWeights
from tensorc.passes.graph.simplify_requantization import SimplifyRequantization
from tensorc.passes.graph.split_arg_extrema import SplitArgExtrema
from tensorc.passes.graph.split_reduction import SplitReduction
from tensorc.passes.graph.split_scans import SplitScans
from tensorc.passes.graph.split_transposed_convolutions import SplitTransposedConvolutions
from tensorc.passes.graph.tabulate_activations import TabulateActivations
from tensorc.passes.graph.transpose_strided_operands import TransposeStridedOperands
from tensorc.passes.graph.widen_accumulators import WidenAccumulators
from tensorc.passes.graph.widen_operands import WidenOperands
from tensorc.passes.input.affine_expand_index_ops import AffineExpandIndexOps
from tensorc.passes.input.convert_elementwise_to_linalg import ConvertElementwiseToLinalg
from tensorc.passes.input.convert_to_arith import ConvertToArith
from tensorc.passes.input.crop_negative_padding import CropNegativePadding
from tensorc.passes.input.decompose_composite_ops import DecomposeCompositeOps
from tensorc.passes.input.decompose_pack_unpack import DecomposePackUnpack
from tensorc.passes.input.decompose_tensor_ops import DecomposeTensorOps
from tensorc.passes.input.drop_schedule import DropSchedule
from tensorc.passes.input.fix_vscale import FixVscale
from tensorc.passes.input.flatten_executables import FlattenExecutables
from tensorc.passes.input.flatten_vector_elements import FlattenVectorElements
from tensorc.passes.input.generalize_named_ops import GeneralizeNamedOps
from tensorc.passes.input.inline import Inline
from tensorc.passes.input.insert_runtime_checks import InsertRuntimeChecks
from tensorc.passes.input.lift_cf_to_scf import LiftCFToSCF
from tensorc.passes.input.lower_affine import LowerAffine
from tensorc.passes.input.lower_bufferization_ops import LowerBufferizationOps
from tensorc.passes.input.lower_check_ops import LowerCheckOps
from tensorc.passes.input.lower_codegen_ops import LowerCodegenOps
from tensorc.passes.input.lower_complex import LowerComplex
from tensorc.passes.input.lower_dispatch_arguments import LowerDispatchArguments
from tensorc.passes.input.lower_dispatch_workgroups import LowerDispatchWorkgroups
from tensorc.passes.input.lower_flow_tensor_ops import LowerFlowTensorOps
from tensorc.passes.input.lower_globals import LowerGlobals
from tensorc.passes.input.lower_hints import LowerHints
from tensorc.passes.input.lower_inner_tiled import LowerInnerTiled
from tensorc.passes.input.lower_memref_ops import LowerMemRefOps
from tensorc.passes.input.lower_packed_bindings import LowerPackedBindings
from tensorc.passes.input.lower_prints import LowerPrints
from tensorc.passes.input.lower_scf_loops import LowerSCFLoops
from tensorc.passes.input.lower_vector_ops import LowerVectorOps
from tensorc.passes.input.name_dynamic_sizes import NameDynamicSizes
from tensorc.passes.input.reconcile_unrealized_casts import ReconcileUnrealizedCasts
from tensorc.passes.input.record_target import RecordTarget
from tensorc.passes.input.resolve_unranked_types import ResolveUnrankedTypes
from tensorc.passes.input.resolve_workgroups import ResolveWorkgroups
from tensorc.passes.input.serialize_loops import SerializeLoops
from tensorc.passes.input.shrink_target import ShrinkTarget
from tensorc.passes.input.strip_abi import StripABI
from tensorc.passes.input.symbol_dce import SymbolDCE
from tensorc.passes.input.verify_runnable_types import VerifyRunnableTypes
from tensorc.passes.lower.convert_linalg_to_loops import ConvertLinalgToLoops
from tensorc.passes.lower.prefetch_rows import PrefetchRows
from tensorc.passes.lower.prefetch_tiles import PrefetchTiles
from tensorc.passes.lower.prefetch_weights import PrefetchWeights
from tensorc.passes.lower.verify_stack_size import VerifyStackSize
from tensorc.passes.lower.verify_vector_size_legality import VerifyVectorSizeLegality
from tensorc.passes.script import TRANSFORM_SCRIPT_HELP
from tensorc.passes.tile.decode_in_registers import DecodeInRegisters
from tensorc.passes.tile.decompose_pads import DecomposePads
from tensorc.passes.tile.estimate_work import EstimateWork
from tensorc.passes.tile.fold_pads_into_stores import FoldPadsIntoStores
from tensorc.passes.tile.fold_reshape_into_interface_tensor import FoldReshapeIntoInterfaceTensor
from tensorc.passes.tile.fuse_pads_into_consumers import FusePadsIntoConsumers
from tensorc.passes.tile.join_in_registers import JoinInRegisters
from tensorc.passes.tile.pack_operands import PackOperands
from tensorc.passes.tile.parallelize_composite_ops import ParallelizeCompositeOps
from tensorc.passes.tile.recompute_layers import RecomputeLayers
from tensorc.passes.tile.rematerialize_parallel_ops import RematerializeParallelOps
from tensorc.passes.tile.select_schedule import SelectSchedule
from tensorc.passes.tile.split_reductions_into_lanes import SplitReductionsIntoLanes
from tensorc.passes.tile.stage_transposes import StageTransposes
from tensorc.passes.tile.tile_and_fuse import TileAndFuse
from tensorc.passes.tile.tile_attention import TileAttention
from tensorc.passes.tile.version_dispatches import VersionDispatches
from tensorc.passes.tuned import TUNING_HELP
from tensorc.passes.tuned.apply_tuning import ApplyTuning
from tensorc.passes.tuned.match_tuning import MatchTuning
from tensorc.passes.vector.emulate_narrow_floats import EmulateNarrowFloats
from tensorc.passes.vector.expand_arith import ExpandArith
from tensorc.passes.vector.expand_math import ExpandMath
from tensorc.passes.vector.keep_vectors_in_registers import KeepVectorsInRegisters
from tensorc.passes.vector.multiply_by_reciprocals import MultiplyByReciprocals
from tensorc.passes.vector.simplify_clamps import SimplifyClamps
from tensorc.passes.vector.vectorize import Vectorize
from tensorc.rewrite.passes import Pass, PassGroup, PipelineError, option
from tensorc.target.gpu import FAST_MATH_HELP, names_gpu
from tensorc.transforms.quantization.blocks import WEIGHT_BITS, WEIGHTS_HELP
from tensorc.transforms.quantization.rounding import QUANTIZED_MATH, QUANTIZED_MATH_HELP

STAGES = ("input", "graph", "dispatch", "tile", "vector", "buffer", "lower")
LAST_SHARED_STAGE = "dispatch"
"""No pass after this stage looks into another function, so each dispatch can take the rest by itself."""


@dataclass(frozen=True)
class Pipeline(PassGroup):
    """The stages that all targets share. Each kind of target supplies its layouts, and the stages after `dispatch`."""

    target: str = option("host", help="The CPU to compile for: host, or a name such as x86-64-v3.")
    tiny_tiles: bool = option(False, help="Force tiny tiles, so that small inputs reach every loop and thread.")
    compile_from: str = option("", help="Take IR that this stage gave, and start after it.", choices=STAGES)
    compile_to: str = option(STAGES[-1], help="Stop after this stage.", choices=STAGES)
    quantized_math: str = option("auto", help=f"{QUANTIZED_MATH_HELP}.", choices=QUANTIZED_MATH)
    weights: str = option("", help=f"{WEIGHTS_HELP}.", choices=tuple(WEIGHT_BITS))
    fast_math: bool = option(False, help=f"{FAST_MATH_HELP[0].upper()}{FAST_MATH_HELP[1:]}.")
    transform_script: str = option("", help=f"{TRANSFORM_SCRIPT_HELP.capitalize()}.")
    tuning: str = option("", help=f"{TUNING_HELP.capitalize()}.")

    is_for_gpu: ClassVar[bool] = False

    def members(self) -> Sequence[Pass]:
        if names_gpu(self.target) != self.is_for_gpu:
            kind = "GPU" if self.is_for_gpu else "CPU"
            raise PipelineError(f"'{self.name}' compiles for a {kind}, but its target is '{self.target}'")
        first = STAGES.index(self.compile_from) + 1 if self.compile_from else 0
        last = STAGES.index(self.compile_to)
        if first > last + 1:
            raise PipelineError(f"the stage '{self.compile_to}' comes before '{self.compile_from}'")
        for kind, file in (("a transform script", self.transform_script), ("a tuning file", self.tuning)):
            if file and (self.is_for_gpu or first > STAGES.index(LAST_SHARED_STAGE)):
                raise PipelineError(f"{kind} needs a CPU target, and is applied in the stage '{LAST_SHARED_STAGE}'")
        stages = (self._input, self._graph, self._dispatch, self._tile, self._vector, self._buffer, self._lower)
        members = [member for stage in stages[first : last + 1] for member in stage()]
        if self.tiny_tiles and members:
            # IR from a later stage comes with its target. Otherwise the first pass records it.
            members.insert(0 if self.compile_from else 1, ShrinkTarget())
        return extended(members)

    def divided(self) -> tuple[Self, Self]:
        """For a pipeline of all stages: those that need the whole module, and those that follow."""
        return replace(self, compile_to=LAST_SHARED_STAGE), replace(
            self, compile_from=LAST_SHARED_STAGE, transform_script="", tuning=""
        )

    def _input(self) -> list[Pass]:
        return [
            RecordTarget(self.target),
            DropSchedule(),
            *self._for_script()[:1],
            FixVscale(),
            FlattenVectorElements(),
            FlattenExecutables(),
            SymbolDCE(),
            LowerAffine(keep_maps=True),
            ConvertToArith(),
            LiftCFToSCF(),
            StripABI(),
            Inline(for_compile=True),
            ReconcileUnrealizedCasts(),
            ResolveUnrankedTypes(),
            LowerPrints(),
            SymbolDCE(),
            LowerDispatchWorkgroups(),
            LowerCodegenOps(),
            VerifyRunnableTypes(),
            LowerBufferizationOps(),
            LowerSCFLoops(),
            LowerGlobals(),
            ResolveWorkgroups(),
            LowerHints(),
            AffineExpandIndexOps(),
            LowerDispatchArguments(),
            LowerPackedBindings(),
            LowerFlowTensorOps(),
            LowerInnerTiled(),
            DecomposeCompositeOps(keep_parallel=not self.is_for_gpu),
            DecomposePackUnpack(),
            GeneralizeNamedOps(keep_fills=True),
            LowerCheckOps(),
            ConvertElementwiseToLinalg(),
            CropNegativePadding(),
            DecomposeTensorOps(),
            SerializeLoops(),
            LowerMemRefOps(),
            LowerVectorOps(),
            NameDynamicSizes(),
            # Before any canonicalization, which may drop an op together with the error that it would give.
            InsertRuntimeChecks(),
            LowerComplex(),
            Canonicalize(core_only=True),
            CSE(),
        ]

    def _graph(self) -> list[Pass]:
        return [
            # Before anything splits or tiles a sum, which would round its parts.
            WidenAccumulators(),
            SplitScans(),
            FoldExtractsIntoInputs(),
            FoldUnitExtentDims(),
            ShareWeights(),
            EvaluateConstants(keep_quantized=True),
            GatherUpsampledImages(),
            PropagateReshapesByExpansion(
                ignore_unit_dims=True, any_forall=True, resize_tiles=True, carried_values=False
            ),
            Canonicalize(core_only=True),
            CSE(),
            *([] if self.is_for_gpu else [MergeSiblingProducts()]),
            MoveQuantizedData(),
            FuseDequantization(self.quantized_math),
            FuseElementwiseOps(policy="cost"),
            TabulateActivations(),
            SimplifyRequantization(self.quantized_math),
            CSE(),
            ReuseRowMaxima(),
            ReuseWideSums(),
            BoundExponents(),
            SplitArgExtrema(),
            MoveChannelsLast(),
            OrderLoops(),
            LayOutRows(),
            EvaluateConstants(),
            # After the layouts are chosen, since they are not carried through the reshape that this leaves.
            SplitTransposedConvolutions(),
            CollapseDimensions(),
            *(self._quantization() if self.weights else ()),
            *([] if self.is_for_gpu else [FindAttention()]),
            MoveReshapesFromScans(),
            SplitReduction(),
            *self._operand_layouts(),
            PackNarrowConstants(),
            CSE(),
        ]

    def _quantization(self) -> list[Pass]:
        # The weights that were reshaped become constants again.
        return [EvaluateConstants(), QuantizeWeights(self.weights)]

    def _dispatch(self) -> list[Pass]:
        return [
            FormDispatches(),
            MergeDispatches(),
            Canonicalize(core_only=True),
            *self._for_script()[1:],
            *([MatchTuning(self.tuning)] if self.tuning else []),
        ]

    def _for_script(self) -> list[Pass]:
        """The pass that prepares for a script, and the one that applies it."""
        if not self.transform_script:
            return []
        from tensorc.passes.script.record_op_names import RecordOpNames
        from tensorc.passes.script.schedule_by_script import ScheduleByScript

        return [RecordOpNames(), ScheduleByScript(self.transform_script)]

    def _vector(self) -> list[Pass]:
        return [
            Vectorize(),
            KeepVectorsInRegisters(),
            LoopInvariantCodeMotion(scope="registers"),
            CSE(),
        ]

    def _numerics(self) -> list[Pass]:
        return [EmulateNarrowFloats(), ExpandMath(), ExpandArith(), SimplifyClamps()]

    def _operand_layouts(self) -> list[Pass]:
        """The end of the stage `graph`, which suits the operands of products to the target's instructions."""
        raise NotImplementedError

    def _tile(self) -> list[Pass]:
        raise NotImplementedError

    def _buffer(self) -> list[Pass]:
        raise NotImplementedError

    def _lower(self) -> list[Pass]:
        raise NotImplementedError

    def _before_scheduling(self) -> list[Pass]:
        return [
            EstimateWork(),
            FoldReshapeIntoInterfaceTensor(),
            RematerializeParallelOps(only_cheap=True),
            FoldPadsIntoStores(),
        ]

    def _bufferization(self) -> list[Pass]:
        return [MakeDestinationsExplicit(), EliminateEmptyTensors(), Bufferize(), Canonicalize(core_only=True)]


@dataclass(frozen=True)
class CPUPipeline(Pipeline, name="tensorc-cpu-pipeline"):
    """Runs every stage of the compiler for a CPU, up to the IR that is translated to LLVM."""

    def _quantization(self) -> list[Pass]:
        return [*super()._quantization(), FormBlockProducts()]

    def _operand_layouts(self) -> list[Pass]:
        return [
            *([ConvolveByWinograd()] if self.fast_math else []),
            SeparatePools(),
            FormDotProducts(),
            EvaluateConstants(),
            PackConstants(),
            TransposeStridedOperands(),
            EvaluateConstants(),
            WidenOperands(),
        ]

    def _tile(self) -> list[Pass]:
        registers = partial(TileAndFuse, peel=True, keep_register_tiles=True)
        return [
            *self._before_scheduling(),
            ParallelizeCompositeOps(),
            VersionDispatches(),
            DecodeInRegisters(),
            TileAttention(),
            ApplyTuning(),
            SelectSchedule(),
            PackOperands(before=DISTRIBUTION),
            TileAndFuse(DISTRIBUTION),
            RecomputeLayers(),
            PackOperands(before=CACHE_PARALLEL),
            TileAndFuse(CACHE_PARALLEL, sequential=True),
            FusePadsIntoConsumers(),
            TileAndFuse(CACHE_REDUCTION, only_fuse_producer_input_operands=True),
            PackOperands(),
            DecomposePads(),
            StageTransposes(),
            registers(VECTOR_PARALLEL),
            SplitReductionsIntoLanes(),
            registers(VECTOR_REDUCTION, only_fuse_producer_input_operands=True),
            registers(VECTOR_INNER),
            JoinInRegisters(),
        ]

    def _vector(self) -> list[Pass]:
        return [*super()._vector(), *([MultiplyByReciprocals()] if self.fast_math else []), *self._numerics()]

    def _buffer(self) -> list[Pass]:
        return [
            *self._bufferization(),
            HoistAllocations(),
            PlanArena(),
        ]

    def _lower(self) -> list[Pass]:
        return [
            ConvertLinalgToLoops(drop_unit_loops=True),
            PrefetchWeights(),
            PrefetchRows(),
            PrefetchTiles(),
            CSE(keep_loads=True),
            VerifyVectorSizeLegality(),
            VerifyStackSize(),
        ]
