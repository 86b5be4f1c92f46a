"""Notes that IREE's passes leave for its later ones. Only those that size the grid of workgroups change a result."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from tensorc.dialects.iree.dispatch_tensor import parse_dynamic_sizes, print_dynamic_sizes
from tensorc.dialects.iree.executable import ReturnOp
from tensorc.dialects.shaped import verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR, AN_INDEX, Attr, Body, Operand, Operands, OptionalOperand, Result, Sizes
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_LAUNCH_SETTINGS = ("workgroup_size", "subgroup_size", "workgroup_local_memory")


class HintLike(Op):
    """Gives its first operand, which a subclass declares, as it is."""

    output = Result()
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [self.operands[0].type]

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.operands[0], axis

    def verify(self) -> None:
        if self.output.type is not self.operands[0].type:
            raise self.error(f"gives {self.output.type}, but its operand is {self.operands[0].type}")


class ComputeBarrierLike(HintLike):
    source = Operand(A_TENSOR)
    dynamic_sizes = Operands(AN_INDEX)
    syntax = "$source attr-dict `:` type($source) (`{` $dynamic_sizes^ `}`)? `->` type($output)"

    def verify(self) -> None:
        super().verify()
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)


class ComputeStartOp(ComputeBarrierLike, name="iree_tensor_ext.compute_barrier.start"):
    """The same tensor, marked as an input of the computation."""


class ComputeEndOp(ComputeBarrierLike, name="iree_tensor_ext.compute_barrier.end"):
    """The same tensor, marked as an output of the computation."""


class TransientsOp(HintLike, name="hal.tensor.transients"):
    """The same tensor. IREE keeps the temporaries that lead to it in `storage`, which isn't touched here."""

    source = Operand(A_TENSOR)
    dynamic_sizes = Operands(AN_INDEX)
    storage = Operand()
    affinity = Attr(kinds.ANY_ATTRIBUTE, None)
    syntax = (
        "(`on` `(` $affinity^ `)`)? $source `:` type($source) (`{` $dynamic_sizes^ `}`)?"
        " `from` $storage `:` type($storage) attr-dict"
    )

    def verify(self) -> None:
        super().verify()
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)


class OptionalNarrowOp(HintLike, name="util.numeric.optional_narrow"):
    """The same numbers, which would also fit a narrower type."""

    source = Operand()
    semantic_type = Attr(kinds.TYPE)
    min_value = Attr(kinds.ANY_ATTRIBUTE, None)
    max_value = Attr(kinds.ANY_ATTRIBUTE, None)
    syntax = "$source `:` type($source) `as` $semantic_type prop-dict"


class BufferResourceCastOp(HintLike, name="iree_gpu.buffer_resource_cast"):
    """The same tensor, marked to be read through a bounds-checked buffer once it has memory."""

    source = Operand(A_TENSOR)
    swizzle_stride = OptionalOperand(AN_INDEX)
    syntax = "$source (`cacheSwizzleStride` `(` $swizzle_stride^ `)`)? attr-dict `:` type($output)"


class TraceOp(Op, name="flow.tensor.trace"):
    """Names tensors for IREE's runtime to log. Nothing is printed here."""

    tensors = Operands(A_TENSOR)
    dynamic_sizes = Operands(AN_INDEX)
    label = Attr(kinds.STRING, key="key")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        sizes: list[Value] = []

        def traced() -> Value:
            value = parser.operand()
            parser.expect(":")
            parser.type_of(value)
            sizes.extend(parse_dynamic_sizes(parser))
            return value

        label = parser.string()
        parser.expect("=")
        op = cls([parser.delimited("[", traced), sizes], label=label)
        return parser.with_attributes(op, parser.attr_dict("attributes"))

    def print(self, printer: Printer) -> str:
        sizes, entries = iter(self.dynamic_sizes), []
        for value in self.tensors:
            own = list(islice(sizes, len(value.type.dynamic_axes)))
            entries.append(f"{printer.typed_values([value])}{print_dynamic_sizes(printer, own)}")
        attributes = printer.attr_dict(self, self.properties, "attributes")
        return f" {printer.attribute(self.label)} = [{', '.join(entries)}]{attributes}"

    def verify(self) -> None:
        wanted = sum(len(value.type.dynamic_axes) for value in self.tensors)
        if len(self.dynamic_sizes) != wanted:
            raise self.error(f"names {len(self.dynamic_sizes)} sizes, but its tensors have {wanted} dynamic ones")


class WorkgroupCountHintOp(Op, name="iree_codegen.workgroup_count_hint"):
    """Says how many workgroups to run. Of several hints, the greatest count along each axis holds."""

    counts = Sizes("static_sizes")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        return parser.with_attributes(cls([parser.sizes("(")]), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        return printer.sizes(self.counts, "()") + printer.attr_dict(self)


class ConfigYieldOp(ReturnOp, name="iree_codegen.yield"):
    """Gives a dispatch configuration's workgroup counts."""


class DispatchConfigOp(Op, name="iree_codegen.dispatch_config"):
    """Says how to launch a function. Its region computes the number of workgroups."""

    function_ref = Attr(kinds.SYMBOL)
    workgroup_size = Attr(kinds.INTS, ())
    subgroup_size = Attr(kinds.optional(kinds.INT), None)
    workgroup_local_memory = Attr(kinds.optional(kinds.INDEX_INT), None)
    body = Body()
    is_isolated = True

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        function, settings = parser.symbol(), {}
        while name := parser.accept_one_of(*_LAUNCH_SETTINGS):
            parser.expect("=")
            settings[name] = parser.attribute()
        settings |= parser.attr_dict("attributes")
        return parser.with_attributes(cls(regions=[parser.region(isolated=True)], function_ref=function), settings)

    def print(self, printer: Printer) -> str:
        text = f" {printer.attribute_of(kinds.SYMBOL, self.function_ref)}"
        for name in _LAUNCH_SETTINGS:
            if (value := self.properties[name]) not in (None, ()):
                text += f" {name} = {printer.attribute_of(self.schema.fields[name].kind, value)}"
        return f"{text}{printer.attr_dict(self, self.properties, 'attributes')} {printer.region(self.regions[0])}"
