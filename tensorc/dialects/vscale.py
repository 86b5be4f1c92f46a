"""What scalable vectors mean: the program that is left when vscale is a number.

The interpreter and the compiler both run that program. The module's attribute `tensorc.vscale` holds the number.
"""

from __future__ import annotations

from functools import partial

from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op
from tensorc.ir.retyping import retype, types_on
from tensorc.ir.types import SCALABLE_TYPES, Scalable, Type, VectorType

VSCALE_KEY = "tensorc.vscale"
DEFAULT_VSCALE = 2
"""At 1, taking a scalable size for a fixed one would go unnoticed."""
LARGEST_VSCALE = 1024
"""That of RISC-V's longest vectors."""
VSCALE_HELP = f"what the sizes of scalable vectors are multiplied by; by default {DEFAULT_VSCALE}"


def has_scalable_types(root: Op) -> bool:
    return bool(SCALABLE_TYPES) and any(not SCALABLE_TYPES.isdisjoint(types_on(op)) for op in root.walk())


def depends_on_vscale(root: Op) -> bool:
    return has_scalable_types(root) or any(op.name == "vector.vscale" for op in root.walk())


def _is_vscale(number: object) -> bool:
    return type(number) is int and 1 <= number <= LARGEST_VSCALE


def recorded_vscale(module: Op) -> int | None:
    vscale = module.attributes.get(VSCALE_KEY)
    if vscale is not None and not _is_vscale(vscale):
        raise module.error(f"needs an integer from 1 to {LARGEST_VSCALE} for '{VSCALE_KEY}'")
    return vscale if isinstance(vscale, int) else None


def check_vscale(vscale: object) -> None:
    if vscale is not None and not _is_vscale(vscale):
        raise Error(f"vscale is {vscale!r}, but must be an integer from 1 to {LARGEST_VSCALE}")


def record_vscale(module: Op, vscale: int | None) -> None:
    """None leaves the choice as it is."""
    check_vscale(vscale)
    if vscale is None:
        return
    if (recorded := recorded_vscale(module)) not in (None, vscale) and not depends_on_vscale(module):
        raise module.error(f"has had its vectors fixed at a vscale of {recorded}, so it can't run at {vscale}")
    module.attributes[VSCALE_KEY] = vscale


def fix_vscale(module: Op) -> None:
    """Leaves nothing scalable in a module that has something so, and records the vscale."""
    if not (recorded_vscale(module) or depends_on_vscale(module)):
        return
    vscale = module.attributes[VSCALE_KEY] = recorded_vscale(module) or DEFAULT_VSCALE
    for op in module.walk():
        _fix_op(op, vscale)
    for op in module.walk():
        retype(op, partial(_fixed_type, vscale))


def _fixed_type(vscale: int, type: Type) -> Type:
    if type not in SCALABLE_TYPES or not type.is_ranked:
        return type
    if isinstance(type, VectorType):
        return type.with_shape(size.at(vscale) if isinstance(size, Scalable) else size for size in type.shape)
    return type.with_element(_fixed_type(vscale, type.element))


def _fix_op(op: Op, vscale: int) -> None:
    """Scales the numbers that count lanes, while the types still say which those are."""
    from tensorc.dialects import arith, ub, vector
    from tensorc.dialects.iree.lowering_config import scale_tile_sizes

    def scaled(counts: tuple[int, ...], type: Type) -> tuple[int, ...]:
        pairs = zip(counts, type.shape or (1,), strict=False)
        return tuple(count * vscale if isinstance(size, Scalable) else count for count, size in pairs)

    scale_tile_sizes(op, vscale)
    match op:
        case vector.VscaleOp():
            op.replace_with(arith.ConstantOp.of(vscale, op.output.type))
        case vector.ConstantMaskOp() | vector.ExtractStridedSliceOp():
            op.sizes = scaled(op.sizes, op.output.type)
        case vector.ScalableExtractOp() | vector.ScalableInsertOp():
            whole, part = (op.source, op.output) if isinstance(op, vector.ScalableExtractOp) else (op.dest, op.value)
            offsets, sizes = scaled((op.position,), part.type), _fixed_type(vscale, part.type).shape
            if offsets[0] + sizes[0] > _fixed_type(vscale, whole.type).count:
                op.replace_with(ub.PoisonOp(op.output.type))
            elif isinstance(op, vector.ScalableExtractOp):
                slice = vector.ExtractStridedSliceOp(
                    [whole], op.result_types, offsets=offsets, sizes=sizes, strides=(1,)
                )
                op.replace_with(slice)
            else:
                op.replace_with(
                    vector.InsertStridedSliceOp(op.operands, op.result_types, offsets=offsets, strides=(1,))
                )
