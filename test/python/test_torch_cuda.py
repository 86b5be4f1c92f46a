"""PyTorch's CUDA tensors, with no GPU: fake ones are traced, and stand-ins in the emulator's memory are run."""

import ctypes
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import tensorc
from tensorc.runtime.gpu import dlpack
from tensorc.runtime.gpu.emulator.driver import Emulator

torch = pytest.importorskip("torch")

from torch._subclasses.fake_tensor import FakeTensorMode  # noqa: E402
from torch.fx.experimental.proxy_tensor import make_fx  # noqa: E402
from torch.fx.experimental.symbolic_shapes import ShapeEnv  # noqa: E402

from tensorc.frontends import arrays as ar  # noqa: E402
from tensorc.frontends.torch import backend  # noqa: E402
from tensorc.frontends.torch.nodes import WHOLE_MODULE  # noqa: E402
from tensorc.frontends.torch.tensors import Weights  # noqa: E402


class StandIn(torch.Tensor):
    """A tensor of the CPU's that says it is on a GPU."""

    is_cuda, is_cpu = True, False

    def get_device(self):
        return 0

    def cpu(self):
        return self.as_subclass(torch.Tensor).clone()


class FakeGPU(Emulator):
    def __init__(self):
        super().__init__(both_orders=False, memory_bytes=1 << 22)
        self._device = replace(self._device, is_emulated=False)
        self.stream, self.asked_for = self.create_stream(), []

    def driver_for(self, gpu, device):
        self.asked_for.append((gpu, device))
        return self

    def put(self, tensor):
        memory = (ctypes.c_char * tensor.nbytes).from_address(self.allocate(tensor.nbytes))
        there = torch.frombuffer(memory, dtype=tensor.dtype).as_strided(tensor.shape, tensor.stride())
        return there.copy_(tensor).as_subclass(StandIn)

    def from_dlpack(self, array):
        assert array.__dlpack_device__() == (dlpack.CUDA, 0)
        header, _ = dlpack._opened(capsule := array.__dlpack__(stream=self.stream, max_version=(1, 0)))
        header.device_type = dlpack.CPU
        return torch._C._from_dlpack(capsule).as_subclass(StandIn)

    def get(self, tensor):
        """Work on any other stream has yet to run."""
        self.synchronize(self.stream)
        return tensor.cpu()


@pytest.fixture
def gpu(monkeypatch):
    gpu = FakeGPU()
    # Those that import the function come first, so that each gets the real one back.
    for module in ("compiling.programs", "runtime.program", "runtime.devices"):
        monkeypatch.setattr(f"tensorc.{module}.driver_for", gpu.driver_for)
    monkeypatch.setattr(torch.cuda, "current_stream", lambda device: SimpleNamespace(cuda_stream=gpu.stream))
    monkeypatch.setattr(torch, "from_dlpack", gpu.from_dlpack)
    return gpu


def compiled(monkeypatch, function, *examples, devices=None):
    """The back end's code for the graph that AOTAutograd would give it for CUDA tensors."""
    with FakeTensorMode(shape_env=ShapeEnv()):
        places = zip(examples, devices or ["cuda:0"] * len(examples), strict=True)
        fakes = [torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device=device) for x, device in places]
    graph = make_fx(function, tracing_mode="fake")(*fakes)
    monkeypatch.setattr(backend, "aot_autograd", lambda fw_compiler, bw_compiler: fw_compiler)
    boxed = tensorc.torch_backend(graph, fakes, options={"cache": False})
    return lambda *inputs: boxed(list(inputs))


def test_a_graph_runs_on_its_tensors_device_and_the_current_stream(gpu, monkeypatch):
    def function(x, weight, scale):
        return torch.mm(x, weight).relu() * scale, x > 0, scale + 1

    x, weight, scale = torch.randn(3, 8).bfloat16(), torch.randn(4, 8).bfloat16().t(), torch.tensor(2.0)
    run = compiled(monkeypatch, function, x, weight, scale, devices=["cuda:0", "cuda:0", "cpu"])
    inputs = gpu.put(x), gpu.put(weight).requires_grad_(), scale
    for _ in range(3):
        *found, on_host = run(*inputs)
        assert [each.is_cuda for each in (*found, on_host)] == [True, True, False]
        torch.testing.assert_close((*map(gpu.get, found), on_host), function(x, weight, scale))
    assert gpu.asked_for[0] == ("cuda", "cuda:0")


@pytest.mark.filterwarnings("error::tensorc.FallbackWarning")
@pytest.mark.parametrize(("kind", "bias"), [("flash", []), ("efficient", [None, False]), ("cudnn", [None, False])])
def test_cudas_kinds_of_attention(gpu, monkeypatch, kind, bias):
    op = getattr(torch.ops.aten, f"_scaled_dot_product_{kind}_attention")
    inputs = [torch.randn(1, 2, 4, 8).half() for _ in range(3)]
    run = compiled(monkeypatch, lambda *qkv: (op(*qkv, *bias, 0.0, True)[0],), *inputs)
    expected = torch.nn.functional.scaled_dot_product_attention(*inputs, is_causal=True)
    torch.testing.assert_close(gpu.get(run(*map(gpu.put, inputs))[0]), expected, atol=5e-3, rtol=5e-3)


def test_two_gpus_in_one_graph(gpu, monkeypatch):
    with pytest.raises(tensorc.Error, match="has tensors on cuda:0 and cuda:1"):
        compiled(monkeypatch, lambda x, y: (x + 1, y + 1), *[torch.ones(2)] * 2, devices=["cuda:0", "cuda:1"])


def test_a_program_takes_tensors_of_any_layout_on_the_current_stream(gpu):
    function = tensorc.compile(tensorc.from_torch(torch.nn.ReLU(), (torch.ones(3, 4),)), "cuda", cache=False)["main"]
    whole = gpu.put(values := torch.randn(13))
    for view in (lambda x: x[1:].view(3, 4), lambda x: x[:12].view(4, 3).t(), lambda x: x[:4].expand(3, 4)):
        torch.testing.assert_close(gpu.get(torch.from_dlpack(function(view(whole)))), view(values).relu())
    # On another stream, the call waits for what PyTorch has queued.
    gpu.memset(whole.data_ptr(), 0, whole.nbytes, gpu.stream)
    assert not np.asarray(function(whole[:12].view(3, 4), stream=gpu.create_stream())).any()
    elsewhere = whole[1:].view(3, 4)
    elsewhere.get_device = lambda: 1
    with pytest.raises(tensorc.Error, match="is on cuda:1, but the program is on device 0"):
        function(elsewhere)


def test_tied_weights_on_a_gpu_are_copied_once(gpu):
    graph, weight = ar.Graph(), gpu.put(torch.arange(600.0))
    weights = Weights(graph)
    first, second = weights.constant(weight, "first"), weights.constant(weight.detach(), "second")
    module = ar.finish(graph, [(None, first + second)], "torch", WHOLE_MODULE)
    assert "second" not in str(module)
    np.testing.assert_array_equal(tensorc.interpret(module)["main"](), 2 * np.arange(600))


def test_from_torch_takes_a_module_that_was_exported_on_a_gpu():
    with FakeTensorMode(shape_env=ShapeEnv()):
        example = torch.empty(2, 3, device="cuda:0")
    module = tensorc.from_torch(torch.nn.Softmax(-1), (example,))
    x = torch.randn(2, 3)
    np.testing.assert_allclose(tensorc.interpret(module)["main"](x), x.softmax(-1), rtol=1e-5)


def test_the_benchmark_runs_on_the_emulator():
    script, names = Path(__file__).parents[2] / "benchmarks" / "gpu.py", ["gelu", "matmul", "small_encoder"]
    done = subprocess.run([sys.executable, script, "--emulator", *names], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    rows = [line.split(" | ") for line in done.stdout.splitlines() if line.startswith("| ")][1:]
    assert [(row[0][2:], float(row[2]) < 0.02, float(row[3]) > 0) for row in rows] == [(n, True, True) for n in names]
