"""`scf.execute_region`. `lift-cf-to-scf` inlines it."""

from __future__ import annotations

from tensorc.dialects.scf import YieldOp, expect_types
from tensorc.ir import kinds
from tensorc.ir.fields import Attr, RegionField, Results
from tensorc.ir.operation import Op
from tensorc.ir.types import spell_result_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class ExecuteRegionOp(Op, name="scf.execute_region"):
    """Runs a region once, from its first block to an `scf.yield`."""

    no_inline = Attr(kinds.FLAG, False)
    region = RegionField()
    outputs = Results()
    effect = None

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        types, no_inline = parser.arrow_types(), parser.accept("no_inline")
        return parser.with_attributes(cls((), types, [parser.region()], no_inline=no_inline), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = (f" -> {spell_result_types(self.result_types)}" if self.results else "") + " no_inline" * self.no_inline
        return f"{text} {printer.region(self.region)}{printer.attr_dict(self, ['no_inline'])}"

    def verify(self) -> None:
        if not self.region.blocks or self.region.block.arguments:
            raise self.error("needs a region whose first block has no arguments")
        for end in (block.terminator for block in self.region.blocks):
            if isinstance(end, YieldOp):
                expect_types(end, "yields", end.operands, self.result_types)
            elif end.is_known and not end.successors:
                raise end.error(f"can't end a block of '{self.name}'; expected 'scf.yield' or a branch")
