"""Runs small kernels on the emulator."""

import numpy as np

from tensorc.runtime.gpu.driver import DEFAULT_STREAM
from tensorc.runtime.gpu.emulator.driver import open_emulator

NVVM = "@llvm.nvvm."
GLOBAL, SHARED = "ptr addrspace(1)", "ptr addrspace(3)"
BARRIER = f"call void {NVVM}barrier.cta.sync.aligned.all(i32 0)"


def kernel_text(body, declarations="", attributes=""):
    """The body has the buffers %in and %out, the ids %t and %b, %i for the whole grid, and %x and %result for them.

    `%x` is the thread's word of the input. A `%result` of type i32 is stored to its word of the output.
    """
    load = f"%x.at = getelementptr i32, {GLOBAL} %in, i32 %i\n%x = load i32, {GLOBAL} %x.at"
    store = f"%result.at = getelementptr i32, {GLOBAL} %out, i32 %i\nstore i32 %result, {GLOBAL} %result.at"
    return f"""
        {declarations}
        define ptx_kernel void @k({GLOBAL} %in, {GLOBAL} %out) {attributes} {{
        entry:
          %t = call i32 {NVVM}read.ptx.sreg.tid.x()
          %b = call i32 {NVVM}read.ptx.sreg.ctaid.x()
          %n = call i32 {NVVM}read.ptx.sreg.ntid.x()
          %before = mul i32 %b, %n
          %i = add i32 %before, %t
          {load if "%x" in body else ""}
          {body}
          {store if "%result =" in body else ""}
          ret void
        }}"""


def upload(emulator, array, stream=DEFAULT_STREAM):
    array = np.ascontiguousarray(array)
    address = emulator.allocate(array.nbytes)
    emulator.copy_in(address, array.ctypes.data, array.nbytes, stream)
    return address


def download(emulator, address, shape, dtype=np.int32, stream=DEFAULT_STREAM):
    result = np.empty(shape, dtype)
    emulator.copy_out(result.ctypes.data, address, result.nbytes, stream)
    return result


def run(body, declarations="", *, values=None, threads=32, blocks=1, shared=0, words=None, emulator=None, ptx=""):
    """Gives the output's words. By default the input counts up from 0, and both have a word for each thread."""
    emulator, words = emulator or open_emulator(), words or threads * blocks
    module = emulator.load_module(kernel_text(body, declarations), ptx)
    source = upload(emulator, np.arange(words, dtype=np.int32) if values is None else values)
    result = emulator.allocate(4 * words)
    try:
        kernel = emulator.get_kernel(module, "k", shared)
        emulator.launch(kernel, (blocks, 1, 1), (threads, 1, 1), shared, [source, result], DEFAULT_STREAM)
        return download(emulator, result, words)
    finally:
        emulator.free(source)
        emulator.free(result)
        emulator.unload_module(module)


def shared_array(words, name="s"):
    return f"@{name} = internal addrspace(3) global [{words} x i32] undef, align 16"


def shared_word(name, index, array="s"):
    return f"%{name} = getelementptr i32, {SHARED} @{array}, i32 {index}\n"
