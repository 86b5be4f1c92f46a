// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --linalg-generalize-named-ops %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills %s | filecheck %s --check-prefix=KEEP

func.func @strided_convolution(%a: tensor<1x9x2xbf16>, %b: tensor<2x2x3xbf16>, %c: tensor<1x3x3xf32>) -> tensor<1x3x3xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>} ins(%a, %b : tensor<1x9x2xbf16>, tensor<2x2x3xbf16>) outs(%c : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  return %r : tensor<1x3x3xf32>
}
// CHECK-LABEL: func @strided_convolution(
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 * 2 + d3 * 3, d4)>
//  CHECK-SAME:   ["parallel", "parallel", "parallel", "reduction", "reduction"]
//  CHECK-NEXT:   (%[[A:.+]]: bf16, %[[B:.+]]: bf16, %[[ACC:.+]]: f32)
//  CHECK-NEXT:   %[[X:.+]] = arith.extf %[[A]]
//  CHECK-NEXT:   %[[Y:.+]] = arith.extf %[[B]]
//  CHECK-NEXT:   %[[P:.+]] = arith.mulf %[[X]], %[[Y]]
//  CHECK-NEXT:   arith.addf %[[ACC]], %[[P]]

// -----
func.func @unsigned_cast(%a: tensor<2x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @unsigned_cast(
//       CHECK:   arith.extui
//  CHECK-NEXT:   arith.extui
//  CHECK-NEXT:   arith.muli

// -----
func.func @unsigned_pool(%a: tensor<1x4x2xi8>, %w: tensor<2xi8>, %c: tensor<1x3x2xi32>) -> tensor<1x3x2xi32> {
  %r = linalg.pooling_nwc_max_unsigned ins(%a, %w : tensor<1x4x2xi8>, tensor<2xi8>) outs(%c : tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  return %r : tensor<1x3x2xi32>
}
// CHECK-LABEL: func @unsigned_pool(
//       CHECK:   arith.extui
//  CHECK-NEXT:   arith.maxui

// -----
func.func @booleans(%a: tensor<4xi1>, %c: tensor<i1>) -> tensor<i1> {
  %r = linalg.dot ins(%a, %a : tensor<4xi1>, tensor<4xi1>) outs(%c : tensor<i1>) -> tensor<i1>
  return %r : tensor<i1>
}
// CHECK-LABEL: func @booleans(
//       CHECK:   arith.andi
//  CHECK-NEXT:   arith.ori

// -----
func.func @complex(%a: tensor<4xf32>, %b: tensor<4xcomplex<f32>>, %c: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = linalg.dot ins(%a, %b : tensor<4xf32>, tensor<4xcomplex<f32>>) outs(%c : tensor<complex<f32>>) -> tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}
// CHECK-LABEL: func @complex(
//       CHECK:   complex.create
//  CHECK-NEXT:   complex.mul
//  CHECK-NEXT:   complex.add

// -----
func.func @fill(%x: f32, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{fills are kept}} if keep-fills
  %r = linalg.fill ins(%x : f32) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @fill(
//  CHECK-NEXT:   linalg.generic
// KEEP-LABEL: func @fill(
//  KEEP-NEXT:   linalg.fill

// -----
func.func @casting_fill(%x: f64, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.fill ins(%x : f64) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @casting_fill(
//  CHECK-NEXT:   linalg.generic
//       CHECK:   arith.truncf
// KEEP-LABEL: func @casting_fill(
//  KEEP-NEXT:   %[[X:.+]] = arith.truncf
//  KEEP-NEXT:   linalg.fill ins(%[[X]] : f32)

// -----
// Only a copy of a scalar is a fill.
func.func @copy(%x: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the source is not a scalar}} if keep-fills
  %r = linalg.copy ins(%x : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @copy(
//  CHECK-NEXT:   linalg.generic
// KEEP-LABEL: func @copy(
//  KEEP-NEXT:   linalg.generic

// -----
func.func @generic(%init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{it is a generic already}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @generic(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// A softmax is not one loop nest.
func.func @softmax(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @softmax(
//  CHECK-NEXT:   linalg.softmax
