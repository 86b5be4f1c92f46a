"""The scf dialect: structured loops and conditionals."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.size_tracing import Carried, CarryingOp
from tensorc.dialects.tensor import ParallelInsertSliceOp
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_BOOL,
    A_TENSOR,
    AN_INDEX,
    AN_INTEGER,
    Attr,
    Body,
    Operand,
    Operands,
    RegionField,
    Regions,
    Results,
    Sizes,
)
from tensorc.ir.operation import Block, Effect, Op, Region, Size, Value
from tensorc.ir.types import INDEX, FunctionType, Type, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


def expect_types(op: Op, what: str, values: Sequence[Value], expected: Sequence[Type]) -> None:
    found = [value.type for value in values]
    if found != list(expected):
        raise op.error(f"{what} ({spell_types(found)}), but must be ({spell_types(expected)})")


def _arrow(op: Op) -> str:
    return f" -> ({spell_types(op.result_types)})" if op.results else ""


class YieldOp(Op, name="scf.yield"):
    """Gives values to the enclosing op."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True

    def __init__(self, values: Sequence[Value] = ()) -> None:
        super().__init__([values])


class ForLike(Op):
    lower = Operand(AN_INTEGER)
    upper = Operand(AN_INTEGER)
    step = Operand(AN_INTEGER)
    inits = Operands()
    body = Body()
    outputs = Results()
    effect = None
    terminator = ("scf.yield",)

    def __init__(self, lower: Value, upper: Value, step: Value, inits: Sequence[Value] = ()) -> None:
        """The body starts empty: the caller ends it with a `YieldOp`."""
        types = [value.type for value in inits]
        super().__init__([lower, upper, step, inits], types, [Region(Block([lower.type, *types]))])

    @property
    def induction(self) -> Value:
        return self.body.arguments[0]

    @property
    def iter_args(self) -> list[Value]:
        return self.body.arguments[1:]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        is_unsigned = parser.accept("unsigned")
        induction = parser.argument(INDEX)
        bounds = []
        for keyword in ("=", "to", "step"):
            parser.expect(keyword)
            bounds.append(parser.operand())
        arguments, inits = parser.assignments() if parser.accept("iter_args") else ([], [])
        start, types = parser.position, parser.arrow_types()
        parser.check_types(inits, types, start)
        induction = induction._replace(type=parser.type() if parser.accept(":") else INDEX)
        parser.check_types(bounds, [induction.type] * 3, parser.op_start)
        region = parser.region([induction, *arguments], YieldOp)
        attributes = parser.attr_dict() | ({"unsignedCmp": True} if is_unsigned else {})
        return parser.with_attributes(cls.create([*bounds, inits], types, [region]), attributes)

    def print(self, printer: Printer) -> str:
        induction, lower, upper, step = map(printer.value, (self.induction, self.lower, self.upper, self.step))
        text = f"{' unsigned' * isinstance(self, UnsignedForOp)} {induction} = {lower} to {upper} step {step}"
        text += f" iter_args{printer.assignments(self.iter_args, self.inits)}{_arrow(self)}" if self.inits else ""
        text += "" if self.lower.type is INDEX else f"  : {self.lower.type}"
        return f"{text} {printer.region(self.regions[0], False, False)}{printer.attr_dict(self, ['is_unsigned'])}"

    def verify(self) -> None:
        types = [value.type for value in self.inits]
        expect_types(self, "bounds are", self.operands[:3], [self.lower.type] * 3)
        expect_types(self, "results are", self.results, types)
        expect_types(self, "body arguments are", self.body.arguments, [self.lower.type, *types])
        expect_types(self.body.terminator, "yields", self.body.terminator.operands, types)


class ForOp(ForLike, CarryingOp, name="scf.for"):
    """Counts from `lower` up to `upper` by a positive `step`, carrying values from one trip to the next.

    With `unsigned`, all three are read as unsigned.
    """

    def tied_operand(self, result: Value) -> int:
        return 3 + result.index

    def carried(self, value: Value) -> Carried | None:
        index, end = value.index if value.defining_op is self else value.index - 1, self.body.last
        if not isinstance(end, YieldOp):
            return None
        return Carried(self.operands[3 + index], self.body.arguments[1 + index], end.operands[index])

    def upgrade(self) -> None:
        if "unsignedCmp" in self.attributes:
            operands, body = [self.lower, self.upper, self.step, self.inits], self.regions[0].take()
            unsigned = UnsignedForOp.create(operands, self.result_types, [body], is_unsigned=True)
            unsigned.attributes.update((key, value) for key, value in self.attributes.items() if key != "unsignedCmp")
            self.replace_with(unsigned)


class UnsignedForOp(ForLike):
    """`scf.for unsigned`. It is no `ForOp`, so that nothing which reasons about those misreads its bounds."""

    name = ForOp.name
    is_unsigned = Attr(kinds.FLAG, False, key="unsignedCmp")


class ParallelWriteLike(Op):
    """An op of another dialect that may stand in `scf.forall.in_parallel`, where it writes to `dest` in place."""

    dest: Operand


class InParallelOp(Op, name="scf.forall.in_parallel", older_names=["scf.foreach_thread.perform_concurrently"]):
    """Ends an `scf.forall`, and lists the slices that an iteration writes."""

    body = Body()
    effect = Effect.NONE
    is_terminator = True
    terminator = None

    def __init__(self) -> None:
        super().__init__(regions=[Region(Block())])

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        region = parser.region()
        return parser.with_attributes(cls.create(regions=[region]) if region.blocks else cls(), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        return f" {printer.region(self.regions[0])}{printer.attr_dict(self)}"


class ForallOp(Op, name="scf.forall", older_names=["scf.foreach_thread"]):
    """Runs independent iterations, on any threads and in any order. Each writes its own slices of the outputs."""

    lower = Sizes("staticLowerBound")
    upper = Sizes("staticUpperBound")
    steps = Sizes("staticStep")
    inits = Operands(A_TENSOR)
    mapping = Attr(kinds.optional(kinds.ANY_ATTRIBUTE), None)
    body = Body()
    outputs = Results(A_TENSOR)
    effect = None
    terminator = ("scf.forall.in_parallel",)

    def __init__(
        self, lower: Sequence[Size], upper: Sequence[Size], steps: Sequence[Size], inits: Sequence[Value] = ()
    ) -> None:
        """The body starts with just its terminator."""
        types = [value.type for value in inits]
        body = Block([*[INDEX] * len(upper), *types])
        body.insert(InParallelOp())
        super().__init__([lower, upper, steps, inits], types, [Region(body)])

    @property
    def rank(self) -> int:
        return len(self.properties["staticUpperBound"])

    @property
    def inductions(self) -> list[Value]:
        return self.body.arguments[: self.rank]

    @property
    def shared_outs(self) -> list[Value]:
        return self.body.arguments[self.rank :]

    @property
    def in_parallel(self) -> Block:
        return self.body.terminator.regions[0].block

    @property
    def only_inserts(self) -> bool:
        """Whether `inserts_into` finds all writes to the outputs."""
        return all(isinstance(op, ParallelInsertSliceOp) for op in self.in_parallel)

    def inserts_into(self, shared_out: Value) -> list[ParallelInsertSliceOp]:
        """The writes to one output. They are found by destination: their order says nothing."""
        return [op for op in self.in_parallel if isinstance(op, ParallelInsertSliceOp) and op.dest is shared_out]

    def tied_operand(self, result: Value) -> int:
        return len(self.operands) - len(self.results) + result.index

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.inits[value.index if value.defining_op is self else value.index - self.rank], axis

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inductions = parser.delimited("(", lambda: parser.argument(INDEX))
        bounds: list[Sequence[Size]] = []
        if parser.accept("in"):
            bounds = [[0] * len(inductions), parser.sizes("("), [1] * len(inductions)]
        for keyword in () if bounds else ("=", "to", "step"):
            parser.expect(keyword)
            bounds.append(parser.sizes("("))
        arguments, inits = parser.assignments() if parser.accept("shared_outs") else ([], [])
        start, types = parser.position, parser.arrow_types()
        parser.check_types(inits, types, start)
        region = parser.region([*inductions, *arguments], InParallelOp)
        return parser.with_attributes(cls.create([*bounds, inits], types, [region]), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        lower, upper, steps = (printer.sizes(sizes, "()") for sizes in (self.lower, self.upper, self.steps))
        is_normalized = self.lower == [0] * self.rank and self.steps == [1] * self.rank
        text = f" ({printer.values(self.inductions)}) " + (
            f"in {upper}" if is_normalized else f"= {lower} to {upper} step {steps}"
        )
        text += f" shared_outs{printer.assignments(self.shared_outs, self.inits)}{_arrow(self)}" if self.inits else ""
        return f"{text} {printer.region(self.regions[0], False, bool(self.inits))}{printer.attr_dict(self)}"

    def verify(self) -> None:
        if not len(self.lower) == len(self.steps) == self.rank:
            raise self.error(
                f"has {len(self.lower)} lower bounds, {self.rank} upper bounds and {len(self.steps)} steps"
            )
        if any(isinstance(step, int) and step <= 0 for step in self.steps):
            raise self.error("needs positive steps")
        types = [value.type for value in self.inits]
        expect_types(self, "results are", self.results, types)
        expect_types(self, "body arguments are", self.body.arguments, [*[INDEX] * self.rank, *types])
        for op in self.in_parallel:
            if not isinstance(op, (ParallelInsertSliceOp, ParallelWriteLike)) or op.dest not in self.shared_outs:
                raise op.error("must be a 'tensor.parallel_insert_slice' into one of the loop's shared_outs")


class IfOp(Op, name="scf.if"):
    """Runs one of two regions. With no results, the second may be empty."""

    condition = Operand(A_BOOL)
    then_block = Body()
    else_region = RegionField()
    outputs = Results()
    effect = None
    terminator = ("scf.yield",)

    def __init__(self, condition: Value, result_types: Sequence[Type] = (), has_else: bool = True) -> None:
        """The blocks start empty: the caller ends each with a `YieldOp`."""
        super().__init__([condition], result_types, [Region(Block()), Region(Block()) if has_else else Region()])

    @property
    def else_block(self) -> Block:
        return self.else_region.block

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        condition, types = parser.operand(), parser.arrow_types()
        regions = [parser.region((), YieldOp), parser.region((), YieldOp) if parser.accept("else") else Region()]
        return parser.with_attributes(cls.create([condition], types, regions), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        regions = " else ".join(printer.region(region, False, False) for region in self.regions if region.blocks)
        return f" {printer.value(self.condition)}{_arrow(self)} {regions}{printer.attr_dict(self)}"

    def verify(self) -> None:
        if len(self.else_region.blocks) > 1 or (self.results and not self.else_region.blocks):
            raise self.error("needs an else region with one block")
        _verify_branches(self)


def _verify_branches(op: Op) -> None:
    for block in (block for region in op.regions for block in region.blocks):
        expect_types(op, "has a region whose arguments are", block.arguments, [])
        expect_types(block.terminator, "yields", block.terminator.operands, op.result_types)


class IndexSwitchOp(Op, name="scf.index_switch"):
    """Runs the region of the case that equals the index, or else the default."""

    index = Operand(AN_INDEX)
    cases = Attr(kinds.INTS)
    default_block = Body()
    case_blocks = Regions()
    outputs = Results()
    effect = None
    terminator = ("scf.yield",)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        index, attributes = parser.operand(), parser.attr_dict()
        types = parser.types() if parser.accept("->") else []
        cases, regions = [], []
        while parser.accept("case"):
            cases.append(parser.integer())
            regions.append(parser.region((), YieldOp))
        parser.expect("default")
        op = cls([index], types, [parser.region((), YieldOp), *regions], cases=tuple(cases))
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.index)}{printer.attr_dict(self, ['cases'])}"
        text += f" -> {printer.types(self.results)} " if self.results else " "
        for case, region in zip(self.cases, self.regions[1:], strict=True):
            text += f"{printer.newline}case {case} {printer.region(region)}"
        return f"{text}{printer.newline}default {printer.region(self.regions[0])}"

    def verify(self) -> None:
        if not len(set(self.cases)) == len(self.cases) == len(self.case_blocks):
            raise self.error(f"has the cases {list(self.cases)}, but needs {len(self.case_blocks)} different ones")
        _verify_branches(self)


class ConditionOp(Op, name="scf.condition"):
    """Passes values to the body of an `scf.while` if the condition holds, and otherwise to its results."""

    condition = Operand(A_BOOL)
    values = Operands()
    syntax = "`(` $condition `)` attr-dict ($values^ `:` type($values))?"
    is_terminator = True

    def __init__(self, condition: Value, values: Sequence[Value]) -> None:
        super().__init__([condition, values])


class WhileOp(Op, name="scf.while"):
    """Runs `before`, then `after` and again from the start for as long as the condition holds."""

    inits = Operands()
    before = Body()
    after = Body()
    outputs = Results()
    effect = None
    terminator = ("scf.condition", "scf.yield")

    def __init__(self, inits: Sequence[Value], result_types: Sequence[Type]) -> None:
        """The blocks start empty: the caller ends them with a `ConditionOp` and a `YieldOp`."""
        regions = [Region(Block(value.type for value in inits)), Region(Block(result_types))]
        super().__init__([inits], result_types, regions)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        arguments, inits = parser.assignments() if parser.peek("(") else ([], [])
        parser.expect(":")
        start, signature = parser.position, parser.function_type()
        parser.check_types(inits, signature.inputs, start)
        before = parser.region(arguments)
        parser.expect("do")
        op = cls.create([inits], signature.results, [before, parser.region()])
        return parser.with_attributes(op, parser.attr_dict("attributes"))

    def print(self, printer: Printer) -> str:
        text = f" {printer.assignments(self.before.arguments, self.inits)}" if self.inits else ""
        text += f" : {FunctionType(self.before.argument_types, self.result_types)}"
        text += f" {printer.region(self.regions[0], False)} do {printer.region(self.regions[1])}"
        return text + printer.attr_dict(self, keyword="attributes")

    def verify(self) -> None:
        condition, yielded = self.before.terminator, self.after.terminator
        if not isinstance(condition, ConditionOp) or not isinstance(yielded, YieldOp):
            raise self.error("needs a first region that ends with 'scf.condition', and a second with 'scf.yield'")
        types = [value.type for value in self.inits]
        expect_types(self, "first region's arguments are", self.before.arguments, types)
        expect_types(condition, "passes", condition.values, self.result_types)
        expect_types(self, "second region's arguments are", self.after.arguments, self.result_types)
        expect_types(yielded, "yields", yielded.values, types)
