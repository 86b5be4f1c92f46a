"""As check.py, for PyTorch models of speech, text and images whose sizes are all dynamic. Each runs at three sizes.

Needs the torch extra, and transformers.
"""

import sys
from functools import partial
from itertools import pairwise

import check
import torch
from torch import nn
from torch.export import Dim
from transformer_models import TRANSFORMERS, noise

import tensorc

ANY = Dim.DYNAMIC


def compared(module, inputs, dynamic_shapes, options):
    """The first inputs are the example, so none of their dynamic sizes is 1."""
    torch.set_num_threads(options.threads or torch.get_num_threads())

    def tensors(feeds):
        return {name.removeprefix("feeds_"): torch.from_numpy(array) for name, array in feeds.items()}

    @torch.no_grad()
    def reference(feeds):
        return module(tensors(feeds)).numpy()

    def read():
        return tensorc.from_torch(module.eval(), (tensors(inputs[0]),), dynamic_shapes=[dynamic_shapes])

    return check.Model(read, reference, [{f"feeds_{name}": x for name, x in feeds.items()} for feeds in inputs])


def transformer(name, options):
    model = TRANSFORMERS[name]
    return compared(model.module(), model.inputs, model.dynamic_shapes(), options)


class UNet(nn.Module):
    """With random weights. Its sides need not be even, since each level is resized to the one above it."""

    def __init__(self, widths=(32, 64, 128)):
        super().__init__()
        self.down = nn.ModuleList(map(self.block, (3, *widths), widths))
        self.up = nn.ModuleList(self.block(own + below, own) for own, below in pairwise(widths))
        self.head = nn.Conv2d(widths[0], 3, 1)

    @staticmethod
    def block(taken, given):
        pair = ((nn.Conv2d(width, given, 3, padding=1), nn.GroupNorm(8, given), nn.SiLU()) for width in (taken, given))
        return nn.Sequential(*(layer for layers in pair for layer in layers))

    def forward(self, feeds):
        levels = [self.down[0](feeds["image"])]
        for block in self.down[1:]:
            levels.append(block(nn.functional.max_pool2d(levels[-1], 2)))
        x = levels.pop()
        for block, skipped, mode in zip(self.up[::-1], levels[::-1], ("nearest", "bilinear"), strict=True):
            x = block(torch.cat([skipped, nn.functional.interpolate(x, skipped.shape[2:], mode=mode)], 1))
        return self.head(x)


def u_net(options):
    torch.manual_seed(0)
    inputs = [{"image": noise(batch, 3, *sides)} for batch, *sides in ((2, 32, 48), (1, 128, 128), (3, 45, 70))]
    return compared(UNet(), inputs, {"image": {0: ANY, 2: ANY, 3: ANY}}, options)


MODELS = {**{name: partial(transformer, name) for name in TRANSFORMERS}, "u-net": u_net}

if __name__ == "__main__":
    sys.exit(check.main(MODELS))
