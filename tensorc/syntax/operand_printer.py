"""Writes the parts of an op that are not regions: values, their types, and attributes."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tensorc.ir.affine import AffineMap, IntegerSet
from tensorc.ir.attributes import ELIDED, Attribute, DenseElements, spell, spell_name
from tensorc.ir.hex_data import Data, to_text
from tensorc.ir.kinds import AttrKind
from tensorc.ir.operation import Op, Region, Size, Value
from tensorc.ir.symbols import unused_name
from tensorc.syntax.aliases import Aliases
from tensorc.syntax.names import Names

T = TypeVar("T")


@dataclass(frozen=True)
class PrintOptions:
    generic: bool = False
    generic_ops: frozenset[str] = frozenset()
    """The names of ops to print in the generic form, among others in their own."""
    locations: bool = False
    local_scope: bool = False
    """Writes affine maps, other attributes and locations in place, not as aliases."""
    elide_above: int | None = None
    """Leaves out the data of constants with more elements than this."""
    elide_resources_above: int | None = None
    """Leaves out the resources whose data takes more hex digits than this."""
    value_users: bool = False
    """Names the users of each value in a comment."""
    skip_regions: bool = False


class OperandPrinter:
    def __init__(self, root: Op, options: PrintOptions) -> None:
        self.options = options
        self.aliases = Aliases()
        self.names = Names(root, options.generic, with_ids=options.value_users)
        self.value: Callable[[Value], str] = self.names.__getitem__
        self._maps: dict[AffineMap, str] = {}
        self._resources: dict[str, tuple[int, Data]] = {}
        """The alignment and the bytes of each."""

    def region(self, region: Region) -> str:
        raise NotImplementedError

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.value, values))

    def types(self, values: Iterable[Value]) -> str:
        return ", ".join([value.type.text for value in values])

    def typed_values(self, values: Sequence[Value]) -> str:
        return f"{self.values(values)} : {self.types(values)}" if values else ""

    def operand_group(self, keyword: str, values: Sequence[Value]) -> str:
        """` keyword(%a, %b : f32, i32)`, or nothing."""
        return f" {keyword}({self.typed_values(values)})" if values else ""

    def sizes(self, sizes: Iterable[Size], brackets: str = "[]") -> str:
        inner = ", ".join(str(size) if isinstance(size, int) else self.value(size) for size in sizes)
        return f"{brackets[0]}{inner}{brackets[1]}"

    def attribute(self, attribute: Attribute) -> str:
        return spell(attribute, self._leaf)

    def attribute_of(self, kind: AttrKind[T], value: T) -> str:
        if kind.inline:
            return kind.inline(value)
        return self.attribute(kind.encode(value)).removeprefix(f"#{kind.mnemonic}" if kind.mnemonic else "")

    def attr_dict(self, op: Op, skip: Container[str] = (), keyword: str | None = None) -> str:
        """` {...}` with the attributes that are set, less the fields in `skip`; or nothing."""
        entries = declared_attributes(op, skip) | op.attributes
        return f" {f'{keyword} ' if keyword else ''}{self.attribute(entries)}" if entries else ""

    def properties(self, entries: dict[str, Attribute]) -> str:
        """` <{...}>`, or nothing."""
        return f" <{self.attribute(entries)}>" if entries else ""

    def bare_properties(self, entries: dict[str, Attribute]) -> str:
        """` <key = value, ...>` in the order given, or nothing."""
        listed = ", ".join(self.attribute({key: value})[1:-1] for key, value in entries.items())
        return f" <{listed}>" if entries else ""

    def _leaf(self, attribute: Attribute) -> str:
        if isinstance(attribute, DenseElements):
            return self._elements(attribute)
        if isinstance(attribute, AffineMap):
            if attribute not in self._maps:
                self._maps[attribute] = self._aliased(str(attribute))
            return self._maps[attribute]
        text = str(attribute)
        return self._aliased(text) if text[0] == "#" or isinstance(attribute, IntegerSet) else text

    def _aliased(self, text: str) -> str:
        if self.options.local_scope:
            # Inside a `compilation_info`, its key says what it is.
            return text.replace(", translation_info = #iree_codegen.translation_info<", ", translation_info = <")
        return self.aliases.attribute(text)

    def _elements(self, attribute: DenseElements) -> str:
        limit = self.options.elide_above
        if limit is not None and not attribute.is_splat and attribute.type.count > limit:
            return f"dense_resource<{attribute.resource or ELIDED}> : {attribute.type}"
        if attribute.resource is None or attribute.data is None:
            return str(attribute)
        name, data = attribute.resource, to_text(attribute.data, attribute.type)
        if name in self._resources and self._resources[name][1] != data:
            equal = (other for other, (_, known) in self._resources.items() if known == data)
            name = next(equal, None) or unused_name(name, self._resources)
        self._resources[name] = attribute.type.element_bytes, data
        return f"dense_resource<{spell_name(name)}> : {attribute.type}"

    def resource_section(self) -> str:
        limit = self.options.elide_resources_above
        entries = ",\n".join(
            f'      {spell_name(name)}: "0x{alignment:02X}000000{data.hex().upper()}"'
            for name, (alignment, data) in self._resources.items()
            if limit is None or 2 * len(data) <= limit
        )
        return entries and f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"


def declared_attributes(op: Op, skip: Container[str]) -> dict[str, Attribute]:
    return {
        field.key: field.kind.encode(op.properties[field.name])
        for field in op.schema.attributes
        if field.name not in skip and field.name in op.properties and op.properties[field.name] != field.default
    }
