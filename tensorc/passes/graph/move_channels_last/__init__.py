from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.graph.move_channels_last.channels_last import move_channels_last
from tensorc.rewrite.passes import Pass
from tensorc.target.record import machine_of


@dataclass(frozen=True)
class MoveChannelsLast(Pass, name="move-channels-last", anchor=FunctionLike):
    """Makes the channels the last axes of the tensors inside a convolutional network, so that they become the lanes.

    Arguments and results keep their layout, and so do tensors with too few channels to fill a vector. No transpose is
    added for them: the ops at the edges convert as they load and store.
    """

    def run(self, function: FunctionLike) -> None:
        move_channels_last(function, machine_of(function))
