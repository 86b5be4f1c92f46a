from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.pads import store_pad_in_parts


@dataclass(frozen=True)
class FoldPadsIntoStores(Pass, name="fold-pads-into-stores", anchor=FunctionLike):
    """Stores a pad's source at an offset and fills only the border, so that the interior is never copied."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [store_pad_in_parts])
