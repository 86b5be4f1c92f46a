"""Tensor encodings, as in `tensor<4xf32, #encoding>`. They are carried as text, and change no op's meaning."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tensorc.ir.operation import Op
from tensorc.ir.retyping import retype, types_on, values_on
from tensorc.ir.types import KNOWN_ENCODINGS


def encodings_on(op: Op) -> list[str]:
    """Those in the types of the op's attributes and values, without what its regions hold."""
    return list(dict.fromkeys(type.encoding for type in types_on(op) if type.encoding))


def encoded_ops(root: Op) -> Iterator[Op]:
    return filter(encodings_on, root.walk() if KNOWN_ENCODINGS else ())


def refuse_unknown_encodings(root: Op, why: str) -> None:
    """IREE's encodings only ask for a layout or a memory. Any other, such as a sparse one, may change what ops mean."""
    for op in encoded_ops(root):
        for encoding in encodings_on(op):
            if not encoding.startswith(("#iree_encoding.", "#iree_linalg_ext.", "#gpu.address_space<")):
                raise op.error(f"has the tensor encoding {encoding}, {why}; only IREE's encodings can be ignored")


def drop_encodings(root: Op) -> None:
    ops = list(encoded_ops(root))
    for op in ops:
        op.keep_meaning_of_encodings()
    _strip(ops)


@contextmanager
def encodings_hidden(root: Op) -> Iterator[None]:
    """Takes them for a while from the op, from the values that it reads, and from the symbols that it can name."""
    ops = list(encoded_ops(root))
    if ops:
        symbols = (op for table in root.ancestors() if table.is_symbol_table for op in table.children())
        ops += filter(encodings_on, symbols)
    types = {value: value.type for op in ops for value in values_on(op)}
    attributes = [(entries, dict(entries)) for op in ops for entries in (op.properties, op.attributes) if entries]
    _strip(ops)
    try:
        yield
    finally:
        for value, type in types.items():
            value.type = type
        for entries, saved in attributes:
            entries.update(saved)


def _strip(ops: list[Op]) -> None:
    for op in ops:
        retype(op, lambda type: type.without_encoding)
