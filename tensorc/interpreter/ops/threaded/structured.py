"""Structured ops, which run as one generic with another parallel loop for the threads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from tensorc.dialects import linalg
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.lanes import takes_lanes
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Role, interprets_threads, packed
from tensorc.interpreter.threads.accesses import read_whole, write_whole
from tensorc.interpreter.threads.lockstep import nested_roles, run_by, running
from tensorc.interpreter.threads.values import Stacked, Unbatched, Varying, bare, is_memory, stacked
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Block, Region, Value
from tensorc.ir.types import DYNAMIC, TensorType, is_scalar


def _lifted(op: linalg.StructuredOp, varies: Sequence[bool], captured: Sequence[Value]) -> tuple[Kernel, list[Value]]:
    """`varies` is for the inputs and then the captured values. Also gives what stands for the uniform ones of those.

    The captured scalars that vary become inputs. The new loop is the last, so that `linalg.index` keeps its meaning.
    """
    loops, count = op.num_loops, op.num_inputs
    extra = [value for value, is_varying in zip(captured, varies[count:], strict=True) if is_varying]
    copies = {value: Value(value.type) for value in captured if value not in extra}
    stand_ins, arguments = list(copies.values()), [*op.body.arguments[:count], *extra, *op.body.arguments[count:]]
    body = Block(value.type for value in arguments)
    copies.update(zip(arguments, body.arguments, strict=True))
    for inner in op.body:
        body.insert(inner.clone(copies))
    sources = [*op.inputs, *extra, *op.inits]
    indices = [*(map.results for map in op.input_maps), *[()] * len(extra), *(map.results for map in op.init_maps)]
    has_threads = [*varies[:count], *[True] * (len(extra) + len(op.inits))]
    operands, maps = [], []
    for value, results, has_them in zip(sources, indices, has_threads, strict=True):
        operands.append(Value(TensorType([DYNAMIC] * has_them + list(value.type.shape), value.type.element)))
        maps.append(AffineMap(loops + 1, [*[dim(loops)] * has_them, *results]))
    split, iterators = count + len(extra), [*op.iterator_types, linalg.PARALLEL]
    generic = linalg.GenericOp(operands[:split], operands[split:], maps, iterators, Region(body))
    generic.location = op.location
    return kernel_of(generic), stand_ins


@interprets_threads(linalg.StructuredOp)
def _structured(op: linalg.StructuredOp) -> Kernel | None:
    captured, count = op.captured_values(), op.num_inputs
    # Writing back all of a memref is right only if the op covers it.
    is_covered = op.is_on_tensors or all(map.is_projected_permutation for map in op.init_maps)
    if not is_covered or not takes_lanes(op.body) or nested_roles(op) - {Role.DATA, Role.CONTROL}:
        return None
    are_memory = [is_memory(value.type) for value in op.operands]
    are_read = [argument.is_used for argument in op.body.arguments]
    lifted = cache(lambda varies: _lifted(op, varies, captured))

    def run(frame: Frame, *operands: Any) -> Any:
        threads, outside = running(frame), [frame[value] for value in captured]
        if any(
            isinstance(x, Varying) and not is_scalar(value.type) for x, value in zip(outside, captured, strict=True)
        ):
            raise Unbatched
        parts = zip(operands, are_memory, are_read, strict=True)
        given = [read_whole(threads, x, is_read) if is_one else x for x, is_one, is_read in parts]
        if not any(isinstance(each, Varying) for each in (*given, *outside)):
            raise Unbatched
        kernel, stand_ins = lifted(tuple(isinstance(each, Varying) for each in (*given[:count], *outside)))
        inner = Frame(frame.context)
        inner.update(zip(stand_ins, (each for each in outside if not isinstance(each, Varying)), strict=True))
        inputs = map(bare, (*given[:count], *(each for each in outside if isinstance(each, Varying))))
        with run_by(frame.context, threads, is_lockstep=False):
            outcome = kernel(inner, *inputs, *(stacked(init, threads.count) for init in given[count:]))
        results = [Stacked(array) for array in ([outcome] if len(op.inits) == 1 else outcome)]
        for view, result in zip(() if op.is_on_tensors else operands[count:], results, strict=False):
            write_whole(threads, view, result)
        return packed(results)

    return run
