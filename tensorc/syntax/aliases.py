"""Gives attributes and locations the aliases that MLIR gives them: `#map1`, `#pipeline_layout`, `#loc3`."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from tensorc.ir.diagnostics import DiagnosticError, Source
from tensorc.syntax.scanner import Scanner

_STEMS = {
    "#hal.device.target": "device_target",
    "#hal.executable.target": "executable_target",
    "#hal.pipeline.layout": "pipeline_layout",
    "#iree_codegen.compilation_info": "compilation",
    "#iree_codegen.translation_info": "translation",
    "#iree_cpu.lowering_config": "config",
    "#iree_encoding.encoding": "encoding",
    "#iree_encoding.layout": "encoding",
    "#iree_encoding.testing": "encoding",
    "#iree_encoding.unknown": "encoding",
    "#iree_vector_ext.nested_layout": "nested",
    "affine_map": "map",
    "affine_set": "set",
}
_NAMING_STRINGS = {"device_target": 0, "executable_target": 1}
"""Which of the attribute's strings ends its alias."""

_QUOTED = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_PART = re.compile(rf"{_QUOTED}|[\[\]{{}}]|({'|'.join(map(re.escape, _STEMS))})(?=<)")
_LINE_AND_COLUMN = re.compile(r"(?::\d+){1,2}(?:\s+to\s+\d*(?::\d+)?)?")
_PLACEHOLDER = re.compile("\0(\\d+)\0")


@dataclass
class _Alias:
    stem: str
    name: str = ""
    definition: str = ""
    depth: int = 1
    """One more than that of anything inside. Aliases are defined in this order."""
    comes_last: bool = False
    """Whether it is defined after the ops, as a location that only ops use is."""


class Aliases:
    def __init__(self) -> None:
        self._attributes: dict[str, _Alias] = {}
        self._counts: Counter[str] = Counter()
        self._locations: dict[str, _Alias] = {}

    def attribute(self, text: str) -> str:
        """The alias of the attribute that is spelt so, or else the text with aliases for its parts."""
        if text in self._attributes:
            return self._attributes[text].name
        name = text.partition("<")[0]
        if name in _STEMS:
            return self._define(name, text).name
        return self._abbreviate(text, 0)[0] if name.startswith(("#hal.", "#iree_", "#util.")) else text

    def _define(self, name: str, text: str) -> _Alias:
        if text not in self._attributes:
            stem = _STEMS[name]
            if stem in _NAMING_STRINGS:
                words = re.findall(_QUOTED, text)[_NAMING_STRINGS[stem] :][:1]
                stem = "_".join([stem, *(re.sub(r"\W", "_", word[1:-1], flags=re.ASCII) for word in words)])
            definition, depth = self._abbreviate(text, len(name))
            # Aliases are numbered by depth first, and maps are the one kind that all have the same.
            name = self._next_name(stem) if stem == "map" else self._placeholder()
            self._attributes[text] = _Alias(stem, name, definition, depth + 1)
        return self._attributes[text]

    def _placeholder(self) -> str:
        """Stands for a name that is known only once all is printed. `around` fills it in."""
        return f"\0{len(self._attributes) + len(self._locations)}\0"

    def _next_name(self, stem: str) -> str:
        number = self._counts[stem]
        self._counts[stem] += 1
        return f"#{stem}{'_' if stem[-1].isdigit() else ''}{number}" if number else f"#{stem}"

    def _abbreviate(self, text: str, start: int) -> tuple[str, int]:
        """The text with aliases from `start` on, and the depth of the deepest of them."""
        scanner, pieces, copied, nesting, deepest = Scanner(Source(text)), [], 0, 0, 0
        while found := _PART.search(text, start):
            start = found.end()
            nesting += (found[0] in "[{") - (found[0] in "]}")
            if found[1]:
                scanner.position = start
                start += len(scanner.balanced("<")) + 2
                if found[1] == "#hal.device.target" and text.startswith(" : !hal.device", start):
                    start += len(" : !hal.device")
                alias = self._define(found[1], text[found.start() : start])
                pieces += [text[copied : found.start()], alias.name]
                copied, deepest = start, max(deepest, alias.depth + nesting)
        return "".join(pieces) + text[copied:], deepest

    def location(self, text: str, of_argument: bool) -> str:
        """What stands in `loc(...)`."""
        scanner = Scanner(Source(text))
        try:
            alias = self._location(scanner, not of_argument)
        except (DiagnosticError, RecursionError):
            return text
        return alias.definition if of_argument else alias.name

    def _location(self, scanner: Scanner, comes_last: bool) -> _Alias:
        start, inner = scanner.position, []

        def nested() -> str:
            inner.append(self._location(scanner, comes_last))
            return inner[-1].name

        if scanner.accept("callsite"):
            scanner.expect("(")
            callee = nested()
            scanner.expect("at")
            definition = f"callsite({callee} at {nested()})"
            scanner.expect(")")
        elif scanner.accept("fused"):
            metadata = f"<{scanner.balanced('<')}>" if scanner.peek("<") else ""
            definition = f"fused{metadata}[{', '.join(scanner.delimited('[', nested))}]"
        elif scanner.accept("unknown"):
            definition = "unknown"
        else:
            scanner.string()
            scanner.match(_LINE_AND_COLUMN)
            definition = scanner.text[start : scanner.position].strip()
            if scanner.accept("("):
                definition += f"({nested()})"
                scanner.expect(")")
        if definition not in self._locations:
            depth = 1 + max((alias.depth for alias in inner), default=0)
            self._locations[definition] = _Alias("loc", self._placeholder(), definition, depth, comes_last)
        self._locations[definition].comes_last &= comes_last
        return self._locations[definition]

    def around(self, body: str) -> str:
        """The ops' text with the definitions that it needs."""
        aliases = sorted([*self._attributes.values(), *self._locations.values()], key=lambda a: (a.depth, a.stem))
        first: list[str] = []
        last: list[str] = []
        names: dict[str, str] = {}
        for alias in aliases:
            if alias.stem != "map":
                names[alias.name] = self._next_name(alias.stem)
            if alias.stem == "loc":
                (last if alias.comes_last else first).append(f"{alias.name} = loc({alias.definition})\n")
            else:
                first.append(f"{alias.name} = {alias.definition}\n")
        text = "".join([*first, body, "\n", *last])
        return _PLACEHOLDER.sub(lambda found: names.get(found[0], found[0]), text) if names else text
