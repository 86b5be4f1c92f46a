"""A function under construction, and all that is known about its sizes at the place where it grows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from tensorc.analysis.integers.facts import Integers, is_number
from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.dialects import arith, cf, scf
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.sizes import dim_op
from tensorc.frontends.arrays.errors import NeverHoldsError
from tensorc.ir.attributes import DenseElements, DictAttr
from tensorc.ir.builder import Builder
from tensorc.ir.diagnostics import UNKNOWN_LOCATION, Location
from tensorc.ir.operation import Block, Op, OpT, Region, Value
from tensorc.ir.types import I1, INDEX, TensorType

T = TypeVar("T")


class Graph(Builder):
    """Appends ops to a function. An importer sets `location` before each node.

    An op with regions is inserted after they are built, so what they need from outside can still go ahead of it.
    """

    def __init__(self, location: Location = UNKNOWN_LOCATION, *, broadcasts_dynamic_sizes: bool = True) -> None:
        self.entry = Block()
        super().__init__(self.entry, location)
        self.broadcasts_dynamic_sizes = broadcasts_dynamic_sizes
        """False where the model was traced, so that only a static size of 1 is ever broadcast."""
        self.facts = Integers()
        self.input_attributes: list[DictAttr] = []
        self.named_sizes: dict[str, list[Value]] = {}
        """The dynamic sizes of the inputs, by the names that the model gives them."""
        self.variables: dict[str, Op] = {}
        """The globals that keep a value from one call to the next."""
        self._statements = self.entry
        self._scalar_blocks: list[Block] = []
        self._constants: dict[Hashable, Any] = {}
        self._memory: dict[Hashable, Any] = {}

    @property
    def is_in_body(self) -> bool:
        """Whether the ops being built run once for each element of an array."""
        return bool(self._scalar_blocks)

    def varies(self, value: Value) -> bool:
        """Whether a value is computed anew for each element."""
        return self.is_in_body and value.block in self._scalar_blocks

    def insert(self, op: OpT) -> OpT:
        if isinstance(op, arith.ConstantOp):
            return self._interned(op)
        is_movable = op.is_speculatable or any(isinstance(type, TensorType) for type in op.result_types)
        if self.is_in_body and not (is_movable and not any(map(self.varies, op.operands))):
            return super().insert(op)
        with self.outside_bodies():
            super().insert(op)
        if op.name.startswith(("arith.", "cf.")):
            self.facts.define(op)
        return op

    def _interned(self, op: OpT) -> OpT:
        """Constants stand at the start of the function, so that every region may use them."""
        value = op.properties["value"]
        is_weight = isinstance(value, DenseElements) and value.resource is not None
        known: OpT = op if is_weight else self._constants.setdefault(value, op)
        if known is op:
            self.entry.insert(op, self.entry.first).location = self.location
        return known

    def simplified(self, op: Op) -> Value:
        """Emits a scalar op. An integer or a condition that is known already is that value or a constant."""
        value = self.emit(op)
        made = value.defining_op
        if made is None or made.is_constant or self.varies(value):
            return value
        if value.type is I1:
            truth = self.facts.decide(value)
            return value if truth is None else arith.constant(self, truth, I1)
        if not is_number(value.type):
            return value
        known = self.facts.of(value)
        if known.number is not None:
            return arith.constant(self, known.number, value.type)
        return self.recall((known, value.type), lambda: value)

    def recall(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What `compute` gave for this key, if that was in a block that encloses the present one."""
        if key not in self._memory:
            self.facts.remember(self._memory, key, compute())
        found: T = self._memory[key]
        return found

    def recalled(self, key: Hashable) -> Any:
        return self._memory.get(key)

    def new_size(self, tensor: Value, axis: int) -> Value:
        """The size of an axis about which nothing is known."""
        size = self.insert(dim_op(tensor, arith.index_value(self, axis))).output
        self.facts.name(size, self.facts.atom(0, LARGEST_SIZE))
        return self.recall((self.facts.of(size), INDEX), lambda: size)

    def check(self, condition: Value, message: str) -> None:
        """Ends a call with `message` unless the condition holds. What follows may rely on it."""
        if arith.constant_int(condition) == 0 and not self.is_in_body:
            raise NeverHoldsError(message)
        self.emit_all(cf.AssertOp(condition, message))

    @contextmanager
    def region(self, block: Block, *, is_body: bool = False) -> Iterator[Block]:
        """Builds in a block that no op holds yet. What is learnt in there is forgotten afterwards."""
        outer, statements = self.block, self._statements
        self.block = block
        try:
            if is_body or self.is_in_body:
                self._scalar_blocks.append(block)
                try:
                    yield block
                finally:
                    self._scalar_blocks.pop()
            else:
                self._statements = block
                with self.facts.scope():
                    yield block
        except BaseException:
            discard(block)
            raise
        finally:
            self.block, self._statements = outer, statements

    @contextmanager
    def outside_bodies(self) -> Iterator[None]:
        """Builds ahead of the op whose body is being built, if there is one."""
        saved = self.block, self._scalar_blocks
        self.block, self._scalar_blocks = self._statements, []
        try:
            yield
        finally:
            self.block, self._scalar_blocks = saved

    @contextmanager
    def branch(self, condition: Value, truth: bool) -> Iterator[Block]:
        """Builds one side of an `scf.if`."""
        with self.region(Block()) as block:
            if not self.is_in_body:
                self.facts.learn(condition, truth)
            yield block

    def join(self, condition: Value, blocks: Sequence[Block], values: Sequence[Sequence[Value]]) -> list[Value]:
        """Ends the two sides of an `scf.if` with these values, and inserts it."""
        for block, yielded in zip(blocks, values, strict=True):
            block.insert(scf.YieldOp(yielded))
        types = [value.type for value in values[0]]
        return list(self.insert_here(scf.IfOp.create([condition], types, map(Region, blocks))).results)

    def insert_here(self, op: OpT) -> OpT:
        """Inserts an op with regions, which may use any value of the present block."""
        return super().insert(op)


def discard(block: Block) -> None:
    """Drops the ops of a block that no op will hold."""
    ModuleOp(regions=[Region(block)]).erase()
