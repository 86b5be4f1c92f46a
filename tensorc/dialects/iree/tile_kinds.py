"""What the `kind` of an `iree_codegen.inner_tiled` says about the innermost axes of its operands."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tensorc.dialects import fragments
from tensorc.dialects.fragments import Digit, Digits, Fragment, Layouts, count_of
from tensorc.dialects.iree import intrinsics
from tensorc.dialects.iree.intrinsics import Intrinsic, intrinsic_named
from tensorc.ir.attributes import OpaqueAttr, spell
from tensorc.ir.diagnostics import DiagnosticError, Source
from tensorc.ir.types import DYNAMIC, FloatType, Shape, Type, is_float, is_integer, is_scalar
from tensorc.syntax.attribute_parser import AttributeParser

SCALE = FloatType("f8E8M0FNU")


class KindError(ValueError):
    """Its message continues "'dialect.name' op ..."."""


class Tile(NamedTuple):
    """The innermost axes of one operand."""

    element: Type
    """An integer type says here whether it is unsigned, though the operand's is signless."""
    shape: Shape
    digits: Digits
    """How the tile's elements lie, in row-major order. A size is DYNAMIC where it depends on the vector length."""
    lanes: Digits = ()


class _Parameters:
    """What stands between an attribute's angle brackets. A first word with no key is the intrinsic."""

    def __init__(self, attribute: OpaqueAttr) -> None:
        self._attribute, self._unread = attribute, dict[str, Any]()
        parser = AttributeParser(Source(f"<{attribute.body or ''}>"))

        def entry() -> tuple[str, Any]:
            word = parser.word()
            return (word, parser.attribute(typed=False)) if parser.accept("=") else ("intrinsic", word)

        try:
            self._unread.update(parser.delimited("<", entry))
        except DiagnosticError as error:
            raise self.error(f"can't be read: {error.diagnostics[0].message}") from None

    def error(self, problem: str) -> KindError:
        return KindError(f"has a #{self._attribute.name} that {problem}")

    def _take(self, key: str, default: Any, description: str, accepts: Callable[[Any], bool]) -> Any:
        value = self._unread.pop(key, default)
        if value is None:
            raise self.error(f"lacks '{key}'")
        if not accepts(value):
            raise self.error(
                f"has {key} = {value if isinstance(value, str) else spell(value)}, but needs {description}"
            )
        return value

    def intrinsic(self, names: Collection[str]) -> str:
        return str(self._take("intrinsic", None, "one that IREE 3.14 has", lambda name: name in names))

    def flag(self, key: str, default: bool | None = False) -> bool:
        return bool(self._take(key, default, "true or false", lambda value: type(value) is bool))

    def count(self, key: str, default: int | None = 1) -> int:
        return int(self._take(key, default, "a positive integer", lambda value: type(value) is int and value > 0))

    def positions(self, key: str) -> tuple[int, ...]:
        return tuple(self._take(key, (), "a list of operands", lambda value: type(value) is tuple))

    def elements(self, suffix: str) -> list[Type]:
        def is_number(value: Any) -> bool:
            return isinstance(value, Type) and is_scalar(value) and (is_float(value) or is_integer(value))

        return [self._take(f"{role}_{suffix}", None, "a number type", is_number) for role in ("lhs", "rhs", "acc")]

    def check_all_read(self) -> None:
        for key in self._unread:
            raise self.error(f"has the unknown parameter '{key}'")


@lru_cache(maxsize=64)
def semantics_of(semantics: OpaqueAttr) -> tuple[bool, bool]:
    """Whether each lane has its own part of a tile, and whether only the number of a tile's elements is fixed."""
    parameters = _Parameters(semantics)
    if semantics.name not in ("iree_gpu.mma_semantics", "iree_cpu.mma_semantics"):
        raise KindError(f"has the semantics #{semantics.name}, but needs #iree_gpu.mma_semantics or the CPU's")
    is_gpu = semantics.name.startswith("iree_gpu")
    flags = (parameters.flag("distributed", None), parameters.flag("opaque", None)) if is_gpu else (False, False)
    parameters.check_all_read()
    return flags


@lru_cache(maxsize=256)
def tiles_of(kind: OpaqueAttr, is_distributed: bool) -> Sequence[Tile]:
    """Those of the lhs, the rhs, their scales if they have any, and the accumulator."""
    if kind.name not in _KINDS:
        raise KindError(f"has the kind #{kind.name}, but needs one of {', '.join(f'#{name}' for name in _KINDS)}")
    parameters = _Parameters(kind)
    tiles = _KINDS[kind.name](parameters, is_distributed)
    parameters.check_all_read()
    return tiles


def _whole(element: Type, digits: Sequence[Digit]) -> Tile:
    return Tile(element, tuple(digit.size for digit in digits), tuple(digits))


def _plain(fragment: Fragment, axes: str, element: Type, is_distributed: bool) -> Tile:
    if not is_distributed:
        return _whole(element, [Digit(axis, fragment.size_along(axis)) for axis in axes])
    # A lane has its elements in the order in which the whole tile has them, which need not be the hardware's.
    digits = tuple(sorted((d for d in fragment.registers if d.size > 1), key=lambda digit: axes.index(digit.axis)))
    return Tile(element, (count_of(digits),), digits, fragment.lanes)


def _accumulator(parameters: _Parameters, layouts: Layouts) -> Fragment:
    fragment = layouts.accumulator
    if not parameters.flag("col_major"):
        return fragment
    # IREE reads the flag on any intrinsic, but it stands for exchanged factors, which takes a square one.
    return fragment.transposed() if fragment.size_along("m") == fragment.size_along("n") else fragment


def _instruction(parameters: _Parameters, intrinsic: Intrinsic, is_distributed: bool) -> list[Tile]:
    layouts, axes = intrinsic.layouts, ("mk", "kn", "mn")
    if layouts is None:
        if is_distributed:
            raise parameters.error("can't be distributed, since its lanes have no documented layout")
        sizes = dict(zip("mnk", intrinsic.shape, strict=True))
        parameters.flag("col_major")
        pairs = zip(intrinsic.elements, axes, strict=True)
        return [_whole(element, [Digit(axis, sizes[axis]) for axis in own]) for element, own in pairs]
    operands = zip((layouts.lhs, layouts.rhs, _accumulator(parameters, layouts)), axes, intrinsic.elements, strict=True)
    batch = "b" if intrinsic.blocks > 1 else ""
    tiles = [_plain(fragment, batch + own, element, is_distributed) for fragment, own, element in operands]
    if is_distributed and intrinsic.family == "NV_MMA_SYNC":
        runs = (count_of(fragment.inner) for fragment in layouts)
        return [tile._replace(shape=(tile.shape[0] // run, run)) for tile, run in zip(tiles, runs, strict=True)]
    return tiles


def _native(parameters: _Parameters, is_distributed: bool) -> list[Tile]:
    return _instruction(parameters, intrinsic_named(parameters.intrinsic(intrinsics.GPU_INTRINSICS)), is_distributed)


def _virtual(parameters: _Parameters, is_distributed: bool) -> list[Tile]:
    name = parameters.intrinsic(intrinsics.VIRTUAL_INTRINSICS)
    return _instruction(parameters, intrinsic_named(name), is_distributed)


def _scaled_operands(parameters: _Parameters) -> tuple[Layouts, list[Fragment], list[Type]]:
    """The layouts, the fragments of the four inputs, and the elements of all five operands."""
    layouts = fragments.scaled_mfma(intrinsics.SCALED_INTRINSICS[parameters.intrinsic(intrinsics.SCALED_INTRINSICS)])
    lhs, rhs, accumulator = parameters.elements("elem_type")
    if not all(map(is_float, (lhs, rhs, accumulator))):
        raise parameters.error(f"scales {lhs} and {rhs} into {accumulator}, but needs floats")
    return layouts, [*layouts[:2], *map(fragments.scales_of, layouts[:2])], [lhs, rhs, SCALE, SCALE, accumulator]


def _scaled(parameters: _Parameters, is_distributed: bool) -> list[Tile]:
    layouts, inputs, elements = _scaled_operands(parameters)
    operands = zip(
        [*inputs, _accumulator(parameters, layouts)], ("mke", "ken", "mk", "kn", "mn"), elements, strict=True
    )
    return [_plain(fragment, axes, element, is_distributed) for fragment, axes, element in operands]


def _data_tiled(
    parameters: _Parameters, operands: Sequence[Fragment], elements: Sequence[Type], is_distributed: bool
) -> list[Tile]:
    """Several instructions on several subgroups, with the elements in the order in which the lanes load them."""
    repeats = {axis: parameters.count(f"intrinsics_{axis}") for axis in "mnk"}
    subgroups = {axis: parameters.count(f"subgroups_{axis}") for axis in "mnk"}
    interleaved = {axis: parameters.positions(f"operands_interleaving_intrinsics_{axis}") for axis in "mnk"}
    tiles, axes_of = [], [*["mk", "nk"] * (len(operands) // 2), "mn"]
    for position, (fragment, element, axes) in enumerate(zip(operands, elements, axes_of, strict=True)):
        unrolled = [Digit(axis, repeats[axis], fragment.size_along(axis)) for axis in axes]
        outer = (*(digit for digit in unrolled if position not in interleaved[digit.axis]), *fragment.outer)
        inner = (*(digit for digit in unrolled if position in interleaved[digit.axis]), *fragment.inner)
        if is_distributed:
            tiles.append(_whole(element, outer + inner)._replace(lanes=fragment.lanes))
        else:
            spread = [Digit(axis, subgroups[axis], size * step) for axis, size, step in unrolled]
            tiles.append(_whole(element, [*spread, *outer, *(digit for digit in fragment.lanes if digit.axis), *inner]))
    return tiles


def _data_tiled_native(parameters: _Parameters, is_distributed: bool) -> list[Tile]:
    intrinsic = intrinsic_named(parameters.intrinsic(intrinsics.GPU_INTRINSICS))
    if intrinsic.layouts is None:
        raise parameters.error("can't follow its intrinsic's lanes, since those have no documented layout")
    return _data_tiled(parameters, intrinsic.layouts, intrinsic.elements, is_distributed)


def _data_tiled_scaled(parameters: _Parameters, is_distributed: bool) -> list[Tile]:
    layouts, inputs, elements = _scaled_operands(parameters)
    return _data_tiled(parameters, [*inputs, layouts.accumulator], elements, is_distributed)


def _cpu(parameters: _Parameters, is_distributed: bool) -> list[Tile]:
    intrinsic = intrinsic_named(parameters.intrinsic(intrinsics.CPU_INTRINSICS))
    elements = intrinsic.elements or parameters.elements("type")
    if len(set(map(is_float, elements))) > 1:
        raise parameters.error(f"mixes floats and integers: {', '.join(map(str, elements))}")
    sizes = {axis: _cpu_size(parameters, size) for axis, size in zip("mnk", intrinsic.sizes, strict=True)}
    repeats = {axis: parameters.count(f"intrinsics_{axis}") for axis in "mnk"}
    tiles = []
    for element, axes in zip(elements, ("mk", "nk", "mn"), strict=True):
        inner = [Digit(axis, sizes[axis]) for axis in axes]
        if axes == "mn" and sizes["m"] == sizes["n"] == 16:
            # The one square instruction keeps its sums in 4 x 4 registers.
            inner = [Digit("m", 4), Digit("n", 4, 4), Digit("m", 4, 4), Digit("n", 4)]
        # A step only orders the digits of an axis here, so any above 1 stands for one that is dynamic.
        outer = [Digit(axis, repeats[axis], max(sizes[axis], 2)) for axis in axes]
        tiles.append(_whole(element, outer + inner))
    return tiles


def _cpu_size(parameters: _Parameters, size: str) -> int:
    if size == "8VLs":
        return max(parameters.count("vlen", None) // 8, 1)
    return DYNAMIC if size == "4VL" else int(size)


_KINDS: dict[str, Callable[[_Parameters, bool], list[Tile]]] = {
    "iree_gpu.mma_layout": _native,
    "iree_gpu.virtual_mma_layout": _virtual,
    "iree_gpu.scaled_mma_layout": _scaled,
    "iree_gpu.data_tiled_mma_layout": _data_tiled_native,
    "iree_gpu.data_tiled_scaled_mma_layout": _data_tiled_scaled,
    "iree_cpu.data_tiled_mma_layout": _cpu,
}
