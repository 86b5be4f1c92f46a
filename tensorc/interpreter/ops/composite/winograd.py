"""The transforms of Winograd's convolution."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.linalg.winograd import WinogradFilterTransformOp, WinogradInputTransformOp, WinogradTransformOp
from tensorc.dialects.linalg_ext import WinogradFilterOp, WinogradInputOp, WinogradOutputOp
from tensorc.dialects.linalg_ext.winograd import INPUT_TILE, OUTPUT_TILE
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.composite.kernels import composite, floats
from tensorc.interpreter.registry import Trap


@composite(WinogradInputOp)
def _input(op: WinogradInputOp, frame: Frame) -> list[Array]:
    image = np.einsum(f"{op.layout}->nhwc", floats(frame, op.input))
    windows = np.zeros(frame[op.init].shape)
    for h, w in np.ndindex(windows.shape[3:5]):
        part = image[:, h * OUTPUT_TILE :, w * OUTPUT_TILE :][:, :INPUT_TILE, :INPUT_TILE]
        windows[: part.shape[1], : part.shape[2], :, h, w] = part.transpose(1, 2, 0, 3)
    return [rounder(op.init.type)(np.einsum("xi,yj,ij...->xy...", op.matrix, op.matrix, windows))]


@composite(WinogradOutputOp)
def _output(op: WinogradOutputOp, frame: Frame) -> list[Array]:
    tiles, shape = floats(frame, op.input), frame[op.init].shape
    if [shape[axis] for axis in op.axes] != [count * OUTPUT_TILE for count in tiles.shape[3:5]]:
        raise Trap("has an image that its tiles don't cover")
    image = np.einsum(f"xi,yj,ijnhwc->{op.layout.replace('hw', 'hxwy')}", op.matrix, op.matrix, tiles)
    return [rounder(op.init.type)(image.reshape(shape))]


@composite(WinogradFilterOp)
def _filter(op: WinogradFilterOp, frame: Frame) -> list[Array]:
    return [rounder(op.init.type)(np.einsum(f"xh,yw,{op.layout}->xycf", op.matrix, op.matrix, floats(frame, op.input)))]


@composite(WinogradTransformOp)
def _upstream_transform(op: WinogradTransformOp, frame: Frame) -> list[Array]:
    source, shape = floats(frame, op.input), frame[op.init].shape
    if problem := op.mismatch(source.shape, shape):
        raise Trap(problem)
    if isinstance(op, WinogradFilterTransformOp):
        result = np.einsum("xi,yj,fijc->xycf", *op.matrices, source)
    elif isinstance(op, WinogradInputTransformOp):
        i, j, h, w = np.indices(shape[:4], sparse=True)
        windows = source[:, h * op.steps[0] + i, w * op.steps[1] + j]
        result = np.einsum("xi,yj,nijhwc->xyhwnc", *op.matrices, windows)
    else:
        result = np.einsum("xi,yj,ijhwnc->nhxwyc", *op.matrices, source).reshape(shape) + floats(frame, op.init)
    return [rounder(op.init.type)(result)]
