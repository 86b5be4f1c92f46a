"""Entry points, through which the runtime calls public functions: `status entry(globals, threads, inputs, results)`.

`inputs` has an `abi.ARRAY` for each argument, each binding (as bytes), and then the push constants and the three
counts of workgroups, where the function takes those.
For each result, `results` gets a word each for its buffer, its rank and its sizes. The caller then owns the buffers.
A buffer view that is returned without being imported gives an i64: the position of the argument that it is.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.backend.cpu import abi
from tensorc.backend.cpu.frame import Frame, Unit
from tensorc.backend.cpu.lanes import Vector, points_of
from tensorc.backend.cpu.ops.buffers import allocate, allocate_bytes, byte_count, copy, require_allocated, spanned_bytes
from tensorc.backend.cpu.ops.calls import call
from tensorc.backend.cpu.ops.views import require_unless_empty
from tensorc.backend.cpu.overlaps import Span, WrittenMemory
from tensorc.backend.cpu.values import Translated, View, memory_type, register_type
from tensorc.backend.llvm.operands import INT32, INT64, POINTER, VOID, Operand, index, zero
from tensorc.convention.calls import fixed_axis_message
from tensorc.convention.signature import Signature, strided_overlap
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.dialects.iree.interface import WorkgroupCountOp
from tensorc.dialects.memref import admits_row_major, axes_by_stride, memref_type
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, I8, I32, I64, MemRefType, TensorType, Type, VectorType

_GLOBALS, _INPUTS, _RESULTS = (Operand(POINTER, name) for name in ("%globals", "%inputs", "%results"))
_THREADS = Operand(INT64, "%threads")


def define_entry(unit: Unit, name: str, function: FuncOp, signature: Signature) -> None:
    """Call this once every function is translated, so that the unit knows of all bindings."""
    type = function.function_type
    _check_signature(function, signature)
    frame = Frame(unit, name)
    b = frame.b
    frame.call, frame.stack_used = b.stack_slot(abi.CALL), index(0)
    b.store(b.aggregate(abi.CALL, [zero(POINTER), _THREADS, _GLOBALS]), frame.call)
    arrays = [_input_array(frame, position, input) for position, input in enumerate(_input_types(function, signature))]
    _check_workgroups(frame, function, signature, arrays)
    if any(signature.written):
        arrays = _kept_apart(frame, arrays, function, signature)
    arrays, others = arrays[: len(type.inputs)], arrays[len(type.inputs) :]
    _fill_tables(frame, signature, others)
    for argument, array in zip(function.body.arguments, arrays, strict=True):
        _check_sizes(frame, array, argument)
        frame.values[argument] = _from_array(frame, array, argument)
    results = [Value(result) for result in type.results]
    frame.bind(results, call(frame, function, frame.carriers(function.body.arguments)))
    for argument, array, parameter in zip(function.body.arguments, arrays, signature.arguments, strict=True):
        if parameter.is_written and frame.view(argument).pointer != array.pointer:
            copy(frame, frame.view(argument), array)
    words = [word for result in results for word in _export(frame, result, function)]
    for position, word in enumerate(words):
        b.store(word, b.advance(_RESULTS, INT64, position))
    b.jump(frame.exit, [index(0)])
    status = frame.enter_exit()
    b.call_external("tensorc_end_call", VOID, frame.call, status)
    b.leave(status)
    frame.define(INT64, [_GLOBALS, _THREADS, _INPUTS, _RESULTS], linkage="external", is_glue=True)


def _check_signature(function: FuncOp, signature: Signature) -> None:
    """A call is checked against the signature alone, so the function may not assume more."""
    type = function.function_type
    if not signature.workgroups and any(isinstance(op, WorkgroupCountOp) for op in function.walk()):
        raise function.error("needs its caller to say how many workgroups there are, but is called with no such counts")
    passed = [parameter.type for parameter in signature.arguments]
    for givers, takers in ((passed, type.inputs), (type.results, signature.results)):
        if [(t.rank, t.element_bytes) for t in givers] != [(t.rank, t.element_bytes) for t in takers]:
            raise function.error(f"has the type {type}, but is called as {signature}")
    for given, taken in zip(passed, type.inputs, strict=True):
        if any(size not in (own, DYNAMIC) for own, size in zip(given.shape, taken.shape, strict=True)):
            raise function.error(f"takes {taken}, but is called with {given}")


def _check_workgroups(frame: Frame, function: FuncOp, signature: Signature, inputs: Sequence[View]) -> None:
    """A C caller's counts come here unchecked."""
    b = frame.b
    for axis, default in enumerate(signature.workgroups):
        count = b.load(INT32, b.advance(inputs[-1].pointer, INT32, axis))
        if default == 1:
            failure = abi.Failure(function.location, fixed_axis_message(signature, "xyz"[axis]))
            frame.require(b.compare("eq", count, 1), failure)
        elif not signature.results:
            b.leave_unless(b.compare("ne", count, 0), frame.exit, [index(0)])


def _input_types(function: FuncOp, signature: Signature) -> list[Type]:
    words = (TensorType([count], I32) for count in (signature.constant_count, len(signature.workgroups)) if count)
    return [*function.function_type.inputs, *[TensorType([DYNAMIC], I8)] * len(signature.bindings), *words]


def _input_array(frame: Frame, position: int, type: Type) -> View:
    b = frame.b
    array = b.advance(_INPUTS, abi.ARRAY, position)
    memory, sizes = (b.load(POINTER, b.field(array, abi.ARRAY, field)) for field in range(2))
    shape = [
        b.load(INT64, b.advance(sizes, INT64, axis)) if size == DYNAMIC else index(size)
        for axis, size in enumerate(type.shape)
    ]
    return View.contiguous(b, type.element, memory, shape)


def _kept_apart(frame: Frame, arrays: Sequence[View], function: FuncOp, signature: Signature) -> list[View]:
    """The compiler assumes that an input which the function doesn't write never changes."""
    b, types, kept = frame.b, _input_types(function, signature), list(arrays)
    # The rest are read before anything is written.
    spans = {
        position: Span(array.pointer, byte_count(b, array.element, array.sizes))
        for position, (array, type) in enumerate(zip(arrays, types, strict=True))
        if isinstance(type, (MemRefType, TensorType))
    }
    written = {position: spans[position] for position, is_written in enumerate(signature.written) if is_written}
    memory = WrittenMemory(frame, list(written.values()))
    for position, span in spans.items():
        type = types[position]
        if position not in written:
            kept[position] = arrays[position]._replace(pointer=memory.apart(span, type, function.location))
        elif isinstance(type, MemRefType) and not admits_row_major(type) and len(written) > 1:
            failure = abi.Failure(function.body.arguments[position].location, strided_overlap(position, type))
            frame.require(b.compare("sle", memory.overlap_count(span), 1), failure)
    return kept


def _fill_tables(frame: Frame, signature: Signature, arrays: Sequence[View]) -> None:
    """`arrays` are the inputs after the arguments."""
    b, positions, remaining = frame.b, frame.unit.bindings, iter(arrays)
    bindings = b.stack_slot(abi.BINDING, len(positions))
    for binding, array in zip(signature.bindings, remaining, strict=False):
        if binding.slot in positions:
            entry = b.aggregate(abi.BINDING, [array.pointer, array.sizes[0]])
            b.store(entry, b.advance(bindings, abi.BINDING, positions[binding.slot]))
    b.store(bindings, b.field(frame.call, abi.CALL, abi.CALL_BINDINGS))
    for field, words in ((abi.CALL_CONSTANTS, signature.constant_count), (abi.CALL_WORKGROUPS, signature.workgroups)):
        if words:
            b.store(next(remaining).pointer, b.field(frame.call, abi.CALL, field))


def _check_sizes(frame: Frame, array: View, argument: Value) -> None:
    """The proofs that spare run-time checks rely on this. An empty array has any other sizes at no cost."""
    b = frame.b
    if sizes := [b.extremum("umax", array.sizes[axis], 1) for axis in argument.type.dynamic_axes]:
        failure = abi.Failure(argument.location, f"argument {argument.index} has impossibly large sizes")
        frame.require(b.compare("ule", byte_count(b, I8, sizes), LARGEST_SIZE), failure)


def _from_array(frame: Frame, array: View, argument: Value) -> Translated:
    b, type = frame.b, argument.type
    if isinstance(type, MemRefType):
        return array.as_type(b, type) if admits_row_major(type) else _strided_copy(frame, array, argument)
    if not isinstance(type, VectorType):
        return index(argument.index) if type is BUFFER_VIEW else array.load(b, ())
    layout = frame.layout(type.shape)
    segments = [zero(register_type(type.element).with_lanes(layout.width))] * layout.segment_count
    for point in points_of(type.shape):
        number, lane = layout.place(point or (0,))
        segments[number] = b.insert_lane(segments[number], array.load(b, frame.operands(point)), lane)
    return Vector(layout, segments)


def _strided_copy(frame: Frame, array: View, argument: Value) -> View:
    """For a type that insists on other strides than the caller's."""
    b, type = frame.b, memref_type(argument)
    strides, span, are_apart = list(array.strides), index(1), []
    for axis in axes_by_stride(type):
        strides[axis] = span if type.strides[axis] == DYNAMIC else index(type.strides[axis])
        are_apart.append(b.binary("or", b.compare("sge", strides[axis], span), b.compare("eq", array.sizes[axis], 1)))
        span = b.add(span, b.multiply(b.subtract(array.sizes[axis], 1), strides[axis]))
    message = f"the strides of {type} leave no room for the elements of argument {argument.index}"
    require_unless_empty(frame, array, are_apart, abi.Failure(argument.location, message))
    view = array._replace(strides=strides)
    view = view._replace(pointer=allocate_bytes(frame, spanned_bytes(b, view), type, argument.location))
    copy(frame, array, view)
    return view


def _to_array(frame: Frame, result: Value, function: FuncOp) -> View:
    b, type, value = frame.b, result.type, frame.values[result]
    if isinstance(value, View):
        if value.strides == View.contiguous(b, type.element, value.pointer, value.sizes).strides:
            return value
        array = allocate(frame, type, value.sizes, function.location)
        copy(frame, value, array)
        return array
    type = I64 if type is BUFFER_VIEW else type
    slot = b.stack_slot(memory_type(type.element), type.count)
    array = View.contiguous(b, type.element, slot, frame.operands(type.shape))
    for point in points_of(type.shape):
        scalar = b.extract_lane(*value.lane(point or (0,))) if isinstance(value, Vector) else value
        array.store(b, scalar, frame.operands(point))
    return array


def _export(frame: Frame, result: Value, function: FuncOp) -> list[Operand]:
    array = _to_array(frame, result, function)
    count = byte_count(frame.b, array.element, array.sizes)
    service = "tensorc_export" if isinstance(result.type, MemRefType) else frame.unit.value_export
    buffer = frame.b.call_external(service, POINTER, frame.call, array.pointer, count)
    require_allocated(frame, buffer, count, result.type, function.location)
    return [buffer, index(len(array.sizes)), *array.sizes]
