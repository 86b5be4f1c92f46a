"""Spells the functions and ops that the programs are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

PROGRAMS: dict[str, Callable[[int], str]] = {}


def program(write: Callable[[int], str]) -> Callable[[int], str]:
    PROGRAMS[write.__name__] = write
    return write


def static_and_dynamic(write: Callable[[int, str], str]) -> Callable[[int, str], str]:
    """Registers a program twice. Its second parameter is the number of rows of its tensors."""
    PROGRAMS[f"{write.__name__}_static"] = partial(write, rows="8")
    PROGRAMS[f"{write.__name__}_dynamic"] = partial(write, rows="?")
    return write


class Value(NamedTuple):
    name: str
    type: str

    def __str__(self) -> str:
        return self.name

    @property
    def shape(self) -> list[str]:
        return self.type.removeprefix("tensor<").split("x")[:-1]


def tensor(*shape: object) -> str:
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


def names(values: Sequence[Value]) -> str:
    return ", ".join(value.name for value in values)


def types(values: Sequence[Value]) -> str:
    return ", ".join(value.type for value in values)


class Function:
    def __init__(self, header: str = "@main") -> None:
        self.header = header
        self.arguments: list[Value] = []
        self.lines: list[str] = []
        self._count = 0

    def fresh(self, type: str) -> Value:
        self._count += 1
        return Value(f"%v{self._count}", type)

    def argument(self, type: str) -> Value:
        self.arguments.append(self.fresh(type))
        return self.arguments[-1]

    def line(self, text: str) -> None:
        self.lines.append(text)

    def op(self, text: str, type: str) -> Value:
        value = self.fresh(type)
        self.line(f"{value} = {text}")
        return value

    def returning(self, *results: Value) -> str:
        arguments = ", ".join(f"{value}: {value.type}" for value in self.arguments)
        lines = [f"func.func {self.header}({arguments}) -> ({types(results)}) {{", *self.lines]
        return "\n  ".join([*lines, f"return {names(results)} : {types(results)}"]) + "\n}\n"

    def apply(self, name: str, *operands: Value) -> Value:
        """An op whose result has the type of its last operand."""
        return self.op(f"{name} {names(operands)} : {operands[-1].type}", operands[-1].type)

    def constant(self, number: float, type: str = "index") -> Value:
        spelt = f"dense<{float(number)}>" if type.startswith("tensor") else number
        return self.op(f"arith.constant {spelt} : {type}", type)

    def weights(self, seed: int, rows: int, columns: int) -> Value:
        data = [[float((seed + row * column) % 1009) for column in range(columns)] for row in range(rows)]
        return self.op(f"arith.constant dense<{data}> : {tensor(rows, columns)}", tensor(rows, columns))

    def compare(self, predicate: str, lhs: Value, rhs: Value) -> Value:
        return self.op(f"arith.cmpi {predicate}, {lhs}, {rhs} : {lhs.type}", "i1")

    def dim(self, value: Value, axis: int = 0) -> Value:
        return self.op(f"tensor.dim {value}, {self.constant(axis)} : {value.type}", "index")

    def rows(self, value: Value) -> Value | str:
        return self.dim(value) if value.shape[0] == "?" else value.shape[0]

    def zeros(self, *sizes: object) -> Value:
        type = tensor(*("?" if isinstance(size, Value) else size for size in sizes))
        empty = self.op(f"tensor.empty({names([size for size in sizes if isinstance(size, Value)])}) : {type}", type)
        return self.op(f"linalg.fill ins({self.constant(0.0, 'f32')} : f32) outs({empty} : {type}) -> {type}", type)

    def matmul(self, lhs: Value, rhs: Value) -> Value:
        init = self.zeros(self.rows(lhs), rhs.shape[1])
        operands = f"ins({lhs}, {rhs} : {lhs.type}, {rhs.type}) outs({init} : {init.type})"
        return self.op(f"linalg.matmul {operands} -> {init.type}", init.type)

    def softmax(self, value: Value) -> Value:
        operands = f"ins({value} : {value.type}) outs({value} : {value.type})"
        return self.op(f"linalg.softmax dimension({len(value.shape) - 1}) {operands} -> {value.type}", value.type)

    def concat(self, values: Sequence[Value]) -> Value:
        rows = [value.shape[0] for value in values]
        type = tensor("?" if "?" in rows else sum(map(int, rows)), *values[0].shape[1:])
        return self.op(f"tensor.concat dim(0) {names(values)} : ({types(values)}) -> {type}", type)

    def slice(self, value: Value, first: object, rows: object) -> Value:
        type = tensor("?" if isinstance(rows, Value) else rows, value.shape[1])
        window = f"[{first}, 0] [{rows}, {value.shape[1]}] [1, 1]"
        return self.op(f"tensor.extract_slice {value}{window} : {value.type} to {type}", type)

    def update(self, value: Value, first: object, part: Value) -> Value:
        window = f"[{first}, 0] [{self.rows(part)}, {part.shape[1]}] [1, 1]"
        return self.op(f"tensor.insert_slice {part} into {value}{window} : {part.type} into {value.type}", value.type)

    def call(self, callee: str, value: Value) -> Value:
        return self.op(f"func.call @{callee}({value}) : ({value.type}) -> {value.type}", value.type)

    def loop(self, trips: Value, inits: Sequence[Value], body: Callable[..., Sequence[Value]]) -> list[Value]:
        zero, one = self.constant(0), self.constant(1)
        results, carried = ([self.fresh(value.type) for value in inits] for _ in range(2))
        bound = ", ".join(f"{value} = {init}" for value, init in zip(carried, inits, strict=True))
        header = f"{self.fresh('index')} = {zero} to {trips} step {one} iter_args({bound})"
        self.line(f"{names(results)} = scf.for {header} -> ({types(inits)}) {{")
        self.line(f"scf.yield {names(body(*carried))} : {types(inits)} }}")
        return results

    def branch(self, condition: Value, changed: Callable[[Value], Value], value: Value) -> Value:
        result = self.op(f"scf.if {condition} -> {value.type} {{", value.type)
        self.line(f"scf.yield {changed(value)} : {value.type} }} else {{ scf.yield {value} : {value.type} }}")
        return result
