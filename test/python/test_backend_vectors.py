"""Vector ops against NumPy, on shapes that fill their segments and shapes that don't."""

import ctypes
import itertools
import mmap

import numpy as np
import pytest
from last_stage import TARGETS, assert_same, load_or_skip

TYPES = {"f4": "f32", "f8": "f64", "i1": "i8", "i4": "i32", "i8": "i64", "b1": "i1"}
each_target = pytest.mark.parametrize("target", TARGETS)


def spell(kind, array):
    element = TYPES[array.dtype.str[1:]]
    return f"{kind}<{''.join(f'{size}x' for size in array.shape)}{element}>" if kind else element


def numbered(shape, dtype="f4"):
    return np.random.default_rng(0).permutation(np.prod(shape, dtype=int)).astype(dtype).reshape(shape)


def place(array):
    return f"[{', '.join(['%c0'] * array.ndim)}]", f"in_bounds = [{', '.join(['true'] * array.ndim)}]"


def check(target, cases):
    """Each case is a body that makes %r of the vectors %v0, %v1..., the arrays for those, and the expected result."""
    functions = []
    for number, (body, inputs, expected) in enumerate(cases):
        lines = ["%c0 = arith.constant 0 : index"]
        for n, array in enumerate(inputs):
            at, flags = place(array)
            lines.append(f"%p{n} = ub.poison : {spell('', array)}")
            types = f"{spell('memref', array)}, {spell('vector', array)}"
            lines.append(f"%v{n} = vector.transfer_read %m{n}{at}, %p{n} {{{flags}}} : {types}")
        (at, flags), out = place(expected), spell("memref", expected)
        write = f"vector.transfer_write %r, %out{at} {{{flags}}} : {spell('vector', expected)}, {out}"
        lines += [body, write if expected.ndim else f"memref.store %r, %out[] : {out}", "return"]
        arguments = "".join(f"%m{n}: {spell('memref', array)}, " for n, array in enumerate(inputs))
        functions.append("\n".join([f"func.func @f{number}({arguments}%out: {out}) {{", *lines, "}"]))
    program = load_or_skip("\n".join(functions), target)
    for number, (body, inputs, expected) in enumerate(cases):
        found = np.zeros(expected.shape, expected.dtype)
        program[f"f{number}"](*(array.copy() for array in inputs), found)
        assert_same(found, expected, body)


def moved(op, source, expected, operands=""):
    return f"%r = {op} %v0{operands} : {spell('vector', source)} to {spell('vector', expected)}", [source], expected


@each_target
def test_moving_lanes(target):
    cases = []
    for shape in [(8, 8), (4, 16), (16, 2), (3, 13), (1, 5), (2, 3, 5)]:
        source = numbered(shape)
        for axes in itertools.permutations(range(len(shape))):
            cases.append(moved("vector.transpose", source, source.transpose(axes), f", {list(axes)}"))
    for old, new in [((4, 6), (24,)), ((24,), (8, 3)), ((5, 1), (1, 5)), ((3, 13), (13, 3)), ((2, 3, 4), (6, 4))]:
        cases.append(moved("vector.shape_cast", numbered(old, "i1"), numbered(old, "i1").reshape(new)))
    for old, new in [((13,), (2, 13)), ((3, 1), (3, 13)), ((1,), (2, 4)), ((2, 1, 3), (2, 2, 2, 3))]:
        cases.append(moved("vector.broadcast", numbered(old), np.broadcast_to(numbered(old), new)))
    check(target, cases)


@each_target
def test_positions_are_clamped(target):
    source, row, cases = numbered((3, 13)), -numbered((13,)), []
    for position, clamped in [(-1, 0), (1, 1), (7, 2)]:
        inputs = [source, np.array([position]), row]
        at = "%n = vector.extract %v1[0] : i64 from vector<1xi64>\n%i = arith.index_cast %n : i64 to index\n"
        at += "%s = vector.extract %v0[%i, 9] : f32 from vector<3x13xf32>\n"
        with_row, with_lane = source.copy(), source.copy()
        with_row[clamped], with_lane[1, max(position, 0)] = row, source[clamped, 9]
        cases += [
            (at + "%r = vector.extract %v0[%i] : vector<13xf32> from vector<3x13xf32>", inputs, source[clamped]),
            (at + "%r = vector.insert %v2, %v0[%i] : vector<13xf32> into vector<3x13xf32>", inputs, with_row),
            (at + "%r = vector.insert %s, %v0[1, %i] : f32 into vector<3x13xf32>", inputs, with_lane),
        ]
    check(target, cases)


def reduction(kind, ufunc, source, axes):
    reduced = ufunc.reduce(source, axes, source.dtype)
    start = (
        numbered(reduced.shape or (1,), source.dtype) if source.dtype != bool else np.full(reduced.shape or 1, False)
    )
    type = spell("vector" if reduced.ndim else "", start)
    first = "" if reduced.ndim else f"%s = vector.extract %v1[0] : {type} from {spell('vector', start)}\n"
    op = f"vector.multi_reduction <{kind}>, %v0, {'%s' if first else '%v1'} {list(axes)}"
    expected = np.asarray(ufunc(reduced, start.reshape(reduced.shape)))
    return f"{first}%r = {op} : {spell('vector', source)} to {type}", [source, start], expected


@each_target
def test_reductions(target):
    shapes = [((13,), (0,)), ((32,), (0,)), ((8, 8), (1,)), ((5, 13), (1,)), ((11, 2), (1,)), ((3, 1), (1,))]
    shapes += [((3, 13), (0,)), ((2, 3, 5), (0, 2)), ((2, 3, 5), (2,)), ((2, 3, 5), (1,)), ((3, 6), (0, 1))]
    cases = [reduction("add", np.add, numbered(shape), axes) for shape, axes in shapes]
    for shape, axes in shapes[:4]:
        cases.append(reduction("maximumf", np.maximum, numbered(shape, "f8"), axes))
        cases.append(reduction("minsi", np.minimum, numbered(shape, "i1") - 3, axes))
        cases += [reduction("or", np.logical_or, numbered(shape) == hit, axes) for hit in (3, -1)]
    check(target, cases)


def before_guard_page(array):
    """A copy that ends where readable memory does."""
    size = -(-array.nbytes // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, size + mmap.PAGESIZE), np.uint8)
    assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + size), mmap.PAGESIZE, 0) == 0
    copy = memory[size - array.nbytes : size].view(array.dtype)
    copy[:] = array
    return copy


def transfer_function(name, base, steps, sizes, axes, is_masked):
    """Reads a strided slice of %base into %read, and then writes %new over it, unless the map broadcasts."""
    element, width, shape = spell("", base), base.shape[1], [3 if axis is None else sizes[axis] for axis in axes]
    vector, dense = (f"{kind}<{shape[0]}x{shape[1]}x{element}>" for kind in ("vector", "memref"))
    whole = f"memref<?x{width}x{element}>"
    view = f"memref<?x?x{element}, strided<[{width * steps[0]}, {steps[1]}], offset: ?>>"
    kept = sorted(axis for axis in axes if axis is not None)
    mask = f"{', '.join(f'%n{axis}' for axis in kept)} : vector<{''.join(f'{sizes[axis]}x' for axis in kept)}i1>"
    map = f"affine_map<(d0, d1) -> ({', '.join('0' if axis is None else f'd{axis}' for axis in axes)})>"
    tail = f"{', %mask' * is_masked} {{in_bounds = [true, true], permutation_map = {map}}}"
    write = f"vector.transfer_write %v, %view[%c0, %c0]{tail} : {vector}, {view}"
    return f"""
    func.func @{name}(%base: {whole}, %i: index, %j: index, %n0: index, %n1: index, %read: {dense}, %new: {dense}) {{
      %c0 = arith.constant 0 : index
      %pad = arith.constant 77{".0" * (element[0] == "f")} : {element}
      %view = memref.subview %base[%i, %j] [%n0, %n1] {list(steps)} : {whole} to {view}
      %mask = vector.create_mask {mask}
      %old = vector.transfer_read %view[%c0, %c0], %pad{tail} : {view}, {vector}
      vector.transfer_write %old, %read[%c0, %c0] {{in_bounds = [true, true]}} : {vector}, {dense}
      %v = vector.transfer_read %new[%c0, %c0], %pad {{in_bounds = [true, true]}} : {dense}, {vector}
      {write * (None not in axes)}
      return
    }}"""


@pytest.mark.long
@each_target
@pytest.mark.parametrize(("dtype", "sizes"), [("f4", (3, 13)), ("i1", (4, 7))])
def test_transfers_touch_only_their_lanes(target, dtype, sizes):
    """Each slice ends at the last readable byte."""
    initial = numbered((8, 70), dtype)
    maps = [(0, 1), (1, 0), (0, None), (None, 1), (1, None)]
    cases = list(itertools.product([(1, 1), (2, 2), (1, -1), (1, -3), (1, 5)], maps, [False, True]))
    functions = (transfer_function(f"f{n}", initial, s, sizes, a, m) for n, (s, a, m) in enumerate(cases))
    program = load_or_skip("\n".join(functions), target)
    for number, (steps, axes, is_masked) in enumerate(cases):
        counts = [size - is_masked if axis in axes else 1 for axis, size in enumerate(sizes)]
        starts = [n - 1 - max(step, 0) * (count - 1) for n, step, count in zip((8, 70), steps, counts, strict=True)]
        base, expected_base = before_guard_page(initial.ravel()).reshape(8, 70), initial.copy()
        new = numbered([3 if axis is None else sizes[axis] for axis in axes], dtype) + 1
        read, expected_read = np.full((2, *new.shape), 77, dtype)
        for lane in np.ndindex(new.shape):
            point = [lane[axes.index(axis)] if axis in axes else 0 for axis in (0, 1)]
            if point[0] < counts[0] and point[1] < counts[1]:
                element = starts[0] + point[0] * steps[0], starts[1] + point[1] * steps[1]
                expected_read[lane] = initial[element]
                expected_base[element] = initial[element] if None in axes else new[lane]
        program[f"f{number}"](base, *starts, *counts, read, new)
        assert_same(read, expected_read, str(cases[number]))
        assert_same(base, expected_base, str(cases[number]))


@each_target
def test_gather_counts_row_major_positions(target):
    base, offsets = numbered((4, 6)), np.array([[0, 8, 2], [10**9, 5, 1]], "i4")
    mask = offsets < 100
    types = "vector<2x3xi32>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>"
    other = "%other = arith.constant dense<-1.0> : vector<2x3xf32>\n%c1 = arith.constant 1 : index\n"
    strided = "memref<4x3xf32, strided<[6, 2]>>"
    view = f"%view = memref.subview %m0[0, 0] [4, 3] [1, 2] : memref<4x6xf32> to {strided}\n"
    cases = []
    for prefix, name, type, source in [("", "%m0", "memref<4x6xf32>", base), (view, "%view", strided, base[:, ::2])]:
        expected = np.where(mask, source.ravel()[source.shape[1] + offsets * mask], -1).astype("f4")
        body = f"{other}{prefix}%r = vector.gather {name}[%c1, %c0] [%v1], %v2, %other : {type}, {types}"
        cases.append((body, [base, offsets, mask], expected))
    check(target, cases)
