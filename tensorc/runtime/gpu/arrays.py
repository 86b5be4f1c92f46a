"""The results that stay on the device."""

from __future__ import annotations

import math
import weakref
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, DType
from tensorc.runtime.gpu import dlpack
from tensorc.runtime.gpu.driver import DEFAULT_STREAM, THREAD_STREAM, Stream
from tensorc.runtime.gpu.memory import UNKNOWN_STREAM, BlockCache, Loan
from tensorc.runtime.gpu.timeline import Timeline


class DeviceArray:
    """A row-major array on a GPU. `torch.from_dlpack` shares it, and `numpy.asarray` copies it to the host.

    It may outlive its program. Its memory is used again once it and all that share it are gone.
    """

    def __init__(self, block: int, shape: tuple[int, ...], dtype: DType, blocks: BlockCache, maker: Timeline) -> None:
        self.shape, self.dtype, self.nbytes = shape, dtype, math.prod(shape) * dtype.itemsize
        self._maker, self._loan = maker, Loan(block, {maker}, set())
        blocks.lend(block)
        weakref.finalize(self, blocks.give_back, self._loan).atexit = False

    def __repr__(self) -> str:
        return f"<{self.dtype} array of shape {self.shape} on {self._maker.driver.device.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("an array on a device can't be pickled or copied; numpy.asarray gives its elements")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("an array on a device reaches NumPy only as a copy")
        driver, stream, array = self._maker.driver, self._maker.own_stream, np.empty(self.shape, self.dtype)
        if self._loan.streams:
            # Whoever shares it may have written to it.
            driver.synchronize_device()
        self._precede(stream)
        driver.copy_out(array.ctypes.data, self._loan.block, self.nbytes, stream)
        driver.synchronize(stream)
        return array if dtype is None else array.astype(dtype, copy=False)

    def __dlpack_device__(self) -> tuple[int, int]:
        return dlpack.device_of(self._maker.driver.device)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            if dl_device[0] != dlpack.CPU or copy is False:
                raise BufferError(f"{self!r} can't be shared with the device {tuple(dl_device)}")
            host: Any = np.asarray(self)
            return host.__dlpack__(max_version=max_version) if max_version else host.__dlpack__()
        if copy:
            raise BufferError("an array of tensorc's is only shared on its device; copy it afterwards")
        is_versioned = max_version is not None and max_version[0] >= 1
        capsule = dlpack.capsule_of(self._view(), self._maker.driver.device, is_versioned)
        consumer = DEFAULT_STREAM if stream is None or stream == dlpack.LEGACY_STREAM else Stream(stream)
        if consumer != UNKNOWN_STREAM:
            self._precede(consumer)
        self._loan.streams.add(UNKNOWN_STREAM if consumer == THREAD_STREAM else consumer)
        return capsule

    def view_for(self, user: Timeline, stream: Stream) -> dlpack.View:
        """For a call on that stream, which already follows the earlier work of `user`."""
        if self._loan.streams - {stream}:
            user.driver.synchronize_device()
        self._precede(stream, but=user)
        self._loan.timelines.add(user)
        return self._view()

    def _view(self) -> dlpack.View:
        return dlpack.View(self._loan.block, self.shape, None, self.dtype, self.nbytes, owner=self)

    def _precede(self, stream: Stream, but: Timeline | None = None) -> None:
        for timeline in self._loan.timelines - {but}:
            timeline.precede(stream)
