"""Whole networks at a batch of one. Those from `transformers` are built from its classes; nothing is downloaded."""

import torch
from torch import Tensor, nn
from torch.nn.functional import hardsigmoid, hardswish, relu

from workloads.workload import ConvNorm, Workload

_PICTURE = (1, 3, 224, 224)

_MOBILENET_STAGES = (
    # The window, the activation, and each block's expanded and output channels. The first block has the stride.
    {"window": 3, "activation": relu, "stride": 2, "gated": True, "blocks": [(16, 16)]},
    {"window": 3, "activation": relu, "stride": 2, "gated": False, "blocks": [(72, 24), (88, 24)]},
    {"window": 5, "activation": hardswish, "stride": 2, "gated": True, "blocks": [(96, 40), (240, 40), (240, 40)]},
    {"window": 5, "activation": hardswish, "stride": 1, "gated": True, "blocks": [(120, 48), (144, 48)]},
    {"window": 5, "activation": hardswish, "stride": 2, "gated": True, "blocks": [(288, 96), (576, 96), (576, 96)]},
)


class _SqueezeAndExcite(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        quarter = channels // 4
        squeezed = max(quarter - quarter % 8, 8)
        self.squeeze, self.excite = nn.Conv2d(channels, squeezed, 1), nn.Conv2d(squeezed, channels, 1)

    def forward(self, image: Tensor) -> Tensor:
        means = nn.functional.adaptive_avg_pool2d(image, 1)
        return image * hardsigmoid(self.excite(relu(self.squeeze(means))))


class _Residual(nn.Sequential):
    def forward(self, image: Tensor) -> Tensor:
        return image + super().forward(image)


def _mobilenet_v3_small() -> Workload:
    channels, layers = 16, [ConvNorm((3, 16), 3, hardswish, stride=2)]
    for stage in _MOBILENET_STAGES:
        stride, activation = stage["stride"], stage["activation"]
        for expanded, output in stage["blocks"]:
            block = [
                ConvNorm((channels, expanded), 1, activation),
                ConvNorm((expanded, expanded), stage["window"], activation, stride=stride, depthwise=True),
                _SqueezeAndExcite(expanded) if stage["gated"] else nn.Identity(),
                ConvNorm((expanded, output), 1, None),
            ]
            layers.append(_Residual(*block) if (output, stride) == (channels, 1) else nn.Sequential(*block))
            channels, stride = output, 1
    layers += [ConvNorm((channels, 576), 1, hardswish), nn.AdaptiveAvgPool2d(1), nn.Flatten()]
    layers += [nn.Linear(576, 1024), nn.Hardswish(), nn.Linear(1024, 1000)]
    return Workload(nn.Sequential(*layers), torch.randn(_PICTURE))


class _UNet(nn.Module):
    """One level, with those below it. The lowest doubles its image by a transposed convolution."""

    def __init__(self, channels: int, width: int, levels: int) -> None:
        super().__init__()
        self.down, self.up = _two_convolutions(channels, width), _two_convolutions(3 * width, width)
        if levels > 1:
            self.below = nn.Sequential(_UNet(width, 2 * width, levels - 1), nn.Upsample(scale_factor=2))
        else:
            self.below = nn.Sequential(
                _two_convolutions(width, 2 * width), nn.ConvTranspose2d(2 * width, 2 * width, 2, 2)
            )

    def forward(self, image: Tensor) -> Tensor:
        skipped = self.down(image)
        return self.up(torch.cat([skipped, self.below(nn.functional.max_pool2d(skipped, 2))], dim=1))


def _two_convolutions(channels: int, width: int) -> nn.Module:
    return nn.Sequential(ConvNorm((channels, width), 3, relu), ConvNorm((width, width), 3, relu))


def _unet() -> Workload:
    return Workload(nn.Sequential(_UNet(3, 16, levels=3), nn.Conv2d(16, 2, 1)), torch.randn(1, 3, 128, 128))


class _Transformers(nn.Module):
    """One of the library's classes, with one field of what it returns."""

    def __init__(self, class_name: str, field: str, settings: dict[str, int], **options: bool) -> None:
        import transformers

        super().__init__()
        architecture = getattr(transformers, class_name)
        self.network, self.field = architecture(architecture.config_class(**settings), **options), field

    def forward(self, batch: Tensor) -> Tensor:
        return getattr(self.network(batch), self.field)


def _encoder(class_name: str, *, layers: int, heads: int) -> nn.Module:
    sizes = {"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": layers, "num_attention_heads": heads}
    return _Transformers(class_name, "last_hidden_state", sizes, add_pooling_layer=False)


MODELS = {
    "mobilenet_v3": _mobilenet_v3_small,
    "resnet50": lambda: Workload(
        _Transformers("ResNetForImageClassification", "logits", {"num_labels": 1000}), torch.randn(_PICTURE)
    ),
    "minilm": lambda: Workload(_encoder("BertModel", layers=6, heads=12), torch.randint(30_000, (1, 128))),
    "vit_small": lambda: Workload(_encoder("ViTModel", layers=12, heads=6), torch.randn(_PICTURE)),
}

OTHER_MODELS = {"unet": _unet}
"""These are in no group, so they count in no mean against the peers."""
