"""The layers that models have beside products, plain convolutions and elementwise ops."""

from functools import partial

import torch
from torch import Tensor, nn, randn
from torch.nn.functional import interpolate, scaled_dot_product_attention

from workloads.workload import Workload


class _Recurrent(nn.Module):
    def __init__(self, cell: nn.RNNBase) -> None:
        super().__init__()
        self.cell = cell

    def forward(self, sequence: Tensor) -> Tensor:
        outputs, _ = self.cell(sequence)
        return outputs


def _add_rows(table: Tensor, places: Tensor, rows: Tensor) -> Tensor:
    return torch.index_add(table, 0, places, rows)


OTHERS = {
    "max_pool": lambda: Workload(nn.MaxPool2d(3, stride=2, padding=1), randn(1, 64, 112, 112)),
    "bilinear_resize": lambda: Workload(partial(interpolate, size=(150, 200), mode="bilinear"), randn(1, 32, 60, 80)),
    "conv_transposed": lambda: Workload(nn.ConvTranspose2d(96, 48, 4, stride=2, padding=1), randn(1, 96, 40, 40)),
    "group_norm": lambda: Workload(nn.Sequential(nn.GroupNorm(16, 128), nn.SiLU()), randn(2, 128, 48, 48)),
    "causal_attention": lambda: Workload(
        partial(scaled_dot_product_attention, is_causal=True), *(randn(1, 8, 1024, 64) for _ in "qkv")
    ),
    "lstm": lambda: Workload(_Recurrent(nn.LSTM(80, 320)), randn(64, 2, 80)),
    "top_k": lambda: Workload(lambda logits: torch.topk(logits, 40)[0], randn(4, 128000)),
    "sort": lambda: Workload(lambda scores: torch.sort(scores, descending=True)[0], randn(100, 1000)),
    "cumsum": lambda: Workload(partial(torch.cumsum, dim=1), randn(500, 2000)),
    "index_add": lambda: Workload(_add_rows, randn(5000, 128), torch.randint(5000, (10000,)), randn(10000, 128)),
}
