"""`#iree_gpu.lowering_config`: how IREE's GPU pipelines tile an op, and what else they have decided about it."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.attributes import Attribute, DictAttr
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import Parser

GPU_LEVELS = ("workgroup", "partial_reduction", "reduction", "serial", "subgroup", "thread", "lane")
WORKGROUP, PARTIAL_REDUCTION, REDUCTION, SERIAL, SUBGROUP, THREAD, LANE = GPU_LEVELS

PROMOTED, PROMOTED_PADDING = "promote_operands", "promoted_padding"
"""The entries that list the inputs which go through shared memory, and how many elements pad each one's rows."""
INSTRUCTION, BLOCK_TILE, WARP_TILE, STAGES = "instruction", "block_tile", "warp_tile", "stages"
"""The entries that schedule a matrix product, whose rows, columns and depth may each span several loops."""
ON_BUFFERS = "on_buffers"
"""The entry of such a product, and of the ops that join its kernel, which keeps them whole while on tensors."""
KEY_TILE = "key_tile"
"""The entry of attention's maximum that says how many keys a block takes at a time."""
BY_WARPS = "by_warps"
"""The entry of a product within a block's tile that puts it on the tensor cores."""


@dataclass(frozen=True)
class GPULoweringConfig:
    entries: DictAttr
    """The tile sizes by level, and settings such as `mma_kind` and `promote_operands`."""

    @property
    def levels(self) -> dict[str, tuple[int, ...]]:
        """A tile size for each loop, outermost level first. Like IREE, this skips a level that isn't such a list."""
        given = ((level, self.entries.get(level)) for level in GPU_LEVELS)
        return {level: sizes for level, sizes in given if type(sizes) is tuple and all(type(n) is int for n in sizes)}

    def with_entry(self, key: str, value: Attribute) -> GPULoweringConfig:
        """None removes the entry."""
        entries = {**self.entries, key: value}
        return GPULoweringConfig(
            DictAttr({name: each for name, each in entries.items() if name != key or value is not None})
        )

    def __str__(self) -> str:
        return f"#iree_gpu.lowering_config<{self.entries}>"


def _parse(parser: Parser) -> GPULoweringConfig:
    parser.expect("<")
    entries = DictAttr(parser.dictionary())
    parser.expect(">")
    return GPULoweringConfig(entries)


DIALECT_ATTRIBUTES["iree_gpu.lowering_config"] = _parse
