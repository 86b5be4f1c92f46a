"""As check.py, for PyTorch models of speech, text and images whose sizes are all dynamic. Each runs at three sizes.

Needs the torch extra, and transformers.
"""

import sys
from itertools import pairwise

import check
import numpy as np
import torch
import transformers
from torch import nn
from torch.export import Dim

import tensorc

ANY = Dim.DYNAMIC


class FirstResult(nn.Module):
    """Takes the inputs of a Transformers model as one dict, and gives the first of its results."""

    def __init__(self, model, **constants):
        super().__init__()
        self.model, self.constants = model, constants

    def forward(self, feeds):
        return self.model(**feeds, **self.constants)[0]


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


def noise(*shape):
    return np.random.default_rng(sum(shape)).standard_normal(shape, np.float32)


def whisper_tiny(options):
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
    inputs = [
        {"input_features": noise(batch, 80, 3000), "decoder_input_ids": check.tokens(batch, length)}
        for batch, length in ((2, 5), (1, 1), (1, 30))
    ]
    shapes = {"input_features": {0: ANY}, "decoder_input_ids": {0: ANY, 1: ANY}}
    return compared(FirstResult(model, use_cache=False), inputs, shapes, options)


def t5_small(options):
    def feeds(batch, length, answer):
        mask = (np.arange(length) < length - 2 * np.arange(batch)[:, None]).astype(np.int64)
        ids, answers = check.tokens(batch, length), check.tokens(batch, answer)
        return {"input_ids": ids, "attention_mask": mask, "decoder_input_ids": answers}

    model = transformers.T5ForConditionalGeneration.from_pretrained("google-t5/t5-small")
    inputs = [feeds(2, 19, 7), feeds(1, 150, 1), feeds(3, 8, 40)]
    return compared(
        FirstResult(model, use_cache=False), inputs, {name: {0: ANY, 1: ANY} for name in inputs[0]}, options
    )


def wav2vec2(options):
    model = transformers.Wav2Vec2ForCTC.from_pretrained("facebook/wav2vec2-base-960h")
    inputs = [{"input_values": noise(*shape)} for shape in ((2, 8000), (1, 16000), (1, 33333))]
    return compared(FirstResult(model), inputs, {"input_values": {0: ANY, 1: ANY}}, options)


def dinov2_small(options):
    model = transformers.Dinov2Model.from_pretrained("facebook/dinov2-small")
    inputs = [
        {"pixel_values": noise(batch, 3, *sides)} for batch, *sides in ((2, 98, 140), (1, 224, 224), (1, 75, 300))
    ]
    return compared(FirstResult(model), inputs, {"pixel_values": {0: ANY, 2: ANY, 3: ANY}}, options)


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


MODELS = {
    "whisper-tiny": whisper_tiny,
    "t5-small": t5_small,
    "wav2vec2": wav2vec2,
    "dinov2-small": dinov2_small,
    "u-net": u_net,
}

if __name__ == "__main__":
    sys.exit(check.main(MODELS))
