"""Single layers. Those that are modules have constant weights; the others get every operand at run time."""

import torch
from torch import Tensor, nn, randn
from torch.nn.functional import avg_pool2d, relu, scaled_dot_product_attention

from workloads.workload import ConvNorm, Workload

_STEPS_A_UNIT = 64


def _bytes(*shape: int) -> Tensor:
    return torch.empty(shape, dtype=torch.int8).random_(-128, None)


def _product(rows: int, depth: int, columns: int, dtype: torch.dtype = torch.float32) -> Workload:
    return Workload(torch.mm, randn(rows, depth, dtype=dtype), randn(depth, columns, dtype=dtype))


def _dense(rows: int, depth: int, columns: int, *epilogue: nn.Module) -> Workload:
    return Workload(nn.Sequential(nn.Linear(depth, columns), *epilogue), randn(rows, depth))


def _convolution(side: int, channels: tuple[int, int], window: int, **options: int) -> Workload:
    return Workload(ConvNorm(channels, window, relu, **options), randn(1, channels[0], side, side))


def _quantized(real: Tensor) -> Tensor:
    return (real * _STEPS_A_UNIT).round().clamp(-128, 127).to(torch.int8)


def _dequantized(steps: Tensor) -> Tensor:
    return steps.to(torch.float32) / _STEPS_A_UNIT


def _add_skip_connection(flat: Tensor, features: Tensor) -> Tensor:
    skipped = _dequantized(_quantized(features[0, :64]))
    return _quantized(_dequantized(flat).reshape(skipped.shape) + skipped)


KERNELS = {
    "matmul_1024": lambda: _product(1024, 1024, 1024),
    "matmul_odd": lambda: _product(511, 509, 513),
    "matmul_bf16": lambda: _product(512, 512, 512, torch.bfloat16),
    "matmul_i8": lambda: Workload(torch._int_mm, _bytes(512, 512), _bytes(512, 512)),
    "matvec": lambda: _dense(1, 2048, 2048),
    "linear_gelu": lambda: _dense(128, 384, 1536, nn.GELU()),
    "linear_hardswish": lambda: _dense(49, 96, 576, nn.Hardswish()),
    "attention": lambda: Workload(scaled_dot_product_attention, *(randn(1, 12, 512, 64) for _ in "qkv")),
    "conv_3x3": lambda: _convolution(56, (64, 64), 3),
    "conv_7x7_stride_2": lambda: _convolution(224, (3, 64), 7, stride=2),
    "conv_depthwise": lambda: _convolution(56, (144, 144), 3, depthwise=True),
    "softmax": lambda: Workload(lambda scores: scores.softmax(dim=2), randn(12, 256, 256)),
    "layer_norm": lambda: Workload(nn.LayerNorm(768), randn(512, 768)),
    "column_sum": lambda: Workload(lambda matrix: torch.sum(matrix, dim=0), randn(2048, 1024)),
    "transpose": lambda: Workload(lambda matrix: matrix.permute(1, 0).contiguous(), randn(1024, 1024)),
    "dequantize_pool": lambda: Workload(lambda steps: avg_pool2d(0.125 * steps.float(), 65), _bytes(1, 320, 65, 65)),
    "requantized_add": lambda: Workload(_add_skip_connection, _bytes(64 * 56 * 56), randn(1, 80, 56, 56)),
}
