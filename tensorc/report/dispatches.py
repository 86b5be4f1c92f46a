"""The dispatches: which feeds which, what each holds, how it was tiled, and the assembly that it became."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.lowering_config import tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, ShapedType
from tensorc.passes.dispatch.merge_dispatches import MergeDispatches
from tensorc.passes.tile.tile_and_fuse import TileAndFuse
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation

_FUNCTION_END = re.compile(r"^\.?Lfunc_end\d+:\n(?:\t\.size.*\n)?", re.MULTILINE)
_OWNER = re.compile(r'^"?_?(?:func|task\d+)\.(.+?)"?:', re.MULTILINE)


class Node(NamedTuple):
    """An argument, a call of a dispatch, or the results of a function."""

    label: str
    callee: str | None
    types: str
    sources: list[int]
    """The earlier nodes that it reads."""


class Tiling(NamedTuple):
    line: int
    loops: str
    level: str
    sizes: str


@dataclass
class Function:
    lines: set[int] = field(default_factory=set)
    """The user's lines that its loop nests come from."""
    tilings: list[Tiling] = field(default_factory=list)


class Dispatches(Instrumentation):
    def __init__(self, module: Op) -> None:
        self.graphs: dict[str, list[Node]] = {}
        self.functions: defaultdict[str, Function] = defaultdict(Function)
        self._survey(module)

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        if isinstance(step, TileAndFuse):
            self._note_tiles(op, step.tiling_level)
        yield
        if isinstance(step, MergeDispatches):
            self._survey(op)

    def _survey(self, module: Op) -> None:
        self.graphs.clear()
        self.functions.clear()
        for function in module.find(FunctionLike):
            self.functions[function.sym_name].lines = {op.location.line for op in function.find(StructuredOp)}
            if next(function.find(DispatchOp), None):
                self.graphs[function.sym_name] = _graph_of(function)

    def _note_tiles(self, module: Op, level: str) -> None:
        for function in module.find(FunctionLike):
            tilings = self.functions[function.sym_name].tilings
            for op in function.find(StructuredOp):
                if any(sizes := tile_sizes(op, level) or ()):
                    tiling = Tiling(op.location.line, _loops_of(op), level, str(list(sizes)))
                    tilings += [tiling] * (tiling not in tilings)


def _loops_of(op: StructuredOp) -> str:
    extents = ("?" if extent == DYNAMIC else str(extent) for extent in op.static_extents)
    return f"[{', '.join(text + 'r' * (loop in op.reduction_loops) for loop, text in enumerate(extents))}]"


def _graph_of(function: FunctionLike) -> list[Node]:
    nodes: list[Node] = []
    origins: dict[Value, frozenset[int]] = {}

    def sources(values: list[Value]) -> frozenset[int]:
        return frozenset().union(*(origins.get(value, ()) for value in values))

    def add(label: str, callee: str | None, read: list[Value], given: list[Value]) -> None:
        types = ", ".join(str(value.type) for value in given or read)
        nodes.append(Node(label, callee, types, sorted(sources(read))))
        origins.update((value, frozenset([len(nodes) - 1])) for value in given)

    for argument in function.body.arguments:
        add(f"argument {argument.index}", None, [], [argument])
    for op in function.walk()[1:]:
        if isinstance(op, DispatchOp):
            add(f"@{op.callee}", op.callee, op.operands, op.results)
        elif op.is_terminator and (owner := op.parent_op) is not None:
            if owner is function:
                add("results", None, op.operands, [])
            else:
                origins.update((result, sources([result, *op.operands])) for result in owner.results)
        else:
            # Data flows on through views and loops. Reading a tensor's size is not reading the tensor.
            inner = [value for region in op.regions for block in region.blocks for value in block.arguments]
            carried = [v for v in (*op.results, *inner) if isinstance(v.type, ShapedType) or op.name != "tensor.dim"]
            origins.update(dict.fromkeys(carried, sources(op.operands)))
    return nodes


def assembly_by_function(assembly: str) -> dict[str, str]:
    """Each function's code, with that of its tasks and the constants that they load."""
    found: defaultdict[str, str] = defaultdict(str)
    for text in _FUNCTION_END.split(assembly):
        if owner := _OWNER.search(text):
            found[_unquoted(owner[1])] += text
    return found


def _unquoted(symbol: str) -> str:
    return re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], symbol)
