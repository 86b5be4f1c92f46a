"""Simplifies what is left once the ops are few: attributes, constants, offsets and dynamic sizes."""

from __future__ import annotations

from functools import partial

from tensorc.checking.marks import EXAMPLE
from tensorc.dialects import arith, tensor
from tensorc.dialects.iree.lowering_config import LEVELS, set_tile_sizes, tile_sizes
from tensorc.dialects.shaped import SliceLike
from tensorc.ir.attributes import DictAttr
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, INDEX, TensorType
from tensorc.reducer import functions
from tensorc.reducer.edits import Edit, written_ops
from tensorc.rewrite.pipelines import parse_pipeline, run_pipeline

_PASSES = ("flatten-executables", "strip-abi", "inline{default-pipeline=},symbol-dce", "cse", "canonicalize")
_STATIC_SIZES = (3, 19)


def run_passes(module: Op) -> list[Edit]:
    return [partial(run_pipeline, parse_pipeline(name), module) for name in _PASSES]


def drop_attributes(module: Op) -> list[Edit]:
    """Those that no op declares, and each level of tile sizes. An example says how to run the program, and stays."""

    def drop(op: Op, name: str) -> None:
        del op.attributes[name]

    def drop_for_ports(function: Op, field: str) -> None:
        kept = [DictAttr({EXAMPLE: it[EXAMPLE]} if EXAMPLE in it else None) for it in getattr(function, field)]
        setattr(function, field, tuple(kept) if any(kept) else ())

    ops = [module, *written_ops(module)]
    edits: list[Edit] = [partial(drop, op, name) for op in ops for name in op.attributes if name != EXAMPLE]
    edits += [partial(set_tile_sizes, op, level, None) for op in ops for level in LEVELS if tile_sizes(op, level)]
    ports = [(it, field) for it in functions.defined_functions(module) for field in ("arg_attrs", "res_attrs")]
    return edits + [partial(drop_for_ports, function, field) for function, field in ports if getattr(function, field)]


def _set_constant(op: arith.ConstantOp, number: int) -> None:
    op.value = arith.ConstantOp.of(number, op.output.type).value


def splat_constants(module: Op) -> list[Edit]:
    return [partial(_set_constant, op, 1) for op in module.find(arith.ConstantOp) if op.output.type.count > 1]


def smaller_numbers(number: int, least: int = 1) -> list[int]:
    return sorted(it for it in {least, 1, 2, 3, number // 2, number * 3 // 4, number - 1} if least <= it < number)


def shrink_numbers(module: Op) -> list[Edit]:
    """Index constants, which bound loops and place bindings, and the offsets and strides of slices."""
    edits: list[Edit] = []
    for op in written_ops(module):
        if isinstance(op, arith.ConstantOp) and op.output.type is INDEX:
            edits += [partial(_set_constant, op, it) for it in smaller_numbers(arith.constant_int(op.output) or 0, 0)]
        elif isinstance(op, SliceLike):
            for field, least in (("offsets", 0), ("strides", 1)):
                sizes = getattr(op, field)
                edits += [
                    partial(setattr, op, field, [*sizes[:axis], smaller, *sizes[axis + 1 :]])
                    for axis, size in enumerate(sizes)
                    for smaller in (smaller_numbers(size, least) if isinstance(size, int) else [least])
                ]
    return edits


def _numbers(example: object) -> tuple[int, ...]:
    return example if isinstance(example, tuple) and all(isinstance(it, int) for it in example) else ()


def shrink_examples(module: Op) -> list[Edit]:
    """Makes every run-time size of one value smaller."""
    defined, holders = functions.defined_functions(module), [op for op in module.walk() if EXAMPLE in op.attributes]
    examples = [
        it.get(EXAMPLE) for it in (*(op.attributes for op in holders), *(a for f in defined for a in f.arg_attrs))
    ]

    def shrink(old: int, new: int) -> None:
        def changed(example: object) -> tuple[int, ...]:
            return tuple(new if number == old else number for number in _numbers(example))

        for op in holders:
            op.attributes[EXAMPLE] = changed(op.attributes[EXAMPLE])
        for function in defined:
            function.arg_attrs = tuple(
                DictAttr({**it, EXAMPLE: changed(it[EXAMPLE])}) if EXAMPLE in it else it for it in function.arg_attrs
            )

    numbers = sorted({number for example in examples for number in _numbers(example)}, reverse=True)
    return [partial(shrink, old, new) for old in numbers for new in smaller_numbers(old)]


def make_static(module: Op) -> list[Edit]:
    """Gives dynamic arguments the sizes of their examples, or else one size, and lets that spread."""

    def fix_all(size: int) -> None:
        for function in functions.free_functions(module):
            builder = Builder().at_start(function.body)
            for argument in function.body.arguments:
                _fix(builder, argument, _numbers(function.argument_attributes(argument.index).get(EXAMPLE)), size)
            function.arg_attrs = ()
            functions.update_type(function)
        for op in module.walk():
            if op.results and not op.result_types[0].rank and (example := _numbers(op.attributes.get(EXAMPLE))):
                op.result.replace_uses_with(arith.constant(Builder().before(op), example[0], op.result.type))
        run_pipeline(parse_pipeline("canonicalize"), module)

    return [partial(fix_all, size) for size in _STATIC_SIZES]


def _fix(builder: Builder, argument: Value, example: tuple[int, ...], size: int) -> None:
    type = argument.type
    if type is INDEX:
        argument.replace_uses_with(arith.constant(builder, example[0] if example else size, INDEX))
    elif isinstance(type, TensorType) and not type.is_static:
        cast = builder.insert(tensor.CastOp(argument, type))
        argument.replace_uses_with(cast.output)
        cast.source = argument
        sizes = zip(type.shape, example or [size] * type.rank, strict=True)
        argument.type = type.with_shape(given if known == DYNAMIC else known for known, given in sizes)
