"""The bytes of a constant as text spells them, which for odd widths are not those in memory.

In text an element takes as few whole bytes as hold it, and in memory a power of two, with zeros above its bits.
"""

from __future__ import annotations

from tensorc.ir.types import Type, to_unsigned

Data = bytes | memoryview


def text_bytes(type: Type) -> int:
    """The bytes that one element takes in text."""
    return (type.width + 7) // 8


def to_text(data: Data, type: Type) -> Data:
    return _restrided(data, type.element_bytes, text_bytes(type))


def from_text(data: Data, type: Type, may_be_splat: bool) -> Data | None:
    """None where the length fits no layout. MLIR's own layouts come first, since the others can have their length."""
    counts = (type.count, 1) if may_be_splat else (type.count,)
    # The first release wrote elements as they are in memory.
    for size in (text_bytes(type), type.element_bytes):
        if len(data) in (count * size for count in counts):
            return _without_spare_bits(_restrided(data, size, type.element_bytes), type)
    # Older MLIR packs booleans, and IREE's resources pack all that divides a byte.
    if 8 % type.width == 0 and len(data) == (type.count * type.width + 7) // 8:
        return _unpacked(bytes(data), type.width)[: type.count]
    return None


def _restrided(data: Data, old: int, new: int) -> Data:
    """Elements of `old` bytes, cut or padded with zeros to `new`."""
    if old == new:
        return data
    source, elements = bytes(data), bytearray(len(data) // old * new)
    for byte in range(min(old, new)):
        elements[byte::new] = source[byte::old]
    return bytes(elements)


def _without_spare_bits(data: Data, type: Type) -> Data:
    """Bits above the width are ignored, but any of them makes a boolean true."""
    size = type.element_bytes
    if type.width == 1:
        return bytes(data).translate(b"\0" + b"\1" * 255)
    if type.width == 8 * size:
        return data
    elements = bytearray(data)
    for byte in range(type.width // 8, size):
        elements[byte::size] = elements[byte::size].translate(_bit_field(0, max(type.width - 8 * byte, 0)))
    return bytes(elements)


def _unpacked(data: bytes, width: int) -> bytes:
    """One byte for each of the `width`-bit elements packed in `data`, lowest bits first."""
    per_byte = 8 // width
    elements = bytearray(len(data) * per_byte)
    for slot in range(per_byte):
        elements[slot::per_byte] = data.translate(_bit_field(slot * width, width))
    return bytes(elements)


def _bit_field(start: int, width: int) -> bytes:
    """A table for `translate`."""
    return bytes(to_unsigned(byte >> start, width) for byte in range(256))
