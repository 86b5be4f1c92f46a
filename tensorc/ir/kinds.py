"""Kinds of declared attribute: how each converts between a plain Python value and the attribute in the text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import (
    UNIT,
    Attribute,
    DenseArray,
    DenseElements,
    DictAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    SymbolRef,
    spell_symbol,
)
from tensorc.ir.limits import LONGEST_SPLAT_LIST
from tensorc.ir.types import F64, I64, INDEX, FunctionType, TensorType, Type, VectorType, is_integer

T = TypeVar("T")


class WrongKindError(ValueError):
    """An attribute is not of the kind that its field declares."""


@dataclass(frozen=True)
class AttrKind(Generic[T]):
    description: str
    decode: Callable[[Attribute], T]
    """Takes any spelling of the attribute, or raises WrongKindError."""
    encode: Callable[[T], Attribute] = lambda value: value
    """Gives the attribute that the generic form and attribute dictionaries show."""
    inline: Callable[[T], str] | None = None
    """Gives the text inside an op's custom syntax, where that is shorter."""
    mnemonic: str | None = None
    """The dialect attribute that a bare `<...>` stands for."""
    words: tuple[str, ...] = ()
    """All that the short text can be, where it is one word."""


def expect(attribute: Attribute, kind: type[T]) -> T:
    if not isinstance(attribute, kind):
        raise WrongKindError
    return attribute


def instance_of(kind: type[T], description: str) -> AttrKind[T]:
    return AttrKind(description, lambda attribute: expect(attribute, kind))


def optional(kind: AttrKind[T]) -> AttrKind[T | None]:
    """The same kind, typed for a field whose default is None."""
    widened: AttrKind[Any] = kind
    return widened


def array_of(kind: AttrKind[T]) -> AttrKind[tuple[T, ...]]:
    inline = kind.inline
    return AttrKind(
        f"an array, each item {kind.description}",
        lambda attribute: tuple(map(kind.decode, expect(attribute, tuple))),
        lambda values: tuple(map(kind.encode, values)),
        inline and (lambda values: f"[{', '.join(map(inline, values))}]"),
    )


def _decode_int(attribute: Attribute) -> int:
    return attribute.value if isinstance(attribute, IntegerAttr) else int(expect(attribute, int))


def _decode_ints(attribute: Attribute) -> tuple[int, ...]:
    if isinstance(attribute, DenseElements) and is_integer(attribute.type) and attribute.data is not None:
        if attribute.is_splat and attribute.type.count > LONGEST_SPLAT_LIST:
            raise WrongKindError
        attribute = tuple(attribute.values())
    return tuple(map(_decode_int, attribute.values if isinstance(attribute, DenseArray) else expect(attribute, tuple)))


class _IntVector(tuple[int, ...]):
    """Integers that the text had as a vector, and not as a tensor."""


def _decode_int_tensor(attribute: Attribute) -> tuple[int, ...]:
    is_vector = isinstance(attribute, DenseElements) and isinstance(attribute.type, VectorType)
    return _IntVector(_decode_ints(attribute)) if is_vector else _decode_ints(attribute)


def _encode_int_tensor(values: tuple[int, ...]) -> DenseElements:
    return DenseElements.of((VectorType if isinstance(values, _IntVector) else TensorType)([len(values)], I64), values)


def _spell_ints(values: Sequence[int]) -> str:
    return f"[{', '.join(map(str, values))}]"


def _decode_symbol(attribute: Attribute) -> str:
    return attribute.path[-1] if isinstance(attribute, SymbolRef) else expect(attribute, str)


def integer(type: Type) -> AttrKind[int]:
    return AttrKind("an integer", _decode_int, lambda value: value if type is I64 else IntegerAttr(value, type), str)


def floating(type: Type = F64) -> AttrKind[float]:
    return AttrKind("a float", lambda attribute: expect(attribute, FloatAttr).value, lambda x: FloatAttr.of(x, type))


def enum(
    *cases: str, mnemonic: str | None = None, type: Type = I64, older: Sequence[tuple[str, str]] = ()
) -> AttrKind[str]:
    """One of several words. The generic form shows `#mnemonic<word>` or, with no mnemonic, the word's position.

    `older` pairs each word that was renamed with today's.
    """

    def decode(attribute: Attribute) -> str:
        if isinstance(attribute, bool):
            attribute = str(attribute).lower()
        if isinstance(attribute, (int, IntegerAttr)) and 0 <= _decode_int(attribute) < len(cases):
            return cases[_decode_int(attribute)]
        word = attribute.body if isinstance(attribute, OpaqueAttr) else attribute
        word = next((new for old, new in older if old == word), word)
        if word not in cases:
            raise WrongKindError
        return str(word)

    return AttrKind(
        f"one of {', '.join(cases)}",
        decode,
        lambda word: OpaqueAttr(mnemonic, word) if mnemonic else integer(type).encode(cases.index(word)),
        (lambda word: f"<{word}>") if mnemonic else str,
        mnemonic,
        () if mnemonic else cases,
    )


def bare_enum(*cases: str, mnemonic: str) -> AttrKind[str]:
    """One of several words, which stands alone in an op's syntax. The generic form shows `#mnemonic<word>`."""

    def decode(attribute: Attribute) -> str:
        # MLIR 22 has `#dialect<name word>`, and the word `none` reads as a type.
        word = (attribute.body or "").rpartition(" ")[2] if isinstance(attribute, OpaqueAttr) else str(attribute)
        if word not in cases:
            raise WrongKindError
        return word

    return AttrKind(f"one of {', '.join(cases)}", decode, lambda word: OpaqueAttr(mnemonic, word), str, None, cases)


def flag_set(mnemonic: str, *flags: str, separator: str = ",") -> AttrKind[frozenset[str]]:
    """Any number of several words, as in `#arith.fastmath<nnan, ninf>`."""

    def decode(attribute: Attribute) -> frozenset[str]:
        words = frozenset(word.strip() for word in (expect(attribute, OpaqueAttr).body or "").split(",")) - {"none"}
        if not words <= set(flags):
            raise WrongKindError
        return words

    def body(words: frozenset[str]) -> str:
        return separator.join(flag for flag in flags if flag in words) or "none"

    description = f"flags among {', '.join(flags)}"
    return AttrKind(description, decode, lambda w: OpaqueAttr(mnemonic, body(w)), lambda w: f"<{body(w)}>", mnemonic)


def bit_flags(*flags: str, type: Type) -> AttrKind[frozenset[str]]:
    """Any number of several words, as in `"ReadOnly|Indirect"`. The generic form shows a bit for each, lowest first."""

    def decode(attribute: Attribute) -> frozenset[str]:
        if isinstance(attribute, str):
            words = frozenset(word.strip() for word in attribute.split("|")) - {"None"}
            if not words <= set(flags):
                raise WrongKindError
            return words
        bits = _decode_int(attribute)
        if bits >> len(flags):
            raise WrongKindError
        return frozenset(flag for position, flag in enumerate(flags) if bits >> position & 1)

    def inline(words: frozenset[str]) -> str:
        text = "|".join(flag for flag in flags if flag in words) or "None"
        return text if len(words) == 1 else f'"{text}"'

    def encode(words: frozenset[str]) -> Attribute:
        return integer(type).encode(sum(1 << flags.index(word) for word in words))

    return AttrKind(f"flags among {', '.join(flags)}", decode, encode, inline)


def dialect_attribute(mnemonic: str) -> AttrKind[OpaqueAttr]:
    """An attribute that is kept as text."""
    return AttrKind(f"a #{mnemonic}", lambda attribute: expect(attribute, OpaqueAttr), mnemonic=mnemonic)


ANY_ATTRIBUTE: AttrKind[Attribute] = AttrKind("any attribute", lambda attribute: attribute)
BOOL = instance_of(bool, "true or false")
FLAG: AttrKind[bool] = AttrKind(
    "a unit", lambda attribute: attribute is UNIT or expect(attribute, bool), lambda _: UNIT
)
INT = integer(I64)
INDEX_INT = integer(INDEX)
STRING = instance_of(str, "a string")
INTS: AttrKind[tuple[int, ...]] = AttrKind("a list of integers", _decode_ints, DenseArray, _spell_ints)
INT_LIST: AttrKind[tuple[int, ...]] = AttrKind("a list of integers", _decode_ints, inline=_spell_ints)
INT_TENSOR = AttrKind("a list of integers", _decode_int_tensor, _encode_int_tensor)
MAP = instance_of(AffineMap, "an affine map")
MAPS = array_of(MAP)
TYPE = instance_of(Type, "a type")
FUNCTION_TYPE = instance_of(FunctionType, "a function type")
DICTIONARY = instance_of(DictAttr, "a dictionary")
SYMBOL_NAME: AttrKind[str] = AttrKind("a symbol name", _decode_symbol, inline=spell_symbol)
SYMBOL_PATH: AttrKind[SymbolRef] = AttrKind("a symbol", lambda attribute: expect(attribute, SymbolRef), inline=str)
SYMBOL: AttrKind[str] = AttrKind("a symbol", _decode_symbol, lambda name: SymbolRef((name,)), spell_symbol)
