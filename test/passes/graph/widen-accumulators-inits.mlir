// RUN: tensorc-opt --split-input-file --widen-accumulators --mlir-print-local-scope %s | filecheck %s

// The narrow fill is erased, the attributes stay, and a term that was extended to the narrow type goes straight to f32.
func.func @filled_init(%x: tensor<4xf8E4M3FN>, %init: tensor<f16>) -> tensor<f16> {
  %one = arith.constant 1.0 : f16
  %ones = linalg.fill ins(%one : f16) outs(%init : tensor<f16>) -> tensor<f16>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<4xf8E4M3FN>) outs(%ones : tensor<f16>) attrs = {test.mark} {
  ^bb0(%element: f8E4M3FN, %total: f16):
    %term = arith.extf %element : f8E4M3FN to f16
    %sum = arith.addf %total, %term : f16
    linalg.yield %sum : f16
  } -> tensor<f16>
  return %r : tensor<f16>
}
// CHECK-LABEL: func @filled_init(
//   CHECK-NOT:   linalg.fill
//       CHECK:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f32
//  CHECK-NEXT:   %[[ONES:.+]] = linalg.fill ins(%[[ONE]] : f32)
//  CHECK-NEXT:   linalg.generic {{.+}} outs(%[[ONES]] : tensor<f32>) attrs = {{ *}}{test.mark}
//  CHECK-NEXT:   ^bb0(%[[ELEMENT:.+]]: f8E4M3FN, %[[TOTAL:.+]]: f32):
//  CHECK-NEXT:     %[[TERM:.+]] = arith.extf %[[ELEMENT]] : f8E4M3FN to f32
//  CHECK-NEXT:     arith.addf %[[TOTAL]], %[[TERM]] : f32

// -----
// Each element takes one term, so there is no partial result to keep.
func.func @keeps_elementwise_sum(%x: tensor<4xf16>, %init: tensor<4xf16>) -> tensor<4xf16> {
  // expected-decline {{no init is a sum or a product of narrow floats}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf16>) outs(%init : tensor<4xf16>) {
  ^bb0(%element: f16, %total: f16):
    %sum = arith.addf %total, %element : f16
    linalg.yield %sum : f16
  } -> tensor<4xf16>
  return %r : tensor<4xf16>
}
// CHECK-LABEL: func @keeps_elementwise_sum(
//       CHECK:   arith.addf {{.+}} : f16

// -----
// The first buffer is stored whole. Of the second, only the elements that the op writes are.
func.func @two_buffers(%x: memref<2x3xf16>, %rows: memref<2xf16>, %spaced: memref<3xf16>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i * 2)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : memref<2x3xf16>) outs(%rows, %spaced : memref<2xf16>, memref<3xf16>) {
  ^bb0(%element: f16, %total: f16, %factor: f16):
    %sum = arith.addf %total, %element : f16
    %product = arith.mulf %factor, %element : f16
    linalg.yield %sum, %product : f16, f16
  }
  return
}
// CHECK-LABEL: func @two_buffers(
//  CHECK-SAME:     %[[ROWS:[a-z0-9]+]]: memref<2xf16>, %[[SPACED:.+]]: memref<3xf16>)
//       CHECK:   outs(%[[SUMS:[a-z0-9_]+]], %[[PRODUCTS:.+]] : memref<2xf32>, memref<3xf32>)
//       CHECK:   ins(%[[SUMS]] : memref<2xf32>) outs(%[[ROWS]] :
//       CHECK:   memref.dealloc %[[SUMS]]
//  CHECK-NEXT:   linalg.generic {{.+}} outs(%[[SPACED]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: f16, %{{.+}}: f32, %[[PRODUCT:.+]]: f32, %{{.+}}: f16):
//  CHECK-NEXT:     arith.truncf %[[PRODUCT]]
//       CHECK:   memref.dealloc %[[PRODUCTS]]
