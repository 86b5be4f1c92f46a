"""A variable that a graph reads at its start and replaces at its end, put in the forms that update it in place.

Those need the load and the store in one block, and a concatenation must take the load itself.
"""

from __future__ import annotations

from collections.abc import Mapping

from tensorc.dialects import scf, tensor
from tensorc.frontends.arrays.arrays import Array
from tensorc.frontends.arrays.creation import full
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.sizes import Dim, require
from tensorc.frontends.arrays.storage import tensor_type
from tensorc.frontends.arrays.variables import Variable, note_as_state
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Value


class Carried:
    """The variable takes the `given` sizes in its first call, as zeros. Later calls fail with `message` for others."""

    def __init__(self, graph: Graph, variable: Variable, given: Mapping[int, Dim], message: str) -> None:
        self._graph, self._variable, self._given = graph, variable, given
        self.array = loaded = variable.load(graph)
        self._load = loaded.view.tensor
        if given:
            first = min(given)
            for axis, size in given.items():
                require((loaded.shape[first] == 0) | (loaded.shape[axis] == size), message)
            shape = [given.get(*each) for each in enumerate(loaded.shape)]
            # As a concatenation this adds nothing in later calls, and fits the other sizes in the first.
            lacking = [size - loaded.shape[first] if axis == first else size for axis, size in enumerate(shape)]
            require(lacking[first] >= 0, message)
            inputs = [self._load, full(graph, lacking, 0, variable.dtype).value]
            op = tensor.ConcatOp.create([inputs], [tensor_type(shape, variable.dtype)], axis=first)
            self.array = Array(graph, graph.insert(op).output, shape, variable.dtype)
            note_as_state(self.array)
        self._start = self.array.view.tensor

    def replace(self, new: Array) -> None:
        """Ends the graph's use of the variable."""
        self._store(self._graph, new.value)

    def _store(self, b: Builder, value: Value) -> None:
        source = value
        while cast := source.defined_by(tensor.CastOp):
            source = cast.source
        if (branch := source.defined_by(scf.IfOp)) is None or branch.block is not b.block:
            assert b.block is not None
            self._start_in(b.block)
            b.insert(self._variable.storing(tensor.cast(b, value, self._variable.type)))
            return
        # The store moves to the end of each side, and what follows the branch reads the variable.
        for side in (branch.then_block, branch.else_block):
            self._store(
                Builder(location=branch.location).before(side.terminator), side.terminator.operands[source.index]
            )
        after = Builder(location=branch.location).after(branch)
        source.replace_uses_with(tensor.cast(after, after.insert(self._variable.loading()).result, source.type))

    def _start_in(self, block: Block) -> None:
        """Gives the block a start of its own, as late as can be: a call that fails before that has written nothing."""
        uses = [(op, position) for op, position in self._start.uses if block.ancestor_of(op)]
        if not uses:
            return
        tops = (top for op, _ in uses if (top := block.ancestor_of(op)))
        b = Builder(location=self._load.location).before(min(tops, key=lambda op: op.order))
        load = self._load if self._load.block is block else b.insert(self._variable.loading()).result
        sizing = self._start.defined_by(tensor.ConcatOp)
        start = b.insert(sizing.clone({self._load: load})).output if sizing else load
        for op, position in uses:
            op.set_operand(position, load if position == 0 and self._fits_sizes(op) else start)

    def _fits_sizes(self, op: Op) -> bool:
        """Whether an op gives an empty variable the given sizes by itself."""
        return isinstance(op, tensor.ConcatOp) and op.axis not in self._given and self._load.type.shape[op.axis] < 0
