from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.transforms.pads import pad_the_slice


@dataclass(frozen=True)
class FusePadsIntoConsumers(Pass, name="fuse-pads-into-consumers", anchor=FunctionLike):
    """Pads each tile that a consumer takes of a padded tensor, so that the whole is never built."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [pad_the_slice])
