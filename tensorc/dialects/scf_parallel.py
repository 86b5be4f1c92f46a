"""`scf.parallel` and its reductions. `lower-scf-loops` rewrites them."""

from __future__ import annotations

from tensorc.dialects.combiners import Combiner, combiner_of
from tensorc.dialects.scf import YieldOp, expect_types
from tensorc.ir.fields import AN_INDEX, Body, Operand, Operands, Regions, Results
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import INDEX, spell_result_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class ReduceReturnOp(Op, name="scf.reduce.return"):
    """Gives the combination of two values to an `scf.reduce`."""

    value = Operand()
    syntax = "$value attr-dict `:` type($value)"
    is_terminator = True


class ReduceOp(Op, name="scf.reduce"):
    """Ends an `scf.parallel`. Gives an iteration's term of each result, with a region that combines two of those."""

    terms = Operands()
    combiners = Regions()
    effect = None
    is_terminator = True
    terminator = ("scf.reduce.return",)

    @property
    def blocks(self) -> list[Block]:
        return [region.block for region in self.regions]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        terms: list[Value] = []
        if parser.accept("("):
            terms = parser.operands()
            # Older MLIR has the type after the parenthesis.
            is_older = parser.accept(")")
            parser.expect(":")
            start = parser.position
            parser.check_types(terms, parser.types(), start)
            parser.expect(*() if is_older else (")",))
        regions = parser.separated(parser.region) if terms else []
        return parser.with_attributes(cls.create([terms], (), regions), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        terms = f"({printer.typed_values(self.terms)})" if self.terms else ""
        return f"{terms} {', '.join(map(printer.region, self.regions))}{printer.attr_dict(self)}"

    def verify(self) -> None:
        if not isinstance(self.parent_op, ParallelOp):
            raise self.error("must end an 'scf.parallel'")
        if len(self.regions) != len(self.terms):
            raise self.error(f"has {len(self.regions)} regions for {len(self.terms)} values")
        for term, block in zip(self.terms, self.blocks, strict=True):
            expect_types(self, "has a region whose arguments are", block.arguments, [term.type] * 2)
            expect_types(block.terminator, "returns", block.terminator.operands, [term.type])


def known_combiner(block: Block) -> Combiner | None:
    """The associative and commutative op that is all that a region of an `scf.reduce` does."""
    op = block.terminator.operands[0].defining_op
    is_all = op is not None and block.without_terminator() == [op] and set(op.operands) == set(block.arguments)
    return combiner_of(op) if op and is_all else None


class ParallelOp(Op, name="scf.parallel"):
    """Runs independent iterations, on any threads and in any order, and combines their terms into the inits.

    The terms are combined in row-major order, unless the region is one associative and commutative op.
    """

    lower = Operands(AN_INDEX)
    upper = Operands(AN_INDEX)
    steps = Operands(AN_INDEX)
    inits = Operands()
    body = Body()
    outputs = Results()
    effect = None
    terminator = ("scf.reduce",)

    @property
    def reduce(self) -> ReduceOp:
        end = self.body.terminator
        assert isinstance(end, ReduceOp)
        return end

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inductions, bounds = parser.delimited("(", lambda: parser.argument(INDEX)), []
        for keyword in ("=", "to", "step"):
            parser.expect(keyword)
            bounds.append(parser.delimited("(", parser.operand))
        inits = parser.delimited("(", parser.operand) if parser.accept("init") else []
        start, types = parser.position, parser.arrow_types()
        parser.check_types(inits, types, start)
        region = parser.region(inductions, lambda: ReduceOp([[]]))
        return parser.with_attributes(cls.create([*bounds, inits], types, [region]), parser.attr_dict())

    def upgrade(self) -> None:
        """Older MLIR has an `scf.reduce` for each result anywhere in the body, which ends with an `scf.yield`."""
        ops = self.children()
        parts = [op for op in ops if isinstance(op, ReduceOp) or (isinstance(op, YieldOp) and not op.operands)]
        if parts and parts[-1] is ops[-1] and (len(parts) > 1 or isinstance(parts[0], YieldOp)):
            regions = [region.take() for part in parts for region in part.regions]
            merged = ReduceOp([[term for part in parts for term in part.operands]], (), regions)
            parts.pop().replace_with(merged)
            for part in parts:
                part.erase()

    def print(self, printer: Printer) -> str:
        names, lower, upper, steps = map(printer.values, (self.body.arguments, self.lower, self.upper, self.steps))
        text = f" ({names}) = ({lower}) to ({upper}) step ({steps})"
        text += f" init ({printer.values(self.inits)}) -> {spell_result_types(self.result_types)}" if self.inits else ""
        return f"{text} {printer.region(self.regions[0], False)}{printer.attr_dict(self)}"

    def verify(self) -> None:
        if not len(self.lower) == len(self.upper) == len(self.steps) > 0:
            counts = f"{len(self.lower)} lower bounds, {len(self.upper)} upper bounds and {len(self.steps)} steps"
            raise self.error(f"has {counts}, but needs one of each for one dimension or more")
        types = [value.type for value in self.inits]
        expect_types(self, "body arguments are", self.body.arguments, [INDEX] * len(self.steps))
        expect_types(self, "results are", self.results, types)
        expect_types(self.reduce, "reduces", self.reduce.terms, types)
