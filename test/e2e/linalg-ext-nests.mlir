// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s -o %t && tensorc-opt %s --mlir-print-op-generic | tensorc-opt | diff - %t
// RUN: tensorc-opt %s --decompose-composite-ops --verify-semantics -o /dev/null

// The padded image is [-1, 1, 2, 3, 4, -1], and the windows are the columns.
func.func @padded_transposed_windows() {
  %image = util.unfoldable_constant dense<[[1], [2], [3], [4]]> : tensor<4x1xi32>
  %pad = arith.constant -1 : i32
  %init = tensor.empty() : tensor<2x3xi32>
  %r = iree_linalg_ext.im2col strides = [1] dilations = [3] kernel_size = [2] offsets = [0, 0] output_sizes = [[3], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [1, 0]
      input_pad_low = [1, 0] input_pad_high = [1, 0] pad_value(%pad : i32)
      ins(%image : tensor<4x1xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  check.expect_eq_const(%r, dense<[[-1, 1, 2], [3, 4, -1]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

// The tile starts at the second window, the channel is the outer coordinate, and the last row is padding.
func.func @tile_of_windows_in_a_buffer() {
  %image = util.unfoldable_constant dense<[[[1, 10], [2, 20], [3, 30], [4, 40]]]> : tensor<1x4x2xi32>
  %one = util.unfoldable_constant 1 : index
  %two = util.unfoldable_constant 2 : index
  %pad = arith.constant 0 : i32
  %source = memref.alloca() : memref<1x4x2xi32>
  iree_codegen.store_to_buffer %image, %source : tensor<1x4x2xi32> into memref<1x4x2xi32>
  %tile = memref.alloca() : memref<1x2x4xi32>
  iree_linalg_ext.im2col strides = [2] dilations = [1] kernel_size = [2] offsets = [0, %one, 0] output_sizes = [[1], [2], [2, %two]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [1, 0] output_perm = [0, 1, 2]
      output_pad_low = [0, 0, 0] output_pad_high = [0, %one, 0] pad_value(%pad : i32)
      ins(%source : memref<1x4x2xi32>) outs(%tile : memref<1x2x4xi32>)
  %r = iree_codegen.load_from_buffer %tile : memref<1x2x4xi32> -> tensor<1x2x4xi32>
  check.expect_eq_const(%r, dense<[[[3, 4, 30, 40], [0, 0, 0, 0]]]> : tensor<1x2x4xi32>) : tensor<1x2x4xi32>
  return
}

func.func @custom_op_around_a_composite_op() {
  %x = util.unfoldable_constant dense<[3, 1, 2]> : tensor<3xi32>
  %nine = arith.constant 9 : i32
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
                                  iterator_types = [#iree_linalg_ext.iterator_type<parallel>]}
      attributes {tag} ins(%nine : i32) outs(%x : tensor<3xi32>) {
  ^bb0(%first: i32, %tile: tensor<?xi32>):
    %start = iree_linalg_ext.index 0 : index
    %changed = tensor.insert %first into %tile[%start] : tensor<?xi32>
    %sorted = iree_linalg_ext.sort dimension(0) outs(%changed : tensor<?xi32>) {
    ^bb0(%a: i32, %b: i32):
      %less = arith.cmpi slt, %a, %b : i32
      iree_linalg_ext.yield %less : i1
    } -> tensor<?xi32>
    iree_linalg_ext.yield %sorted : tensor<?xi32>
  } -> tensor<3xi32>
  check.expect_eq_const(%r, dense<[1, 2, 9]> : tensor<3xi32>) : tensor<3xi32>
  return
}

// The maximum goes from 1 to 3, so the old sums shrink to a quarter. The total is summed once, not for each column.
func.func @step_of_an_attention() {
  %scores = util.unfoldable_constant dense<[[2.0, 3.0]]> : tensor<1x2xf32>
  %values = util.unfoldable_constant dense<[[2.0, 4.0], [10.0, 20.0]]> : tensor<2x2xf32>
  %old = arith.constant dense<1.0> : tensor<1xf32>
  %eights = arith.constant dense<8.0> : tensor<1x2xf32>
  %r:3 = iree_linalg_ext.exp_reduction {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m)>,
                       affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>, #iree_linalg_ext.iterator_type<parallel>,
                        #iree_linalg_ext.iterator_type<reduction>],
      exp_reduced_operands = [1, 2]} {tag}
      ins(%scores, %values : tensor<1x2xf32>, tensor<2x2xf32>) outs(%old, %old, %eights : tensor<1xf32>, tensor<1xf32>, tensor<1x2xf32>) {
  ^bb0(%weight: f32, %value: f32, %maximum: f32, %total: f32, %mixed: f32):
    %new_total = arith.addf %weight, %total : f32
    %term = arith.mulf %weight, %value : f32
    %new_mixed = arith.addf %term, %mixed : f32
    iree_linalg_ext.yield %maximum, %new_total, %new_mixed : f32, f32, f32
  } -> tensor<1xf32>, tensor<1xf32>, tensor<1x2xf32>
  check.expect_eq_const(%r#0, dense<3.0> : tensor<1xf32>) : tensor<1xf32>
  check.expect_almost_eq_const(%r#1, dense<1.75> : tensor<1xf32>) : tensor<1xf32>
  check.expect_almost_eq_const(%r#2, dense<[[13.0, 24.0]]> : tensor<1x2xf32>) : tensor<1x2xf32>
  return
}

func.func @vector_stored_through_a_map() {
  %lanes = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %two = util.unfoldable_constant 2 : index
  %c0 = arith.constant 0 : index
  %nines = arith.constant dense<9> : vector<4xi32>
  %buffer = memref.alloca() : memref<4xi32>
  vector.store %nines, %buffer[%c0] : memref<4xi32>, vector<4xi32>
  iree_linalg_ext.map_store %lanes into %buffer {
  ^bb0(%i: index):
    %place = arith.muli %i, %two : index
    %is_inside = arith.cmpi slt, %i, %two : index
    iree_linalg_ext.yield %place, %is_inside : index, i1
  } : vector<3xi32> into memref<4xi32>
  %init = tensor.empty() : tensor<5xi32>
  %stored = iree_codegen.load_from_buffer %buffer : memref<4xi32> -> tensor<4xi32>
  %r = iree_linalg_ext.map_load %stored into %init {
  ^bb0(%i: index):
    %padding = arith.constant -1 : i32
    iree_linalg_ext.yield %i, %padding : index, i32
  } : tensor<4xi32> into tensor<5xi32> -> tensor<5xi32>
  check.expect_eq_const(%r, dense<[1, 9, 2, 9, -1]> : tensor<5xi32>) : tensor<5xi32>
  return
}

// The rows are 1 to 4. The second group is empty, and no group has the last row.
func.func @groups_of_rows() {
  %rows = util.unfoldable_constant dense<[[1.0], [2.0], [3.0], [4.0]]> : tensor<4x1xf32>
  %weights = arith.constant dense<[[[1.0, 2.0]], [[5.0, 5.0]], [[10.0, 20.0]]]> : tensor<3x1x2xf32>
  %ends = util.unfoldable_constant dense<[2, 2, 4]> : tensor<3xi64>
  %one = arith.constant 1 : index
  %init = arith.constant dense<-1.0> : tensor<4x2xf32>
  %r = iree_linalg_ext.group_matmul ins(%rows, %weights, %ends, %one : tensor<4x1xf32>, tensor<3x1x2xf32>, tensor<3xi64>, index)
      outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  check.expect_eq_const(%r, dense<[[1.0, 2.0], [20.0, 40.0], [30.0, 60.0], [-1.0, -1.0]]> : tensor<4x2xf32>) : tensor<4x2xf32>
  return
}

// The tiles hold the rows 0, 1 and 3, 4.
func.func @groups_across_tiles() {
  %rows = util.unfoldable_constant dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]]]> : tensor<2x1x2x1xf16>
  %weights = arith.constant dense<[[[[[2.0]]]], [[[[10.0]]]]]> : tensor<2x1x1x1x1xf16>
  %ends = util.unfoldable_constant dense<[1, 4]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %init = arith.constant dense<-1.0> : tensor<1x2x1x2xf16>
  %r = iree_linalg_ext.group_mmt4d <transposed = true>
      ins(%rows, %weights, %ends, %c0, %c3 : tensor<2x1x2x1xf16>, tensor<2x1x1x1x1xf16>, tensor<2xi32>, index, index)
      outs(%init : tensor<1x2x1x2xf16>) -> tensor<1x2x1x2xf16>
  check.expect_eq_const(%r, dense<[[[[2.0, 20.0]], [[30.0, -1.0]]]]> : tensor<1x2x1x2xf16>) : tensor<1x2x1x2xf16>
  return
}
