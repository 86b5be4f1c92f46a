"""Branches, loops, scans, sequences and optional values."""

from __future__ import annotations

import numpy as np

from tensorc.fuzzer.models.drafts import Nature, Size, Tensor, need, replaced
from tensorc.fuzzer.models.numbers import ANY, BOOL, F16, F32, F64, I32, I64, SPECIAL
from tensorc.fuzzer.models.onnx.steps.movement import parts
from tensorc.fuzzer.models.onnx.text import code_of
from tensorc.fuzzer.models.onnx.writer import Writer, step

_CONTROL = ("If", "Loop")
_KEEP_SHAPES = ("Neg", "Abs", "Identity", "Trilu", "ReverseSequence", "ScatterND", "Floor", "Add", "Where", *_CONTROL)
_KEEP_RANKS = (*_KEEP_SHAPES, "Slice", "Pad", "Tile", "Concat", "Transpose", "Mul")
_DTYPES = (F32, F32, F32, F64, F16, I32, I64)


def _inner_step(m: Writer, x: Tensor, *, keeps_shape: bool) -> Tensor:
    """An exact op on `x`, in a subgraph."""
    saved = m.op, m.nature, m.outputs, m.ops[:], m.is_exact
    for _ in range(6):
        with m.attempt():
            m.last = x
            need(m.take(step, m.pick(_KEEP_SHAPES if keeps_shape else _KEEP_RANKS)))
            y, m.last = m.last, None
            need(y.dtype == x.dtype and y.rank == x.rank and m.is_exact == saved[-1] and not m.is_closed)
            need(not keeps_shape or all(map(np.array_equal, x.shape, y.shape)))
            m.op, m.nature, m.outputs, m.ops, m.is_exact = saved
            return y
    return m.node("Identity", x)


def _condition(m: Writer, x: Tensor) -> Tensor:
    if x.rank and m.opset >= 9 and m.chance(0.4):
        size = m.node("Gather", m.node("Shape", x), m.constant(np.array(m.between(0, x.rank - 1))))
        return m.node(m.pick(("Equal", "Less", "Greater")), size, m.constant(np.array(m.between(0, 3))))
    return m.given([np.full(shape, m.chance(0.5)) for shape in [m.pick(((), (), (1,)))] * m.calls], 0.5)


@step("If", Nature.EXACT, weight=5)
def _if(m: Writer) -> list[Tensor]:
    x, count = m.first(_DTYPES, SPECIAL), m.between(1, 2)
    condition, branches = _condition(m, x), {}
    for name in ("then_branch", "else_branch"):
        with m.subgraph() as branches[name]:
            branches[name].outputs.extend(_inner_step(m, x, keeps_shape=m.chance(0.3)).name for _ in range(count))
    return m.several(m.op, [True] * count, condition, **branches)


@step("Loop", Nature.EXACT, weight=6)
def _loop(m: Writer) -> list[Tensor]:
    need(m.opset >= 9)
    x, grows = m.first(_DTYPES), m.chance(0.3)
    most, limit = m.scalar(m.each(1 - m.has_empties, 4)), m.scalar(m.each(0, 3))
    has_most = m.chance(0.8)
    starts = m.scalar(m.each(1 - m.has_empties, 1), BOOL) if not has_most or m.chance(0.6) else None
    index, goes, carried = (m.parameter(each) for each in (limit, m.constant(np.array(True)), x))
    with m.subgraph(index, goes, carried) as body:
        ends_early = not has_most or (starts is not None and m.chance(0.5))
        condition = m.node("Less", index, limit) if ends_early else m.node("Identity", goes)
        counted = m.node("Add", carried, m.node("Cast", index, to=code_of(x.dtype)))
        after = (
            m.node("Concat", counted, x, axis=m.axis(x.rank)) if grows else _inner_step(m, counted, keeps_shape=True)
        )
        # Without a trip, the specification leaves the other sizes of a scan output open.
        wanted = m.some([x if grows else counted, index], 0.5 * (not m.has_empties))
        scanned = [_inner_step(m, each, keeps_shape=grows) for each in wanted]
        body.outputs.extend(each.name for each in (condition, after, *scanned))
    return m.several(m.op, [True] * (1 + len(scanned)), most if has_most else None, starts, x, body=body)


@step("Scan", Nature.EXACT, weight=4)
def _scan(m: Writer) -> list[Tensor]:
    need(m.version >= 9)
    state, length, count = m.first(_DTYPES, ranks=(0, 1, 2)), m.size(1), m.between(1, 2)
    axes = [m.axis(state.rank + 1) if m.chance(0.4) else 0 for _ in range(count + 1)]
    shapes = [
        [*state.shape[: axis % (state.rank + 1)], length, *state.shape[axis % (state.rank + 1) :]] for axis in axes
    ]
    inputs = [m.operand(state.dtype, shape, constant=0.1) for shape in shapes[1:]]
    carried, *rows = (m.parameter(state) for _ in range(count + 1))
    with m.subgraph(carried, *rows) as body:
        after = m.node("Sub", rows[0], _inner_step(m, carried, keeps_shape=True))
        body.outputs.extend([after.name, m.node("Add", after, rows[-1]).name])
    options = {"scan_input_axes": axes[1:], "scan_output_axes": axes[:1]} if any(axes) else {}
    if m.chance(0.5):
        directions = [m.between(0, 1) for _ in axes]
        options |= {"scan_input_directions": directions[1:], "scan_output_directions": directions[:1]}
    return m.several(m.op, [True] * 2, state, *inputs, body=body, num_scan_inputs=count, **options)


@step("Optional OptionalHasElement OptionalGetElement", Nature.MOVES)
def _optional(m: Writer) -> Tensor:
    (held,) = m.unjudged("Optional", [True], m.first(_DTYPES, ANY))
    return m.node("OptionalGetElement" if m.op == "Optional" else m.op, held)


def _split(m: Writer, size: Size) -> tuple[Size, Tensor | None]:
    """The number of parts, and the input that asks for them."""
    each, count, form = m.each(1, 3), m.between(1, 3), m.pick(("units", "equal", "listed"))
    if form == "listed":
        return np.full(m.calls, count), m.vector(parts(m, size, count))
    return (-(-size // each), m.scalar(each)) if form == "equal" else (size, None)


@step("SequenceConstruct SequenceEmpty SequenceInsert SequenceErase SequenceAt SequenceLength", Nature.MOVES)
@step("SplitToSequence ConcatFromSequence", Nature.MOVES, weight=2)
@step("SequenceMap", Nature.EXACT)
def _sequence(m: Writer) -> Tensor:
    """Makes a sequence of tensors that differ along one axis, changes it, and takes a tensor out of it."""
    x = m.first(_DTYPES, ANY, (1, 2, 3), least=1)
    axis, one = m.axis(x.rank), [True]
    others = [m.operand(x.dtype, replaced(x.shape, axis, m.size(1)), ANY) for _ in range(2)]
    length, split = np.full(m.calls, 0 if m.op == "SequenceEmpty" else 2), None
    if is_split := m.op == "SplitToSequence" or (m.op.startswith(("Concat", "SequenceM")) and m.chance(0.6)):
        length, split = _split(m, x.shape[axis])
    inserts, erases = m.op in ("SequenceEmpty", "SequenceInsert") or m.chance(0.3), m.op == "SequenceErase"
    inserted_at = m.maybe(m.scalar(m.each(-length, length), m.pick((I32, I64)))) if inserts else None
    length = length + inserts
    erased_at = m.maybe(m.scalar(m.each(-length, length - 1)), 0.7) if erases else None
    taken_at = m.scalar(m.each(erases - length, length - erases - 1), m.pick((I32, I64)))
    with m.subgraph(element := m.parameter(x)) as body:
        body.outputs.append(m.node("Neg", element).name if m.op == "SequenceMap" else "")

    keeps = 1 if inserts or split is not None else m.flag()
    if is_split:
        (held,) = m.unjudged("SplitToSequence", one, x, split, axis=axis, keepdims=keeps)
    elif m.op == "SequenceEmpty":
        (held,) = m.unjudged(m.op, one, dtype=code_of(x.dtype))
    else:
        (held,) = m.unjudged("SequenceConstruct", one, x, others[0])
    (held,) = m.unjudged("SequenceInsert", one, held, others[1], inserted_at) if inserts else [held]
    (held,) = m.unjudged("SequenceErase", one, held, erased_at) if erases else [held]
    if m.op == "SequenceMap":
        need(not is_split or keeps != 0)
        (held,) = m.unjudged(m.op, one, held, body=body)
    if m.op == "SequenceLength":
        return m.node(m.op, held)
    if m.op == "SequenceAt" or (m.op != "ConcatFromSequence" and m.chance(0.4)):
        return m.node("SequenceAt", held, taken_at)
    stacks = is_split and split is None and not inserts and (keeps == 0 or m.chance(0.5))
    return m.node("ConcatFromSequence", held, axis=axis, new_axis=int(stacks))
