"""Sequences of tensors, for as long as they stay inside the graph."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node, Value
from tensorc.frontends.onnx.registry import imports
from tensorc.frontends.onnx.values.flow import Trip, loop
from tensorc.frontends.onnx.values.sequences import MOST_UNROLLED, Listed, Parts, TensorSequence


def _sequence(node: Node) -> TensorSequence:
    if not isinstance(value := node.value(0), TensorSequence):
        raise ar.BuildError(f"input 0 must be a sequence, but is {value}")
    return value


def _position(given: ar.Array, length: ar.Dim, last: ar.Dim) -> ar.Dim:
    """A negative one counts from the back."""
    position = ar.as_dim(given.item())
    ar.require(position >= -length, "the position is outside the sequence")
    ar.require(position <= last, "the position is outside the sequence")
    return ar.choose(position < 0, position + length, position)


@imports("SequenceEmpty")
def _empty(node: Node) -> Listed:
    return Listed(node.graph, node.dtype("dtype", ar.F32))


@imports("SequenceConstruct")
def _construct(node: Node) -> Listed:
    first, *others = node.inputs()
    if other := next((x.dtype for x in others if x.dtype is not first.dtype), None):
        raise ar.BuildError(f"the tensors must have one element type, but have {first.dtype} and {other}")
    return Listed(node.graph, first.dtype, (first, *others))


@imports("SequenceLength")
def _length(node: Node) -> ar.Array:
    return ar.from_scalars(node.graph, [_sequence(node).length], ar.I64, [])


@imports("SequenceAt")
def _at(node: Node) -> ar.Array:
    sequence = _sequence(node)
    return sequence.at(_position(node.input(1), sequence.length, sequence.length - 1))


@imports("SequenceInsert")
def _insert(node: Node) -> TensorSequence:
    sequence, given = _sequence(node), node.optional(2)
    length = sequence.length
    return sequence.inserted(length if given is None else _position(given, length, length), node.input(1))


@imports("SequenceErase")
def _erase(node: Node) -> TensorSequence:
    sequence, given = _sequence(node), node.optional(1)
    ar.require(sequence.length > 0, "the sequence is empty")
    last = ar.as_dim(sequence.length - 1)
    return sequence.erased(last if given is None else _position(given, sequence.length, last))


@imports("SplitToSequence")
def _split(node: Node) -> TensorSequence:
    x, split, keeps_axis = node.input(0), node.optional(1), node.flag("keepdims")
    axis = ar.axis_of(node.integer("axis"), x.rank)
    size, before, after = x.shape[axis], x.shape[:axis], x.shape[axis + 1 :]

    def cut(start: ar.Dim, length: ar.Dim) -> ar.Array:
        return ar.part(x, {axis: ar.Run(start, ar.checked_size(length, "the size of a part"))})

    # The specification has any split override keepdims. But PyTorch exports unbind with a split of 1, and ONNX Runtime
    # drops the axis for it.
    is_unbound = split is None or (split.rank == 0 and ar.is_one(ar.as_dim(split.item())))
    if is_unbound and not keeps_axis:
        return Parts(node.graph, x.dtype, size, (*before, *after), lambda at: ar.squeeze(cut(at, 1), axis))
    if split is None or split.rank == 0:
        step = 1 if split is None else ar.checked_size(split.item(), "the size of a part")
        ar.require(step > 0, "the size of a part must be positive")
        known = step if ar.surely(size % step == 0) else None

        def chunk(at: ar.Dim) -> ar.Array:
            return cut(at * step, ar.min_size(step, size - at * step) if known is None else step)

        return Parts(node.graph, x.dtype, ar.ceil_div(size, step), (*before, known, *after), chunk)
    if split.rank != 1 or not ar.is_integer(split.dtype):
        raise ar.BuildError(f"the split must be one integer or a vector of them, but is {split}")
    if isinstance(count := split.shape[0], int) and count <= MOST_UNROLLED:
        return Listed(node.graph, x.dtype, tuple(ar.split(x, axis, split.dims())))
    lengths = split.astype(ar.I64)
    are_valid = ar.reduce("min", (lengths >= 0) & (lengths <= size)).item()
    ar.require(are_valid & (ar.reduce("sum", lengths).item() == size), "the parts must add up to the size of the axis")
    starts = ar.accumulate("sum", lengths, 0, is_exclusive=True)
    return Parts(node.graph, x.dtype, count, (*before, None, *after), lambda at: cut(starts.at(at), lengths.at(at)))


@imports("ConcatFromSequence")
def _concatenate(node: Node) -> ar.Array:
    sequence, axis, stacks = _sequence(node), node.integer("axis"), node.flag("new_axis")
    ar.require(sequence.length > 0, "an empty sequence can't be joined")
    if (listed := sequence.listed()) is not None:
        return (ar.stack if stacks else ar.concatenate)(listed.elements, axis)

    def element(position: ar.Dim) -> ar.Array:
        return ar.unsqueeze(sequence.at(position), axis) if stacks else sequence.at(position)

    graph, first, zero = node.graph, element(0), ar.scalar(node.graph, 0, ar.I64)
    along, sizes = ar.axis_of(axis, first.rank), sequence.sizes or ()
    total = sequence.length * first.shape[along]
    if not stacks and sizes[along] is None:
        (total,) = ar.for_loop(graph, 0, sequence.length, [zero], lambda at, sum: [sum + element(at).shape[along]])

    def append(position: ar.Scalar, result: ar.Array, start: ar.Scalar) -> list[ar.Item]:
        x = element(position)
        for other in set(range(x.rank)) - {along}:
            ar.same_size(x.shape[other], result.shape[other], f"the joined tensors' sizes on axis {other}")
        return [ar.updated(result, {along: ar.Run(start, x.shape[along])}, x), start + x.shape[along]]

    result = ar.undefined(graph, [*first.shape[:along], total, *first.shape[along + 1 :]], first.dtype)
    joined: ar.Array = ar.for_loop(graph, 0, sequence.length, [result, zero], append)[0]
    return joined


@imports("SequenceMap")
def _map(node: Node) -> list[TensorSequence]:
    body, length = node.subgraph("body"), _sequence(node).length
    inputs = [node.value(position) for position in range(node.input_count)]
    for value in inputs:
        if isinstance(value, TensorSequence):
            length = ar.same_size(length, value.length, "the lengths of the sequences")
        elif not isinstance(value, ar.Array):
            raise ar.BuildError("each input must be a sequence or a tensor")

    def trip(position: ar.Dim, mapped: list[Value]) -> Trip:
        results = node.scope.call(body, [x.at(position) if isinstance(x, TensorSequence) else x for x in inputs])
        if not all(isinstance(result, ar.Array) for result in results):
            raise ar.BuildError("the outputs of the body must be tensors")
        return Trip([each.inserted(each.length, x) for each, x in zip(mapped, results, strict=True)])

    mapped: list[Value] = [Listed(node.graph, None)] * len(body.output)
    if not isinstance(length, int) or length > MOST_UNROLLED:
        return loop(node.graph, length, mapped, trip)
    for position in range(length):
        mapped = list(trip(position, mapped).carried)
    return mapped
