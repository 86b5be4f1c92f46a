"""The translation of each op, in a module for each family. Importing a module fills `frame.TRANSLATIONS`."""

from tensorc.backend.cpu.ops import (  # noqa: F401
    affine,
    bindings,
    buffers,
    calls,
    control_flow,
    floats,
    holders,
    integers,
    packed,
    parallel,
    printing,
    reductions,
    scalars,
    shuffles,
    transfers,
    views,
)
