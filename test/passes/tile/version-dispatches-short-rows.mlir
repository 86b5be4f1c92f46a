// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --form-dispatches --version-dispatches %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// Each length that shuffles can take apart has a version, and the others that fit in a vector share one.
func.func @sums(%a: tensor<512x?xf32>, %init: tensor<512xf32>) -> tensor<512xf32> {
  %zero = arith.constant 0.0 : f32
  %b = linalg.fill ins(%zero : f32) outs(%init : tensor<512xf32>) -> tensor<512xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<512x?xf32>) outs(%b : tensor<512xf32>) dimensions = [1]
  return %r : tensor<512xf32>
}
// CHECK-LABEL: func private @sums_dispatch_0(
//       CHECK:   linalg.reduce
//  CHECK-SAME:   tensor<512x2xf32>
//       CHECK:   linalg.reduce
//  CHECK-SAME:   tensor<512x3xf32>
//       CHECK:   linalg.reduce
//  CHECK-SAME:   tensor<512x4xf32>
//   CHECK-NOT:   linalg.reduce
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 16)>
// CHECK-COUNT-2:   linalg.reduce
//   CHECK-NOT:   linalg.reduce

// -----
// Without a reduction, a bound gains nothing.
func.func @transposes(%a: tensor<512x?xf32>, %b: tensor<?x512xf32>) -> tensor<?x512xf32> {
  %r = linalg.transpose ins(%a : tensor<512x?xf32>) outs(%b : tensor<?x512xf32>) permutation = [1, 0]
  return %r : tensor<?x512xf32>
}
// CHECK-LABEL: func private @transposes_dispatch_0(
// CHECK-COUNT-3:   arith.andi
//   CHECK-NOT:   affine.min
//       CHECK:   return

// -----
// Four f64 fill half of a vector.
func.func @wide(%a: tensor<512x?xf64>, %b: tensor<512xf64>) -> tensor<512xf64> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<512x?xf64>) outs(%b : tensor<512xf64>) dimensions = [1]
  return %r : tensor<512xf64>
}
// CHECK-LABEL: func private @wide_dispatch_0(
//       CHECK:   tensor<512x3xf64>
//   CHECK-NOT:   tensor<512x4xf64>
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 8)>

// -----
func.func @few_rows(%a: tensor<511x?xf32>, %b: tensor<511xf32>) -> tensor<511xf32> {
  // expected-decline {{where its rows are short, they are few too}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<511x?xf32>) outs(%b : tensor<511xf32>) dimensions = [1]
  return %r : tensor<511xf32>
}
// CHECK-LABEL: func private @few_rows_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @static_rows(%a: tensor<?x3xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{no argument is the length of rows that are independent}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<?x3xf32>) outs(%b : tensor<?xf32>) dimensions = [1]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func private @static_rows_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @columns(%a: tensor<2x512x?xf32>, %b: tensor<2x?xf32>) -> tensor<2x?xf32> {
  // expected-decline {{no argument is the length of rows that are independent}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x512x?xf32>) outs(%b : tensor<2x?xf32>) dimensions = [1]
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func private @columns_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @square(%n: index, %x: f32) -> tensor<512x?x?xf32> {
  %empty = tensor.empty(%n, %n) : tensor<512x?x?xf32>
  // expected-decline {{where its rows are short, they are few too}}
  %r = linalg.fill ins(%x : f32) outs(%empty : tensor<512x?x?xf32>) -> tensor<512x?x?xf32>
  return %r : tensor<512x?x?xf32>
}
// CHECK-LABEL: func private @square_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// A lookup is no faster across rows.
func.func @gathers(%table: tensor<1xf32>, %init: tensor<512x?xf32>) -> tensor<512x?xf32> {
  %c0 = arith.constant 0 : index
  %r = linalg.map outs(%init : tensor<512x?xf32>) (%unused: f32) {
    %element = tensor.extract %table[%c0] : tensor<1xf32>
    linalg.yield %element : f32
  }
  return %r : tensor<512x?xf32>
}
// CHECK-LABEL: func private @gathers_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return
