"""Convolutional networks with seeded random weights, as ONNX Runtime quantizes them to QDQ form."""

import math
from functools import partial

import numpy as np
import onnx
from onnx import helper, numpy_helper

INPUT = "image"
CALIBRATION_IMAGES = 2


class Network:
    """The nodes so far. A tensor is its name, and has its channels first."""

    def __init__(self):
        self.nodes, self.weights, self.channels = [], [], {INPUT: 3}
        self.random = np.random.default_rng(0)

    def constant(self, values, dtype=np.float32):
        self.weights.append(numpy_helper.from_array(np.asarray(values, dtype), f"w{len(self.weights)}"))
        return self.weights[-1].name

    def op(self, kind, *inputs, channels=None, **attributes):
        name = f"t{len(self.channels)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], name, **attributes))
        self.channels[name] = channels or self.channels[inputs[0]]
        return name

    def conv(self, x, channels, size=1, stride=1, groups=1):
        shape = (channels, self.channels[x] // groups, size, size)
        filters = self.constant(self.random.normal(size=shape) * math.sqrt(1.5 / math.prod(shape[1:])))
        bias = self.constant(self.random.normal(size=channels) / 8)
        window = {"kernel_shape": [size] * 2, "strides": [stride] * 2, "pads": [size // 2] * 4}
        return self.op("Conv", x, filters, bias, channels=channels, group=groups, **window)

    def relu(self, x):
        return self.op("Relu", x)

    def relu6(self, x):
        return self.op("Clip", x, self.constant(0), self.constant(6))

    def hard_swish(self, x):
        return self.op("Mul", x, self.op("HardSigmoid", x, alpha=1 / 6))

    def silu(self, x):
        return self.op("Mul", x, self.op("Sigmoid", x))

    def concat(self, *parts):
        return self.op("Concat", *parts, axis=1, channels=sum(self.channels[part] for part in parts))

    def halves(self, x):
        names = [f"{x}_first", f"{x}_second"]
        self.nodes.append(helper.make_node("Split", [x], names, f"{x}_split", axis=1))
        self.channels.update(dict.fromkeys(names, self.channels[x] // 2))
        return names

    def doubled(self, x, mode):
        return self.op("Resize", x, "", self.constant([1, 1, 2, 2]), mode=mode)

    def classes(self, x):
        return self.op("Flatten", self.conv(self.op("GlobalAveragePool", x), 1000))


def inverted_residual(n, x, size, wide, channels, stride, activation, is_gated=False):
    y = x if wide == n.channels[x] else activation(n.conv(x, wide))
    y = activation(n.conv(y, wide, size, stride, groups=wide))
    if is_gated:
        squeezed = n.relu(n.conv(n.op("GlobalAveragePool", y), math.ceil(wide / 32) * 8))
        y = n.op("Mul", y, n.op("HardSigmoid", n.conv(squeezed, wide), alpha=1 / 6))
    y = n.conv(y, channels)
    return n.op("Add", x, y) if stride == 1 and channels == n.channels[x] else y


def mobilenet_v2(n):
    x = inverted_residual(n, n.relu6(n.conv(INPUT, 32, 3, 2)), 3, 32, 16, 1, n.relu6)
    for channels, repeats, stride in ((24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1)):
        for repeat in range(repeats):
            x = inverted_residual(n, x, 3, 6 * n.channels[x], channels, 1 if repeat else stride, n.relu6)
    return n.classes(n.relu6(n.conv(x, 1280)))


def mobilenet_v3(n):
    x = inverted_residual(n, n.hard_swish(n.conv(INPUT, 16, 3, 2)), 3, 16, 16, 2, n.relu, is_gated=True)
    x = inverted_residual(n, inverted_residual(n, x, 3, 72, 24, 2, n.relu), 3, 88, 24, 1, n.relu)
    blocks = [(96, 40, 2), *[(240, 40, 1)] * 2, (120, 48, 1), (144, 48, 1), (288, 96, 2), *[(576, 96, 1)] * 2]
    for block in blocks:
        x = inverted_residual(n, x, 5, *block, n.hard_swish, is_gated=True)
    return n.classes(n.hard_swish(n.conv(x, 576)))


def unet(n, mode):
    def block(x, channels):
        return n.relu(n.conv(n.relu(n.conv(x, channels, 3)), channels, 3))

    x, skips = INPUT, []
    for channels in (16, 32, 64):
        skips.append(block(x, channels))
        x = n.op("MaxPool", skips[-1], kernel_shape=[2, 2], strides=[2, 2])
    x = block(x, 128)
    for skip in reversed(skips):
        x = block(n.concat(n.doubled(x, mode), skip), n.channels[skip])
    return n.conv(x, 2)


def yolo(n):
    def conv(x, *settings):
        return n.silu(n.conv(x, *settings))

    def cross_stage(x, channels):
        kept, y = n.halves(conv(x, channels))
        residual = n.op("Add", y, conv(conv(y, channels // 2, 3), channels // 2, 3))
        return conv(n.concat(kept, y, residual), channels)

    x, stages = conv(INPUT, 16, 3, 2), []
    for channels in (32, 64, 128, 256):
        stages.append(x := cross_stage(conv(x, channels, 3, 2), channels))
    pooled = [conv(x, 128)]
    for _ in range(3):
        pooled.append(n.op("MaxPool", pooled[-1], kernel_shape=[5, 5], pads=[2] * 4))
    x = conv(n.concat(*pooled), 256)
    for skip in (stages[2], stages[1]):
        x = cross_stage(n.concat(n.doubled(x, "nearest"), skip), n.channels[skip])
    boxes = n.op("Reshape", n.conv(x, 84), n.constant([0, 84, -1], np.int64))
    return n.op("Transpose", boxes, perm=[0, 2, 1])


NETWORKS = {
    "mobilenet-v2": (mobilenet_v2, 224),
    "mobilenet-v3": (mobilenet_v3, 224),
    "unet-nearest": (partial(unet, mode="nearest"), 128),
    "unet-linear": (partial(unet, mode="linear"), 128),
    "yolo": (yolo, 320),
}
"""How each is built, and the side of its image."""


def image(name, seed):
    side = NETWORKS[name][1]
    return np.random.default_rng(seed).normal(size=(1, 3, side, side)).astype(np.float32)


def write(name, path):
    """With u8 activations, and s8 weights that have a scale for each channel."""
    from onnxruntime import quantization

    class Images(quantization.CalibrationDataReader):
        feeds = iter([{INPUT: image(name, seed)} for seed in range(CALIBRATION_IMAGES)])

        def get_next(self):
            return next(self.feeds, None)

    network = Network()
    result = helper.make_tensor_value_info(NETWORKS[name][0](network), onnx.TensorProto.FLOAT, None)
    argument = helper.make_tensor_value_info(INPUT, onnx.TensorProto.FLOAT, image(name, 0).shape)
    graph = helper.make_graph(network.nodes, name, [argument], [result], network.weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    quantization.quantize_static(
        onnx.shape_inference.infer_shapes(model),
        path,
        Images(),
        quant_format=quantization.QuantFormat.QDQ,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        per_channel=True,
    )


def make_model(folder, name):
    """The path of one network, which is made if it is missing."""
    path = folder / f"{name}-qdq.onnx"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        write(name, draft := path.with_suffix(".draft.onnx"))
        draft.replace(path)
    return path
