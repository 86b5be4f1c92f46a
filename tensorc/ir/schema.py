"""The table of an op class's declared fields."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self

Role = Literal["operand", "result", "attribute", "region"]

REQUIRED: Any = object()
"""The default of an attribute that has none."""


class Field:
    """A declared part of an op. `position` counts among the fields of the same role."""

    role: ClassVar[Role]
    is_single: ClassVar[bool] = True
    default: Any = REQUIRED
    name = ""
    position = 0

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def flatten(self, given: Any, properties: dict[str, Any]) -> Sequence[Any]:
        """The operands for what a constructor was given for this field."""
        return (given,)


class Schema:
    def __init__(self, fields: Sequence[Field] = ()) -> None:
        self.fields: dict[str, Any] = {field.name: field for field in fields}
        self.operands: list[Any] = [field for field in fields if field.role == "operand"]
        self.results: list[Any] = [field for field in fields if field.role == "result"]
        self.attributes: list[Any] = [field for field in fields if field.role == "attribute"]
        self.regions: list[Any] = [field for field in fields if field.role == "region"]
        self.defaults = {field.name: field.default for field in self.attributes if field.default is not REQUIRED}
        self.has_defaults = bool(self.defaults)
        self.valid_signatures: set[tuple[object, ...]] = set()
        """The types of operands and results that the verifier has seen to fit these fields."""
        self.is_fixed = all(field.is_single for field in self.operands)

    @classmethod
    def of(cls, op_class: type) -> Self:
        """Collects the fields in order of declaration, inherited ones first, and numbers them for this class."""
        declared: dict[str, Field] = {}
        for base in reversed(op_class.__mro__):
            declared |= {name: field for name, field in vars(base).items() if isinstance(field, Field)}
        counts: dict[Role, int] = {}
        for name, field in declared.items():
            position = counts.get(field.role, 0)
            counts[field.role] = position + 1
            if field.position != position:
                field = declared[name] = copy.copy(field)
                field.position = position
                setattr(op_class, name, field)
        return cls(list(declared.values()))

    def flatten(self, groups: Sequence[Any], properties: dict[str, Any]) -> tuple[list[Any], list[int]]:
        """One operand list, and the length of each field's segment in it."""
        flat: list[Any] = []
        segments = []
        for field, given in zip(self.operands, groups, strict=True):
            values = field.flatten(given, properties)
            flat += values
            segments.append(len(values))
        return flat, segments

    def infer_segments(self, count: int) -> list[int] | None:
        """The only way to split `count` operands among the fields, if there is just one."""
        singles = sum(field.is_single for field in self.operands)
        spare = count - singles
        if spare < 0 or (spare > 0 and len(self.operands) - singles != 1):
            return None
        return [1 if field.is_single else spare for field in self.operands]
