"""Launches of kernels, and the host's side of the gpu dialect. All work is done when its op returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu import host, launches
from tensorc.interpreter.elements import spell_list, undefined
from tensorc.interpreter.indexing import assign, filled_shape, size_reader, store
from tensorc.interpreter.machine import Context, Frame
from tensorc.interpreter.ops.func import call_function, region_runner
from tensorc.interpreter.ops.gpu.threads import thread_id, workgroup_id
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.interpreter.threads.accesses import attributed_buffers
from tensorc.interpreter.threads.launches import bytes_of_a_thread, checked, run_grid, subgroup_size_of
from tensorc.interpreter.threads.lockstep import nested_ops, running
from tensorc.interpreter.threads.team import Launch
from tensorc.interpreter.threads.values import varying_index
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Op


def _no_tokens(op: Op) -> Any:
    return packed([None] * len(op.results))


def _launcher(op: launches.LaunchLike, kernel: Op) -> Callable[..., Any]:
    """Gives what calls `run` with the context of each team."""
    ops = list(nested_ops(kernel))
    lanes, thread_bytes = (
        subgroup_size_of(kernel if isinstance(kernel, FunctionLike) else None, ops),
        bytes_of_a_thread(ops),
    )
    readers = {level: size_reader(op, sizes) for level, sizes in op.sizes.items()}
    read_bytes = size_reader(op, [op.shared_bytes or 0])

    def launch(frame: Frame, operands: Sequence[Any], passed: Sequence[Any], run: Callable[[Context], Any]) -> Any:
        sizes = {level: tuple(map(int, read(operands))) for level, read in readers.items()}
        counts, cluster = sizes["blocks"], sizes.get("clusters", (1, 1, 1))
        if min(counts) < 0 or min(cluster) < 1 or any(n % size for n, size in zip(counts, cluster, strict=True)):
            raise Trap(f"can't launch {spell_list(counts)} workgroups in clusters of {spell_list(cluster)}")
        shape = checked(Launch(sizes["threads"], lanes, thread_bytes, cluster, int(read_bytes(operands)[0])))
        context = replace(frame.context, workgroup_counts=counts, workgroup_size=shape.workgroup_size)
        run_grid(context, shape, passed, lambda: run(context))
        return _no_tokens(op)

    return launch


@interprets(launches.LaunchFuncOp, frame=True)
def _launch_function(op: launches.LaunchFuncOp) -> Kernel:
    function, read_arguments = op.function, size_reader(op, op.arguments)
    launch = _launcher(op, function)

    def run(frame: Frame, *operands: Any) -> Any:
        arguments = read_arguments(operands)
        return launch(frame, operands, arguments, lambda context: call_function(context, function, arguments))

    return run


@interprets(launches.LaunchOp, frame=True)
def _launch_region(op: launches.LaunchOp) -> Kernel:
    launch, run_region, captured = _launcher(op, op), region_runner(op.region), op.captured_values()

    def run(frame: Frame, *operands: Any) -> Any:
        passed = [frame[value] for value in captured]

        def run_team(context: Context) -> None:
            inner = Frame(context)
            inner.update(zip(captured, passed, strict=True))
            threads = running(inner)
            cluster, blocks = threads.team.launch.cluster_size, [workgroup_id(threads, axis) for axis in range(3)]
            indices: list[Any] = [*blocks, *(thread_id(threads, axis) for axis in range(3))]
            indices += [*context.workgroup_counts, *context.workgroup_size]
            if "clusters" in op.sizes:
                indices += [*(ids // size for ids, size in zip(blocks, cluster, strict=True)), *cluster]
            run_region(inner, [*map(varying_index, indices), *attributed_buffers(op, threads)])

        return launch(frame, operands, passed, run_team)

    return run


@interprets(host.WaitOp, host.RegistrationOp, host.SetDefaultDeviceOp)
def _nothing(op: Op) -> Kernel:
    return lambda *operands: _no_tokens(op)


@interprets(host.AllocOp)
def _allocate(op: host.AllocOp) -> Kernel:
    type, read_sizes = op.output.type, size_reader(op, op.dynamic_sizes)
    if getattr(type, "layout", None):
        raise Trap(f"allocates {type}, but the interpreter gives a device's buffers no layout")
    return lambda *xs: packed([undefined(op, filled_shape(type, read_sizes(xs)), type), *[None] * len(op.tokens)])


@interprets(host.DeallocOp, host.MemcpyOp, host.MemsetOp)
def _change(op: host.AsyncOp) -> Kernel:
    def run(*operands: Any) -> Any:
        buffer, *rest = operands[len(op.dependencies) :]
        if isinstance(op, host.MemcpyOp):
            assign(buffer, *rest)
        elif isinstance(op, host.MemsetOp):
            store(buffer, ..., *rest)
        else:
            active_watch().freed(op, buffer)
        return _no_tokens(op)

    return run
