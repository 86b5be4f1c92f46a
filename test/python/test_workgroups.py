"""A dispatch runs once for each workgroup of its grid, whatever says how large that is."""

import numpy as np
import pytest

import tensorc

both_ways = pytest.mark.parametrize("make", [tensorc.compile, tensorc.interpret])

LAYOUT = "#layout = #hal.pipeline.layout<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>\n"
PLACEHOLDER = "%x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)"
COUNTS = """
    %x = affine.apply affine_map<()[n] -> (n ceildiv 2)>()[%n]
    %y = arith.constant 3 : index
    %z = arith.constant 1 : index"""
ORDINAL = "%n = iree_tensor_ext.dispatch.workload.ordinal %pushed, 0 : index"
HINT = f"{ORDINAL} {COUNTS}\n iree_codegen.workgroup_count_hint(%x, 3)"


def dispatch(inside="", bounds=("", ""), export=PLACEHOLDER, config=PLACEHOLDER):
    """Adds the count along x to the element [y, x] of a 4 by 8 binding."""
    return f"""{LAYOUT}
    hal.executable.source private @dispatch {{
      hal.executable.export public @main ordinal(0) layout(#layout)
          count(%device: !hal.device, %n: index) -> (index, index, index) {{
        {export}
        hal.return %x, %y, %z : index, index, index
      }}
      builtin.module {{
        func.func private @own_column() -> index {{
          %column = hal.interface.workgroup.id[0] {bounds[0]} : index
          return %column : index
        }}
        func.func @main() {{
          %pushed = hal.interface.constant.load layout(#layout) ordinal(0) : index
          %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4x8xindex>
          %column = func.call @own_column() : () -> index
          %row = hal.interface.workgroup.id[1] {bounds[1]} : index
          %columns = hal.interface.workgroup.count[0] : index
          %old = memref.load %out[%row, %column] : memref<4x8xindex>
          %new = arith.addi %old, %columns : index
          memref.store %new, %out[%row, %column] : memref<4x8xindex>
          cf.br ^end
        ^end:
          {inside}
          return
        }}
        iree_codegen.dispatch_config @main {{
        ^bb0(%device: !hal.device, %n: index):
          {config}
          iree_codegen.yield %x, %y, %z : index, index, index
        }}
      }}
    }}"""


def check_grid(function, columns, rows, size=0, **keywords):
    found, expected = np.zeros((2, 4, 8), np.int64)
    expected[:rows, :columns] = columns
    function(found, constants=[size], **keywords)
    np.testing.assert_array_equal(found, expected)


@both_ways
@pytest.mark.parametrize(
    "source",
    [dispatch(ORDINAL, export=COUNTS), dispatch(ORDINAL, config=COUNTS), dispatch(HINT, ("upper_bound 7", ""))],
    ids=["export", "configuration", "hint"],
)
def test_the_ir_computes_the_counts(make, source):
    function = make(source)["main"]
    for size, columns in [(9, 5), (2, 1), (0, 0)]:
        check_grid(function, columns, 3, size)
    with pytest.raises(tensorc.Error, match="takes no counts of workgroups"):
        check_grid(function, 5, 3, 9, workgroups=1)
    with pytest.raises(tensorc.Error, match=r"memref\.load"):
        check_grid(function, 9, 3, 17)


@both_ways
def test_upper_bounds_are_the_default(make):
    function = make(dispatch(bounds=("upper_bound 6", "upper_bound 2")))["main"]
    check_grid(function, 6, 2)
    check_grid(function, 4, 1, workgroups=4)


@both_ways
@pytest.mark.parametrize(
    "source",
    [
        dispatch(),
        dispatch(bounds=("upper_bound 2147483647", "upper_bound 65535")),
        dispatch("iree_codegen.workgroup_count_hint(%old, 2)"),
    ],
    ids=["placeholders", "a device's limits", "a hint from data"],
)
def test_only_the_caller_can_say(make, source):
    function = make(source)["main"]
    with pytest.raises(tensorc.Error, match="nothing in its IR says how many there are along x and y; pass workgroups"):
        check_grid(function, 1, 1)
    check_grid(function, 7, 4, workgroups=(7, 4))
    check_grid(function, 0, 0, workgroups=np.array([3, 0, 1]))


def test_an_unknown_workload_is_named_as_the_reason(tmp_path):
    source = dispatch(export=COUNTS)
    tensorc.compile(source).save(tmp_path / "grid.tc")
    for program in (tensorc.interpret(source), tensorc.load(tmp_path / "grid.tc")):
        with pytest.raises(tensorc.Error, match=r"formula in its IR .* reads a workload, and no workload\.ordinal"):
            check_grid(program["main"], 1, 1)
        check_grid(program["main"], 7, 3, workgroups=(7, 3))


@both_ways
def test_a_workload_is_not_needed_along_an_axis_that_is_not_asked_about(make):
    counts = "%x = arith.constant 5 : index %y = arith.constant 3 : index %z = arith.addi %n, %x : index"
    check_grid(make(dispatch(export=counts))["main"], 5, 3)


@both_ways
def test_a_count_that_would_have_no_effect_is_refused(make):
    with pytest.raises(tensorc.Error, match="along z in one workgroup, so the count there must be 1, not 2"):
        check_grid(make(dispatch())["main"], 1, 1, workgroups=[1, 1, 2])
    with pytest.raises(tensorc.Error, match="takes no counts of workgroups"):
        make(loop("id", "count"))["main"](np.zeros(24, np.int64), 1, workgroups=8)


def test_saved_programs_take_counts_and_bad_ones_are_refused(tmp_path):
    tensorc.compile(dispatch()).save(tmp_path / "grid.tc")
    function = tensorc.load(tmp_path / "grid.tc")["main"]
    check_grid(function, 2, 3, workgroups=[2, 3])
    function((turned := np.zeros((8, 4), np.int64)).T, constants=[0], workgroups=2)
    assert turned[:, 0].tolist() == [2, 2, *[0] * 6]
    for wrong in ([], [1] * 4, -1, [2**32], [2**31] * 3, 1.5, "12", [[1]]):
        with pytest.raises(tensorc.Error, match="must be one to three counts"):
            check_grid(function, 0, 0, workgroups=wrong)


DIAGONAL = "scf.forall (%j, %k) = (%id, %id) to (8, 8) step (%count, %count) {}"
SUM = """%sum = scf.for %j = %id to %end step %count iter_args(%total = %tile) -> index {
  %next = arith.addi %total, %j : index
  scf.yield %next : index
}"""


def loop(start, step, end="24", stored="%i"):
    operands = "()[%id, %count, %tile]"
    return f"""func.func @main(%out: memref<24xindex>, %tile: index) {{
      %id = hal.interface.workgroup.id[0] : index
      %count = hal.interface.workgroup.count[0] : index
      %start = affine.apply affine_map<()[id, count, tile] -> ({start})>{operands}
      %step = affine.apply affine_map<()[id, count, tile] -> ({step})>()[%tile, %count, %tile]
      %end = affine.apply affine_map<()[n] -> ({end})>()[{"%id" if "n" in end else "%tile"}]
      scf.for %i = %start to %end step %step {{
        memref.store {stored}, %out[%i] : memref<24xindex>
      }}
      return
    }}"""


@pytest.mark.parametrize(
    ("source", "strides"),
    [
        (loop("id * 4 + 1", "count * 4"), True),
        (loop("id * tile", "tile * count"), True),
        (loop("id * 4", "count * 8"), False),
        (loop("id * 4", "4"), False),
        (loop("id floordiv 2", "count floordiv 2"), False),
        (loop("id * id", "count"), False),
        (loop("id", "count", end="n + 2"), False),
        (loop("id", "count", stored="%id"), False),
        (loop("id", "count", stored="%count"), False),
        (loop("id", "count", stored="%step"), False),
        (loop("id + count", "count"), False),
        (loop("id", "count").replace("to %end", "to %count"), False),
        (loop("id", "count").replace("return", "scf.for %j = %tile to %end step %count {} return"), False),
        (loop("id", "count").replace("memref.store", "scf.for %j = %id to %end step %count {} memref.store"), False),
        (
            loop("id", "count").replace("return", f"{DIAGONAL} return"),
            False,
        ),
        (loop("id", "count").replace("return", f"{SUM} return"), False),
    ],
    ids=range(16),
)
def test_only_loops_that_stride_over_the_grid_need_no_counts(source, strides):
    assert tensorc.interpret(source)["main"].signature.workgroups == (() if strides else (None, 1, 1))


@both_ways
def test_a_loop_whose_end_follows_from_the_count(make):
    source = loop("id", "count", end="n * 4", stored="%count").replace("n * 4)>()[%id]", "n * 4)>()[%count]")
    make(source)["main"](out := np.zeros(24, np.int64), 0, workgroups=5)
    assert out.tolist() == [5] * 20 + [0] * 4


@both_ways
def test_an_empty_grid_runs_nothing_though_inlining_shows_that_the_code_strides(make):
    source = loop("id", "count").replace("hal.interface.workgroup.id[0] : index", "func.call @id() : () -> index")
    source += "func.func private @id() -> index { %id = hal.interface.workgroup.id[0] : index return %id : index }"
    make(source)["main"](out := np.zeros(24, np.int64), 0, workgroups=0)
    assert not out.any()


def test_workgroups_that_share_a_place_run_in_order_and_the_sanitizer_says_so():
    source = """func.func @main(%total: memref<index>) {
      %id = hal.interface.workgroup.id[0] : index
      %old = memref.load %total[] : memref<index>
      %new = arith.addi %old, %id : index
      memref.store %new, %total[] : memref<index>
      return
    }"""
    tensorc.compile(source, threads=4)["main"](total := np.zeros((), np.int64), workgroups=1_000_000)
    assert total == sum(range(1_000_000))
    with pytest.raises(tensorc.Error, match="is in a race"):
        tensorc.interpret(source, sanitize=True)["main"](total, workgroups=2)
