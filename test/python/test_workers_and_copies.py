"""The meaning of IREE's `pcf` workers, and of the copies that a GPU's threads make together."""

import numpy as np
import pytest

import tensorc

SOURCE = np.arange(1, 7, dtype=np.int32).reshape(3, 2)


def test_a_loop_has_a_worker_for_each_point():
    ref = "!pcf.sref<3x2xi32, sync(#pcf.sequential)>"
    main = tensorc.interpret(f"""func.func @main(%t: tensor<3x2xi32>, %n: index) -> tensor<3x2xi32> {{
        %r = pcf.loop scope(#pcf.sequential) count(%n) execute(%o = %t)[%i: index] : ({ref}) -> (tensor<3x2xi32>) {{
          %row = pcf.read_slice %o[%i, 0] [1, 1] [1, 1] : {ref} to vector<1x2xi32>
          %twice = arith.addi %row, %row : vector<1x2xi32>
          pcf.write_slice %twice into %o[%i, 1] [1, 1] [1, 1] : vector<1x2xi32> into {ref}
          pcf.return
        }}
        return %r : tensor<3x2xi32>
    }}""")["main"]
    assert main(SOURCE, 2).tolist() == [[1, 2], [3, 6], [5, 6]]
    assert main(SOURCE, 3).tolist() == [[1, 2], [3, 6], [5, 10]]


def lanes(attributes):
    ref = "!pcf.sref<4xindex, #iree_gpu.lane_scope>"
    return f"""func.func @main(%t: tensor<4xindex>) -> tensor<4xindex> {attributes} {{
        %r = pcf.generic scope(#iree_gpu.lane_scope) initialize {{
          %skipped = arith.constant 2 : index
          pcf.yield %skipped : index
        }} -> (%skip: index) execute(%o = %t)[%id: index, %count: index] : ({ref}) -> (tensor<4xindex>) {{
          %is_skipped = arith.cmpi eq, %id, %skip : index
          pcf.br.cond_return %is_skipped ^write(%count : index)
        ^write(%value: index):
          %all = pcf.get_memref %o[0] [4] [1] : {ref} to memref<4xindex, strided<[?], offset: ?>>
          memref.store %value, %all[%id] : memref<4xindex, strided<[?], offset: ?>>
          pcf.return
        }}
        return %r : tensor<4xindex>
    }}"""


def test_a_generic_has_as_many_workers_as_its_scope():
    info = "#iree_codegen.translation_info<pipeline = #iree_gpu.pipeline<TileAndFuse> subgroup_size = 4>"
    main = tensorc.interpret(lanes(f"attributes {{translation_info = {info}}}"))["main"]
    assert main(np.zeros(4, np.int64)).tolist() == [4, 4, 0, 4]
    with pytest.raises(tensorc.Error, match="nothing states the sizes"):
        tensorc.interpret(lanes(""))["main"](np.zeros(4, np.int64))


def test_the_lanes_gather_rows_and_pad_them_with_zeros():
    main = tensorc.interpret("""func.func @main(%t: tensor<3x2xi32>, %rows: tensor<2xi32>) -> tensor<2x3xi32> {
        %start = arith.constant dense<9> : tensor<2x3xi32>
        %r = scf.forall (%lane) in (2) shared_outs(%o = %start) -> tensor<2x3xi32> {
          scf.forall.in_parallel {
            iree_gpu.coalesced_gather_dma %t[%rows] into %o lane(%lane) in_bounds [true, false]
                : tensor<3x2xi32>, tensor<2xi32>, tensor<2x3xi32>, index
          }
        } {mapping = [#iree_gpu.lane_id<0>]}
        return %r : tensor<2x3xi32>
    }""")["main"]
    assert main(SOURCE, np.array([2, 0], np.int32)).tolist() == [[5, 6, 0], [1, 2, 0]]
    with pytest.raises(tensorc.Error, match="has the index 3 on axis 0"):
        main(SOURCE, np.array([3, 0], np.int32))


def test_an_async_copy_takes_a_column_to_an_offset():
    main = tensorc.interpret("""func.func @main(%t: tensor<3x2xi32>, %o: tensor<5xi32>) -> tensor<5xi32> {
        %one = arith.constant 1 : index
        %r = iree_gpu.async_dma %t[%one, %one] to %o[%one], vector<3xi32>
            permutation_map affine_map<(i, j) -> (i)> in_bounds [false]
            : tensor<3x2xi32>, tensor<5xi32> -> tensor<5xi32>
        return %r : tensor<5xi32>
    }""")["main"]
    assert main(SOURCE, np.full(5, 9, np.int32)).tolist() == [9, 4, 6, 0, 9]


LAUNCH = """attributes {translation_info = #iree_codegen.translation_info<
    pipeline = #iree_gpu.pipeline<TileAndFuse> workgroup_size = [8, 1, 1] subgroup_size = 8>}"""


@pytest.mark.parametrize(
    ("form", "scanned", "totals"),
    [
        ("inclusive(%x) cluster(size = 4)", [1, 12, 123, 1234, 5, 56, 567, 5678], [1234] * 4 + [5678] * 4),
        (
            "(%x, identity = %zero : i32) cluster(size = 2, stride = 2)",
            [0, 0, 1, 2, 0, 0, 5, 6],
            [13, 24] * 2 + [57, 68] * 2,
        ),
    ],
)
def test_a_scan_keeps_the_order_of_a_cluster(form, scanned, totals):
    main = tensorc.interpret(f"""func.func @main(%a: memref<8xi32>, %b: memref<8xi32>) {LAUNCH} {{
        %id = gpu.thread_id x
        %zero = arith.constant 0 : i32
        %ten = arith.constant 10 : i32
        %x = memref.load %a[%id] : memref<8xi32>
        %scan, %total = iree_gpu.subgroup_scan {form} {{
        ^bb0(%earlier: i32, %later: i32):
          %shifted = arith.muli %earlier, %ten : i32
          %digits = arith.addi %shifted, %later : i32
          iree_gpu.yield %digits : i32
        }} : i32
        memref.store %scan, %a[%id] : memref<8xi32>
        memref.store %total, %b[%id] : memref<8xi32>
        return
    }}""")["main"]
    main(a := np.arange(1, 9, dtype=np.int32), b := np.zeros(8, np.int32))
    assert (a.tolist(), b.tolist()) == (scanned, totals)


@pytest.mark.parametrize(
    "copy",
    [
        "iree_gpu.coalesced_gather_dma %a into %shared lane(%id) : memref<8xi32>, !shared, index",
        "iree_gpu.async_dma %a[%zero] to %shared[%zero], vector<8xi32> : memref<8xi32>, !shared",
    ],
)
def test_a_copy_by_all_threads_is_no_race(copy):
    text = f"""!shared = memref<8xi32, #gpu.address_space<workgroup>>
    func.func @main(%a: memref<8xi32>) {LAUNCH} {{
        %id = gpu.thread_id x
        %zero = arith.constant 0 : index
        %shared = memref.alloc() : !shared
        {copy}
        gpu.barrier
        %mirrored = affine.apply affine_map<(i) -> (7 - i)>(%id)
        %x = memref.load %shared[%mirrored] : !shared
        memref.store %x, %a[%id] : memref<8xi32>
        return
    }}"""
    tensorc.interpret(text, sanitize=True)["main"](a := np.arange(8, dtype=np.int32))
    assert a.tolist() == [7, 6, 5, 4, 3, 2, 1, 0]


def test_the_levels_of_a_configuration_for_a_gpu():
    config = "#iree_gpu.lowering_config<{thread = [1, 4], promote_operands = [0], workgroup = [8, 64]}>"
    module = tensorc.parse(f"module attributes {{lowering_config = {config}}} {{}}")
    assert list(module.attributes["lowering_config"].levels.items()) == [("workgroup", (8, 64)), ("thread", (1, 4))]
