"""Small QDQ networks with odd sizes: what they store, which code they share, and what they compute."""

import numpy as np
import pytest

import tensorc
from tensorc.compiling import units
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.packed import DotOp
from tensorc.target.host import host_cpu

onnx = pytest.importorskip("onnx")

CHANNELS, HEIGHT, WIDTH = 17, 5, 7
HAS_AVX2 = "avx2" in host_cpu().features


class Network:
    """Each op's result is quantized, with a scale and a zero point that depend on `calibration`."""

    def __init__(self, dtype, calibration=0):
        self.dtype, self.lines, self.weights = dtype, [], {}
        self.random, self.calibration = np.random.default_rng(0), np.random.default_rng(calibration)
        self.parameters = {"x": self.new_parameters()}
        self.lines.append(f"x = DequantizeLinear(input, {self.parameters['x']})")

    def constant(self, array):
        name = f"c{len(self.weights)}"
        self.weights[name] = np.asarray(array)
        return name

    def new_parameters(self):
        scale = np.float32(self.calibration.uniform(0.02, 0.03))
        point = self.dtype(np.iinfo(self.dtype).min + self.calibration.integers(70, 125))
        return f"{self.constant(scale)}, {self.constant(point)}"

    def op(self, call, like=None):
        """The result has the scale and zero point of `like`, or else its own."""
        name = f"t{len(self.lines)}"
        self.parameters[name] = parameters = self.parameters[like] if like else self.new_parameters()
        self.lines += [
            f"{name}_float = {call}",
            f"{name}_stored = QuantizeLinear({name}_float, {parameters})",
            f"{name} = DequantizeLinear({name}_stored, {parameters})",
        ]
        return name

    def conv(self, x, size, inputs=CHANNELS, stride=1, groups=1):
        shape, name = (CHANNELS, inputs // groups, size, size), f"w{len(self.lines)}"
        codes = self.constant(self.random.integers(-128, 128, shape, np.int8))
        scale = np.float32(self.calibration.uniform(0.008, 0.01) / np.sqrt(np.prod(shape[1:])))
        self.lines.append(f"{name} = DequantizeLinear({codes}, {self.constant(scale)})")
        return self.op(f"Conv<group = {groups}, strides = {[stride] * 2}, pads = {[size // 2] * 4}>({x}, {name})")

    def model(self, result):
        type = np.dtype(self.dtype).name
        header = f"main ({type}[1, {CHANNELS}, {HEIGHT}, {WIDTH}] input) => ({result}_stored)"
        model = onnx.parser.parse_model(
            f'<ir_version: 10, opset_import: ["": 21]> {header} {{ {" ".join(self.lines)} }}'
        )
        model.graph.initializer.extend(onnx.numpy_helper.from_array(x, name) for name, x in self.weights.items())
        return onnx.printer.to_text(model)


def mobile(n):
    x = n.conv(n.conv("x", 1), 3, groups=CHANNELS)
    x = n.op(f"Mul({x}, {n.op(f'Sigmoid({x})')})")
    return n.model(n.conv(x, 5, stride=2, groups=CHANNELS))


def upsampling(n, mode):
    skip = n.conv("x", 3)
    pooled = n.op(f"MaxPool<kernel_shape = [3, 3], pads = [1, 1, 1, 1]>({skip})", like=skip)
    factors = n.constant(np.float32([1, 1, 2, 2]))
    # With its input's scale, a linear resize would have many exact ties, which may be rounded either way.
    like = skip if mode == "nearest" else None
    parts = [n.op(f'Resize<mode = "{mode}">({each}, "", {factors})', like) for each in (pooled, skip)]
    joined = n.op(f"Concat<axis = 1>({', '.join(parts)})", like)
    return n.model(n.conv(joined, 3, inputs=2 * CHANNELS))


def shuffling(n):
    x = n.conv("x", 1)
    starts, ends, axes = (n.constant(np.int64([number])) for number in (2, 11, 1))
    part = n.op(f"Slice({x}, {starts}, {ends}, {axes})", like=x)
    joined = n.op(f"Concat<axis = 1>({part}, x)")
    padded = n.op(f"Pad({joined}, {n.constant(np.int64([0, 0, 1, 0, 0, 0, 0, 2]))})", like=joined)
    rows = n.op(f"Reshape({padded}, {n.constant(np.int64([2, 13, -1]))})", like=padded)
    return n.model(n.op(f"Transpose<perm = [2, 0, 1]>({rows})"))


NETWORKS = {
    "mobile": mobile,
    "nearest": lambda n: upsampling(n, "nearest"),
    "linear": lambda n: upsampling(n, "linear"),
    "shuffling": shuffling,
}


def image(dtype):
    limits = np.iinfo(dtype)
    return np.random.default_rng(1).integers(limits.min, limits.max + 1, (1, CHANNELS, HEIGHT, WIDTH), dtype)


def check_values(model, dtype, **options):
    found = tensorc.compile(model, **options)["main"](image(dtype)).astype(int)
    expected = tensorc.interpret(model)["main"](image(dtype)).astype(int)
    assert len(np.unique(expected)) > 30
    # A value next to a rounding boundary may land one step away.
    assert np.abs(found - expected).max() <= 1
    assert np.mean(found != expected) < 0.02


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize(("target", "dtype"), [("host", np.uint8), ("x86-64-v3" if HAS_AVX2 else "host", np.int8)])
def test_values(name, target, dtype):
    check_values(NETWORKS[name](Network(dtype)), dtype, target=target, cache=False)


def dispatches(model, target="znver5"):
    module = tensorc.run_passes(tensorc.parse(model), f"tensorc-cpu-pipeline{{target={target} compile-to=dispatch}}")
    return list(module.find(DispatchOp))


@pytest.mark.parametrize("name", NETWORKS)
def test_no_image_is_stored_in_floats(name):
    stored = [result.type for call in dispatches(NETWORKS[name](Network(np.uint8))) for result in call.results]
    assert {str(type.element) for type in stored if type.rank > 2} == {"i8"}


def layers(n):
    return n.model(n.conv(n.conv(n.conv(n.conv("x", 3), 3), 3), 3))


def test_equal_layers_share_their_code():
    _, second, third, _ = (call for call in dispatches(layers(Network(np.uint8))) if any(call.function.find(DotOp)))
    assert second.callee == third.callee


def test_another_calibration_compiles_no_layer_again(cache_folder, monkeypatch):
    jobs, run_job = [], units.run_job
    monkeypatch.setattr(units, "run_job", lambda job: jobs.append(job) or run_job(job))
    monkeypatch.setenv("TENSORC_COMPILE_PROCESSES", "1")
    check_values(layers(Network(np.uint8)), np.uint8)
    assert jobs
    jobs.clear()
    check_values(layers(Network(np.uint8, calibration=1)), np.uint8)
    assert not jobs
