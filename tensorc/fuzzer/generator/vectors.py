"""A step that is vector code already, as a dump from late in a pipeline is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from tensorc.fuzzer.generator.movement import with_rank
from tensorc.fuzzer.generator.structured import affine_map
from tensorc.fuzzer.generator.values import Size, Tensor, listed
from tensorc.fuzzer.generator.writer import Writer


def _vector(*shape: int, element: str = "i32") -> str:
    return f"vector<{''.join(f'{size}x' for size in shape)}{element}>"


def _product(writer: Writer, tile: str, n: int) -> str:
    maps = listed(affine_map(3, it) for it in ([0, 2], writer.dice.pick(([2, 1], [1, 2])), [0, 1]))
    traits = f'{{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel", "reduction"]}}'
    square = _vector(n, n)
    return writer.op(f"vector.contract {traits} {tile}, {tile}, {tile} : {square}, {square} into {square}")


def _outer_product(writer: Writer, tile: str, n: int) -> str:
    rows = [writer.op(f"vector.extract {tile}[{it}] : {_vector(n)} from {_vector(n, n)}") for it in (0, n - 1)]
    return writer.op(f"vector.outerproduct {listed(rows)}, {tile} : {_vector(n)}, {_vector(n)}")


def _reduced_rows(writer: Writer, tile: str, n: int) -> str:
    kind, axis = writer.dice.pick(("add", "maxsi", "minui", "xor", "mul")), writer.dice.between(0, 1)
    start = writer.op(f"vector.extract {tile}[0] : {_vector(n)} from {_vector(n, n)}")
    row = writer.op(f"vector.multi_reduction <{kind}>, {tile}, {start} [{axis}] : {_vector(n, n)} to {_vector(n)}")
    total = writer.op(f"vector.reduction <{kind}>, {row} : {_vector(n)} into i32")
    tile = writer.op(f"vector.insert {row}, {tile}[{n - 1}] : {_vector(n)} into {_vector(n, n)}")
    return writer.op(f"vector.insert {total}, {tile}[0, 1] : i32 into {_vector(n, n)}")


def _transposed(writer: Writer, tile: str, n: int) -> str:
    return writer.op(f"vector.transpose {tile}, [1, 0] : {_vector(n, n)} to {_vector(n, n)}")


def _shuffled(writer: Writer, tile: str, n: int) -> str:
    flat, half = _vector(n * n), _vector(n * n // 2)
    row = writer.op(f"vector.shape_cast {tile} : {_vector(n, n)} to {flat}")
    if writer.dice.chance(0.5):
        lanes = [writer.dice.between(0, 2 * n * n - 1) for _ in range(n * n)]
        row = writer.op(f"vector.shuffle {row}, {row} {lanes} : {flat}, {flat}")
    else:
        evens, odds = writer.name(), writer.name()
        writer.line(f"{evens}, {odds} = vector.deinterleave {row} : {flat} -> {half}")
        row = writer.op(f"vector.interleave {odds}, {evens} : {half} -> {flat}")
    return writer.op(f"vector.shape_cast {row} : {flat} to {_vector(n, n)}")


def _moved_corner(writer: Writer, tile: str, n: int) -> str:
    corner, square = _vector(n - 1, n - 1), _vector(n, n)
    where = f"{{offsets = [0, 1], sizes = [{n - 1}, {n - 1}], strides = [1, 1]}}"
    part = writer.op(f"vector.extract_strided_slice {tile} {where} : {square} to {corner}")
    where = "{offsets = [1, 0], strides = [1, 1]}"
    return writer.op(f"vector.insert_strided_slice {part}, {tile} {where} : {corner} into {square}")


def _numbered(writer: Writer, tile: str, n: int) -> str:
    steps = writer.op(f"vector.step : {_vector(n, element='index')}")
    numbers = writer.op(f"arith.index_cast {steps} : {_vector(n, element='index')} to {_vector(n)}")
    square = writer.op(f"vector.broadcast {numbers} : {_vector(n)} to {_vector(n, n)}")
    return writer.op(f"arith.addi {tile}, {square} : {_vector(n, n)}")


_TILE_OPS: Sequence[Callable[[Writer, str, int], str]] = (
    *(_product, _outer_product, _reduced_rows, _transposed, _shuffled, _moved_corner, _numbered),
)


def vector_loop(writer: Writer, source: Tensor) -> Tensor:
    """Rewrites the first rows of a matrix a square at a time. The squares may hang over its edges."""
    dice = writer.dice
    if source.element != "i32":
        writer.extra_results.append(source)
        source = writer.input(source.shape, "i32")
    source = with_rank(writer, source, 2)
    n, column, whole, result = dice.pick((2, 4, 4)), writer.name(), writer.name(), replace(source, name=writer.name())
    zero, end, step = map(writer.index, (Size(0), source.shape[1], Size(n)))
    loop = f"scf.for {column} = {zero} to {end} step {step} iter_args({whole} = {source})"
    with writer.region(f"{result} = {loop} -> ({source.type})"):
        mask, square, padding = "", _vector(n, n), writer.constant(7, "i32")
        if dice.chance(0.5):
            bounds = listed(writer.index(Size(dice.between(1, n), dice.chance(0.5))) for _ in range(2))
            mask = ", " + writer.op(f"vector.create_mask {bounds} : {_vector(n, n, element='i1')}")
        order = f"{{permutation_map = {affine_map(2, [1, 0])}}} " if dice.chance(0.3) else ""
        origin = dice.pick((source.name, whole))
        tile = writer.op(
            f"vector.transfer_read {origin}[{zero}, {column}], {padding}{mask} {order}: {source.type}, {square}"
        )
        for _ in range(dice.between(1, 3)):
            tile = dice.pick(_TILE_OPS)(writer, tile, n)
        written = writer.op(f"vector.transfer_write {tile}, {whole}[{zero}, {column}]{mask} : {square}, {source.type}")
        writer.line(f"scf.yield {written} : {source.type}")
    return result
