// RUN: tensorc-opt --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --mlir-print-op-generic %s | tensorc-opt --mlir-print-local-scope | diff - %t

// CHECK-LABEL: func @im2col(
// CHECK-SAME: %[[IMAGE:.+]]: tensor<4x1xi32>, %[[PAD:.+]]: i32, %[[INIT:.+]]: tensor<2x3xi32>)
func.func @im2col(%image: tensor<4x1xi32>, %pad: i32, %init: tensor<2x3xi32>) {
  // CHECK-NEXT: iree_linalg_ext.im2col strides = [1] dilations = [3] kernel_size = [2] offsets = [0, 0] output_sizes = {{\[}}[3], [2, 1]]
  // CHECK-SAME: input_pad_low = [1, 0] input_pad_high = [1, 0] pad_value(%[[PAD]] : i32) ins(%[[IMAGE]] : tensor<4x1xi32>) outs(%[[INIT]] :
  %r = iree_linalg_ext.im2col strides = [1] dilations = [3] kernel_size = [2] offsets = [0, 0] output_sizes = [[3], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [1, 0]
      input_pad_low = [1, 0] input_pad_high = [1, 0] pad_value(%pad : i32)
      ins(%image : tensor<4x1xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return
}

// CHECK-LABEL: func @custom_op(
func.func @custom_op(%first: i32, %x: tensor<3xi32>) {
  // CHECK-NEXT: iree_linalg_ext.custom_op
  // CHECK-SAME: iterator_types = [#iree_linalg_ext.iterator_type<parallel>]} attributes {tag} ins(
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
                                  iterator_types = [#iree_linalg_ext.iterator_type<parallel>]}
      attributes {tag} ins(%first : i32) outs(%x : tensor<3xi32>) {
  // CHECK-NEXT: ^bb0(%{{.+}}: i32, %[[TILE:.+]]: tensor<?xi32>):
  ^bb0(%scalar: i32, %tile: tensor<?xi32>):
    // CHECK-NEXT: iree_linalg_ext.yield %[[TILE]] : tensor<?xi32>
    iree_linalg_ext.yield %tile : tensor<?xi32>
  } -> tensor<3xi32>
  return
}

// CHECK-LABEL: func @exp_reduction(
func.func @exp_reduction(%scores: tensor<1x2xf32>, %old: tensor<1xf32>) {
  // CHECK-NEXT: iree_linalg_ext.exp_reduction
  // CHECK-SAME: exp_reduced_operands = [1]
  %r:2 = iree_linalg_ext.exp_reduction {
      indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>, affine_map<(m, k) -> (m)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>, #iree_linalg_ext.iterator_type<reduction>],
      exp_reduced_operands = [1]} ins(%scores : tensor<1x2xf32>) outs(%old, %old : tensor<1xf32>, tensor<1xf32>) {
  ^bb0(%weight: f32, %maximum: f32, %total: f32):
    %sum = arith.addf %weight, %total : f32
    iree_linalg_ext.yield %maximum, %sum : f32, f32
  // CHECK: } -> tensor<1xf32>, tensor<1xf32>
  } -> tensor<1xf32>, tensor<1xf32>
  return
}

// CHECK-LABEL: func @group_matmul(
func.func @group_matmul(%rows: tensor<4x1xf32>, %weights: tensor<3x1x2xf32>, %ends: tensor<3xi64>, %first: index, %init: tensor<4x2xf32>) {
  // CHECK-NEXT: iree_linalg_ext.group_matmul ins({{.+}} : tensor<4x1xf32>, tensor<3x1x2xf32>, tensor<3xi64>, index) outs({{.+}}) -> tensor<4x2xf32>
  %r = iree_linalg_ext.group_matmul ins(%rows, %weights, %ends, %first : tensor<4x1xf32>, tensor<3x1x2xf32>, tensor<3xi64>, index)
      outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  return
}

// CHECK-LABEL: func @group_mmt4d(
func.func @group_mmt4d(%rows: tensor<2x1x2x1xf16>, %weights: tensor<2x1x1x1x1xf16>, %ends: tensor<2xi32>, %i: index, %init: tensor<1x2x1x2xf16>) {
  // CHECK-NEXT: iree_linalg_ext.group_mmt4d <transposed = true> ins({{.+}}, index, index) outs({{.+}}) -> tensor<1x2x1x2xf16>
  %r = iree_linalg_ext.group_mmt4d <transposed = true>
      ins(%rows, %weights, %ends, %i, %i : tensor<2x1x2x1xf16>, tensor<2x1x1x1x1xf16>, tensor<2xi32>, index, index)
      outs(%init : tensor<1x2x1x2xf16>) -> tensor<1x2x1x2xf16>
  return
}
