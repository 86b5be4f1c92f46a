"""Builds and runs small GPU kernels, for the tests of the interpreter's threads."""

import numpy as np

import tensorc
from tensorc.interpreter.sanitizer import Sanitizer
from tensorc.interpreter.watch import ThreadRaces, watched_by

SHARED = "#gpu.address_space<workgroup>"
CONSTANTS = "\n".join(
    f"%c{n} = arith.constant {n} : index\n%i{n} = arith.constant {n} : i32" for n in (0, 1, 2, 3, 4, 5, 7, 8, 16, 32)
)


def kernel(arguments, body, threads=8, lanes=4):
    """`%t` is the thread's id, and `%n` that as an i32."""
    return f"""func.func @f({arguments}) attributes {{translation_info = #iree_codegen.translation_info<
        pipeline = #iree_gpu.pipeline<TileAndFuse> workgroup_size = [{threads}, 1, 1] subgroup_size = {lanes}>}} {{
      {CONSTANTS}
      %t = gpu.thread_id x
      %n = arith.index_cast %t : index to i32
      {body}
      return
    }}""".replace("SHARED", SHARED)


def run(text, *inputs, races=ThreadRaces.RECORD, **keywords):
    """Gives the sanitizer that has watched the call."""
    with watched_by(watch := Sanitizer(thread_races=races)):
        tensorc.interpret(text)["f"](*inputs, **keywords)
    return watch


def each_thread(body, threads=8, lanes=4):
    """The i32 `%r` of each thread of a kernel that has no race."""
    out, type = np.full(threads, -99, np.int32), f"memref<{threads}xi32>"
    watch = run(kernel(f"%out: {type}", f"{body}\nmemref.store %r, %out[%t] : {type}", threads, lanes), out)
    assert watch.thread_race is None
    return out.tolist()
