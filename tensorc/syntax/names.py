"""Names values as MLIR does.

A region's own values are named before those of the regions inside it. In the custom form each of those starts from
where the enclosing region stopped, so siblings use the same names. In the generic form no name is used twice.
"""

from __future__ import annotations

import re
from itertools import groupby
from operator import itemgetter

from tensorc.ir.operation import Op, Region, Value

_NOT_IN_NAMES = re.compile(r"[^\w$.-]", re.ASCII)


class Names(dict[Value, str]):
    """The name of each value in and around an op."""

    def __init__(self, op: Op, is_generic: bool, *, with_ids: bool = False) -> None:
        self._is_generic, self._with_ids = is_generic, with_ids
        self.ids: dict[Op, str] = {}
        """With `with_ids`, each op without results has a number too."""
        self._taken: set[str] = set()
        self._numbered = self._arguments = self._clashes = 0
        root = next((outer for outer in (op, *op.ancestors()) if outer.is_isolated or outer.parent is None), op)
        self._name_results(root, [])
        if not (is_generic or root.results):
            self._numbered = 0
        for region in reversed(root.regions):
            self._name_region(region)

    def __missing__(self, value: Value) -> str:
        # Only IR that doesn't verify gets here, and it is printed to be debugged.
        name = self[value] = f"%undefined{len(self)}"
        return name

    def _name_region(self, region: Region) -> None:
        counters = self._numbered, self._arguments, self._clashes
        own: list[str] = []
        nested: list[Region] = []
        for block in region.blocks:
            is_entry = block is region.blocks[0]
            hints = region.parent.argument_hints() if is_entry and region.parent and not self._is_generic else ()
            for argument in block.arguments:
                if argument.index < len(hints):
                    self[argument] = self._claim(hints[argument.index], own)
                elif is_entry:
                    self[argument] = self._claim(f"arg{self._arguments}", own)
                    self._arguments += 1
                else:
                    self[argument] = f"%{self._numbered}"
                    self._numbered += 1
            op = block.first
            while op is not None:
                self._name_results(op, own)
                nested += op.regions
                op = op.next
        for inner in reversed(nested):
            self._name_region(inner)
        if not self._is_generic:
            self._taken.difference_update(own)
            self._numbered, self._arguments, self._clashes = counters

    def _name_results(self, op: Op, own: list[str]) -> None:
        results = op.results
        if not results:
            if self._with_ids:
                self.ids[op] = f"%{self._numbered}"
                self._numbered += 1
            return
        hint = None if self._is_generic else op.name_hint
        if isinstance(hint, tuple):
            if len(hint) == len(results):
                self._name_groups(op, hint, own)
                return
            hint = None
        if hint:
            stem = self._claim(_sanitized(hint), own)
        else:
            stem = f"%{self._numbered}"
            self._numbered += 1
        if len(results) == 1:
            self[results[0]] = stem
        else:
            self.update((result, f"{stem}#{result.index}") for result in results)

    def _name_groups(self, op: Op, hints: tuple[str, ...], own: list[str]) -> None:
        for hint, pairs in groupby(zip(op.results, hints, strict=True), key=itemgetter(1)):
            results = [result for result, _ in pairs]
            if op.groups_equal_hints and len(results) > 1:
                stem = self._claim(hint, own)
                self.update((result, f"{stem}#{position}") for position, result in enumerate(results))
            else:
                self.update((result, self._claim(hint, own)) for result in results)

    def _claim(self, wanted: str, own: list[str]) -> str:
        name = wanted
        while name in self._taken:
            name = f"{wanted}_{self._clashes}"
            self._clashes += 1
        self._taken.add(name)
        own.append(name)
        return f"%{name}"


def _sanitized(hint: str) -> str:
    if hint.isidentifier() and hint.isascii():
        return hint
    name = _NOT_IN_NAMES.sub(lambda found: "_" if found[0] == " " else f"{ord(found[0]):X}", hint)
    return f"_{name}" if name[0].isdigit() else name
