// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s

// A dispatch is told only of a factor that fits in 32 bits.

func.func @largest_factor(%bit: i1, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %few = arith.index_castui %bit : i1 to index
  %none = affine.min affine_map<(n) -> (n, 0)>(%few)
  %n = affine.apply affine_map<(n) -> (n * 4294967295)>(%none)
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @largest_factor_dispatch_0(
//  CHECK-SAME:     index {tensorc.multiple_of = 4294967295 : i64}

// -----
func.func @factor_too_large(%bit: i1, %x: f32, %init: tensor<f32>) -> tensor<f32> {
  %few = arith.index_castui %bit : i1 to index
  %none = affine.min affine_map<(n) -> (n, 0)>(%few)
  %n = affine.apply affine_map<(n) -> (n * 4294967296)>(%none)
  %t = tensor.splat %x[%n] : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// CHECK-LABEL: func private @factor_too_large_dispatch_0(
//   CHECK-NOT:   tensorc.multiple_of
//       CHECK:   return
