// RUN: tensorc-opt --split-input-file --lower-check-ops %s | filecheck %s

// not-runnable: no value is both true and false.
func.func @scalars(%x: i32) {
  check.expect_true(%x) : i32
  check.expect_false(%x) : i32
  return
}
// CHECK-LABEL: func @scalars(
//       CHECK:   %[[SET:.+]] = arith.cmpi ne
//  CHECK-NEXT:   cf.assert %[[SET]], "check.expect_true failed: the value is zero"
//       CHECK:   %[[CLEAR:.+]] = arith.cmpi eq
//  CHECK-NEXT:   cf.assert %[[CLEAR]], "check.expect_false failed: the value is not zero"

// -----
func.func @all_true(%t: tensor<3xi8>) {
  check.expect_all_true(%t) : tensor<3xi8>
  return
}
// CHECK-LABEL: func @all_true(
//       CHECK:   %[[KEPT:.+]] = util.optimization_barrier
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.*}}["reduction"]} ins(%[[KEPT]] :
//       CHECK:     arith.cmpi ne
//       CHECK:     arith.andi
//       CHECK:   tensor.extract %[[ALL]][]
//       CHECK:   cf.assert %{{.+}}, "check.expect_all_true failed: an element of the tensor<3xi8> is zero"

// -----
// not-runnable: random tensors are never equal.
func.func @equality_is_of_bits_and_sizes(%a: tensor<?xcomplex<f32>>, %b: tensor<?xcomplex<f32>>) {
  check.expect_eq(%a, %b) : tensor<?xcomplex<f32>>
  return
}
// CHECK-LABEL: func @equality_is_of_bits_and_sizes(
//       CHECK:   cf.assert %{{.+}}, "check.expect_eq failed: the tensors have different sizes on axis 0"
//   CHECK-NOT:   arith.cmpf
//       CHECK:   arith.bitcast %{{.+}} : f32 to i32
//   CHECK-NOT:   arith.cmpf
//       CHECK:   cf.assert %{{.+}} differs from the expected one"

// -----
// not-runnable: random values are seldom this near to 1.
func.func @tolerances(%a: tensor<2xf16>) {
  check.expect_almost_eq_const(%a, dense<1.0> : tensor<2xf16>, atol 0.5, rtol 0.25) : tensor<2xf16>
  return
}
// CHECK-LABEL: func @tolerances(
//   CHECK-NOT:   cf.assert
//       CHECK:   arith.extf %{{.+}} : f16 to f32
//       CHECK:   arith.cmpf uno
//       CHECK:   cf.assert %{{.+}} differs from dense<1.000000e+00> by more than atol 0.5 and rtol 0.25"
