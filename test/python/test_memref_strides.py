"""A view whose strides are not those of its type fails, in compiled code and in the interpreter alike."""

import numpy as np
import pytest

import tensorc

ANY = "memref<?x?xf32, strided<[?, ?], offset: ?>>"
WHOLE = np.arange(24, dtype="f4").reshape(4, 6)

engines = pytest.mark.parametrize("engine", [tensorc.compile, tensorc.interpret])


def reading(view, type):
    """Gives the elements of `%view`, which is made from the slice `%part` of the argument."""
    tensor = f"tensor<{type.removeprefix('memref<').split('f32')[0]}f32>"
    return f"""func.func @main(%m: memref<4x6xf32>, %rows: index, %columns: index, %step: index) -> {tensor} {{
      %part = memref.subview %m[1, 0] [%rows, %columns] [1, %step] : memref<4x6xf32> to {ANY}
      %view = {view} {type}
      %elements = iree_codegen.load_from_buffer %view : {type} -> {tensor}
      return %elements : {tensor}
    }}"""


CAST, COLLAPSE = f"memref.cast %part : {ANY} to", f"memref.collapse_shape %part [[0, 1]] : {ANY} into"
SUBVIEW = f"memref.subview %part[0, 0] [%rows, %columns] [1, 1] : {ANY} to"
EXPAND = f"memref.expand_shape %part [[0], [1, 2]] output_shape [%rows, %columns, 1] : {ANY} into"
UNFIT, GAPS = "gives strides that don't fit", "merges axes that aren't contiguous"


@engines
@pytest.mark.parametrize(
    ("view", "type", "valid", "invalid", "message"),
    [
        (CAST, "memref<?x?xf32, strided<[6, 1], offset: ?>>", [(2, 3, 1), (2, 1, 2), (0, 3, 2)], [(2, 3, 2)], UNFIT),
        (CAST, "memref<?x?xf32>", [(2, 6, 1), (1, 3, 1)], [(2, 3, 1), (1, 3, 2)], UNFIT),
        # The offset is wrong, and nothing depends on it.
        (CAST, "memref<?x?xf32, strided<[?, ?], offset: 2>>", [(2, 3, 2)], [], UNFIT),
        (SUBVIEW, "memref<?x?xf32, strided<[?, 1], offset: ?>>", [(2, 3, 1)], [(2, 3, 2)], UNFIT),
        (EXPAND, "memref<?x?x1xf32>", [(2, 6, 1)], [(2, 3, 2)], UNFIT),
        (COLLAPSE, "memref<?xf32, strided<[?], offset: ?>>", [(2, 3, 2), (3, 1, 1), (2, 0, 1)], [(2, 3, 1)], GAPS),
        (COLLAPSE, "memref<?xf32, strided<[1], offset: ?>>", [(2, 6, 1), (1, 4, 1)], [(2, 3, 2), (3, 1, 1)], UNFIT),
    ],
)
def test_views(engine, view, type, valid, invalid, message):
    function = engine(reading(view, type))["main"]
    for sizes in invalid:
        with pytest.raises(tensorc.Error, match=message):
            function(WHOLE, *sizes)
    for rows, columns, step in valid:
        expected = WHOLE[1 : 1 + rows, : columns * step : step]
        np.testing.assert_array_equal(function(WHOLE, rows, columns, step).ravel(), expected.ravel())


@engines
def test_an_unused_cast_fails_only_where_it_runs(engine):
    function = engine("""func.func @main(%m: memref<8xf32>, %step: index, %trips: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %part = memref.subview %m[0] [4] [%step] : memref<8xf32> to memref<4xf32, strided<[?]>>
      scf.for %i = %c0 to %trips step %c1 {
        %view = memref.cast %part : memref<4xf32, strided<[?]>> to memref<4xf32>
      }
      return
    }""")["main"]
    function(np.zeros(8, "f4"), 2, 0)
    with pytest.raises(tensorc.Error, match=UNFIT):
        function(np.zeros(8, "f4"), 2, 1)


def doubling(strides):
    type = f"memref<?x?xf32, strided<[{strides}]>>"
    return f"""func.func @main(%m: {type}) {{
      %any = memref.cast %m : {type} to {ANY}
      %same = memref.cast %any : {ANY} to {type}
      linalg.add ins(%same, %same : {type}, {type}) outs(%same : {type})
      return
    }}"""


@engines
@pytest.mark.parametrize("strides", ["8, 1", "?, 2", "1, ?", "1, 4"])
def test_an_argument_gets_the_strides_of_its_type(engine, strides):
    array = WHOLE.copy()
    engine(doubling(strides))["main"](array)
    np.testing.assert_array_equal(array, 2 * WHOLE)


@engines
def test_an_argument_must_fit_between_its_strides(engine):
    with pytest.raises(tensorc.Error, match="leave no room for the elements of argument 0"):
        engine(doubling("4, 1"))["main"](WHOLE.copy())
