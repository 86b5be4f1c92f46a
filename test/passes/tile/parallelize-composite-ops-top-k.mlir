// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// A line keeps 8 entries at most. Samples give the first limit, and only a vector with a key within it is looked into.
func.func @under_a_limit(%x: tensor<3x27xf32>) -> (tensor<3x2xf32>, tensor<3x2xi64>) {
  %best = arith.constant dense<0xFF800000> : tensor<3x2xf32>
  %at = arith.constant dense<99> : tensor<3x2xi64>
  %r:2 = iree_linalg_ext.topk_v2 dimension(1) is_sorted ins(%x : tensor<3x27xf32>) outs(%best, %at : tensor<3x2xf32>, tensor<3x2xi64>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %b, %a : f32
    %is_nan = math.isnan %a : f32
    %c = arith.ori %less, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x2xf32>, tensor<3x2xi64>
  return %r#0, %r#1 : tensor<3x2xf32>, tensor<3x2xi64>
}
// CHECK-LABEL: func @under_a_limit(
//       CHECK:   scf.forall ({{.+}}) in (3, 1)
//       CHECK:   memref.alloc() : memref<1x24xi64>
//       CHECK:   arith.minsi {{.+}} : vector<4xi32>
//       CHECK:   vector.multi_reduction <or>
//       CHECK:   scf.if
//       CHECK:   {tensorc.task_nanoseconds = 7 : i64}

// -----
// All of the line fits in that room. The inits win ties with later elements.
func.func @short_line(%x: tensor<8xi8>) -> (tensor<2xi8>, tensor<2xi32>) {
  %best = arith.constant dense<1> : tensor<2xi8>
  %at = arith.constant dense<3> : tensor<2xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<8xi8>) outs(%best, %at : tensor<2xi8>, tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi slt, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi8>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi32>
}
// CHECK-LABEL: func @short_line(
//   CHECK-NOT:   vector.multi_reduction
//       CHECK:   return

// -----
func.func @more_than_there_are(%x: tensor<3xi16>) -> (tensor<5xi16>, tensor<5xi32>) {
  %best = arith.constant dense<0> : tensor<5xi16>
  %at = arith.constant dense<7> : tensor<5xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<3xi16>) outs(%best, %at : tensor<5xi16>, tensor<5xi32>) {
  ^bb0(%a: i16, %b: i16):
    %c = arith.cmpi ugt, %a, %b : i16
    iree_linalg_ext.yield %c : i1
  } -> tensor<5xi16>, tensor<5xi32>
  return %r#0, %r#1 : tensor<5xi16>, tensor<5xi32>
}
// CHECK-LABEL: func @more_than_there_are(
//       CHECK:   scf.forall

// -----
// Each part leaves its best, and these are merged.
func.func @parts(%x: tensor<131xi64>) -> (tensor<2xi64>, tensor<2xi64>) {
  %best = arith.constant dense<-999> : tensor<2xi64>
  %at = arith.constant dense<0> : tensor<2xi64>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<131xi64>) outs(%best, %at : tensor<2xi64>, tensor<2xi64>) {
  ^bb0(%a: i64, %b: i64):
    %c = arith.cmpi sgt, %a, %b : i64
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi64>, tensor<2xi64>
  return %r#0, %r#1 : tensor<2xi64>, tensor<2xi64>
}
// CHECK-LABEL: func @parts(
//       CHECK:   memref.alloc() : memref<2x12xi64>
//       CHECK:   scf.forall ({{.+}}) in (2)
//       CHECK:   scf.while
//       CHECK:   scf.forall ({{.+}}) in (2)

// -----
// The last position wraps, and then wins ties.
func.func @narrow_indices(%x: tensor<9xi32>) -> (tensor<2xi32>, tensor<2xi4>) {
  %best = arith.constant dense<-999> : tensor<2xi32>
  %at = arith.constant dense<0> : tensor<2xi4>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<9xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi4>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi32>, tensor<2xi4>
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi4>
}
// CHECK-LABEL: func @narrow_indices(
//       CHECK:   %[[WRAPS:.+]] = arith.constant true
//       CHECK:   scf.if %[[WRAPS]]

// -----
// The plain loops take a NaN in either operand, and inits that are out of order.
func.func @given_inits(%x: tensor<?xf32>, %best: tensor<?xf32>) -> tensor<?xf32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<?xf32>) outs(%best : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @given_inits(
//       CHECK:   arith.cmpf uno
//       CHECK:   arith.cmpf uno
//       CHECK:   linalg.index 0
//       CHECK:   scf.if
//       CHECK:   } else {
//       CHECK:   scf.forall
