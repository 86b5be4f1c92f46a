"""The CUDA driver, against a fake library and against cuda.h."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import tensorc
from tensorc.runtime.gpu.cuda import api
from tensorc.runtime.gpu.cuda.driver import CUDADriver
from tensorc.runtime.gpu.cuda.library import CUDALibrary
from tensorc.runtime.gpu.driver import (
    DEFAULT_STREAM,
    Device,
    DriverError,
    KernelLaunch,
    NoDeviceError,
    OutOfDeviceMemoryError,
)

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")

SOURCE = Path(__file__).with_name("Inputs") / "fake_cuda.c"
FOLDERS = [folder for entry in sys.path for folder in Path(entry).glob("nvidia/cu*/include")]
FOLDERS.append(Path(os.environ.get("CUDA_HOME") or "/usr/local/cuda", "include"))
INCLUDE = next((folder for folder in FOLDERS if (folder / "cuda.h").exists()), None)
needs_header = pytest.mark.skipif(INCLUDE is None, reason="needs cuda.h")
PARAMETERS = [0x7F12_3456_7800, -3, -(2**40), int(np.float32(9).view(np.uint32))]


class Fake:
    def __init__(self, path):
        self.path, self.library = str(path), ctypes.CDLL(str(path))

    def open(self, ordinal=0, **settings):
        self.set(**settings)
        return CUDADriver(CUDALibrary(self.path), ordinal)

    def set(self, **settings):
        for name, value in settings.items():
            ctypes.c_int.in_dll(self.library, name).value = value

    @property
    def live_objects(self):
        return ctypes.c_int.in_dll(self.library, "live_objects").value

    @property
    def last_launch(self):
        return list((ctypes.c_longlong * 12).in_dll(self.library, "last_launch"))

    @property
    def current_context(self):
        self.library.cuCtxGetCurrent(ctypes.byref(context := ctypes.c_void_p()))
        return context.value


def build(path, *flags):
    subprocess.run(["cc", "-shared", "-fPIC", *flags, SOURCE, "-o", path], check=True)
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("cuda") / "fake.so")


@pytest.fixture
def fake(built, tmp_path):
    """A copy has a state of its own."""
    return Fake(shutil.copy(built, tmp_path))


def kernel_of(driver, dynamic_shared_bytes=0):
    return driver.get_kernel(driver.load_module("", ".entry record"), "record", dynamic_shared_bytes)


def test_describes_the_device(fake):
    assert fake.open(1, device_count=2).device == Device("Fake", 1, 86, 84, 40 << 30, 101376, 102400, 1536, 16, 65536)


def test_no_driver(tmp_path):
    with pytest.raises(tensorc.Error, match=r'there is no NVIDIA driver .*device="emulator"'):
        CUDALibrary(str(tmp_path / "libcuda.so.1"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"init_result": 100}, "cuInit gave CUDA_ERROR_NO_DEVICE: no device is detected"),
        ({"init_result": 34}, "error 34; .* the toolkit's stub"),
        ({"version": 11080}, "has CUDA 11.8, but tensorc needs 12.0"),
        ({"device_count": 0}, "there is no GPU 0: the NVIDIA driver sees 0"),
        ({"major": 7}, r"\(Fake\) is an sm_76, but tensorc needs sm_80"),
    ],
)
def test_no_usable_device(fake, settings, message):
    with pytest.raises(NoDeviceError, match=message):
        fake.open(**settings)


def test_memory(fake):
    driver, values, back = fake.open(), np.arange(8, dtype=np.uint8), np.zeros(8, np.uint8)
    first, second = driver.allocate(8), driver.allocate_host(8)
    driver.copy_in(first, values.ctypes.data, 8, DEFAULT_STREAM)
    driver.memset(first + 1, 200, 2, DEFAULT_STREAM)
    driver.copy_across(second, first, 8, DEFAULT_STREAM)
    driver.copy_out(back.ctypes.data, second, 8, DEFAULT_STREAM)
    assert back.tolist() == [0, 200, 200, 3, 4, 5, 6, 7]
    assert driver.allocate(0) == 0
    driver.free(0)
    driver.free(first)
    driver.free_host(second)
    assert fake.live_objects == 0


@pytest.mark.parametrize("size", [2**32 + 8, 2**64 + 8])
def test_no_memory(fake, size):
    with pytest.raises(OutOfDeviceMemoryError, match=rf"the GPU \(Fake\) has no room for {size} bytes"):
        fake.open().allocate(size)


def test_launch(fake):
    driver = fake.open()
    stream = driver.create_stream()
    with pytest.raises(DriverError, match=r"cuLaunchKernel gave error 1; .* 70000 dynamic shared bytes"):
        driver.launch(kernel_of(driver), (1, 1, 1), (1, 1, 1), 70000, PARAMETERS, stream)
    kernel = kernel_of(driver, 70000)
    kernel_of(driver, 16)
    driver.launch(kernel, (2, 3, 4), (5, 6, 7), 70000, PARAMETERS, stream)
    assert fake.last_launch == [2, 3, 4, 5, 6, 7, 70000, stream, *PARAMETERS[:3], 9]
    with pytest.raises(DriverError, match="no GPU can launch a grid of"):
        driver.launch(kernel, (2**32 + 1, 1, 1), (1, 1, 1), 0, PARAMETERS, stream)


def test_bad_modules(fake):
    driver = fake.open()
    with pytest.raises(DriverError, match=r"CUDA_ERROR_INVALID_PTX; line 1; no entry$"):
        driver.load_module("", "nonsense")
    with pytest.raises(DriverError, match="the kernel is 'other'"):
        driver.get_kernel(driver.load_module("", ".entry record"), "other")
    with pytest.raises(DriverError, match="a block has at most 101376"):
        kernel_of(driver, 101377)


def check_events(fake):
    driver = fake.open()
    start, end, plain = (driver.create_event(timing=timing) for timing in (True, True, False))
    for event in (start, end, plain):
        driver.record_event(event, DEFAULT_STREAM)
    driver.wait_event(DEFAULT_STREAM, plain)
    assert driver.elapsed_seconds(start, end) == 0.25
    with pytest.raises(DriverError, match="error 400"):
        driver.elapsed_seconds(start, plain)
    for event in (start, end, plain):
        driver.destroy_event(event)
    assert fake.live_objects == 0


def test_events(fake):
    check_events(fake)


def test_graphs(fake):
    driver = fake.open()
    module, stream = driver.load_module("", ".entry record"), driver.create_stream()
    launch = KernelLaunch(driver.get_kernel(module, "record"), (2, 3, 4), (5, 6, 7), 8, PARAMETERS)
    with pytest.raises(DriverError, match="cuGraphAddKernelNode_v2 gave error 1"):
        driver.create_graph([launch, launch._replace(grid=(0, 1, 1))])
    graph = driver.create_graph([launch._replace(grid=(9, 9, 9)), launch._replace(block=(9, 9, 9)), launch])
    assert fake.last_launch[0] == 0
    driver.launch_graph(graph, stream)
    assert fake.last_launch == [2, 3, 4, 5, 6, 7, 8, 0, *PARAMETERS[:3], 9]
    driver.synchronize_device()
    assert not driver.is_capturing(stream)
    fake.set(capture_status=1)
    assert driver.is_capturing(stream)
    driver.destroy_graph(graph)
    driver.destroy_stream(stream)
    driver.unload_module(module)
    assert fake.live_objects == 0


@pytest.mark.parametrize("context", [None, 0x5000, 0x7F0000001000])
def test_each_thread_keeps_its_context(fake, context):
    def work():
        if context:
            fake.library.cuCtxPushCurrent_v2(ctypes.c_void_p(context))
        driver.free(driver.allocate(8))
        with pytest.raises(OutOfDeviceMemoryError):
            driver.allocate(2**40)
        return fake.current_context

    driver = fake.open()
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(work).result() == context


def test_a_fault_is_for_good_but_releasing_stays_quiet(fake):
    driver = fake.open()
    address = driver.allocate(8)
    fake.set(sticky_result=700)
    with pytest.raises(DriverError, match="this process can't use the GPU again"):
        driver.synchronize(DEFAULT_STREAM)
    driver.free(address)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_leaves_the_driver_alone(fake):
    driver = fake.open()
    address = driver.allocate(8)
    if not (child := os.fork()):
        try:
            driver.free(address)
            driver.allocate(8)
        except DriverError as error:
            os._exit(0 if "'spawn'" in str(error) and fake.live_objects == 1 else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


@needs_header
def test_the_fake_has_the_headers_prototypes(tmp_path):
    check_events(Fake(build(tmp_path / "fake.so", "-DAGAINST_HEADER", f"-I{INCLUDE}")))


def expanded(text):
    """After the header's macros."""
    command = ["cc", "-E", "-P", f"-I{INCLUDE}", "-"]
    output = subprocess.run(
        command, input=f"#include <cuda.h>\nMARK {text}", capture_output=True, text=True, check=True
    )
    return output.stdout.split("MARK")[-1], output.stdout


def c_checks(kind, declared):
    """Conditions under which C's type `declared` is passed as the ctypes type `kind` is."""
    sample = f"*({declared} *)0"
    is_pointer = kind in (ctypes.c_void_p, ctypes.c_char_p) or hasattr(kind, "contents")
    kind_class = 5 if is_pointer else 8 if kind is ctypes.c_float else 1
    if issubclass(kind, ctypes.Structure):
        yield f"sizeof({declared}) == {ctypes.sizeof(kind)}"
        for name, field in kind._fields_:
            yield f"__builtin_offsetof({declared}, {name}) == {getattr(kind, name).offset}"
            yield from c_checks(field, f"__typeof__(({sample}).{name})")
        return
    yield f"sizeof({declared}) == {ctypes.sizeof(kind)} && __builtin_classify_type({sample}) == {kind_class}"
    if hasattr(kind, "contents"):
        yield from c_checks(kind._type_, f"__typeof__(*{sample})")


@needs_header
def test_the_tables_agree_with_the_header():
    names = list(api.PARAMETERS)
    symbols, header = expanded(" ".join(name.removesuffix("_v2") for name in names))
    assert symbols.split() == names
    conditions = [
        f"{name} == {value}" for table in (api.Constant, api.Result) for name, value in table.__members__.items()
    ]
    for name, kinds in api.PARAMETERS.items():
        listed = header.split(f"CUresult {name}(")[1].split(")")[0]
        parameters = [] if listed == "void" else listed.split(",")
        for kind, parameter in zip(kinds, parameters, strict=True):
            conditions += c_checks(kind, re.sub(r"\w+$", "", parameter).strip())
    text = "#include <cuda.h>\n" + "".join(f'_Static_assert({each}, "{each}");\n' for each in conditions)
    command = ["cc", "-fsyntax-only", "-xc", f"-I{INCLUDE}", "-"]
    assert subprocess.run(command, input=text, capture_output=True, text=True).stderr == ""
