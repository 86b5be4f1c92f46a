"""Tensor encodings, as in `tensor<4xf32, #encoding>`. They are carried as text, and change no op's meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tensorc.ir.attributes import Attribute, DenseElements, DictAttr
from tensorc.ir.operation import Op
from tensorc.ir.types import KNOWN_ENCODINGS, FunctionType, Type


def encodings_on(op: Op) -> list[str]:
    """Those in the types of the op's attributes and values, without what its regions hold."""
    types: list[Type] = []

    def collect(type: Type) -> Type:
        types.append(type)
        return type

    _map_types((*op.properties.values(), *op.attributes.values()), collect)
    types += [value.type for value in (*op.operands, *op.results)]
    types += [type for region in op.regions for block in region.blocks for type in block.argument_types]
    return list(dict.fromkeys(type.encoding for type in types if type.encoding))


def encoded_ops(root: Op) -> Iterator[Op]:
    return filter(encodings_on, root.walk() if KNOWN_ENCODINGS else ())


def refuse_unknown_encodings(root: Op, why: str) -> None:
    """IREE's encodings only ask for a layout. Any other, such as a sparse one, may change what ops mean."""
    for op in encoded_ops(root):
        for encoding in encodings_on(op):
            if not encoding.startswith(("#iree_encoding.", "#iree_linalg_ext.")):
                raise op.error(f"has the tensor encoding {encoding}, {why}; only IREE's encodings can be ignored")


def drop_encodings(root: Op) -> None:
    for op in list(encoded_ops(root)):
        for value in (*op.results, *(v for region in op.regions for block in region.blocks for v in block.arguments)):
            value.type = value.type.without_encoding
        for entries in (op.properties, op.attributes):
            for name, attribute in list(entries.items()):
                entries[name] = _map_types(attribute, lambda type: type.without_encoding)


def without_encodings(root: Op) -> Op:
    """A copy that has none, or the op itself if it has none."""
    if not any(encoded_ops(root)):
        return root
    copy = root.clone()
    drop_encodings(copy)
    return copy


def _map_types(attribute: Attribute, change: Callable[[Type], Type]) -> Attribute:
    if isinstance(attribute, FunctionType):
        return FunctionType(map(change, attribute.inputs), map(change, attribute.results))
    if isinstance(attribute, Type):
        return change(attribute)
    if isinstance(attribute, DenseElements):
        return attribute if (type := change(attribute.type)) is attribute.type else attribute.with_type(type)
    if isinstance(attribute, DictAttr):
        return DictAttr({name: _map_types(item, change) for name, item in attribute.items()})
    return tuple(_map_types(item, change) for item in attribute) if attribute.__class__ is tuple else attribute
