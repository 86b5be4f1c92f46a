"""Steps that move elements: reshapes, transposes, slices, pads, concatenations and gathers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tensorc.fuzzer.generator import scalars
from tensorc.fuzzer.generator.structured import broadcast, generic, operand_groups, pointwise, taken
from tensorc.fuzzer.generator.values import Scalar, Size, Tensor, listed, tensor_type, types
from tensorc.fuzzer.generator.writer import Writer


def collapse_axes(writer: Writer, source: Tensor, first: int, count: int = 2) -> Tensor:
    end = first + count
    groups = [
        *([axis] for axis in range(first)),
        list(range(first, end)),
        *([axis] for axis in range(end, source.rank)),
    ]
    shape = (*source.shape[:first], writer.product(source.shape[first:end]), *source.shape[end:])
    return writer.tensor(f"tensor.collapse_shape {source} {groups} : {source.type} into", shape, source)


def expand_axis(writer: Writer, source: Tensor, axis: int) -> Tensor:
    """Splits an axis in two, by any of its divisors."""
    dice, size = writer.dice, source.shape[axis]
    divisors = [divisor for divisor in range(2, min(size.value, 65)) if size.value % divisor == 0]
    factor = dice.pick(divisors) if divisors and dice.chance(0.85) else 1
    parts = dice.shuffled([Size(factor), writer.derived(size.value // factor, f"s0 floordiv {factor}", size)])
    shape = (*source.shape[:axis], *parts, *source.shape[axis + 1 :])
    groups = [[it] if it < axis else [it, it + 1] if it == axis else [it + 1] for it in range(source.rank)]
    text = f"tensor.expand_shape {source} {groups} output_shape {writer.mixed(shape)} : {source.type} into"
    return writer.tensor(text, shape, source)


def with_rank(writer: Writer, source: Tensor, rank: int) -> Tensor:
    if not source.rank:
        return broadcast(writer, source, [], writer.shape(rank))
    if source.rank > rank:
        return collapse_axes(writer, source, writer.dice.between(0, rank - 1), source.rank - rank + 1)
    while source.rank < rank:
        source = expand_axis(writer, source, max(range(source.rank), key=lambda axis: source.shape[axis].value))
    return source


def reshape(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    if source.rank > 1 and dice.chance(0.15):
        shape = [writer.product(source.shape[1:]), source.shape[0]]
        sizes = writer.op(f"tensor.from_elements {listed(map(writer.index, shape))} : tensor<2xindex>")
        return writer.tensor(f"tensor.reshape {source}({sizes}) : ({source.type}, tensor<2xindex>) ->", shape, source)
    if source.rank > 1 and (source.rank > 4 or dice.chance(0.5)):
        first = dice.between(0, source.rank - 2)
        return collapse_axes(writer, source, first, dice.between(2, source.rank - first))
    return (
        expand_axis(writer, source, dice.between(0, source.rank - 1)) if source.rank else with_rank(writer, source, 2)
    )


def permute(writer: Writer, source: Tensor, order: Sequence[int]) -> Tensor:
    """Axis `i` of the result is axis `order[i]` of the source."""
    init = writer.empty(taken(source.shape, order), source.element)
    if writer.dice.chance(0.4):
        return generic(writer, source.rank, [(source, range(source.rank))], [(init, order)], lambda it, _: [it])[0]
    name = writer.op(f"linalg.transpose {operand_groups([source], [init])} permutation = {list(order)}")
    return replace(init, name=name, range=source.range)


def transpose(writer: Writer, source: Tensor) -> Tensor:
    source = with_rank(writer, source, max(2, source.rank))
    order = writer.dice.shuffled(range(source.rank))
    return permute(writer, source, order[::-1] if order == sorted(order) else order)


def repeat(writer: Writer, source: Tensor) -> Tensor:
    if source.rank > 4:
        return source
    axis, size = writer.dice.between(0, source.rank), writer.size(writer.style.most_elements / source.count)
    shape = (*source.shape[:axis], size, *source.shape[axis:])
    return broadcast(writer, source, [it for it in range(len(shape)) if it != axis], shape)


def change_type(writer: Writer, source: Tensor) -> Tensor:
    """Forgets static sizes and learns dynamic ones, or puts a barrier in the way."""
    if writer.dice.chance(0.3):
        return writer.tensor(f"util.optimization_barrier {source} :", source.shape, source)
    shape = [Size(it.value, not it.is_dynamic) if writer.dice.chance(0.5) else it for it in source.shape]
    return replace(writer.cast(source, shape), shape=tuple(shape))


def _amount(writer: Writer, value: int) -> Size:
    return Size(value, writer.dice.chance(writer.style.dynamic_share / 2))


def pad_by(writer: Writer, source: Tensor, low: Sequence[Size], high: Sequence[Size], value: Scalar) -> Tensor:
    shape = [
        size if not (a.value or b.value or a.is_dynamic or b.is_dynamic)
        else writer.derived(size.value + a.value + b.value, "s0 + s1 + s2", size, a, b)
        for size, a, b in zip(source.shape, low, high, strict=True)
    ]  # fmt: skip
    result = Tensor(writer.name(), tuple(shape), source.element, source.range.either(value.range))
    head = f"{result} = tensor.pad {source} low{writer.mixed(low)} high{writer.mixed(high)}"
    with writer.region(head, f": {source.type} to {result.type}"):
        writer.block(["index"] * source.rank)
        writer.line(f"tensor.yield {value} : {value.type}")
    return result


def pad(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    padded = dice.shuffled(range(source.rank))[: dice.between(1, 2)]
    low, high = (
        [_amount(writer, dice.pick((0, 1, 1, 2, 5))) if axis in padded else Size(0) for axis in range(source.rank)]
        for _ in range(2)
    )
    value = (
        writer.scalar_input(source.element) if dice.chance(0.15) else writer.constant(dice.pick((0, 3)), source.element)
    )
    return pad_by(writer, source, low, high, value)


def extract_slice(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    offsets, sizes, strides = [Size(0)] * source.rank, list(source.shape), [1] * source.rank
    for axis in dice.some(range(source.rank), 0.6):
        offset, strides[axis] = dice.between(0, sizes[axis].value // 2), dice.pick((1, 1, 1, 2, 3))
        most = (sizes[axis].value - offset - 1) // strides[axis] + 1
        offsets[axis], sizes[axis] = _amount(writer, offset), _amount(writer, dice.pick((most, dice.between(1, most))))
    shape = [size for size in sizes if size.is_dynamic or size.value > 1] if dice.chance(0.5) else sizes
    text = f"tensor.extract_slice {source}{writer.mixed(offsets)} {writer.mixed(sizes)} {strides} : {source.type} to"
    return writer.tensor(text, shape, source)


def insert_slice(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    offsets, shape, strides = [Size(0)] * source.rank, list(source.shape), [1] * source.rank
    for axis in dice.shuffled(range(source.rank))[: dice.between(1, 2)]:
        offsets[axis], strides[axis] = _amount(writer, dice.pick((0, 1, 3))), dice.pick((1, 1, 1, 2))
        shape[axis] = _amount(writer, offsets[axis].value + shape[axis].value * strides[axis] + dice.between(0, 2))
    if dice.chance(0.5):
        whole = writer.like(shape, source.element)
    else:
        whole = writer.fill(shape, writer.constant(dice.pick((0, 2)), source.element))
    writer.earlier.append(whole)
    where = f"{writer.mixed(offsets)} {writer.mixed(source.shape)} {strides}"
    result = writer.tensor(f"tensor.insert_slice {source} into {whole}{where} : {source.type} into", whole.shape, whole)
    return replace(result, range=whole.range.either(source.range))


def concatenate(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    axis, parts, shape = dice.between(0, source.rank - 1), [source], list(source.shape)
    for _ in range(dice.between(1, 2)):
        own = [
            writer.size(size.value) if it == axis and dice.chance(0.5) else size for it, size in enumerate(source.shape)
        ]
        parts.append(writer.cast(writer.like(own, source.element), own))
        shape[axis] = writer.derived(shape[axis].value + own[axis].value, "s0 + s1", shape[axis], own[axis])
        source = replace(source, range=source.range.either(parts[-1].range))
    parts = dice.shuffled(parts)
    return writer.tensor(f"tensor.concat dim({axis}) {listed(parts)} : ({types(parts)}) ->", shape, source)


def remap(writer: Writer, source: Tensor) -> Tensor:
    """Reverses, stretches, repeats or strides one axis in an indexing map."""
    source = with_rank(writer, source, max(1, source.rank))
    axis = writer.dice.between(0, source.rank - 1)
    n, loop = source.shape[axis].value, f"d{axis}"
    expression, extent = writer.dice.pick(
        [
            (f"{n - 1} - {loop}", n),
            (f"{loop} floordiv 2", 2 * n - 1),
            (f"{loop} mod {n}", n + 5),
            (f"{loop} * 2", (n + 1) // 2),
        ]
    )
    init = writer.empty([Size(extent) if it == axis else size for it, size in enumerate(source.shape)], source.element)
    indexing = [expression if it == axis else it for it in range(source.rank)]
    return generic(writer, source.rank, [(source, indexing)], [(init, range(source.rank))], lambda it, _: [it])[0]


def gather(writer: Writer, source: Tensor) -> Tensor:
    """Reads along one axis at positions from a tensor, as an embedding does, or at computed ones."""
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    axis, axes = dice.pick((0, dice.between(0, source.rank - 1))), range(source.rank)
    length, shape = source.shape[axis], list(source.shape)
    shape[axis] = writer.size(writer.style.most_elements * length.value / source.count)
    own_axes = [axis] if dice.chance(0.7) else list(axes)
    inputs = [(writer.weights(taken(shape, own_axes), dice.pick(("i32", "i64"))), own_axes)] if dice.chance(0.6) else []

    def body(*arguments: Scalar) -> list[Scalar]:
        indices = [scalars.loop_index(writer, it) for it in axes]
        if inputs:
            position = scalars.convert(writer, arguments[0], "index", unsigned=True)
        else:
            position = scalars.apply(
                writer, "mul", dice.pick((indices[axis], dice.pick(indices))), dice.pick((1, 1, 2, 3))
            )
            position = scalars.apply(writer, "add", position, dice.between(0, 2))
        last = Scalar(writer.index(writer.derived(length.value - 1, "s0 - 1", length)), "index")
        if inputs or dice.chance(0.5):
            indices[axis] = scalars.raw(writer, "arith.remui", position, Scalar(writer.index(length), "index"))
        else:
            indices[axis] = scalars.apply(writer, "min", position, last)
        if dice.chance(0.2):
            indices[axis] = scalars.apply(writer, "sub", last, indices[axis])
        return [
            Scalar(
                writer.op(f"tensor.extract {source}[{listed(indices)}] : {source.type}"), source.element, source.range
            )
        ]

    return generic(writer, source.rank, inputs, [(writer.empty(shape, source.element), axes)], body)[0]


def pack(writer: Writer, source: Tensor) -> Tensor:
    """Packs into padded tiles, and perhaps unpacks again."""
    dice = writer.dice
    source = with_rank(writer, source, dice.between(2, 3))
    inner = dice.shuffled(range(source.rank))[: dice.between(1, 2)]
    tiles, outer, order = (
        [dice.pick((1, 2, 4, 8)) for _ in inner],
        list(source.shape),
        dice.shuffled(range(source.rank)),
    )
    for axis, tile in zip(inner, tiles, strict=True):
        outer[axis] = writer.derived(-(-outer[axis].value // tile), f"s0 ceildiv {tile}", outer[axis])
    init, padding = (
        writer.empty([*taken(outer, order), *map(Size, tiles)], source.element),
        writer.constant(1, source.element),
    )
    layout = f"outer_dims_perm = {order} inner_dims_pos = {inner} inner_tiles = {tiles}"
    text = f"linalg.pack {source} padding_value({padding} : {padding.type}) {layout} into {init} : {source.type} ->"
    packed = writer.tensor(text, init.shape, replace(source, range=source.range.either(padding.range)))
    if dice.chance(0.5):
        return packed
    init = writer.empty(source.shape, source.element)
    return writer.tensor(f"linalg.unpack {packed} {layout} into {init} : {packed.type} ->", source.shape, packed)


def set_element(writer: Writer, source: Tensor) -> Tensor:
    """Copies one element to another place."""
    read, written = (
        listed(writer.index(_amount(writer, writer.dice.between(0, size.value - 1))) for size in source.shape)
        for _ in range(2)
    )
    value = writer.op(f"tensor.extract {source}[{read}] : {tensor_type(source.shape, source.element)}")
    return writer.tensor(f"tensor.insert {value} into {source}[{written}] :", source.shape, source)


def embed(writer: Writer, source: Tensor) -> Tensor:
    """Looks rows up as PyTorch does, with assertions in the body."""
    table = with_rank(writer, source, 2)
    rows, columns = table.shape
    limit = Scalar(writer.index(rows), "index")
    tokens = writer.input([writer.size(writer.style.most_elements / columns.value)], "i64")
    tokens = pointwise(
        writer, lambda it: scalars.raw(writer, "arith.remui", it, scalars.convert(writer, limit, "i64")), tokens
    )

    def body(token: Scalar, _: Scalar) -> list[Scalar]:
        row = scalars.convert(writer, token, "index")
        for predicate, bound in (("slt", limit), ("sge", writer.constant(0, "index"))):
            holds = writer.op(f"arith.cmpi {predicate}, {row}, {bound} : index")
            writer.line(f'cf.assert {holds}, "the token is in the table"')
        read = f"tensor.extract {table}[{row}, {scalars.loop_index(writer, 1)}] : {table.type}"
        return [Scalar(writer.op(read), table.element, table.range)]

    return generic(writer, 2, [(tokens, [0])], [(writer.empty([*tokens.shape, columns], table.element), [0, 1])], body)[
        0
    ]
