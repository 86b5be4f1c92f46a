"""What each mark of a file stands for, so that a record outlives edits to the functions that it didn't reach."""

import ast
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from tools.mutation.mutants import SourceFile
from tools.mutation.statements import digest, is_docstring


@dataclass
class Layout:
    frame: str
    """The digest of the code outside functions, but for imports."""
    functions: frozenset[str]
    places: list[tuple[str, int]]
    """For each mark, the digest of its function and its position among that function's."""

    @classmethod
    def of(cls, source: SourceFile) -> "Layout":
        lines, digests, seen, places = source.text.split("\n"), {}, Counter(), []
        outside = dict(enumerate(lines, 1))
        for node in source.tree.body:
            if isinstance(node, (ast.Import, ast.ImportFrom)) or is_docstring(node):
                outside |= dict.fromkeys(range(node.lineno, node.end_lineno + 1), "")
        for function, name in source.names.items():
            first = min(node.lineno for node in (function, *function.decorator_list))
            digests[function] = digest(name, *lines[first - 1 : function.end_lineno])
            outside |= dict.fromkeys(range(function.lineno, function.end_lineno + 1), "")
        for statement in [*source.numbers, *(mutant.statement for mutant in source.marks)]:
            owner = digests[source.function_of[statement]]
            places.append((owner, seen[owner]))
            seen[owner] += 1
        return cls(digest(*filter(None, outside.values())), frozenset(source.names.values()), places)

    @cached_property
    def _numbers(self) -> dict[tuple[str, int], int]:
        return {place: number for number, place in enumerate(self.places)}

    def moved_from(self, old: "Layout", marks: bytes) -> bytes | None:
        """None where the case might now go another way. A new function may be called from anywhere."""
        if self.frame != old.frame or not self.functions <= old.functions:
            return None
        moved = bytearray(len(self.places))
        for place in compress(old.places, marks):
            if place not in self._numbers:
                return None
            moved[self._numbers[place]] = 1
        return bytes(moved)
