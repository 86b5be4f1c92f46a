"""Values, ops, blocks and regions: the structure that every dialect shares."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from tensorc.ir.attributes import Attribute
from tensorc.ir.diagnostics import UNKNOWN_LOCATION, DiagnosticError, Location, error_at
from tensorc.ir.registry import Registry
from tensorc.ir.schema import Schema
from tensorc.ir.types import DYNAMIC, Type

OpT = TypeVar("OpT", bound="Op")

REGISTERED_OPS: Registry[type[Op]] = Registry()
"""Op classes by every name that they are read under."""

_NO_LOCATIONS: Mapping[Value, Location] = {}
_assign = object.__setattr__


class Value:
    """An op's result or a block's argument. `index` is its position among those."""

    __slots__ = ("_owner_block", "_users", "defining_op", "index", "type")

    type: Type
    index: int
    defining_op: Op | None
    _owner_block: Block | None
    _users: dict[Op, int]
    """Counting uses by op, and not by operand position, keeps edits to operand lists cheap."""

    def __init__(self, type: Type, owner: Op | Block | None = None, index: int = 0) -> None:
        # This is the hottest constructor, and a new value has no findings for `__setattr__` to drop.
        is_result = isinstance(owner, Op)
        _assign(self, "type", type)
        _assign(self, "index", index)
        _assign(self, "defining_op", owner if is_result else None)
        _assign(self, "_owner_block", None if is_result else owner)
        _assign(self, "_users", {})

    if not TYPE_CHECKING:
        # A property would slow down each read of the type.
        def __setattr__(self, name: str, value: Any) -> None:
            _assign(self, name, value)
            if name in ("type", "index"):
                self.drop_findings()

    @property
    def block(self) -> Block:
        """The block that defines this value, or has it as an argument."""
        block = self.defining_op.parent if self.defining_op else self._owner_block
        assert block is not None, "the value is not in a block"
        return block

    @property
    def location(self) -> Location:
        owner = self.defining_op or (self._owner_block and self._owner_block.parent_op)
        return owner.location if owner else UNKNOWN_LOCATION

    @property
    def users(self) -> list[Op]:
        """Each op that uses this value, once. The list is a copy, so the IR may change under a loop over it."""
        return list(self._users)

    @property
    def uses(self) -> list[tuple[Op, int]]:
        """Each use, as the op and the position among its operands."""
        return [(op, index) for op in self._users for index, value in enumerate(op.operands) if value is self]

    @property
    def is_used(self) -> bool:
        return bool(self._users)

    @property
    def user_count(self) -> int:
        return len(self._users)

    @property
    def has_one_use(self) -> bool:
        return len(self._users) == 1 and sum(self._users.values()) == 1

    def defined_by(self, kind: builtins.type[OpT]) -> OpT | None:
        return self.defining_op if isinstance(self.defining_op, kind) else None

    def replace_uses_with(self, other: Value) -> None:
        if other is self:
            return
        users = self._users
        _assign(self, "_users", {})
        for op, count in users.items():
            if op.findings is not None:
                op.drop_findings()
            operands, index = op.operands, -1
            for _ in range(count):
                index = operands.index(self, index + 1)
                operands[index] = other
            other._users[op] = other._users.get(op, 0) + count

    def drop_findings(self) -> None:
        """Forgets what was worked out about this value, or by the ops that read its type or its constant."""
        owner = self._owner_block.parent_op if self._owner_block else self.defining_op
        for op in (owner, *self._users):
            if op is not None and op.findings is not None:
                op.drop_findings()

    def is_defined_inside(self, op: Op) -> bool:
        """Whether the definition is in one of `op`'s regions, at any depth."""
        parent = self.block.parent_op
        return parent is not None and op.contains(parent)

    def dominates(self, op: Op) -> bool:
        """Whether this value is defined before `op`, in its block or in one that encloses it."""
        anchor = self.block.ancestor_of(op)
        return anchor is not None and (self.defining_op is None or self.defining_op.is_before(anchor))

    def __repr__(self) -> str:
        origin = f"result {self.index} of {self.defining_op.name}" if self.defining_op else f"argument {self.index}"
        return f"<{origin}: {self.type}>"


Size = int | Value
"""An index that is either known or computed at run time."""


def static_size(size: Size) -> int:
    return size if isinstance(size, int) else DYNAMIC


class Effect(IntEnum):
    """What running an op does besides giving results. An op counts as the strongest effect that it has."""

    NONE = 0
    READ = 1
    """Reads memory: may be erased when unused, but not moved or merged."""
    ALLOCATE = 2
    """Makes a buffer: may be erased when unused, but not merged."""
    WRITE = 3
    """Writes memory, can fail, or is otherwise observable: never erased or reordered."""


class Op:
    """An operation. A subclass declares its fields (see `fields.py`) and syntax, and the rest follows from them."""

    __slots__ = (
        "_order",
        "attributes",
        "findings",
        "location",
        "next",
        "operands",
        "parent",
        "previous",
        "properties",
        "regions",
        "results",
        "segments",
        "successors",
    )

    name: ClassVar[str] = ""
    schema: ClassVar[Schema] = Schema()
    syntax: ClassVar[str | None] = None
    """The custom form (see `syntax/format.py`). An op that this can't describe defines `parse` and `print` instead."""
    effect: ClassVar[Effect | None] = Effect.WRITE
    """None means that the op's effect is that of the ops in its regions."""
    is_speculatable: ClassVar[bool] = False
    """Whether the op is harmless on any operands, so that it may run where the program wouldn't have run it."""
    is_constant: ClassVar[bool] = False
    is_commutative: ClassVar[bool] = False
    is_terminator: ClassVar[bool] = False
    is_isolated: ClassVar[bool] = False
    """Whether the op's regions can't use values from outside it."""
    is_known: ClassVar[bool] = True
    """False for the stand-in of an unknown op, whose blocks may end in any way and which may end any block."""
    is_symbol_table: ClassVar[bool] = False
    terminator: ClassVar[tuple[str, ...] | None] = ()
    """The names of the ops that may end this op's blocks: empty for any terminator, None where none is needed."""
    groups_equal_hints: ClassVar[bool] = False
    """Whether adjacent results with one name hint are printed together, as in `%sizes:2`."""
    prints_segments: ClassVar[bool] = True
    """False where the generic form omits `operandSegmentSizes`, and `infer_segments` splits the operands."""
    inherent_attributes: ClassVar[tuple[str, ...]] = ()
    """Attributes with no field, which the generic form shows among the properties."""
    derived_attributes: ClassVar[tuple[str, ...]] = ("operandSegmentSizes",)
    """Attributes that MLIR prints and that say nothing new. The parser drops them."""
    implied_terminator: ClassVar[str | None] = None
    """An op that MLIR's generic form has at the end of this op's block, and that is not kept."""
    least_generic_regions: ClassVar[int] = 0
    """MLIR shows an optional region that is absent as one with no blocks."""

    def __init_subclass__(cls, name: str | None = None, older_names: Sequence[str] = ()) -> None:
        cls.schema = Schema.of(cls)
        if name is not None:
            cls.name = name
            for spelling in (name, *older_names):
                REGISTERED_OPS[spelling] = cls

    def __init__(
        self,
        operands: Sequence[Any] = (),
        result_types: Iterable[Type] = (),
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        **properties: Any,
    ) -> None:
        """`operands` has an entry for each operand field, in order; `properties` go by the names of `Attr` fields."""
        schema = self.schema
        if schema.has_defaults:
            properties = schema.defaults | properties
        flat, segments = (operands, None) if schema.is_fixed else schema.flatten(operands, properties)
        self._assemble(flat, segments, result_types, regions, successors, properties)

    def _assemble(
        self,
        operands: Iterable[Value],
        segments: list[int] | None,
        result_types: Iterable[Type],
        regions: Iterable[Region],
        successors: Iterable[Block],
        properties: dict[str, Any],
    ) -> None:
        self.operands: list[Value] = list(operands)
        """Read freely; change only through `set_operand` or the op's fields."""
        self.segments = segments
        self.results: list[Value] = []
        for type in result_types:
            self.results.append(Value(type, self, len(self.results)))
        # Most ops have neither, and all empty tuples are one object, which keeps a walk out of main memory.
        self.regions = tuple(regions)
        self.successors = tuple(successors)
        self.properties = properties
        """Read freely; change only through `set_property` or the op's fields."""
        self.attributes: dict[str, Attribute] = {}
        """The attributes that the op's class doesn't declare, such as `lowering_config`."""
        self.location = UNKNOWN_LOCATION
        self.parent: Block | None = None
        self.previous: Op | None = None
        self.next: Op | None = None
        self._order = 0.0
        self.findings: dict[Value, dict[Any, Any]] | None = None
        """What an analysis has worked out about each of the op's values from the ops that lead to them."""
        for value in self.operands:
            value._users[self] = value._users.get(self, 0) + 1
        for region in self.regions:
            region.parent = self

    @classmethod
    def create(
        cls,
        operands: Sequence[Any] = (),
        result_types: Iterable[Type] = (),
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        **properties: Any,
    ) -> Self:
        """Builds the op from its parts, bypassing the inference in a subclass's constructor."""
        op = cls.__new__(cls)
        Op.__init__(op, operands, result_types, regions, successors, **properties)
        return op

    @classmethod
    def from_flat(
        cls,
        operands: Iterable[Value],
        segments: list[int] | None,
        result_types: Iterable[Type],
        regions: Iterable[Region],
        successors: Iterable[Block],
        properties: dict[str, Any],
    ) -> Self:
        """Builds the op from the parts that the generic form shows."""
        op = cls.__new__(cls)
        op._assemble(operands, segments, result_types, regions, successors, properties)
        return op

    # Hooks for dialects.

    def verify(self) -> None:
        """Raises `self.error(...)` where the op is invalid. Its fields and nested ops have been checked already."""

    def fold(self) -> Value | Op | Sequence[Value] | None:
        """Existing values that equal the results, or one simpler new op. Never changes this op."""
        return None

    def infer_types(self) -> Sequence[Type]:
        """The result types, for an op whose syntax doesn't spell them."""
        return ()

    @classmethod
    def infer_segments(cls, count: int) -> list[int] | None:
        """How `count` operands split among the fields where the generic form doesn't say."""
        return cls.schema.infer_segments(count)

    def tied_operand(self, result: Value) -> int | None:
        """The position of the operand that `result` is an updated version of, in destination-passing style."""
        return None

    def size_of(self, value: Value, axis: int) -> Size | tuple[Value, int] | None:
        """A dynamic size of a result or block argument of this op: a size at hand, or another value's axis."""
        tied = self.tied_operand(value) if value.defining_op is self else None
        return None if tied is None else (self.operands[tied], axis)

    @property
    def name_hint(self) -> str | tuple[str, ...] | None:
        """What the printer calls the results, together or one by one, in place of a number."""
        return None

    def declaration_of_symbol(self) -> Op | None:
        """A new op that declares the symbol which this one names, for a text that lacks it. The op may be invalid."""
        return None

    def keep_meaning_of_encodings(self) -> None:
        """Called before the encodings are dropped from this op's types, for one whose meaning depends on them."""

    def argument_hints(self) -> Sequence[str]:
        """What the printer calls the arguments of this op's regions."""
        return ()

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        """Changes what the generic form shows, where MLIR stores something else than this op's fields."""
        properties.update((name, attributes.pop(name)) for name in self.inherent_attributes if name in attributes)

    # Queries.

    @property
    def result(self) -> Value:
        (result,) = self.results
        return result

    @property
    def result_types(self) -> list[Type]:
        return [result.type for result in self.results]

    @property
    def parent_op(self) -> Op | None:
        block = self.parent
        return block.parent.parent if block is not None and block.parent is not None else None

    @property
    def block(self) -> Block:
        assert self.parent is not None, f"{self.name} is not in a block: it was erased, or never inserted"
        return self.parent

    @property
    def is_used(self) -> bool:
        for result in self.results:  # noqa: SIM110 - a generator costs more than the test, and every pass asks
            if result._users:
                return True
        return False

    def effects(self) -> Effect:
        """The strongest effect of this op and all that it holds."""
        if self.effect is not None:
            return self.effect
        strongest = Effect.NONE
        for op in self.children():
            if not op.is_terminator or op.regions:
                strongest = max(strongest, op.effects())
                if strongest is Effect.WRITE:
                    break
        return strongest

    @property
    def is_pure(self) -> bool:
        return self.effects() is Effect.NONE

    @property
    def is_dead(self) -> bool:
        return not self.is_used and not self.is_terminator and self.effects() is not Effect.WRITE

    def ancestors(self) -> Iterator[Op]:
        op = self.parent_op
        while op is not None:
            yield op
            op = op.parent_op

    @property
    def outermost(self) -> Op:
        """The op that holds this one and is in no other, which may be this one itself."""
        return [self, *self.ancestors()][-1]

    def enclosing(self, kind: type[OpT]) -> OpT | None:
        op = self.parent_op
        while op is not None and not isinstance(op, kind):
            op = op.parent_op
        return op

    def contains(self, other: Op) -> bool:
        """Whether `other` is this op or is nested in it."""
        op: Op | None = other
        while op is not None and op is not self:
            op = op.parent_op
        return op is self

    @property
    def order(self) -> float:
        """A key that sorts the ops of one block as they stand. It holds until the block changes."""
        if self.parent is not None and not self.parent._is_numbered:
            self.parent._number_ops()
        return self._order

    def is_before(self, other: Op) -> bool:
        """Whether this op comes before `other`, which is in the same block."""
        assert self.parent is other.parent
        return self.order < other._order

    def children(self) -> list[Op]:
        found = []
        for region in self.regions:
            for block in region.blocks:
                op = block.first
                while op is not None:
                    found.append(op)
                    op = op.next
        return found

    def walk(self) -> list[Op]:
        """This op and all that it holds, parents first. The list is a snapshot: an erased op has no `parent`."""
        found = [self]
        if self.regions:
            self._add_nested(found)
        return found

    def _add_nested(self, found: list[Op]) -> None:
        for region in self.regions:
            for block in region.blocks:
                op = block.first
                while op is not None:
                    found.append(op)
                    if op.regions:
                        op._add_nested(found)
                    op = op.next

    def find(self, kind: type[OpT]) -> Iterator[OpT]:
        """The nested ops of one class, skipping those that are erased during the loop."""
        return (op for op in self.walk()[1:] if isinstance(op, kind) and op.parent is not None)

    def captured_values(self) -> list[Value]:
        """The values from outside that this op's regions use, in order of first use."""
        if not self.regions:
            return []
        nested = self.walk()[1:]
        blocks = {block for op in (self, *nested) for region in op.regions for block in region.blocks}
        return list({value: None for op in nested for value in op.operands if value.block not in blocks})

    def used_values(self) -> list[Value]:
        """The operands, and then the captured values."""
        return [*self.operands, *self.captured_values()]

    def error(self, message: str) -> DiagnosticError:
        return error_at(self.location, f"'{self.name}' op {message}")

    # Changes.

    def define_results(self, types: Iterable[Type]) -> None:
        """Gives results to an op that was made without, because their types depend on its fields."""
        for type in types:
            self.results.append(Value(type, self, len(self.results)))

    def keep_findings(self) -> dict[Value, dict[Any, Any]]:
        """An analysis calls this on every op that it reads, since a change is passed on only through those."""
        if self.findings is None:
            self.findings = {}
        return self.findings

    def drop_findings(self) -> None:
        """Forgets what was worked out from this op, here and at the ops that it leads to."""
        pending = [self]
        while pending:
            op = pending.pop()
            if op.findings is not None:
                pending += (user for value in op.findings for user in value._users)
                op.findings = None
                if op.is_terminator and (owner := op.parent_op):
                    pending.append(owner)

    def set_property(self, name: str, value: Any) -> None:
        self.properties[name] = value
        self.drop_findings()
        for result in self.results:
            result.drop_findings()

    def set_operand(self, index: int, value: Value) -> None:
        if self.findings is not None:
            self.drop_findings()
        self._drop_use(self.operands[index])
        self.operands[index] = value
        value._users[self] = value._users.get(self, 0) + 1

    def splice_operands(self, start: int, count: int, values: Sequence[Value]) -> None:
        """Replaces `count` operands from `start` on. Fields call this, and keep `segments` right."""
        if self.findings is not None:
            self.drop_findings()
        for value in self.operands[start : start + count]:
            self._drop_use(value)
        self.operands[start : start + count] = values
        for value in values:
            value._users[self] = value._users.get(self, 0) + 1

    def _drop_use(self, value: Value) -> None:
        if value._users[self] == 1:
            del value._users[self]
        else:
            value._users[self] -= 1

    def detach(self) -> Self:
        """Takes the op out of its block, keeping its operands and results."""
        block = self.parent
        if block is not None:
            if self.previous:
                self.previous.next = self.next
            else:
                block.first = self.next
            if self.next:
                self.next.previous = self.previous
            else:
                block.last = self.previous
            self.parent = self.previous = self.next = None
        return self

    def erase(self) -> None:
        """Removes the op and all that it holds. Its results must be unused."""
        assert not self.is_used, f"{self.name} is erased while its results are used"
        self.detach()
        for op in self.walk() if self.regions else (self,):
            op.parent = None
            for value in op.operands:
                value._users.pop(op, None)

    def replace_with(self, other: Op) -> None:
        """Puts a new op in this one's place, with its location and its uses. Patterns use their `Rewriter` instead."""
        self.block.insert(other, self).location = self.location
        for old, new in zip(self.results, other.results, strict=True):
            old.replace_uses_with(new)
        self.erase()

    def move_before(self, anchor: Op) -> None:
        anchor.block.insert(self.detach(), anchor)

    def move_after(self, anchor: Op) -> None:
        self.detach()
        anchor.block.insert(self, anchor.next)

    def clone(self, mapping: dict[Value, Value] | None = None) -> Self:
        """A deep copy that reads its operands through `mapping`, to which it adds the values that it defines."""
        mapping = {} if mapping is None else mapping
        copy = self.from_flat(
            [mapping.get(value, value) for value in self.operands],
            self.segments and list(self.segments),
            [result.type for result in self.results],
            [region.clone(mapping) for region in self.regions] if self.regions else (),
            self.successors,
            dict(self.properties),
        )
        copy.location = self.location
        if self.attributes:
            copy.attributes.update(self.attributes)
        for result in self.results:
            mapping[result] = copy.results[result.index]
        return copy

    def __repr__(self) -> str:
        return f"<{self.name} at {self.location}>"


class Block:
    """Arguments, and a linked list of ops."""

    __slots__ = ("_is_numbered", "argument_locations", "arguments", "first", "last", "parent")

    def __init__(self, argument_types: Iterable[Type] = ()) -> None:
        self.arguments = [Value(type, self, index) for index, type in enumerate(argument_types)]
        self.argument_locations: Mapping[Value, Location] = _NO_LOCATIONS
        """Where the text had the arguments."""
        self._is_numbered = True
        self.first: Op | None = None
        self.last: Op | None = None
        self.parent: Region | None = None

    def __iter__(self) -> Iterator[Op]:
        """Iterates over a snapshot, skipping the ops that have left the block since."""
        ops, op = [], self.first
        while op is not None:
            ops.append(op)
            op = op.next
        return (op for op in ops if op.parent is self)

    @property
    def parent_op(self) -> Op | None:
        return self.parent.parent if self.parent else None

    @property
    def terminator(self) -> Op:
        assert self.last is not None and self.last.is_terminator, "the block has no terminator"
        return self.last

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    def without_terminator(self) -> list[Op]:
        return [op for op in self if not op.is_terminator]

    def ancestor_of(self, op: Op) -> Op | None:
        """The op in this block that is or holds `op`."""
        candidate: Op | None = op
        while candidate is not None and candidate.parent is not self:
            candidate = candidate.parent_op
        return candidate

    def add_argument(self, type: Type, index: int | None = None) -> Value:
        argument = Value(type, self)
        self.arguments.insert(len(self.arguments) if index is None else index, argument)
        self._number_arguments()
        return argument

    def erase_argument(self, argument: Value) -> None:
        assert not argument.is_used, "a block argument is erased while it is used"
        del self.arguments[argument.index]
        self._number_arguments()

    def _number_arguments(self) -> None:
        for index, argument in enumerate(self.arguments):
            if argument.index != index:
                argument.index = index

    def insert(self, op: OpT, before: Op | None = None) -> OpT:
        """Puts `op` before another op of this block, or at the end."""
        assert op.parent is None, f"{op.name} is in a block already"
        if op.is_terminator and (owner := self.parent_op):
            owner.drop_findings()
        after = before.previous if before else self.last
        op.parent, op.previous, op.next = self, after, before
        if after:
            after.next = op
        else:
            self.first = op
        if before:
            before.previous = op
            self._place_between(op, after._order if after else before._order - 2, before._order)
        else:
            self.last = op
            op._order = after._order + 1 if after else 0.0
        return op

    def _place_between(self, op: Op, low: float, high: float) -> None:
        # Builders insert many ops before one anchor, so each takes only a small part of the gap.
        op._order = low + (high - low) / 16
        if not low < op._order < high:
            self._is_numbered = False

    def _number_ops(self) -> None:
        for position, op in enumerate(self):
            op._order = float(position)
        self._is_numbered = True


class Region:
    __slots__ = ("blocks", "parent")

    def __init__(self, *blocks: Block) -> None:
        self.blocks: list[Block] = []
        self.parent: Op | None = None
        for block in blocks:
            self.append(block)

    @property
    def block(self) -> Block:
        """The entry block."""
        return self.blocks[0]

    def append(self, block: Block) -> Block:
        """Adds a block, taking it from the region that it was in."""
        if block.parent is not None:
            if owner := block.parent_op:
                owner.drop_findings()
            block.parent.blocks.remove(block)
        if self.parent is not None:
            self.parent.drop_findings()
        block.parent = self
        self.blocks.append(block)
        return block

    def insert_after(self, anchor: Block, blocks: Sequence[Block]) -> None:
        """Adds blocks as `append` does, but right after `anchor`."""
        at, end = self.blocks.index(anchor) + 1, len(self.blocks)
        for block in blocks:
            self.append(block)
        self.blocks[at:] = [*blocks, *self.blocks[at:end]]

    def take(self) -> Region:
        """A new region with this one's blocks, which leaves this one empty."""
        return Region(*self.blocks)

    def clone(self, mapping: dict[Value, Value] | None = None) -> Region:
        mapping = {} if mapping is None else mapping
        copies = {block: Block(block.argument_types) for block in self.blocks}
        for block, copy in copies.items():
            mapping.update(zip(block.arguments, copy.arguments, strict=True))
        for block, copy in copies.items():
            for op in block:
                copy.insert(op.clone(mapping)).successors = tuple(map(copies.__getitem__, op.successors))
        if len(copies) > 1:
            # A block may use a value of one that is written after it.
            for op in (inner for copy in copies.values() for outer in copy for inner in outer.walk()):
                for index, value in enumerate(op.operands):
                    if value in mapping:
                        op.set_operand(index, mapping[value])
        return Region(*copies.values())
