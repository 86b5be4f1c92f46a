// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --select-schedule %s --mlir-print-local-scope | filecheck %s

// An element that is the same for all lanes is no gather, so whole vectors are permuted.
func.func @columns_and_one_element(%x: tensor<20x32xf32>, %table: tensor<64xi64>, %init: tensor<20x64xf32>) -> tensor<20x64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w) -> (w)>, affine_map<(h, w) -> (h, w)>],
      iterator_types = ["parallel", "parallel"]} ins(%table : tensor<64xi64>) outs(%init : tensor<20x64xf32>) {
  ^bb0(%column: i64, %unused: f32):
    %h = linalg.index 0 : index
    %wide = arith.index_cast %column : i64 to index
    %c15 = arith.constant 15 : index
    %at = arith.andi %wide, %c15 : index
    %a = tensor.extract %x[%h, %at] : tensor<20x32xf32>
    %b = tensor.extract %x[%h, %c15] : tensor<20x32xf32>
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<20x64xf32>
  return %r : tensor<20x64xf32>
}
// CHECK-LABEL: func @columns_and_one_element(
//       CHECK:   vector_common_parallel = [1, 16]>

// -----
// One of the two is a true gather, with as many lanes as indices fit in a vector.
func.func @columns_and_rows(%x: tensor<20x32xf32>, %table: tensor<64xi64>, %init: tensor<20x64xf32>) -> tensor<20x64xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(h, w) -> (w)>, affine_map<(h, w) -> (h, w)>],
      iterator_types = ["parallel", "parallel"]} ins(%table : tensor<64xi64>) outs(%init : tensor<20x64xf32>) {
  ^bb0(%column: i64, %unused: f32):
    %h = linalg.index 0 : index
    %wide = arith.index_cast %column : i64 to index
    %c15 = arith.constant 15 : index
    %at = arith.andi %wide, %c15 : index
    %a = tensor.extract %x[%h, %at] : tensor<20x32xf32>
    %b = tensor.extract %x[%at, %at] : tensor<20x32xf32>
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<20x64xf32>
  return %r : tensor<20x64xf32>
}
// CHECK-LABEL: func @columns_and_rows(
//       CHECK:   vector_common_parallel = [1, 8]>
