"""A workload, and the parts that kernels and models share."""

from collections.abc import Callable

import ml_dtypes
import numpy as np
import torch


class Workload:
    def __init__(self, computation: Callable[..., torch.Tensor], *inputs: torch.Tensor) -> None:
        self.module = computation if isinstance(computation, torch.nn.Module) else _Weightless(computation)
        self.inputs = inputs


class _Weightless(torch.nn.Module):
    def __init__(self, function: Callable[..., torch.Tensor]) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.function(*inputs)


class ConvNorm(torch.nn.Module):
    """A convolution that is padded by half its window, a batch norm and an activation."""

    def __init__(
        self,
        channels: tuple[int, int],
        window: int,
        activation: Callable[[torch.Tensor], torch.Tensor] | None,
        *,
        stride: int = 1,
        depthwise: bool = False,
    ) -> None:
        super().__init__()
        groups = channels[0] if depthwise else 1
        self.convolution = torch.nn.Conv2d(*channels, window, stride, padding=window // 2, groups=groups, bias=False)
        self.norm, self.activation = torch.nn.BatchNorm2d(channels[1]), activation
        with torch.no_grad():
            # With the default weights a deep network's signal dies out, and any result would pass the check.
            self.convolution.weight.normal_(std=(1.5 / self.convolution.weight[0].numel()) ** 0.5)
            for statistic, mean in (("weight", 1), ("bias", 0), ("running_var", 1), ("running_mean", 0)):
                getattr(self.norm, statistic).normal_(mean, 0.1)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        normalized = self.norm(self.convolution(image))
        return self.activation(normalized) if self.activation else normalized


def as_array(tensor: torch.Tensor) -> np.ndarray:
    is_bf16 = tensor.dtype is torch.bfloat16
    return tensor.float().numpy().astype(ml_dtypes.bfloat16) if is_bf16 else tensor.numpy()
