"""Named ops: structured ops whose maps, iterators and body follow from their name and attributes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar, Self

from tensorc.dialects import arith
from tensorc.dialects.linalg.definitions import DEFINITIONS, OLDER_DEFINITIONS, Definition, multiply_accumulate
from tensorc.dialects.linalg.scalars import BodyTypeError, compute, convert
from tensorc.dialects.linalg.structured import PARALLEL, REDUCTION, StructuredOp, YieldOp, result_types_for
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute
from tensorc.ir.builder import Builder
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import is_float, spell_result_types
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

SIGNED, UNSIGNED = "cast_signed", "cast_unsigned"
CAST = kinds.enum(SIGNED, UNSIGNED, mnemonic="linalg.type_fn")


class NamedOp(StructuredOp):
    """An op with one init, whose custom form leaves the body out."""

    @property
    def arity(self) -> int:
        """The number of inputs that the op takes."""
        raise NotImplementedError

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        """Builds the new element of the init from a scalar for each operand."""
        raise NotImplementedError

    @property
    def is_unsigned(self) -> bool:
        """Whether the op's `cast` attribute reads integers as unsigned."""
        return self.properties.get("cast") == UNSIGNED

    @classmethod
    def of(cls, inputs: Sequence[Value], init: Value, **properties: Any) -> Self:
        """Raises BodyTypeError where the op isn't defined for the operands' element types."""
        op = cls.create([inputs, [init]], result_types_for([init]), [Region()], **properties)
        try:
            op.regions[0].append(op.build_body())
        except BodyTypeError:
            op.erase()
            raise
        return op

    def build_body(self) -> Block:
        block = Block(value.type.element for value in self.operands)
        block.insert(YieldOp([self.compute(Builder(block), block.arguments)]))
        return block

    @classmethod
    def parse_attributes(cls, parser: Parser) -> dict[str, Attribute]:
        attributes = parser.attr_dict()
        if "maps" in cls.schema.fields and parser.accept("indexing_maps"):
            parser.expect("=")
            attributes["indexing_maps"] = parser.attribute()
        return attributes | parser.attr_dict()

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes = cls.parse_attributes(parser)
        inputs, inits = parser.operand_group("ins"), parser.operand_group("outs")
        attributes |= cls.parse_attributes(parser) if parser.peek("indexing_maps") else {}
        attributes |= parser.attr_dict()
        op = parser.with_attributes(cls.create([inputs, inits], parser.arrow_types(), [Region()]), attributes)
        op.location = parser.location(parser.op_start)
        for field in op.schema.attributes:
            if field.name not in op.properties:
                raise op.error(f"needs the attribute '{field.key}', {field.kind.description}")
        op.regions[0].append(op._checked_body())
        return op

    def print_attributes(self, printer: Printer, skip: Sequence[str] = ()) -> str:
        maps = self.properties.get("maps")
        text = f" indexing_maps = {printer.attribute(maps)}" if maps and maps != self.default_maps else ""
        return text + printer.attr_dict(self, ["maps", *skip])

    def print(self, printer: Printer) -> str:
        text = self.print_attributes(printer)
        text += printer.operand_group("ins", self.inputs) + printer.operand_group("outs", self.inits)
        return text + (f" -> {spell_result_types(self.result_types)}" if self.results else "")

    @property
    def default_maps(self) -> tuple[AffineMap, ...]:
        """The maps of an op that has no `indexing_maps` attribute."""
        return ()

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return self.properties.get("maps") or self.default_maps

    def verify_attributes(self) -> None:
        """Checks what the maps and iterators are made from."""

    def become(self, kind: type[StructuredOp], /, **properties: Any) -> None:
        """Gives this older op's place, operands and body to an op of today's."""
        op = kind.create([self.inputs, self.inits], self.result_types, [self.regions[0].take()], **properties)
        op.attributes.update(self.attributes)
        self.replace_with(op)

    def verify(self) -> None:
        self._checked_body()
        self.verify_attributes()
        super().verify()

    def _checked_body(self) -> Block:
        if self.segments != [self.arity, 1]:
            raise self.error(f"has {len(self.inputs)} inputs and {len(self.inits)} inits, but takes {self.arity} and 1")
        try:
            return self.build_body()
        except BodyTypeError as error:
            raise self.error(str(error)) from None


class DefinedOp(NamedOp):
    """An op from the table of definitions."""

    definition: ClassVar[Definition]

    @property
    def arity(self) -> int:
        return len(self.definition.operands) - 1

    @property
    def default_maps(self) -> tuple[AffineMap, ...]:
        return _maps_of(self.definition, self.properties.get("strides", ()), self.properties.get("dilations", ()))

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return self.definition.iterator_types

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        return self.definition.body(builder, scalars, self.is_unsigned)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        if "maps" in self.properties:
            properties["indexing_maps"] = self.indexing_maps
        else:
            attributes["linalg.memoized_indexing_maps"] = self.indexing_maps


_maps_of = lru_cache(maxsize=256)(Definition.maps)


class _StridedOp(DefinedOp):
    strides = Attr(kinds.INT_TENSOR, ())
    dilations = Attr(kinds.INT_TENSOR, ())

    def verify_attributes(self) -> None:
        count = len(self.definition.windows)
        for name, values in (("strides", self.strides), ("dilations", self.dilations)):
            if values and (len(values) != count or min(values) < 1):
                raise self.error(f"has the {name} {list(values)}, but takes {count} positive ones")


class _CastingOp(DefinedOp):
    cast = Attr(CAST, SIGNED, shows_default=False)


class _RemappableOp(_CastingOp):
    maps = Attr(kinds.MAPS, (), key="indexing_maps")

    def verify_attributes(self) -> None:
        for index, (map, default) in enumerate(zip(self.maps, self.default_maps, strict=False)):
            is_init = index == self.arity
            if (
                not map.is_projected_permutation
                or not map.dims <= default.dims
                or (is_init and map.dims < default.dims)
            ):
                change = "transpose" if is_init else "transpose or broadcast"
                raise self.error(f"map #{index} is {map}, but may only {change} {default}")


class ContractOp(NamedOp, name="linalg.contract"):
    """A sum of products with any transposes and broadcasts. The loops that the init lacks are summed over."""

    maps = Attr(kinds.MAPS, key="indexing_maps")
    cast = Attr(CAST, SIGNED, shows_default=False)
    arity = 2

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return _summed_outside(self.maps[-1])

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        return multiply_accumulate(builder, scalars, self.is_unsigned)

    def verify_attributes(self) -> None:
        if len(self.maps) != 3 or not all(map.is_projected_permutation for map in self.maps):
            raise self.error(f"has the maps {list(self.maps)}, but takes three projected permutations")


class ScaledContractOp(NamedOp, name="linalg.scaled_contract"):
    """A `linalg.contract` in which a scale follows each input. A scale's map may divide a loop into blocks."""

    maps = Attr(kinds.MAPS, key="indexing_maps")
    cast = Attr(CAST, SIGNED, shows_default=False)
    arity = 4

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return _summed_outside(self.maps[-1])

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        total = scalars[-1]
        if not is_float(total.type):
            raise BodyTypeError(f"sums in {total.type}, but needs floats")

        def scaled(value: Value, scale: Value) -> Value:
            if value.type.width > total.type.width:
                raise BodyTypeError(f"has an input of {value.type}, which is wider than its sum of {total.type}")
            if is_float(value.type) and is_float(scale.type) and value.type.width < total.type.width:
                return builder.insert(arith.ScalingExtFOp([value, scale], [total.type])).output
            factors = [convert(builder, factor, total.type, self.is_unsigned) for factor in (value, scale)]
            return compute(builder, "mul", *factors)

        return compute(builder, "add", total, compute(builder, "mul", scaled(*scalars[:2]), scaled(*scalars[2:4])))

    def verify_attributes(self) -> None:
        if len(self.maps) != 5 or not all(map.is_projected_permutation for map in self.maps[::2]):
            raise self.error("takes five maps, and projected permutations for the inputs and the init")
        for source, scale in (self.maps[:2], self.maps[2:4]):
            if not scale.dims <= source.dims:
                raise self.error(f"has the scale map {scale}, which uses a loop that {source} doesn't")


def _summed_outside(init_map: AffineMap) -> tuple[str, ...]:
    return tuple(PARALLEL if loop in init_map.dims else REDUCTION for loop in range(init_map.num_dims))


class _OlderProductOp(_CastingOp):
    """A product whose transposition or cast was in its name."""

    def upgrade(self) -> None:
        verify(self)
        kind = DEFINED_OPS["batch_matmul" if self.definition.name.startswith("batch") else "matmul"]
        if self.definition.name.endswith("unsigned"):
            self.become(kind, cast=UNSIGNED)
        else:
            self.become(kind, cast=self.cast, maps=self.indexing_maps)


def _define(definition: Definition) -> type[DefinedOp]:
    bases = {"": DefinedOp, "strides": _StridedOp, "maps": _RemappableOp, "older": _OlderProductOp}
    base = bases[definition.attributes]
    class_name = f"{definition.name.title().replace('_', '')}Op"
    namespace = {"__doc__": definition.summary, "__module__": __name__, "definition": definition}
    return type(class_name, (base,), namespace, name=f"linalg.{definition.name}")


DEFINED_OPS = {definition.name: _define(definition) for definition in (*DEFINITIONS, *OLDER_DEFINITIONS)}
"""The class of each op in the table, by its name without the dialect."""
