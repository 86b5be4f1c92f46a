"""The inputs of a call on a GPU, some of which may be on the device already."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.calls import (
    BINDING_ALIGNMENT,
    Call,
    CallError,
    MismatchError,
    Workgroups,
    check_dtype,
    taken_shape,
)
from tensorc.convention.dtypes import Array, spare_bits
from tensorc.convention.overlaps import overlapping_groups, overlapping_spans
from tensorc.convention.signature import Binding, Parameter, Signature
from tensorc.ir.types import MemRefType, TensorType, Type
from tensorc.runtime.gpu import dlpack
from tensorc.runtime.gpu.arrays import DeviceArray
from tensorc.runtime.gpu.copies import Refill
from tensorc.runtime.gpu.dlpack import View
from tensorc.runtime.gpu.driver import DEFAULT_STREAM, Stream
from tensorc.runtime.gpu.services import Services
from tensorc.target.gpu import ACCESS_BYTES

_NOTHING = np.empty(0, np.uint8)


def is_on_device(type: Type) -> bool:
    return isinstance(type, (TensorType, MemRefType))


def _is_torch(value: object) -> bool:
    return (torch := sys.modules.get("torch")) is not None and isinstance(value, torch.Tensor)


def _device_of(value: Any) -> tuple[int, int] | None:
    """As DLPack names it. None for the host's memory."""
    if _is_torch(value):
        return (dlpack.CUDA, value.get_device()) if value.is_cuda else None
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack_device__"):
        return None
    kind, number = map(int, value.__dlpack_device__())
    if kind in (dlpack.CPU, dlpack.CUDA_HOST):
        return None
    return dlpack.CUDA if kind == dlpack.CUDA_MANAGED else kind, number


def _torch_stream(tensor: Any) -> Stream:
    return Stream(sys.modules["torch"].cuda.current_stream(tensor.get_device()).cuda_stream)


def stream_for(inputs: Sequence[Any], given: object) -> Stream | None:
    """The caller's stream. None where all is in the host's memory, and the results will be."""
    if given is not None:
        handle: Any = getattr(given, "cuda_stream", given)
        if isinstance(handle, bool) or not isinstance(handle, int) or not 0 <= handle < 2**64:
            raise CallError(f"the stream is {given!r}, but must be a CUDA stream's handle or a torch.cuda.Stream")
        return DEFAULT_STREAM if handle == dlpack.LEGACY_STREAM else Stream(handle)
    stream = None
    for value in inputs:
        if _device_of(value):
            if _is_torch(value):
                return _torch_stream(value)
            stream = DEFAULT_STREAM
    return stream


class GPUCall(Call):
    """`arguments` and `bindings` have an empty array for each input that is in `views`."""

    __slots__ = ("_device", "_is_stream_given", "_services", "_staged", "_taken", "_torch_stream", "must_wait", "views")

    def __init__(
        self,
        signature: Signature,
        inputs: Sequence[object],
        constants: Sequence[object],
        workgroups: Workgroups,
        services: Services,
        is_stream_given: bool,
    ) -> None:
        self._services, self._is_stream_given = services, is_stream_given
        self._device = dlpack.device_of(services.driver.device)
        self.views: dict[int, View] = {}
        """The caller's memory, by position."""
        self._taken: dict[int, tuple[tuple[int, ...], int, int]] = {}
        """For each view, the shape that the function takes it in, the alignment that it needs, and its spare bits."""
        self._staged: dict[int, View] = {}
        self._torch_stream: Stream | None = None if is_stream_given else services.stream
        self.must_wait = False
        """Whether the caller may change or free some input as soon as the call returns."""
        super().__init__(signature, inputs, constants, workgroups)

    def place(self) -> list[tuple[int, tuple[int, ...]]]:
        """Queues the copies that the inputs need. Gives each one's address and shape, for the entry point."""
        arrays, written, services = [*self.arguments, *self.bindings], self.signature.written, self._services
        placed = {position: self._place_view(position) for position in self.views}
        writers = [position for position, is_written in enumerate(written) if is_written]
        self._check_overlaps([position for position in writers if position in self.views])
        # Written arrays overlap on the device as they do here.
        for group in overlapping_groups([arrays[position] for position in writers]) if writers else ():
            starts = {writers[member]: arrays[writers[member]].ctypes.data for member in group}
            first, end = min(starts.values()), max(start + arrays[at].nbytes for at, start in starts.items())
            copy = services.upload(first, end - first, lead=first % ACCESS_BYTES)
            placed |= {at: (copy + start - first, arrays[at].shape) for at, start in starts.items()}
            self.must_wait = True
        for position, array in enumerate(arrays):
            if position in placed:
                continue
            if position < len(self.arguments) and not is_on_device(self.signature.arguments[position].type):
                placed[position] = array.ctypes.data, array.shape
            else:
                placed[position] = services.upload(array.ctypes.data, array.nbytes), array.shape
                self.must_wait |= bool(array.size)
        return [placed[position] for position in range(len(arrays))]

    def write_back(self, placed: Sequence[tuple[int, tuple[int, ...]]]) -> None:
        """Queues the copies to the inputs that are written."""
        for position, is_written in enumerate(self.signature.written):
            if is_written and position in self._staged:
                view, staged = self.views[position], self._staged[position]
                if spare := self._taken[position][2]:
                    self._services.rearrange(staged, staged, Refill(spare, view.dtype.kind == "i"))
                self._services.rearrange(view, staged)
            elif is_written and position not in self.views:
                array = self._passed(position)
                self._services.download(array.ctypes.data, placed[position][0], array.nbytes)

    def _argument(self, parameter: Parameter, value: object) -> Array:
        if (view := self._view_of(value, parameter.is_written)) is None:
            return super()._argument(parameter, value)
        if not is_on_device(type := parameter.type):
            return super()._argument(parameter, self._fetched(view))
        check_dtype(view.dtype, type)
        alignment = ACCESS_BYTES if isinstance(type, TensorType) and not parameter.is_written else view.dtype.itemsize
        return self._keep(view, taken_shape(view.shape, parameter), alignment, spare_bits(type))

    def _binding(self, binding: Binding, value: object) -> Array:
        if (view := self._view_of(value, binding.is_written)) is None:
            return super()._binding(binding, value)
        return self._keep(view, (view.nbytes,), BINDING_ALIGNMENT, 0)

    def _keep(self, view: View, shape: tuple[int, ...], alignment: int, spare: int) -> Array:
        self.views[len(self._given)], self._taken[len(self._given)] = view, (shape, alignment, spare)
        self._given.append(_NOTHING)
        return _NOTHING

    def _view_of(self, value: Any, is_written: bool) -> View | None:
        if (device := _device_of(value)) is None:
            return None
        if device != self._device:
            place = f"cuda:{device[1]}" if device[0] == dlpack.CUDA else f"the DLPack device {device}"
            ours = self._services.driver.device
            raise MismatchError(f"is on {place}, but the program is on device {ours.ordinal} ({ours.name})")
        if isinstance(value, DeviceArray):
            return value.view_for(self._services.timeline, self._services.stream)
        try:
            view = self._of_torch(value) if _is_torch(value) else self._of_other(value)
        except (BufferError, RuntimeError, TypeError, ValueError) as error:
            raise MismatchError(f"can't be read through DLPack: {error}") from None
        if is_written and (view.is_read_only or _repeats_elements(view)):
            raise MismatchError("is read-only or broadcast, but the function writes to it")
        return view

    def _of_torch(self, tensor: Any) -> View:
        """What its capsule would say, in a fraction of the time, and also of a parameter or on another device."""
        plain = tensor.resolve_conj().resolve_neg() if tensor.is_conj() or tensor.is_neg() else tensor
        self._torch_stream = self._torch_stream if self._torch_stream is not None else _torch_stream(tensor)
        if self._torch_stream != self._services.stream:
            self._services.driver.synchronize(self._torch_stream)
            self.must_wait = True
        dtype = dlpack.dtype_named(str(plain.dtype).removeprefix("torch."))
        strides = None if plain.is_contiguous() else tuple(each * dtype.itemsize for each in plain.stride())
        if not (address := plain.data_ptr()) and plain.nbytes:
            raise BufferError("it has no memory of its own")
        return View(address, tuple(plain.shape), strides, dtype, plain.nbytes, plain is not tensor, plain)

    def _of_other(self, value: Any) -> View:
        # Its library reuses memory in the order of a stream that only the caller knows.
        self.must_wait |= not self._is_stream_given
        return dlpack.borrowed(value, self._services.stream)

    def _place_view(self, position: int) -> tuple[int, tuple[int, ...]]:
        view, (shape, alignment, spare) = self.views[position], self._taken[position]
        if view.nbytes and view.strides is None and not view.address % alignment and not spare:
            return view.address, shape
        self._staged[position] = staged = self._services.row_major_copy(view)
        if spare:
            self._services.rearrange(staged, staged, Refill(spare, is_signed=False))
        return staged.address, shape

    def _fetched(self, view: View) -> Array:
        array, staged = np.empty(view.shape, view.dtype), self._services.row_major_copy(view)
        self._services.download(array.ctypes.data, staged.address, array.nbytes)
        self._services.wait()
        return array

    def _check_overlaps(self, writers: Sequence[int]) -> None:
        """Copies that are written back one after the other would undo each other's writes."""
        for group in overlapping_spans([_span(self.views[position]) for position in writers]):
            first, second, *_ = positions = [writers[member] for member in group]
            if any(position in self._staged for position in positions):
                reason = "one must be copied for its strides, alignment or elements"
                raise self._error(second, f"overlaps argument {first}, and both are written, but {reason}")


def _repeats_elements(view: View) -> bool:
    return any(size > 1 and not stride for size, stride in zip(view.shape, view.strides or (), strict=False))


def _span(view: View) -> tuple[int, int]:
    if view.strides is None or not math.prod(view.shape):
        return view.address, view.address + view.nbytes
    reaches = [(size - 1) * stride for size, stride in zip(view.shape, view.strides, strict=True)]
    start = view.address + sum(min(reach, 0) for reach in reaches)
    return start, start + sum(map(abs, reaches)) + view.dtype.itemsize
