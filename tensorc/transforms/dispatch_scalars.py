"""Which scalar constants of a dispatch may as well be arguments, and the rewrite that has its callers pass them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from math import copysign, frexp, isnan

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import arith, math, packed, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import DictAttr
from tensorc.ir.builder import Builder
from tensorc.ir.equivalence import Use
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, F64, I8, I32, FunctionType
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.attention.keys import is_maximum

_CLAMPS: dict[type[Op], str] = {arith.MaxNumFOp: "ogt", arith.MinNumFOp: "olt"}
"""With the comparison that holds where each keeps its left operand."""


def constant_at(use: Use) -> arith.ConstantOp:
    constant = use.value.defined_by(arith.ConstantOp)
    assert constant is not None
    return constant


def passable_uses(function: FunctionLike, uses: Sequence[Use]) -> set[Use]:
    """Of these uses of constants, those whose code is as fast for any number."""
    if any(map(is_maximum, function.find(StructuredOp))):
        # Attention skips the keys that its constants prove to be hidden.
        return set()
    return set(filter(_is_passable, uses))


def _is_passable(use: Use) -> bool:
    op, owner, type = use.user, use.user.parent_op, use.value.type
    if isinstance(owner, tensor.PadOp):
        return op.is_terminator and type is I8
    if not isinstance(owner, StructuredOp) or is_contraction(owner):
        return False
    if type is I32:
        # A position may be computed from it, and must be known to be contiguous.
        return isinstance(op, (arith.AddIOp, arith.SubIOp, arith.MulIOp)) and not any(owner.find(tensor.ExtractOp))
    number = arith.constant_float(use.value)
    if number is None or type not in (F32, F64):
        return False
    if isinstance(op, arith.DivFOp):
        # Dividing by a power of two is multiplying.
        return use.position == 0 or abs(frexp(number)[0]) != 0.5
    if isinstance(op, tuple(_CLAMPS)):
        loses_tie = number == 0 and (copysign(1, number) > 0) == isinstance(op, arith.MinNumFOp)
        return use.position == 1 and not (isnan(number) or loses_tie or _bounds_a_conversion(op))
    return isinstance(op, (arith.AddFOp, arith.SubFOp, arith.MulFOp))


def _bounds_a_conversion(clamp: Op) -> bool:
    """A conversion to an integer needn't saturate where constants bound its operand."""
    users = clamp.result.users
    converts = any(isinstance(user, (arith.FPToSIOp, arith.FPToUIOp)) for user in users)
    return converts or any(type(user) in _CLAMPS and _bounds_a_conversion(user) for user in users)


def calibrated_uses(function: FunctionLike, uses: set[Use]) -> set[Use]:
    """Those that may be scales and zero points, which change each time that a model is quantized."""
    ops = function.walk()
    has_bytes = any(isinstance(op, packed.DotOp) or any(x.type.element is I8 for x in op.results) for op in ops)
    requantizes = has_bytes and any(isinstance(op, math.RoundEvenOp) for op in ops)
    # The only bytes that are passed are padding.
    parameters = (use for use in uses if requantizes or use.value.type is I8)
    return {use for use in parameters if arith.constant_scalar(use.value) not in (0, 1)}


def pass_scalars(
    function: FunctionLike, uses: Sequence[Use], given: Mapping[DispatchOp, Sequence[arith.ConstantOp]]
) -> int:
    """Makes arguments of the constants at `uses`, and says how many. `given` has those of each call, in that order."""
    sharing: dict[Hashable, list[int]] = {}
    for at, use in enumerate(uses):
        # Two zero points may be equal by chance, which shouldn't change the code. Their ops tell them apart.
        sharing.setdefault((use.user.name, *(constants[at].value for constants in given.values())), []).append(at)
    start, entry, rewriter = len(next(iter(given)).arguments), function.region.blocks[0], Rewriter()
    for call, constants in given.items():
        builder = Builder(location=call.location).before(call)
        call.arguments = [*call.arguments, *(builder.emit(constants[at].clone()) for at, *_ in sharing.values())]
    constants = [constant_at(use) for use in uses]
    for position, places in enumerate(sharing.values(), start):
        argument = entry.add_argument(uses[places[0]].value.type, position)
        for at in places:
            uses[at].user.set_operand(uses[at].position, argument)
    for clamp in [use.user for use in uses if type(use.user) in _CLAMPS]:
        rewriter.replace(clamp, _as_select(rewriter.before(clamp), clamp))
    rewriter.erase_if_dead(*dict.fromkeys(constants))
    function.function_type = FunctionType(entry.argument_types, function.function_type.results)
    if attributes := function.arg_attrs:
        function.arg_attrs = (*attributes[:start], *[DictAttr()] * len(sharing), *attributes[start:])
    return len(sharing)


def _as_select(builder: Builder, clamp: Op) -> Value:
    """The callee can't know that the bound is no NaN. This form doesn't ask, so it is still one instruction on x86."""
    value, bound = clamp.operands
    return builder.emit(arith.SelectOp(builder.emit(arith.CmpFOp(_CLAMPS[type(clamp)], value, bound)), value, bound))
