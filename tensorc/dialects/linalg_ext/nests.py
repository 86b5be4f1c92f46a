"""Ops that have indexing maps, iterator types and a body, as a generic does."""

from __future__ import annotations

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.dialects.linalg.structured import PARALLEL, REDUCTION
from tensorc.dialects.linalg_ext.bodies import YIELD
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR, A_TENSOR_OR_MEMREF, Attr, Body, Operands
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, TensorType, is_scalar, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_ITERATORS = kinds.array_of(kinds.enum(PARALLEL, REDUCTION, mnemonic="iree_linalg_ext.iterator_type"))


class _NestOp(CompositeOp):
    sources = Operands()
    dests = Operands(A_TENSOR_OR_MEMREF)
    maps = Attr(kinds.MAPS, key="indexing_maps")
    iterators = Attr(_ITERATORS, key="iterator_types")
    body = Body()
    terminator = YIELD

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes = parser.attr_dict() | parser.attr_dict("attributes") | parser.attr_dict()
        operands = [parser.operand_group("ins"), parser.operand_group("outs")]
        region, types = parser.region(), parser.types() if parser.accept("->") else []
        return parser.with_attributes(cls.create(operands, types, [region]), attributes)

    def _print(self, printer: Printer, more: str, keyword: str | None) -> str:
        # IREE reads these only in this order.
        text = f"{{indexing_maps = {printer.attribute(self.maps)}"
        text += f", iterator_types = {printer.attribute(_ITERATORS.encode(self.iterators))}{more}}}"
        text += printer.attr_dict(self, self.properties, keyword)
        text += printer.operand_group("ins", self.inputs) + printer.operand_group("outs", self.inits)
        text += f" {printer.region(self.regions[0])}"
        return text + (f" -> {spell_types(self.result_types)}" if self.results else "")

    def verify_operands(self) -> None:
        if len(self.maps) != len(self.operands):
            raise self.error(f"has {len(self.maps)} indexing maps for {len(self.operands)} operands")
        for value in self.inputs:
            if not (is_scalar(value.type) or A_TENSOR_OR_MEMREF.accepts(value.type)):
                raise self.error(f"{self.spell_operand(value)} is {value.type}, but must be a tensor or a scalar")


class CustomOp(_NestOp, name="iree_linalg_ext.custom_op"):
    """Runs its body once, on whole tensors whose types have no sizes. The maps only say how IREE may tile it."""

    dests = Operands(A_TENSOR)

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return []

    def print(self, printer: Printer) -> str:
        return self._print(printer, "", "attributes")

    def verify_operands(self) -> None:
        super().verify_operands()
        for index, (value, map) in enumerate(zip(self.operands, self.maps, strict=True)):
            is_empty = not (map.num_dims or map.num_symbols or map.results)
            if not is_empty and (map.num_dims, len(map.results)) != (len(self.iterators), value.type.rank):
                raise self.error(
                    f"map #{index} is {map}, but must be empty or go from {len(self.iterators)} loops to {value.type}"
                )
        types = [value.type for value in self.operands]
        types = [type.with_shape([DYNAMIC] * type.rank) if isinstance(type, TensorType) else type for type in types]
        self.expect_body(self.body, types, types[len(self.inputs) :])


class ExpReductionOp(_NestOp, name="iree_linalg_ext.exp_reduction"):
    """A step of an online softmax: a generic whose first input is `2 ** (input - maximum)`.

    The first init is raised to that maximum beforehand, and those in `exp_reduced_operands` are rescaled to it.
    As in IREE, each result has just the loops of the operands that it depends on, and sees the other inits unchanged.
    """

    rescaled = Attr(kinds.INTS, key="exp_reduced_operands")

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(value, map.positions) for value, map in zip(self.operands, self.maps, strict=True)]

    def needed_by(self, result: int) -> tuple[list[Op], list[int]]:
        """The ops of the body that a result depends on, and the positions of such operands besides its init."""
        needed, ops = {self.body.terminator.operands[result]}, []
        for op in reversed(self.body.without_terminator()):
            if not needed.isdisjoint(op.results):
                needed.update(op.used_values())
                ops.append(op)
        own = len(self.inputs) + result
        return ops[::-1], [value.index for value in self.body.arguments if value in needed and value.index != own]

    def print(self, printer: Printer) -> str:
        return self._print(printer, f", exp_reduced_operands = {list(self.rescaled)}", None)

    def verify_operands(self) -> None:
        super().verify_operands()
        loops, inits, init_maps = len(self.iterators), self.inits, self.maps[len(self.inputs) :]
        if not self.inputs or not inits:
            raise self.error("needs an input, and an init for its maximum")
        if not all(map.is_projected_permutation and map.num_dims == loops for map in self.maps):
            raise self.error(f"needs a projected permutation of its {loops} loops for each operand")
        if unused := set(range(loops)).difference(*(map.dims for map in self.maps)):
            raise self.error(f"has no operand axis indexed by d{min(unused)}, so that loop has no extent")
        if len(set(self.rescaled)) != len(self.rescaled) or not set(self.rescaled) <= set(range(1, len(inits))):
            raise self.error(f"rescales the inits {list(self.rescaled)}, but needs different ones after the first")
        self.expect_floats(self.inputs[0], inits[0], *(inits[index] for index in self.rescaled))
        if not all(init_maps[0].dims <= map.dims for map in (self.maps[0], *(init_maps[i] for i in self.rescaled))):
            raise self.error("has a maximum with a loop that its first input or a rescaled init lacks")
        elements = [value.type.element for value in self.operands]
        self.expect_body(self.body, elements, elements[len(self.inputs) :])
