"""The affine dialect's loops and conditional. `lower-affine` turns them into scf ops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from tensorc.dialects.affine_syntax import (
    InlineExpressions,
    parse_arguments,
    spell_arguments,
    spell_inline,
    verify_arguments,
)
from tensorc.dialects.combiners import combiner_of
from tensorc.dialects.memref import ATOMIC_COMBINERS, ATOMIC_KIND, verify_atomic_kind
from tensorc.dialects.scf import expect_types
from tensorc.dialects.scf_parallel import ReduceReturnOp
from tensorc.ir import kinds
from tensorc.ir.affine import AffineExpr, AffineMap, IntegerSet, symbol
from tensorc.ir.attributes import DenseElements
from tensorc.ir.fields import AN_INDEX, Attr, Body, Operands, RegionField, Results
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import I32, INDEX, TensorType, spell_result_types, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_ONE_SYMBOL = AffineMap(0, [symbol(0)], 1)
_SET = kinds.instance_of(IntegerSet, "an integer set")
_GROUPS = kinds.AttrKind(
    "a list of integers", kinds.INTS.decode, lambda counts: DenseElements.of(TensorType([len(counts)], I32), counts)
)


class AffineYieldOp(Op, name="affine.yield"):
    """Gives values to the enclosing op."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True

    def __init__(self, values: Sequence[Value] = ()) -> None:
        super().__init__([values])

    def verify(self) -> None:
        if not isinstance(owner := self.parent_op, (AffineForOp, AffineIfOp, AffineParallelOp)):
            raise self.error("must end an 'affine.for', 'affine.if' or 'affine.parallel'")
        expect_types(self, "yields", self.values, owner.result_types)


class AffineForOp(Op, name="affine.for"):
    """Counts from the greatest result of one map up to the least of another, carrying values from trip to trip."""

    lower_arguments = Operands(AN_INDEX)
    upper_arguments = Operands(AN_INDEX)
    inits = Operands()
    lower_map = Attr(kinds.MAP, key="lowerBoundMap")
    upper_map = Attr(kinds.MAP, key="upperBoundMap")
    step = Attr(kinds.INDEX_INT)
    body = Body()
    outputs = Results()
    effect = None
    terminator = ("affine.yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        induction = parser.argument(INDEX)
        parser.expect("=")
        lower_map, lower = _parse_bound(parser, "max")
        parser.expect("to")
        upper_map, upper = _parse_bound(parser, "min")
        step = parser.integer() if parser.accept("step") else 1
        arguments, inits = parser.assignments() if parser.accept("iter_args") else ([], [])
        start, types = parser.position, parser.arrow_types()
        parser.check_types(inits, types, start)
        region = parser.region([induction, *arguments], AffineYieldOp)
        op = cls([lower, upper, inits], types, [region], lower_map=lower_map, upper_map=upper_map, step=step)
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        induction, *carried = self.body.arguments
        text = f" {printer.value(induction)} = {_spell_bound(printer, 'max', self.lower_map, self.lower_arguments)}"
        text += f" to {_spell_bound(printer, 'min', self.upper_map, self.upper_arguments)}"
        text += f" step {self.step}" if self.step != 1 else ""
        if self.inits:
            text += f" iter_args{printer.assignments(carried, self.inits)} -> ({spell_types(self.result_types)})"
        return f"{text} {printer.region(self.regions[0], False, False)}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        for map, arguments in ((self.lower_map, self.lower_arguments), (self.upper_map, self.upper_arguments)):
            verify_arguments(self, map, arguments)
            if not map.results:
                raise self.error(f"has the bound {map}, but needs one with a result")
        if self.step <= 0:
            raise self.error(f"has the step {self.step}, but needs a positive one")
        types = [value.type for value in self.inits]
        expect_types(self, "results are", self.results, types)
        expect_types(self, "body arguments are", self.body.arguments, [INDEX, *types])


def _parse_bound(parser: Parser, keyword: str) -> tuple[AffineMap, list[Value]]:
    has_keyword, start = parser.accept(keyword), parser.position
    if parser.peek_operand():
        return _ONE_SYMBOL, [parser.operand()]
    if (number := parser.accept_integer()) is not None:
        if not -(2**63) <= number < 2**63:
            raise parser.error(f"{number} does not fit in 64 bits", start)
        return AffineMap(0, [number]), []
    map = parser.attribute_of(kinds.MAP)
    if len(map.results) > 1 and not has_keyword:
        raise parser.error(f"a bound with {len(map.results)} results needs '{keyword}' before it", start)
    return map, parse_arguments(parser)


def _spell_bound(printer: Printer, keyword: str, map: AffineMap, arguments: Sequence[Value]) -> str:
    if map == _ONE_SYMBOL:
        return printer.values(arguments)
    if len(map.results) == 1 and not arguments:
        return str(map.results[0])
    return f"{f'{keyword} ' * (len(map.results) > 1)}{printer.attribute(map)}{spell_arguments(printer, map, arguments)}"


class AffineIfOp(Op, name="affine.if"):
    """Runs the first region if its operands are a point of the set, and otherwise the second."""

    arguments = Operands(AN_INDEX)
    condition = Attr(_SET)
    then_block = Body()
    else_region = RegionField()
    outputs = Results()
    effect = None
    terminator = ("affine.yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        condition, arguments, types = parser.attribute_of(_SET), parse_arguments(parser), parser.arrow_types()
        regions = [parser.region((), AffineYieldOp)]
        regions.append(parser.region((), AffineYieldOp) if parser.accept("else") else Region())
        return parser.with_attributes(cls([arguments], types, regions, condition=condition), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        arguments = spell_arguments(printer, self.condition.constraints, self.arguments)
        text = f" {printer.attribute(self.condition)}{arguments}"
        text += f" -> {spell_result_types(self.result_types)}" if self.results else ""
        regions = " else ".join(printer.region(region, False, False) for region in self.regions if region.blocks)
        return f"{text} {regions}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        verify_arguments(self, self.condition.constraints, self.arguments)
        if len(self.else_region.blocks) > 1 or (self.results and not self.else_region.blocks):
            raise self.error("needs an else region with one block")
        for block in (self.then_block, *self.else_region.blocks):
            expect_types(self, "has a region whose arguments are", block.arguments, [])


class AffineParallelOp(Op, name="affine.parallel"):
    """Runs independent iterations in any order, and reduces what they yield.

    Each loop has a group of a map's results as its bound: the greatest of them below, and the least above.
    """

    arguments = Operands(AN_INDEX)
    reductions = Attr(kinds.array_of(ATOMIC_KIND))
    lower_map = Attr(kinds.MAP, key="lowerBoundsMap")
    lower_groups = Attr(_GROUPS, key="lowerBoundsGroups")
    upper_map = Attr(kinds.MAP, key="upperBoundsMap")
    upper_groups = Attr(_GROUPS, key="upperBoundsGroups")
    steps = Attr(kinds.INT_LIST)
    body = Body()
    outputs = Results()
    effect = None
    terminator = ("affine.yield",)

    @property
    def lower_count(self) -> int:
        """How many of the operands are those of the lower bounds, which come first."""
        return self.lower_map.num_dims + self.lower_map.num_symbols

    @property
    def lower_bounds(self) -> list[AffineMap]:
        return _split(self.lower_map, self.lower_groups)

    @property
    def upper_bounds(self) -> list[AffineMap]:
        return _split(self.upper_map, self.upper_groups)

    def reducer(self, result: Value) -> tuple[Block, int | float]:
        """A region for an `scf.reduce` that combines the result's terms, and the value to start from."""
        block, kind = Block([result.type] * 2), ATOMIC_COMBINERS[self.reductions[result.index]]
        assert kind is not None
        step = block.insert(kind.create(block.arguments, [result.type]))
        block.insert(ReduceReturnOp([step.result]))
        combiner = combiner_of(step)
        assert combiner is not None
        # MLIR starts a sum from the positive zero.
        return block, combiner.identity(result.type) + 0

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inductions = parser.delimited("(", lambda: parser.argument(INDEX))
        parser.expect("=")
        lower_map, lower, lower_groups = _parse_groups(parser, "max")
        parser.expect("to")
        upper_map, upper, upper_groups = _parse_groups(parser, "min")
        steps = parser.delimited("(", parser.integer) if parser.accept("step") else [1] * len(inductions)
        reductions = parser.delimited("(", lambda: parser.attribute_of(ATOMIC_KIND)) if parser.accept("reduce") else []
        types = parser.arrow_types()
        op = cls(
            [lower + upper],
            types,
            [parser.region(inductions, AffineYieldOp)],
            reductions=tuple(reductions),
            lower_map=lower_map,
            lower_groups=lower_groups,
            upper_map=upper_map,
            upper_groups=upper_groups,
            steps=tuple(steps),
        )
        return parser.with_attributes(op, parser.attr_dict())

    def print(self, printer: Printer) -> str:
        def spell_bounds(keyword: str, bounds: Sequence[AffineMap], arguments: Sequence[Value]) -> str:
            groups = (spell_inline(printer, bound, arguments) for bound in bounds)
            return ", ".join(group[0] if len(group) == 1 else f"{keyword}({', '.join(group)})" for group in groups)

        text = f" ({printer.values(self.body.arguments)}) = ({spell_bounds('max', self.lower_bounds, self.arguments)})"
        text += f" to ({spell_bounds('min', self.upper_bounds, self.arguments[self.lower_count :])})"
        text += f" step {printer.sizes(self.steps, '()')}" if any(step != 1 for step in self.steps) else ""
        if self.results:
            text += f" reduce ({', '.join(map(printer.attribute, self.reductions))}) -> ({printer.types(self.results)})"
        return f"{text} {printer.region(self.regions[0], False, False)}{printer.attr_dict(self, self.properties)}"

    def verify(self) -> None:
        verify_arguments(self, self.lower_map, self.arguments[: self.lower_count])
        verify_arguments(self, self.upper_map, self.arguments[self.lower_count :])
        for map, groups in ((self.lower_map, self.lower_groups), (self.upper_map, self.upper_groups)):
            if len(groups) != len(self.steps) or sum(groups) != len(map.results) or min(groups, default=1) < 1:
                raise self.error(f"has the bounds {map} in groups of {list(groups)}, but has {len(self.steps)} steps")
        if min(self.steps, default=1) <= 0:
            raise self.error(f"has the steps {list(self.steps)}, but needs positive ones")
        expect_types(self, "body arguments are", self.body.arguments, [INDEX] * len(self.steps))
        if len(self.reductions) != len(self.results):
            raise self.error(f"has {len(self.reductions)} reductions for {len(self.results)} results")
        for kind, result in zip(self.reductions, self.results, strict=True):
            verify_atomic_kind(self, kind, result.type)

    def why_it_cannot_run(self) -> str | None:
        return "reduces by 'assign', which has no value to start from" if "assign" in self.reductions else None


def _split(map: AffineMap, groups: Sequence[int]) -> list[AffineMap]:
    spans = zip(accumulate(groups), groups, strict=True)
    return [AffineMap(map.num_dims, map.results[end - count : end], map.num_symbols) for end, count in spans]


def _parse_groups(parser: Parser, keyword: str) -> tuple[AffineMap, list[Value], tuple[int, ...]]:
    expressions = InlineExpressions(parser)

    def group() -> list[AffineExpr]:
        return parser.delimited("(", expressions.expression) if parser.accept(keyword) else [expressions.expression()]

    groups = parser.delimited("(", group)
    return *expressions.as_map([result for each in groups for result in each]), tuple(map(len, groups))
