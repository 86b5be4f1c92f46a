// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// Ops that list, compute or lay out the positions of elements.

// Gathered slices may drop their thin axes or keep them.
func.func @columns_out_and_back() {
  %x = flow.tensor.dynamic_constant dense<[[0, 1, 2, 3], [4, 5, 6, 7],
      [8, 9, 10, 11]]> : tensor<3x4xi32> -> tensor<?x4xi32>
  %from = util.unfoldable_constant dense<[[3], [0]]> : tensor<2x1xi8>
  %to = util.unfoldable_constant dense<[[1], [2]]> : tensor<2x1xi64>
  %points = util.unfoldable_constant dense<[[2, 1], [0, 3]]> : tensor<2x2xi32>
  %columns = tensor.gather %x[%from] gather_dims([1]) : (tensor<?x4xi32>, tensor<2x1xi8>) -> tensor<2x?xi32>
  %picked = tensor.gather %x[%points] gather_dims([0, 1]) : (tensor<?x4xi32>, tensor<2x2xi32>) -> tensor<2x1x1xi32>
  %moved = tensor.scatter %columns into %x[%to] scatter_dims([1]) unique
      : (tensor<2x?xi32>, tensor<?x4xi32>, tensor<2x1xi64>) -> tensor<?x4xi32>
  %columns_static = tensor.cast %columns : tensor<2x?xi32> to tensor<2x3xi32>
  check.expect_eq_const(%columns_static, dense<[[3, 7, 11], [0, 4, 8]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  check.expect_eq_const(%picked, dense<[[[9]], [[3]]]> : tensor<2x1x1xi32>) : tensor<2x1x1xi32>
  %moved_static = tensor.cast %moved : tensor<?x4xi32> to tensor<3x4xi32>
  check.expect_eq_const(%moved_static, dense<[[0, 3, 0, 3], [4, 7, 4, 7],
      [8, 11, 8, 11]]> : tensor<3x4xi32>) : tensor<3x4xi32>
  return
}

// The sizes of a basis may be dynamic.
func.func @transposed_positions() {
  %n = util.unfoldable_constant 3 : index
  %empty = tensor.empty() : tensor<12xindex>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%empty : tensor<12xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %at:3 = affine.delinearize_index %i into (2, %n, 2) : index, index, index
    %position = affine.linearize_index [%at#2, %at#0, %at#1] by (2, %n) : index
    linalg.yield %position : index
  } -> tensor<12xindex>
  check.expect_eq_const(%r, dense<[0, 6, 1, 7, 2, 8, 3, 9, 4, 10, 5, 11]> : tensor<12xindex>) : tensor<12xindex>
  return
}

func.func @encodings_and_devices_change_nothing() {
  %x = util.unfoldable_constant dense<[1, 2, 3]> : tensor<3xi32>
  %set = iree_encoding.set_encoding %x : tensor<3xi32> -> tensor<3xi32, #iree_encoding.identity>
  %encoded = flow.tensor.encode %x : tensor<3xi32> -> tensor<3xi32, #iree_encoding.identity>
  %twice = arith.addi %set, %encoded : tensor<3xi32, #iree_encoding.identity>
  %r = iree_encoding.unset_encoding %twice : tensor<3xi32, #iree_encoding.identity> -> tensor<3xi32>
  %moved = flow.tensor.transfer %r : tensor<3xi32> to #hal.device.affinity<@cpu>
  flow.tensor.trace "moved" = [%moved : tensor<3xi32>]
  check.expect_eq_const(%moved, dense<[2, 4, 6]> : tensor<3xi32>) : tensor<3xi32>
  return
}
