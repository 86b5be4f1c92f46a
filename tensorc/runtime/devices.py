"""Finds the driver for a target and a device. The emulator is never chosen silently."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tensorc.ir.diagnostics import Error
from tensorc.target.devices import DEVICES, EMULATOR
from tensorc.target.gpu import NAMED_GPUS, OLDEST_GPU, PRESENT_GPU

if TYPE_CHECKING:
    from tensorc.runtime.gpu.driver import Driver


def driver_for(gpu: str | None, device: str | None) -> Driver | None:
    """None for a program that has no GPU."""
    numbered = re.fullmatch(r"cuda:([0-9]{1,9})", device) if isinstance(device, str) else None
    if device is not None and device not in DEVICES and not numbered:
        raise Error(f"the device is {device!r}, but must be one of {', '.join(DEVICES)}, or numbered as in cuda:1")
    if gpu is None and device is not None:
        raise Error(f"the device '{device}' runs a GPU's kernels, but the target is a CPU; name one such as sm_80")
    if gpu is None:
        return None
    if device == EMULATOR:
        from tensorc.runtime.gpu.emulator.driver import open_emulator

        return open_emulator(NAMED_GPUS.get(gpu, OLDEST_GPU).capability)
    from tensorc.runtime.gpu.cuda.driver import open_cuda

    return open_cuda(int(numbered[1]) if numbered else 0)


def resolved_target(name: str, device: str | None) -> str:
    """For `cuda`, the newest GPU whose code the device runs. A driver compiles PTX for any later one."""
    if name != PRESENT_GPU:
        return name
    driver = driver_for(name, device)
    assert driver is not None
    runnable = (gpu for gpu in NAMED_GPUS.values() if gpu.capability <= driver.device.capability)
    return max(runnable, key=lambda gpu: gpu.capability, default=OLDEST_GPU).name
