"""The `flow.dispatch` of an executable's export, as IREE has it from outlining until its stream dialect.

It is a class apart from its namesake, so that no pass takes it for a call of a function of its own module.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_workgroups import WorkgroupsLike
from tensorc.dialects.iree.executable import FlowExportOp
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR, Attr, Results
from tensorc.ir.operation import Block, Region
from tensorc.ir.symbols import lookup_symbol
from tensorc.syntax.printer import Printer


class ExportDispatchOp(WorkgroupsLike):
    """As in IREE, it is valid whether or not the export exists. Of several entry points, the first runs."""

    name = "flow.dispatch"
    entry_points = Attr(kinds.array_of(kinds.SYMBOL_PATH))
    outputs = Results(A_TENSOR)

    def _target(self) -> tuple[FlowExportOp, FunctionLike]:
        outer, *inner = self.entry_points[0].path
        executable = lookup_symbol(self, outer)
        members = executable.children() if executable else []
        for export in (op for op in members if isinstance(op, FlowExportOp) and [op.exported_name] == inner):
            for function in (op for module in members for op in module.children() if isinstance(op, FunctionLike)):
                if function.sym_name == export.sym_name and not function.is_declaration:
                    return export, function
        raise self.error(f"can't run {self.entry_points[0]}, which is no function of a 'flow.executable' here")

    @property
    def function(self) -> FunctionLike:
        return self._target()[1]

    @property
    def code(self) -> Region:
        return self.function.regions[0]

    @property
    def count_blocks(self) -> Sequence[Block]:
        blocks = self._target()[0].count_region.blocks
        if len(blocks) > 1:
            raise self.error("can't run an export whose count region has several blocks")
        return blocks

    def check_runnable(self) -> None:
        if self.function.function_type.results:
            raise self.error(f"can't run {self.entry_points[0]}, which returns values")
        self._verify_fit()
        super().check_runnable()

    def print(self, printer: Printer) -> str:
        return self._print_call(printer, self.entry_points)
