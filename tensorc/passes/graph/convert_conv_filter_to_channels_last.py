from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.convolutions import FILTER_LAYOUTS, move_filter_channels_last


@dataclass(frozen=True)
class ConvertConvFilterToChannelsLast(
    Pass,
    name="convert-conv-filter-to-channels-last",
    anchor=Op,
    aliases=["iree-preprocessing-convert-conv-filter-to-channels-last"],
):
    """Transposes each filter whose input channels come before its output channels, so that they come last."""

    filter_layout: str = option(
        "fhwc", help="The new order of a filter's axes, after any groups.", choices=FILTER_LAYOUTS
    )

    def run(self, op: Op) -> None:
        apply_once(op, [move_filter_channels_last.bind(layout=self.filter_layout)])
