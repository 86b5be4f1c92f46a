"""Which elements IREE packs several to a byte in a binding. The first of them lies in the lowest bits."""

from __future__ import annotations

from tensorc.ir.attributes import UNIT
from tensorc.ir.operation import Op

PACKED_KEY = "tensorc.packed"
"""On a subspan of `i1`: the elements are packed, as an encoding said before it was dropped."""
_PACKED_STORAGE = "#iree_encoding.packed_storage"


class SubspanLike(Op):
    @property
    def elements_a_byte(self) -> int:
        """1 where each element has whole bytes."""
        type = self.result.type
        is_marked = PACKED_KEY in self.attributes or type.encoding == _PACKED_STORAGE
        return 8 // type.width if type.width in (2, 4) or (type.width == 1 and is_marked) else 1

    def bytes_for(self, count: int) -> int:
        """What that many elements take."""
        return -(-count * self.result.type.element_bytes // self.elements_a_byte)

    def keep_meaning_of_encodings(self) -> None:
        if self.result.type.width == 1 and self.elements_a_byte > 1:
            self.attributes[PACKED_KEY] = UNIT
