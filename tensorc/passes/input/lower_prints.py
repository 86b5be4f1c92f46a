"""Rewrites every print as loops around `runner.print`, which shows one number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tensorc.dialects import arith, complex, memref, runner, vector
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.iree.dispatch_tensor import StoreToBufferOp
from tensorc.dialects.runner import LibraryPrint, RunnerPrintOp, library_print
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import F32, ComplexType, MemRefType, VectorType, is_narrow_float
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_range, update_if
from tensorc.transforms.input.assertions import compare
from tensorc.transforms.input.casts import erase_unused_casts, ranked_source


def _print_text(builder: Builder, text: str) -> list[Value]:
    return builder.insert(RunnerPrintOp(text)).results if text else []


def _print_element(builder: Builder, value: Value, form: str) -> None:
    if isinstance(value.type, ComplexType):
        for text, part in (("(", complex.ReOp), (",", complex.ImOp)):
            builder.insert(RunnerPrintOp(text, form, builder.emit(part.create([value], [value.type.part]))))
        _print_text(builder, ")")
    else:
        value = builder.emit(arith.ExtFOp(value, F32)) if is_narrow_float(value.type) else value
        builder.insert(RunnerPrintOp("", form, value))


def _print_elements(
    builder: Builder, buffer: Value, form: str, brackets: Sequence[str], separator: Callable[[int], str]
) -> None:
    """`separator` gets an axis. At rank 0 the one element has brackets too."""
    sizes = sizes_of(builder, buffer)

    def nest(point: list[Value]) -> list[Value]:
        if len(point) == len(sizes):
            _print_element(builder, builder.insert(memref.LoadOp(buffer, point)).output, form)
            return []

        def trip(position: Value, _: list[Value]) -> list[Value]:
            is_later = compare(builder, "ne", position, 0)
            update_if(builder, is_later, [], lambda: _print_text(builder, separator(len(point))))
            return nest([*point, position])

        _print_text(builder, brackets[0])
        for_range(builder, 0, sizes[len(point)], [], trip)
        return _print_text(builder, brackets[1])

    _print_text(builder, "" if sizes else brackets[0])
    nest([])
    _print_text(builder, "" if sizes else brackets[1])


def _print_array(builder: Builder, array: Value, known: LibraryPrint) -> None:
    buffer, rank = array, array.type.rank
    if not isinstance(array.type, MemRefType):
        buffer = builder.insert(memref.AllocOp(sizes_of(builder, array), array.type.element)).output
        builder.insert(StoreToBufferOp(array, buffer))
    address = builder.insert(memref.ExtractAlignedPointerOp(buffer)).output
    view = builder.insert(memref.ExtractStridedMetadataOp(buffer))
    builder.insert(RunnerPrintOp(f"{known.text}base@ = ", "address", address))
    builder.insert(RunnerPrintOp(f" rank = {rank} offset = ", "layout", view.offset))
    for name, form, numbers in (("sizes", "size", view.sizes), ("strides", "layout", view.strides)):
        _print_text(builder, f" {name} = [")
        for axis, number in enumerate(numbers):
            builder.insert(RunnerPrintOp(", " if axis else "", form, number))
        _print_text(builder, "]")
    if known.shows_data:
        _print_text(builder, " data = \n")
        _print_elements(
            builder, buffer, known.form, "[]", lambda axis: ", " + "\n" * (axis < rank - 1) + " " * (axis + 1)
        )
    _print_text(builder, "\n")


@pattern
def lower_vector_print(op: vector.PrintOp, rewriter: Rewriter) -> None:
    """A vector goes through memory, so that the code doesn't grow with it."""
    if (source := op.source) is not None:
        type, form = source.type, runner.form_of(source.type.element)
        if isinstance(type, VectorType):
            buffer = rewriter.insert(memref.AllocaOp(type.shape, type.element)).output
            origin = arith.index_values(rewriter, [0] * type.rank)
            rewriter.insert(vector.TransferWriteOp(source, buffer, origin, AffineMap.identity(type.rank)))
            _print_elements(rewriter, buffer, form, ("( ", " )"), lambda axis: ", ")
        else:
            _print_element(rewriter, source, form)
    _print_text(rewriter, op.ending)
    rewriter.erase(op)


@pattern
def lower_library_call(op: CallLike, rewriter: Rewriter, *, library: dict[str, LibraryPrint]) -> Declined | None:
    known = library.get(op.callee)
    if known is None:
        return Declined("the callee is not a printing function of the runner libraries", is_routine=True)
    if not op.arguments:
        _print_text(rewriter, known.text)
    elif not known.is_array:
        _print_element(rewriter, op.arguments[0], known.form)
    elif array := ranked_source(op.arguments[0]):
        _print_array(rewriter, array, known)
    else:
        return Declined("no cast in this function shows the argument's rank")
    rewriter.erase(op)
    return None


@dataclass(frozen=True)
class LowerPrints(Pass, name="lower-prints", anchor=ModuleOp):
    """Rewrites vector.print, and calls of printMemrefF32 and its kin, as loops that print one number at a time."""

    def run(self, module: ModuleOp) -> None:
        functions = (op for op in module.body if isinstance(op, FunctionLike))
        library = {function.sym_name: known for function in functions if (known := library_print(function))}
        if apply_once(module, [lower_vector_print, lower_library_call.bind(library=library)]):
            erase_unused_casts(module)
