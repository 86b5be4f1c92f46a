"""Scalable vectors and arrays of vectors have no kernels. A copy of the module without them runs instead."""

from __future__ import annotations

from tensorc.dialects.vector_elements import flatten_vector_elements, has_vector_elements
from tensorc.dialects.vscale import depends_on_vscale, fix_vscale, record_vscale
from tensorc.ir.operation import OpT


def runnable(op: OpT, vscale: int | None = None) -> OpT:
    """A module or function as it runs: mostly itself. By default the vscale is the one that its module records."""
    module = op.outermost
    if not (depends_on_vscale(module) or has_vector_elements(module)):
        return op
    copy = module.clone()
    found = copy.walk()[module.walk().index(op)]
    assert isinstance(found, type(op))
    record_vscale(copy, vscale)
    fix_vscale(copy)
    flatten_vector_elements(copy)
    return found
