// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --record-target=cpu=znver4 --form-dot-products %s | filecheck %s

// The last two steps fill no word, so an elementwise op adds them, and nothing is padded.
func.func @two_odd_steps(%a: tensor<2x66xi8>, %b: tensor<66x3xi8>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x66xi8>, tensor<66x3xi8>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func @two_odd_steps(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x66xi8>, %[[B:[^:]+]]: tensor<66x3xi8>
//       CHECK:   tensor.extract_slice %[[A]][0, 0] [2, 64] [1, 1]
//       CHECK:   tensor.extract_slice %[[B]][0, 0] [64, 3] [1, 1]
//   CHECK-NOT:   tensor.pad
//       CHECK:   packed.dot
//       CHECK:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, 64)>, affine_map<(d0, d1) -> (64, d1)>, affine_map<(d0, d1) -> (d0, 65)>, affine_map<(d0, d1) -> (65, d1)>,
//  CHECK-SAME:       ins(%[[A]], %[[B]], %[[A]], %[[B]], %{{[^ ]+}} :
//       CHECK:   return %[[R]]

// -----
func.func @one_odd_step(%a: tensor<?x65xbf16>, %b: tensor<65xbf16>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.matvec ins(%a, %b : tensor<?x65xbf16>, tensor<65xbf16>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @one_odd_step(
//   CHECK-NOT:   tensor.pad
//       CHECK:   packed.dot
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0, 64)>, affine_map<(d0) -> (64)>,

// -----
func.func @whole_words(%a: tensor<66xbf16>, %b: tensor<66xbf16>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<66xbf16>, tensor<66xbf16>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @whole_words(
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%{{[^ ]+}}, %{{[^ ]+}} : tensor<33xi32>, tensor<33xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @short_reduction(%a: tensor<63xbf16>, %b: tensor<63xbf16>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<63xbf16>, tensor<63xbf16>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @short_reduction(
//       CHECK:   tensor.pad %{{.+}} low[0] high[1]

// -----
// Slices of a weight would be stored beside its words.
func.func @weights(%a: tensor<65xbf16>, %init: tensor<f32>) -> tensor<f32> {
  %w = arith.constant dense<2.0> : tensor<65xbf16>
  %r = linalg.dot ins(%a, %w : tensor<65xbf16>, tensor<65xbf16>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @weights(
//       CHECK:   tensor.pad %{{.+}} low[0] high[1]

// -----
func.func @has_a_schedule(%a: tensor<65xbf16>, %b: tensor<65xbf16>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot {lowering_config = #iree_cpu.lowering_config<vector_reduction = [8]>}
      ins(%a, %b : tensor<65xbf16>, tensor<65xbf16>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @has_a_schedule(
//       CHECK:   tensor.pad %{{.+}} low[0] high[1]

// -----
func.func @two_reduction_loops(%a: tensor<65x1x3xbf16>, %b: tensor<65x3x1xbf16>, %init: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<65x1x3xbf16>, tensor<65x3x1xbf16>) outs(%init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
// CHECK-LABEL: func @two_reduction_loops(
//       CHECK:   tensor.pad %{{.+}} low[0, 0, 0] high[1, 0, 0]

// -----
#vector = affine_map<(k, m) -> (k)>
func.func @body_has_an_index(%a: tensor<65xi8>, %b: tensor<65xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [#vector, #vector, affine_map<(k, m) -> (m)>], iterator_types = ["reduction", "parallel"]}
      ins(%a, %b : tensor<65xi8>, tensor<65xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %unused = linalg.index 1 : index
    %lhs = arith.extsi %x : i8 to i32
    %rhs = arith.extsi %y : i8 to i32
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @body_has_an_index(
//       CHECK:   tensor.pad %{{.+}} low[0] high[3]

// -----
// The product may give the scores of the attention that this reduction belongs to.
func.func @beside_attention(%a: tensor<2x65xbf16>, %b: tensor<65xbf16>, %init: tensor<2xf32>, %least: tensor<f32>) -> tensor<f32> {
  %scores = linalg.matvec ins(%a, %b : tensor<2x65xbf16>, tensor<65xbf16>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.reduce { arith.maximumf } ins(%scores : tensor<2xf32>) outs(%least : tensor<f32>) dimensions = [0] {tensorc.key_loop}
  return %r : tensor<f32>
}
// CHECK-LABEL: func @beside_attention(
//       CHECK:   tensor.pad %{{.+}} low[0, 0] high[0, 1]

// -----
// Whether sums of 32 bits will do may depend on the result's users, which would change.
func.func @wide_sums(%a: tensor<65xi8>, %b: tensor<65xi8>, %init: tensor<i64>) -> tensor<i64> {
  %r = linalg.dot ins(%a, %b : tensor<65xi8>, tensor<65xi8>) outs(%init : tensor<i64>) -> tensor<i64>
  return %r : tensor<i64>
}
// CHECK-LABEL: func @wide_sums(
//       CHECK:   tensor.pad %{{.+}} low[0] high[3]
