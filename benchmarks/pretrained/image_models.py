"""A U-Net and a detector with seeded random weights, and their ONNX exports with a dynamic batch, height and width."""

from itertools import pairwise

import torch
from torch import nn
from torch.nn import functional


def block(inputs, outputs, stride=1):
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1), nn.GroupNorm(8, outputs), nn.SiLU())


class UNet(nn.Module):
    """Takes any height and width, since each level is resized to the one that it joins."""

    OUTPUTS = ("mask",)

    def __init__(self, widths=(32, 64, 128, 256)):
        super().__init__()
        steps = list(pairwise(widths))
        self.first = nn.Sequential(block(3, widths[0]), block(widths[0], widths[0]))
        self.down = nn.ModuleList(nn.Sequential(nn.MaxPool2d(2), block(a, b), block(b, b)) for a, b in steps)
        self.up = nn.ModuleList(nn.Sequential(block(a + b, a), block(a, a)) for a, b in reversed(steps))
        self.last = nn.Conv2d(widths[0], 2, 1)

    def forward(self, images):
        levels = [self.first(images)]
        for layer in self.down:
            levels.append(layer(levels[-1]))
        x = levels.pop()
        for layer, level in zip(self.up, reversed(levels), strict=True):
            x = layer(torch.cat([level, functional.interpolate(x, level.shape[2:], mode="bilinear")], 1))
        return self.last(x)


class Suppress(torch.autograd.Function):
    """Exports as ONNX's own op, as detectors' export scripts have it. Tracing needs only the form of its result."""

    @staticmethod
    def forward(context, boxes, scores, most, overlap, least):
        return torch.zeros((2, 3), dtype=torch.int64)

    @staticmethod
    def symbolic(graph, *inputs):
        return graph.op("NonMaxSuppression", *inputs)


class Detector(nn.Module):
    """A pyramid of features, a head that gives a box and scores at each place, and suppression."""

    OUTPUTS = ("choices", "boxes", "scores")

    def __init__(self, width=64, classes=20):
        super().__init__()
        self.stem = nn.Sequential(block(3, 16, 2), block(16, 32, 2))
        self.stages = nn.ModuleList(block(inputs, width, 2) for inputs in (32, width, width))
        self.head = nn.Sequential(block(width, width), nn.Conv2d(width, 4 + classes, 3, padding=1))

    def decode(self, features, stride):
        outputs = self.head(features)
        rows, columns = torch.meshgrid(*(torch.arange(size) for size in features.shape[2:]), indexing="ij")
        centres, reach = (torch.stack([columns, rows]) + 0.5) * stride, (outputs[:, :4] + 1).exp() * stride
        boxes = torch.cat([centres - reach[:, :2], centres + reach[:, 2:]], 1)
        return boxes.flatten(2).transpose(1, 2), outputs[:, 4:].flatten(2).sigmoid()

    def forward(self, images):
        levels = [self.stem(images)]
        for stage in self.stages:
            levels.append(stage(levels[-1]))
        for at in (2, 1):
            levels[at] = levels[at] + functional.interpolate(levels[at + 1], levels[at].shape[2:])
        decoded = [self.decode(features, 8 << at) for at, features in enumerate(levels[1:])]
        boxes, scores = (torch.cat(parts, axis) for parts, axis in zip(zip(*decoded, strict=True), (1, 2), strict=True))
        choices = Suppress.apply(boxes, scores, *map(torch.tensor, ([10], [0.45], [0.65])))
        image, kind, place = choices.unbind(1)
        return choices, boxes[image, place], scores[image, kind, place]


def export(kind, path):
    torch.manual_seed(0)
    torch.onnx.export(
        kind().eval(),
        (torch.randn(2, 3, 64, 96),),
        path,
        input_names=["images"],
        output_names=list(kind.OUTPUTS),
        dynamic_axes={"images": {0: "batch", 2: "height", 3: "width"}},
        opset_version=17,
        dynamo=False,
    )
