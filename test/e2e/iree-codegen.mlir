// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>
!both = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2x3xindex>>

// The second load sees the store before it, and the tied argument itself stays as it was.
func.func @tied_result() {
  %x = flow.tensor.dynamic_constant dense<[7, 8]> : tensor<2xi32> -> tensor<?xi32>
  %y = util.unfoldable_constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %n = arith.constant 2 : index
  %r = flow.dispatch.workgroups(%x, %n, %y) : (tensor<?xi32>{%n}, index, tensor<4xi32>) -> %y =
      (%a: !in, %m: index, %b: !both) {
    %0 = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [2], strides = [1] : !in{%m} -> tensor<2xi32>
    iree_tensor_ext.dispatch.tensor.store %0, %b, offsets = [1], sizes = [2], strides = [1] : tensor<2xi32> -> !both
    %1 = iree_tensor_ext.dispatch.tensor.load %b, offsets = [1], sizes = [1], strides = [1] : !both -> tensor<1xi32>
    iree_tensor_ext.dispatch.tensor.store %1, %b, offsets = [3], sizes = [1], strides = [1] : tensor<1xi32> -> !both
    flow.return
  }
  check.expect_eq_const(%r, dense<[1, 7, 8, 7]> : tensor<4xi32>) : tensor<4xi32>
  check.expect_eq_const(%y, dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @grid_from_the_workload() {
  %n = util.unfoldable_constant 3 : index
  %r = flow.dispatch.workgroups[%n]() : () -> tensor<2x3xindex> = (%o: !out) {
    %x = flow.dispatch.workgroup.id[0] : index
    %y = flow.dispatch.workgroup.id[1] : index
    %columns = flow.dispatch.workgroup.count[0] : index
    %size = flow.dispatch.workgroup.size[0] : index
    %v = affine.apply affine_map<()[x, y, n, s] -> (x + 10 * y + 100 * n + 1000 * s)>()[%x, %y, %columns, %size]
    %t = tensor.from_elements %v : tensor<1xindex>
    iree_tensor_ext.dispatch.tensor.store %t, %o, offsets = [%y, %x], sizes = [1, 1], strides = [1, 1]
        : tensor<1xindex> -> !out
    flow.return
  } count(%w: index) -> (index, index, index) {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    flow.return %w, %two, %one : index, index, index
  }
  %i = arith.index_cast %r : tensor<2x3xindex> to tensor<2x3xi32>
  check.expect_eq_const(%i, dense<[[1300, 1301, 1302], [1310, 1311, 1312]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

#layout = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1], thread_tile = [2],
                                         element_tile = [1], subgroup_strides = [0], thread_strides = [1]>
func.func @hints_and_lone_barriers() {
  %x = util.unfoldable_constant dense<[1, 2]> : tensor<2xi32>
  %five = util.unfoldable_constant 5 : index
  %four = arith.constant 4 : index
  %aligned = util.align %five, %four : index
  %hinted = iree_codegen.index_hint %aligned(#iree_gpu.lane_constant<16>) : index
  %eight = arith.index_cast %hinted : index to i32
  %0 = iree_codegen.swizzle_hint %x[#iree_codegen.xor_shuffle<2, 1>] : tensor<2xi32>
  %1 = iree_codegen.fusion_barrier %0 : tensor<2xi32>
  %2 = iree_vector_ext.to_layout %1 to layout(#layout) : tensor<2xi32>
  %3 = iree_gpu.barrier_region ins(%2 : tensor<2xi32>) {
  ^bb0(%t: tensor<2xi32>):
    %zero = arith.constant 0 : index
    %u = tensor.insert %eight into %t[%zero] : tensor<2xi32>
    iree_gpu.yield %u : tensor<2xi32>
  } : tensor<2xi32>
  %4 = iree_gpu.value_barrier %3 : tensor<2xi32>
  %5 = linalg.copy {lowering_config = #iree_gpu.lowering_config<{workgroup = [1]}>}
      ins(%4 : tensor<2xi32>) outs(%x : tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const(%5, dense<[8, 2]> : tensor<2xi32>) : tensor<2xi32>
  return
}

#rows = affine_map<(i, j)[row] -> (row, j)>
#along_rows = affine_map<(i, j)[row] -> (i)>
#everywhere = affine_map<(i, j)[row] -> (i, j)>

// The last row is far outside, where the mask is off.
func.func @gather_and_scatter() {
  %x = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %picks = arith.constant dense<[2, 0, 99]> : vector<3xindex>
  %mask = arith.constant dense<[[true, true], [false, true], [false, false]]> : vector<3x2xi1>
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %v = iree_vector_ext.transfer_gather %x[%zero, %one] [%picks : vector<3xindex>], %pad, %mask
      <indexing_maps = [#rows, #along_rows, #everywhere]> : tensor<3x3xi32>, vector<3x2xi32>, vector<3x2xi1>
  %empty = tensor.empty() : tensor<3x2xi32>
  %read = vector.transfer_write %v, %empty[%zero, %zero] : vector<3x2xi32>, tensor<3x2xi32>
  check.expect_eq_const(%read, dense<[[8, 9], [-1, 3], [-1, -1]]> : tensor<3x2xi32>) : tensor<3x2xi32>
  %y = iree_vector_ext.transfer_scatter %v into %x[%zero, %zero] [%picks : vector<3xindex>], %mask
      <indexing_maps = [#rows, #along_rows, #everywhere]>
      : vector<3x2xi32>, tensor<3x3xi32>, vector<3x2xi1> -> tensor<3x3xi32>
  check.expect_eq_const(%y, dense<[[1, 3, 3], [4, 5, 6], [8, 9, 9]]> : tensor<3x3xi32>) : tensor<3x3xi32>
  return
}

// In the first row the earlier of two equal elements wins, and in the second the init does.
func.func @arg_compare() {
  %v = arith.constant dense<[[1, 5, 5], [2, 3, 1]]> : vector<2x3xi32>
  %init = arith.constant dense<[0, 4]> : vector<2xi32>
  %none = arith.constant dense<-1> : vector<2xi32>
  %base = util.unfoldable_constant 10 : index
  %best, %at = iree_vector_ext.arg_compare dimension(1) ins(%v : vector<2x3xi32>)
      inits(%init, %none : vector<2xi32>, vector<2xi32>) index_base(%base : index) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_vector_ext.yield %wins : i1
  } -> vector<2xi32>, vector<2xi32>
  %both = vector.shuffle %best, %at [0, 1, 2, 3] : vector<2xi32>, vector<2xi32>
  %zero = arith.constant 0 : index
  %empty = tensor.empty() : tensor<4xi32>
  %r = vector.transfer_write %both, %empty[%zero] : vector<4xi32>, tensor<4xi32>
  check.expect_eq_const(%r, dense<[5, 4, 11, -1]> : tensor<4xi32>) : tensor<4xi32>
  return
}
