"""Adds a `@main` to a miscompile, so that any runner of MLIR can show it, with no inputs and no library to print."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tensorc.checking.dispatch_files import dense_elements
from tensorc.checking.inputs import Inputs
from tensorc.checking.reference import Reference
from tensorc.convention.dtypes import Array
from tensorc.convention.entry_points import entry_points
from tensorc.convention.outputs import differing_elements
from tensorc.dialects import arith
from tensorc.dialects.func import FuncOp
from tensorc.foreign.findings import Finding, Found, WrongOutput
from tensorc.foreign.running import parse_output, read_output, run_on_module
from tensorc.ir.diagnostics import Error
from tensorc.ir.symbols import symbol_table, unused_name
from tensorc.ir.types import MemRefType, TensorType, Type, VectorType, is_float, is_integer, is_scalar, spell_types
from tensorc.syntax.printer import print_ir

_MOST_ELEMENTS = 20_000
_END_OF_MODULE = re.compile(r"(?m)^\}")


def with_driver(finding: Finding) -> Finding | None:
    """None unless `@main` gives 0 as it stands, and after the command gives 1 or fails where the function does.

    A function of that name gets another.
    """
    evidence, module = finding.evidence, parse_output(finding.command, finding.ir, allow_unregistered=True)
    symbols = symbol_table(module)
    function = symbols.get(evidence.function) if evidence else None
    if not (evidence and isinstance(function, FuncOp)):
        return None
    inputs = [array for array, _ in evidence.inputs]
    if not _can_drive(function, inputs, evidence.output):
        return None
    spare = unused_name("tested", symbols)
    ir, message = (re.sub(r"@main(?![\w$.-])", f"@{spare}", text) for text in (finding.ir, finding.message))
    name = spare if evidence.function == "main" else evidence.function
    *_, end = _END_OF_MODULE.finditer(ir)
    driver = "".join(f"  {line}\n" for line in _driver(name, function, inputs, evidence.output))
    driven = replace(finding, ir=ir[: end.start()] + driver + ir[end.start() :], message=message)
    return replace(driven, evidence=replace(evidence, function=name)) if _shows_fault(driven) else None


def _can_drive(function: FuncOp, inputs: list[Array], output: WrongOutput | None) -> bool:
    types = function.function_type
    if len(inputs) != len(types.inputs) or sum(array.size for array in inputs) > _MOST_ELEMENTS:
        return False
    if not all(
        is_scalar(it) or isinstance(it, (TensorType, MemRefType, VectorType)) for it in (*types.inputs, *types.results)
    ):
        return False
    if output is None or output.place[0] not in ("result", "argument"):
        return output is None
    _, type = _value_of(function, output)
    return output.found.shape != output.expected.shape if output.element is None else is_integer(type) or is_float(type)


def _value_of(function: FuncOp, output: WrongOutput) -> tuple[str, Type]:
    types, (kind, index) = function.function_type, output.place
    return (f"%result{index}", types.results[index]) if kind == "result" else (f"%input{index}", types.inputs[index])


def _driver(name: str, function: FuncOp, inputs: list[Array], output: WrongOutput | None) -> Iterator[str]:
    types = function.function_type
    body: list[str] = []
    for index, (array, type) in enumerate(zip(inputs, types.inputs, strict=True)):
        if isinstance(type, MemRefType):
            data, plain = dense_elements(array, type), MemRefType(array.shape, type.element)
            yield f'memref.global "private" @{name}_input{index} : {plain} = {str(data).rpartition(" : ")[0]}'
            body += _cast(f"%input{index}", f"memref.get_global @{name}_input{index} : {plain}", plain, type)
        elif isinstance(type, TensorType):
            data = dense_elements(array, type)
            body += _cast(f"%input{index}", f"arith.constant {data}", data.type, type)
        elif isinstance(type, VectorType):
            body += [f"%input{index} = arith.constant {str(dense_elements(array, type)).rpartition(' : ')[0]} : {type}"]
        else:
            body += [f"%input{index} = {_constant(array, type)}"]
    results = ", ".join(f"%result{index}" for index in range(len(types.results)))
    arguments = ", ".join(f"%input{index}" for index in range(len(inputs)))
    call = f"func.call @{name}({arguments}) : ({spell_types(types.inputs)}) -> ({spell_types(types.results)})"
    body += [f"{results} = {call}" if results else call]
    body += _check(*_value_of(function, output), output) if output else ["%wrong = arith.constant false"]
    body += ["%passed = arith.constant 0 : i32", "%failed = arith.constant 1 : i32"]
    body += ["%status = arith.select %wrong, %failed, %passed : i32", "return %status : i32"]
    yield from ("func.func @main() -> i32 {", *(f"  {line}" for line in body), "}")


def _cast(name: str, definition: str, static: Type, type: Type) -> list[str]:
    if static is type:
        return [f"{name} = {definition}"]
    dialect = "memref" if isinstance(type, MemRefType) else "tensor"
    return [f"{name}_data = {definition}", f"{name} = {dialect}.cast {name}_data : {static} to {type}"]


def _constant(number: object, type: Type) -> str:
    return print_ir(arith.ConstantOp.of_bits(dense_elements(number, type).bits_at(0), type)).partition(" = ")[2].strip()


def _check(value: str, type: Type, output: WrongOutput) -> Iterator[str]:
    if output.element is None:
        axis = next(axis for axis, size in enumerate(output.expected.shape) if size != output.found.shape[axis])
        yield f"%axis = arith.constant {axis} : index"
        yield f"%found = {'memref' if isinstance(type, MemRefType) else 'tensor'}.dim {value}, %axis : {type}"
        yield f"%expected = arith.constant {output.expected.shape[axis]} : index"
        yield "%wrong = arith.cmpi ne, %found, %expected : index"
        return
    element, indices = type.element, ", ".join(f"%i{axis}" for axis in range(type.rank))
    if isinstance(type, VectorType):
        yield f"%found = vector.extract {value}{list(output.element)} : {element} from {type}"
    elif not is_scalar(type):
        yield from (f"%i{axis} = arith.constant {index} : index" for axis, index in enumerate(output.element))
        read = "memref.load" if isinstance(type, MemRefType) else "tensor.extract"
        yield f"%found = {read} {value}[{indices}] : {type}"
    found = value if is_scalar(type) else "%found"
    yield from _is_wrong(found, element, output.expected[output.element], output.found[output.element])


def _is_wrong(value: str, type: Type, expected: np.generic, found: np.generic) -> Iterator[str]:
    """A runner rounds in its own way, so a float is right if it is nearer to the expected value than the wrong."""
    if is_integer(type):
        yield f"%expected = {_constant(expected, type)}"
        yield f"%wrong = arith.cmpi ne, {value}, %expected : {type}"
        return
    right, wrong = float(expected.item()), float(found.item())
    if math.isnan(right):
        yield f"%wrong = arith.cmpf ord, {value}, {value} : {type}"
    elif right == wrong and differing_elements(np.asarray(expected), np.asarray(found)):
        yield f"%bits = arith.bitcast {value} : {type} to i{type.width}"
        yield f"%zero = arith.constant 0 : i{type.width}"
        yield f"%wrong = arith.cmpi {'sge' if math.copysign(1, right) < 0 else 'slt'}, %bits, %zero : i{type.width}"
    else:
        gap = abs(right - wrong) if math.isfinite(wrong) else max(1, abs(right))
        slack = gap / 2 if math.isfinite(right) else 0
        with np.errstate(all="ignore"):
            yield f"%least = {_constant(np.asarray(right - slack).astype(expected.dtype), type)}"
            yield f"%most = {_constant(np.asarray(right + slack).astype(expected.dtype), type)}"
        yield f"%low = arith.cmpf ult, {value}, %least : {type}"
        yield f"%high = arith.cmpf ugt, {value}, %most : {type}"
        yield "%wrong = arith.ori %low, %high : i1"


def _shows_fault(finding: Finding) -> bool:
    command = finding.command
    try:
        before = parse_output(command, finding.ir, allow_unregistered=True)
        text, finished = run_on_module(command, before)
        modules = before, read_output(command, text, finished.output)
        mains = [entry_points(module).get("main") for module in modules]
        outcomes = [Reference(main, foreign=True).trial(Inputs([])).outcome for main in mains if main]
    except (Error, Found):
        return False
    statuses = [
        [int(output.array) for place, output in outcome.outputs.items() if place[1] == "result"] for outcome in outcomes
    ]
    return statuses == [[0], [1] if finding.evidence and finding.evidence.output else []]
