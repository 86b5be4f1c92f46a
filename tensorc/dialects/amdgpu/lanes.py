"""Moves between the lanes of a subgroup. A row is 16 lanes."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.vendor_syntax import A_REGISTER, INT32, any_order, verify_range, verify_same_types
from tensorc.ir import kinds
from tensorc.ir.attributes import UNIT, spell
from tensorc.ir.fields import A_BOOL, AN_INTEGER, Attr, Operand, Result, exactly
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import I32, Type

_ROW_SHIFTS = ("row_shl", "row_shr", "row_ror")
_PATTERNS = (
    *("quad_perm", *_ROW_SHIFTS, "wave_shl", "wave_shr", "wave_ror", "wave_rol"),
    *("row_mirror", "row_half_mirror", "row_bcast_15", "row_bcast_31"),
)
_TYPE = "attr-dict `:` type($output)"


class LaneMoveLike(Op):
    source: Operand
    output = Result(A_REGISTER)
    # What another lane holds depends on where the op stands, so it may not be moved or merged.
    effect = Effect.READ

    def verify(self) -> None:
        verify_same_types(self, self.source)


class DppOp(LaneMoveLike, name="amdgpu.dpp"):
    """Moves values by a fixed pattern. A lane that the masks turn off keeps `old`, as does one with no source lane,
    unless `bound_ctrl` gives that one zero."""

    old = Operand(A_REGISTER)
    source = Operand(A_REGISTER)
    kind = Attr(kinds.bare_enum(*_PATTERNS, mnemonic="amdgpu.dpp_perm"))
    argument = Attr(kinds.ANY_ATTRIBUTE, None, key="permArgument")
    row_mask = Attr(INT32, 15)
    bank_mask = Attr(INT32, 15)
    bound_ctrl = Attr(kinds.BOOL, False)
    syntax = (
        f"$old $source $kind (`(` $argument^ `)`)? {any_order('row_mask()', 'bank_mask()', 'bound_ctrl()')} {_TYPE}"
    )

    @property
    def numbers(self) -> tuple[int, ...]:
        """The argument, as a list."""
        if self.argument is None or self.argument is UNIT:
            return ()
        return kinds.INTS.decode(self.argument if type(self.argument) is tuple else (self.argument,))

    def verify(self) -> None:
        verify_same_types(self, self.old, self.source)
        count, allowed = (4, range(4)) if self.kind == "quad_perm" else (int(self.kind in _ROW_SHIFTS), range(1, 16))
        try:
            is_valid = len(self.numbers) == count and all(number in allowed for number in self.numbers)
        except kinds.WrongKindError:
            is_valid = False
        if not is_valid:
            given = "no argument" if self.argument is None else f"the argument {spell(self.argument)}"
            wanted = f"{count} from {allowed[0]} to {allowed[-1]}" if count else "none"
            raise self.error(f"has {given}, but {self.kind} takes {wanted}")
        verify_range(self, "row_mask", self.row_mask, 16)
        verify_range(self, "bank_mask", self.bank_mask, 16)


class SwizzleOp(LaneMoveLike, name="amdgpu.swizzle_bitmode"):
    """Within each 32 lanes, a lane reads from `(lane & and_mask | or_mask) ^ xor_mask`."""

    source = Operand(A_REGISTER)
    and_mask = Attr(INT32)
    or_mask = Attr(INT32)
    xor_mask = Attr(INT32)
    syntax = f"$source $and_mask $or_mask $xor_mask {_TYPE}"


class PermlaneLike(LaneMoveLike):
    source = Operand(A_REGISTER)
    fetch_inactive = Attr(kinds.BOOL, False)
    bound_ctrl = Attr(kinds.BOOL, False)


class PermlaneSwapOp(PermlaneLike, name="amdgpu.permlane_swap"):
    """Exchanges the odd and even runs of 16 or 32 lanes."""

    row_length = Attr(INT32)
    syntax = f"$source $row_length {any_order('fetch_inactive()', 'bound_ctrl()')} {_TYPE}"

    def verify(self) -> None:
        super().verify()
        if self.row_length not in (16, 32):
            raise self.error(f"has the row length {self.row_length}, but needs 16 or 32")


class PermlaneVarOp(PermlaneLike, name="amdgpu.permlane_var"):
    """Each lane reads the lane that it selects in its own row or, with `cross`, in the other of the pair."""

    selector = Operand(exactly(I32))
    cross = Attr(kinds.BOOL, False)
    syntax = f"$source `,` $selector {any_order('cross()', 'fetch_inactive()', 'bound_ctrl()')} {_TYPE}"


class PermlaneCrossOp(LaneMoveLike, name="rocdl.permlanex16"):
    """Each lane reads from the other row of the pair. Two words have four bits for each lane of a row, to say where."""

    old = Operand(A_REGISTER)
    source = Operand(A_REGISTER)
    low_selectors = Operand(exactly(I32))
    high_selectors = Operand(exactly(I32))
    fetch_inactive = Attr(kinds.BOOL, key="fi")
    bound_ctrl = Attr(kinds.BOOL, key="boundControl")
    syntax = (
        "attr-dict $old `,` $source `,` $low_selectors `,` $high_selectors `,` $fetch_inactive `,` $bound_ctrl"
        " `:` type($source) `,` type($low_selectors)"
    )

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type]

    def verify(self) -> None:
        verify_same_types(self, self.old, self.source)


class ReadLaneOp(LaneMoveLike, name="rocdl.readlane"):
    """Gives every lane the value of one."""

    source = Operand(A_REGISTER)
    lane = Operand(exactly(I32))
    syntax = "$source `,` $lane attr-dict `:` functional-type(operands, results)"


class ReadFirstLaneOp(LaneMoveLike, name="rocdl.readfirstlane"):
    """Gives every lane the value of the first that is running."""

    source = Operand(A_REGISTER)
    syntax = f"$source {_TYPE}"


class BallotOp(Op, name="rocdl.ballot"):
    """An integer with a bit for each lane, which is set where the lane runs and its condition holds."""

    condition = Operand(A_BOOL)
    output = Result(AN_INTEGER)
    syntax = f"$condition {_TYPE}"
    effect = Effect.READ
