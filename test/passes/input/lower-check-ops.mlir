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

// -----
// Equal bits make a NaN equal to itself.
func.func @equal_floats(%a: tensor<2x3xf32>) {
  check.expect_eq(%a, %a) : tensor<2x3xf32>
  return
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> ()>
// CHECK-LABEL: func.func @equal_floats(
//  CHECK-SAME:     %[[A:.+]]: tensor<2x3xf32>) {
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[A]] : tensor<2x3xf32>
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER_1:.+]] = util.optimization_barrier %[[A]] : tensor<2x3xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[C1_I32:.+]] = arith.constant 1 : i32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C1_I32]] : i32) outs(%[[EMPTY]] : tensor<i32>) -> tensor<i32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction", "reduction"]} ins(%[[OPTIMIZATION_BARRIER]],
//  CHECK-SAME:       %[[OPTIMIZATION_BARRIER_1]] : tensor<2x3xf32>, tensor<2x3xf32>) outs(%[[FILL]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_1:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[BITCAST:.+]] = arith.bitcast %[[IN]] : f32 to i32
//  CHECK-NEXT:     %[[BITCAST_1:.+]] = arith.bitcast %[[IN_1]] : f32 to i32
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi eq, %[[BITCAST]], %[[BITCAST_1]] : i32
//  CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[CMPI]] : i1 to i32
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[EXTUI]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ANDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][] : tensor<i32>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ne, %[[EXTRACTED]], %[[C0_I32]] : i32
//  CHECK-NEXT:   cf.assert %[[CMPI_1]], "check.expect_eq failed: the tensor<2x3xf32> differs from the expected one"
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Doubles are compared as doubles.
func.func @close_doubles(%a: tensor<f64>) {
  check.expect_almost_eq(%a, %a, atol 0.5, rtol 0.25) : tensor<f64>
  return
}
//       CHECK: #[[$MAP:.+]] = affine_map<() -> ()>
// CHECK-LABEL: func.func @close_doubles(
//  CHECK-SAME:     %[[A:.+]]: tensor<f64>) {
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[A]] : tensor<f64>
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER_1:.+]] = util.optimization_barrier %[[A]] : tensor<f64>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[C1_I32:.+]] = arith.constant 1 : i32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C1_I32]] : i32) outs(%[[EMPTY]] : tensor<i32>) -> tensor<i32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP]]],
//  CHECK-SAME:       iterator_types = []} ins(%[[OPTIMIZATION_BARRIER]], %[[OPTIMIZATION_BARRIER_1]] : tensor<f64>,
//  CHECK-SAME:       tensor<f64>) outs(%[[FILL]] : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f64, %[[IN_1:[a-z0-9_]+]]: f64, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CST:.+]] = arith.constant 5.000000e-01 : f64
//  CHECK-NEXT:     %[[CST_1:.+]] = arith.constant 2.500000e-01 : f64
//  CHECK-NEXT:     %[[CST_2:.+]] = arith.constant 0x7FF0000000000000 : f64
//  CHECK-NEXT:     %[[SUBF:.+]] = arith.subf %[[IN]], %[[IN_1]] : f64
//  CHECK-NEXT:     %[[ABSF:.+]] = math.absf %[[SUBF]] : f64
//  CHECK-NEXT:     %[[ABSF_1:.+]] = math.absf %[[IN_1]] : f64
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[ABSF_1]], %[[CST_1]] : f64
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[MULF]], %[[CST]] : f64
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf olt, %[[ABSF_1]], %[[CST_2]] : f64
//  CHECK-NEXT:     %[[CMPF_1:.+]] = arith.cmpf ole, %[[ABSF]], %[[ADDF]] : f64
//  CHECK-NEXT:     %[[CMPF_2:.+]] = arith.cmpf uno, %[[IN]], %[[IN]] : f64
//  CHECK-NEXT:     %[[CMPF_3:.+]] = arith.cmpf uno, %[[IN_1]], %[[IN_1]] : f64
//  CHECK-NEXT:     %[[CMPF_4:.+]] = arith.cmpf oeq, %[[IN]], %[[IN_1]] : f64
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[CMPF]], %[[CMPF_1]] : i1
//  CHECK-NEXT:     %[[ANDI_1:.+]] = arith.andi %[[CMPF_2]], %[[CMPF_3]] : i1
//  CHECK-NEXT:     %[[ORI:.+]] = arith.ori %[[CMPF_4]], %[[ANDI]] : i1
//  CHECK-NEXT:     %[[ORI_1:.+]] = arith.ori %[[ORI]], %[[ANDI_1]] : i1
//  CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[ORI_1]] : i1 to i32
//  CHECK-NEXT:     %[[ANDI_2:.+]] = arith.andi %[[EXTUI]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ANDI_2]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][] : tensor<i32>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ne, %[[EXTRACTED]], %[[C0_I32]] : i32
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "check.expect_almost_eq failed: the tensor<f64> differs from the expected one by more than atol 0.5 and rtol 0.25"
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// There is no element to be zero.
func.func @all_of_nothing(%t: tensor<0xi32>) {
  check.expect_all_true(%t) : tensor<0xi32>
  return
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
// CHECK-LABEL: func.func @all_of_nothing(
//  CHECK-SAME:     %[[T:.+]]: tensor<0xi32>) {
//  CHECK-NEXT:   %[[OPTIMIZATION_BARRIER:.+]] = util.optimization_barrier %[[T]] : tensor<0xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<i32>
//  CHECK-NEXT:   %[[C1_I32:.+]] = arith.constant 1 : i32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[C1_I32]] : i32) outs(%[[EMPTY]] : tensor<i32>) -> tensor<i32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[OPTIMIZATION_BARRIER]] : tensor<0xi32>) outs(%[[FILL]]
//  CHECK-SAME:       : tensor<i32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi ne, %[[IN]], %[[C0_I32]] : i32
//  CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[CMPI]] : i1 to i32
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[EXTUI]], %[[OUT]] : i32
//  CHECK-NEXT:     linalg.yield %[[ANDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[GENERIC]][] : tensor<i32>
//  CHECK-NEXT:   %[[C0_I32_1:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ne, %[[EXTRACTED]], %[[C0_I32_1]] : i32
//  CHECK-NEXT:   cf.assert %[[CMPI_1]], "check.expect_all_true failed: an element of the tensor<0xi32> is zero"
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @scalar_check_is_replaced(%x: i32) {
  check.expect_true(%x) : i32
  return
}
// CHECK-LABEL: func.func @scalar_check_is_replaced(
//  CHECK-SAME:     %[[X:.+]]: i32) {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ne, %[[X]], %c0_i32 : i32
//  CHECK-NEXT:   cf.assert %[[CMPI]], "check.expect_true failed: the value is zero"
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The message spells out a splat, or up to 16 elements.
func.func @expected_values_in_messages(%c: i1, %a: tensor<16xi8>, %b: tensor<17xi8>) {
  scf.if %c {
    check.expect_eq_const(%a, dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5]> : tensor<16xi8>) : tensor<16xi8>
    check.expect_eq_const(%b, dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6]> : tensor<17xi8>) : tensor<17xi8>
    check.expect_eq_const(%b, dense<7> : tensor<17xi8>) : tensor<17xi8>
  }
  return
}
// CHECK-LABEL: func.func @expected_values_in_messages(
//       CHECK:     cf.assert %{{[^ ]+}},
//  CHECK-SAME:         "check.expect_eq_const failed: the tensor<16xi8> differs from dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5]>"
//       CHECK:     cf.assert %{{.+}}, "check.expect_eq_const failed: the tensor<17xi8> differs from the expected one"
//       CHECK:     cf.assert %{{.+}}, "check.expect_eq_const failed: the tensor<17xi8> differs from dense<7>"
