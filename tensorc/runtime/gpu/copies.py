"""The runtime's own kernel, which copies between any two layouts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tensorc.backend.llvm.listing import Listing
from tensorc.backend.nvidia.ptx import emit_ptx, module_text
from tensorc.runtime.gpu.dlpack import View, row_major_strides
from tensorc.runtime.gpu.driver import Driver, Kernel, KernelLaunch, Module
from tensorc.target.gpu import ACCESS_BYTES, OLDEST_GPU

_NAME = "tensorc_copy"
_THREADS, _MOST_BLOCKS = 256, 1 << 16


class Refill(NamedTuple):
    """Replaces the high bits of each integer by zeros, or by copies of the sign."""

    spare_bits: int
    is_signed: bool


class Copier:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._loaded: dict[tuple[int, int, Refill | None], tuple[Module, Kernel]] = {}

    def launch_for(self, destination: View, source: View, refill: Refill | None = None) -> KernelLaunch:
        """The views have one shape, and are not empty. With `refill` their elements must be aligned."""
        size = source.dtype.itemsize
        strides = [view.strides or row_major_strides(view.shape, size) for view in (destination, source)]
        *axes, (run, _, _) = _merged([*zip(source.shape, *strides, strict=True), (size, 1, 1)])
        steps = (stride for _, *both in axes for stride in both)
        unit = size if refill else math.gcd(ACCESS_BYTES, destination.address, source.address, run, *steps)
        axes.append((run // unit, unit, unit))
        if (key := (unit, len(axes), refill)) not in self._loaded:
            module = self._driver.load_module(*_texts(*key))
            self._loaded[key] = module, self._driver.get_kernel(module, _NAME)
        count = source.nbytes // unit
        words = [destination.address, source.address, count, *(word for axis in axes for word in axis)]
        blocks = min(-(-count // _THREADS), _MOST_BLOCKS)
        return KernelLaunch(self._loaded[key][1], (blocks, 1, 1), (_THREADS, 1, 1), 0, words)

    def close(self) -> None:
        while self._loaded:
            self._driver.unload_module(self._loaded.popitem()[1][0])


def _merged(axes: Sequence[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Each axis is a size and two strides. The last stays one of adjacent bytes."""
    merged = [axes[-1]]
    for size, *strides in reversed(axes[:-1]):
        inner_size, to, source = merged[-1]
        if size == 1 or strides == [inner_size * to, inner_size * source]:
            merged[-1] = size * inner_size, to, source
        else:
            merged.append((size, strides[0], strides[1]))
    return merged[::-1]


@cache
def _texts(unit: int, rank: int, refill: Refill | None) -> tuple[str, str]:
    """The LLVM text and the PTX. A thread moves `unit` bytes at a time."""
    type = "<4 x i32>" if unit == 16 else f"i{8 * unit}"
    parameters = "".join(f", i64 %size{axis}, i64 %to_step{axis}, i64 %from_step{axis}" for axis in range(rank))
    registers = "".join(
        f"  %{name}.32 = call i32 @llvm.nvvm.read.ptx.sreg.{name}.x()\n  %{name} = zext i32 %{name}.32 to i64\n"
        for name in ("tid", "ctaid", "nctaid")
    )
    body = [f"%rest{rank} = add i64 %at, 0"]
    for axis in reversed(range(rank)):
        body.append(f"%rest{axis} = udiv i64 %rest{axis + 1}, %size{axis}")
        body.append(f"%index{axis} = " + (f"urem i64 %rest{axis + 1}, %size{axis}" if axis else "add i64 %rest1, 0"))
        for end in ("to", "from"):
            body.append(f"%{end}_offset{axis} = mul i64 %index{axis}, %{end}_step{axis}")
            body.append(f"%{end}{axis} = getelementptr i8, ptr addrspace(1) %{end}{axis + 1}, i64 %{end}_offset{axis}")
    body.append(f"%loaded = load {type}, ptr addrspace(1) %from0, align {unit}")
    if refill:
        body.append(f"%high = shl {type} %loaded, {refill.spare_bits}")
        body.append(f"%refilled = {'ashr' if refill.is_signed else 'lshr'} {type} %high, {refill.spare_bits}")
    body.append(f"store {type} {'%refilled' if refill else '%loaded'}, ptr addrspace(1) %to0, align {unit}")
    copy = "\n  ".join(body)
    ends = f"ptr addrspace(1) %to{rank}, ptr addrspace(1) %from{rank}"
    listing = Listing()
    listing.definitions.append(f"""define ptx_kernel void @{_NAME}({ends}, i64 %count{parameters}) {{
entry:
{registers}  %block_start = mul i64 %ctaid, {_THREADS}
  %first = add i64 %block_start, %tid
  %step = mul i64 %nctaid, {_THREADS}
  br label %test
test:
  %at = phi i64 [%first, %entry], [%next, %copy]
  %is_inside = icmp ult i64 %at, %count
  br i1 %is_inside, label %copy, label %done
copy:
  {copy}
  %next = add i64 %at, %step
  br label %test
done:
  ret void
}}""")
    text = module_text([listing])
    return text, emit_ptx(text, OLDEST_GPU)
