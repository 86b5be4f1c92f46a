"""Barriers, waits and notes to the instruction scheduler."""

from __future__ import annotations

import re
from typing import Any

from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.vendor_syntax import INT32, any_order
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr, OpaqueAttr
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Op
from tensorc.ir.types import I16
from tensorc.syntax.operand_parser import OperandParser
from tensorc.syntax.operand_printer import OperandPrinter

_INT16 = kinds.integer(I16)
_GROUPS = (
    *("non_mem_non_sideeffect", "valu", "salu", "mfma_wmma", "all_vmem", "vmem_read", "vmem_write"),
    *("all_ds", "ds_read", "ds_write", "transcendental", "ldsdma"),
)
_MASK_TEXT = re.compile(r"<?\s*(\w+(?:\s*\|\s*\w+)*)\s*>?")


def _decode_mask(attribute: Attribute) -> str:
    """MLIR 22 has a number, or misspells one of the words."""
    text = str(attribute.value if isinstance(attribute, IntegerAttr) else getattr(attribute, "body", attribute))
    if text.isdecimal() and len(text) < 5 and not int(text) >> len(_GROUPS):
        return "|".join(group for bit, group in enumerate(_GROUPS) if int(text) >> bit & 1) or "none"
    words = [word.strip().replace("sideffect", "sideeffect") for word in text.split("|")]
    if not set(words) <= {*_GROUPS, "none", "all"}:
        raise kinds.WrongKindError
    return "|".join(words)


_MASK = kinds.AttrKind(
    f"flags among {', '.join(_GROUPS)}", _decode_mask, lambda text: OpaqueAttr("rocdl.sched_group_mask", text)
)


class HintLike(Op):
    """Changes when instructions run, and nothing that they compute."""

    syntax = "attr-dict"


class MaskedHintLike(HintLike):
    mask = Attr(_MASK)
    """The kinds of instruction that the op is about."""

    @classmethod
    def parse_mask(cls, parser: OperandParser) -> dict[str, Any]:
        start, found = parser.position, parser.match(_MASK_TEXT)
        if not found:
            raise parser.expected(_MASK.description)
        return {"mask": parser.decode(_MASK, found[1], start)}

    def print_mask(self, printer: OperandPrinter) -> str:
        return self.mask


class SchedBarrierOp(MaskedHintLike, name="amdgpu.sched_barrier"):
    """Only the kinds of instruction in the mask may move across this."""

    mask = Attr(_MASK, key="opts")
    syntax = "`allow` `=` custom<mask>($mask) attr-dict"


class RawSchedBarrierOp(MaskedHintLike, name="rocdl.sched.barrier"):
    """The same as `amdgpu.sched_barrier`."""

    syntax = "custom<mask>($mask) attr-dict"


class SchedGroupOp(MaskedHintLike, name="rocdl.sched.group.barrier"):
    """Groups some instructions, to order them among the other groups of the same id."""

    size = Attr(INT32)
    group = Attr(INT32, key="groupId")
    syntax = "custom<mask>($mask) `,` $size `,` $group attr-dict"


class SchedStrategyOp(HintLike, name="rocdl.iglp.opt"):
    """Picks a way to interleave instructions."""

    variant = Attr(INT32)
    syntax = "$variant attr-dict"


class SetPriorityOp(HintLike, name="rocdl.s.setprio"):
    """Sets the subgroup's priority."""

    priority = Attr(_INT16)
    syntax = "$priority attr-dict"


class CounterWaitOp(HintLike, name="amdgpu.memory_counter_wait"):
    """Waits until no more than so many accesses of each kind are under way."""

    load = Attr(kinds.optional(INT32), None)
    store = Attr(kinds.optional(INT32), None)
    ds = Attr(kinds.optional(INT32), None)
    exp = Attr(kinds.optional(INT32), None)
    tensor = Attr(kinds.optional(INT32), None)
    syntax = f"{any_order('load()', 'store()', 'ds()', 'exp()', 'tensor()')} attr-dict"


class PackedWaitOp(HintLike, name="rocdl.s.waitcnt"):
    """The same, with the counts packed in one number."""

    bitfield = Attr(INT32)
    syntax = "attr-dict $bitfield"


class CountWaitLike(HintLike):
    count = Attr(_INT16)
    syntax = "$count attr-dict"


class SharedWaitOp(CountWaitLike, name="rocdl.s.wait.dscnt"):
    """Waits for all but `count` accesses to shared memory."""


class LoadWaitOp(CountWaitLike, name="rocdl.s.wait.loadcnt"):
    """Waits for all but `count` loads."""


class StoreWaitOp(CountWaitLike, name="rocdl.s.wait.storecnt"):
    """Waits for all but `count` stores."""


class AsyncMarkOp(Op, name="rocdl.asyncmark"):
    """Makes a group of the asynchronous copies since the last mark."""

    syntax = "attr-dict"
    inherent_attributes = ("stages",)


class AsyncWaitOp(Op, name="rocdl.wait.asyncmark"):
    """Waits until all but the last `count` groups of copies have landed."""

    count = Attr(_INT16)
    syntax = "$count attr-dict"
    inherent_attributes = ("stages",)


class BarrierLike(BarrierOp):
    """Another spelling of a plain `gpu.barrier`."""

    syntax = "attr-dict"


class LdsBarrierOp(BarrierLike, name="amdgpu.lds_barrier"):
    """Also orders the accesses to shared memory."""


class RawBarrierOp(BarrierLike, name="rocdl.s.barrier"):
    """The bare instruction."""


class BarrierSignalOp(HintLike, name="rocdl.s.barrier.signal"):
    """The first half of a barrier: says that this subgroup has arrived."""

    id = Attr(INT32)
    syntax = "`id` `=` $id attr-dict"


class BarrierWaitOp(BarrierLike, name="rocdl.s.barrier.wait"):
    """The second half of a barrier."""

    id = Attr(_INT16)
    syntax = "`id` `=` $id attr-dict"
