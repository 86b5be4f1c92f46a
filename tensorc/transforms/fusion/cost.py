"""Which legal fusions pay off."""

from __future__ import annotations

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import affine, arith, math
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.operation import Op
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.fusion.elementwise import Fusion, taking_over_results

_WIDENING = (arith.ExtFOp, arith.ExtSIOp, arith.ExtUIOp, arith.SIToFPOp, arith.UIToFPOp)
_FREE = (arith.ConstantOp, IndexOp, arith.IndexCastOp, arith.BitcastOp)
_ONE_INSTRUCTION = (
    *_WIDENING,
    *(arith.AddFOp, arith.SubFOp, arith.MulFOp, arith.NegFOp, arith.CmpFOp, math.AbsFOp),
    *(arith.AddIOp, arith.SubIOp, arith.MulIOp, arith.AndIOp, arith.OrIOp, arith.XOrIOp, arith.CmpIOp),
    *(arith.MaxSIOp, arith.MinSIOp, arith.TruncIOp, arith.SelectOp),
)
# About what storing an element and loading it again costs.
_MOST_CHEAP_INSTRUCTIONS = 3
# Each operand is a stream for the prefetcher and a pointer in a register.
_MOST_OPERANDS = 32
_MOST_RESULTS = 8


def only_moves_data(op: GenericOp) -> bool:
    """Whether the op transposes, broadcasts or widens one tensor, which a consumer can do as it loads."""
    if len(op.operands) != 2 or op.num_inputs != 1 or op.reads(1):
        return False
    is_plain = all(index.dim is not None or index.is_constant for index in op.maps[0].results)
    return is_plain and all(map(_widens, op.body.without_terminator()))


def _widens(op: Op) -> bool:
    return isinstance(op, _WIDENING) and op.result.type.width >= op.operands[0].type.width


def is_cheap(op: GenericOp) -> bool:
    """Whether computing an element again costs no more than keeping it in memory."""
    work = [inner for inner in op.body.without_terminator() if not isinstance(inner, _FREE)]
    return len(work) <= _MOST_CHEAP_INSTRUCTIONS and all(map(_is_one_instruction, work))


def _is_one_instruction(op: Op) -> bool:
    return op.map.results[0].is_linear if isinstance(op, affine.ApplyOp) else isinstance(op, _ONE_INSTRUCTION)


def is_contraction_or_window(op: GenericOp) -> bool:
    """Whether later stages recognize the op by its body, which must then stay casts, a product and a sum."""
    is_window = any(len(index.dims) > 1 for map in op.input_maps for index in map.results)
    return is_contraction(op) or (is_window and bool(op.reduction_loops))


def with_single_use(fusion: Fusion) -> Fusion | Declined:
    """MLIR's policy: any producer that has one use, whatever it costs."""
    if fusion.has_other_users or sum(map(len, fusion.reads.values())) > 1:
        return Declined("the producer has several uses")
    return fusion


def without_repeating_work(fusion: Fusion) -> Fusion | Declined:
    """Fuses data movement into every consumer, and arithmetic only where each element is still computed once."""
    if declined := _why_ops_stay_apart(fusion):
        return declined
    if only_moves_data(fusion.producer):
        return fusion
    if not fusion.reads_each_element_once:
        return Declined("the consumer reads some elements several times or never, so the work would change")
    return taking_over_results(fusion) if fusion.has_other_users else fusion


def repeating_cheap_work(fusion: Fusion) -> Fusion | Declined:
    """Also fuses a cheap producer into a consumer that broadcasts it, and one that reads nothing into all its users.

    This is for after `without_repeating_work`, since a long chain looks cheap one op at a time.
    """
    producer = fusion.producer
    is_allowed = is_cheap(producer) and not is_contraction_or_window(fusion.consumer)
    if is_allowed and not (fusion.has_other_users and producer.inputs):
        return _why_ops_stay_apart(fusion) or fusion
    return without_repeating_work(fusion)


def _why_ops_stay_apart(fusion: Fusion) -> Declined | None:
    producer, consumer = fusion.producer, fusion.consumer
    if producer.block is not consumer.block:
        return Declined("the consumer is in another block, which may run many times")
    if producer.num_inputs > 1 and len(consumer.operands) + producer.num_inputs > _MOST_OPERANDS:
        return Declined(f"the fused op would have more than {_MOST_OPERANDS} operands")
    if fusion.has_other_users and len(consumer.results) >= _MOST_RESULTS and not only_moves_data(producer):
        return Declined(f"the fused op would have more than {_MOST_RESULTS} results")
    return None
