// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// A NaN goes before each number and after it, which is a tie.
func.func @unordered(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf ult, %a, %b : f32
    iree_linalg_ext.yield %c : i1
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @unordered(
//       CHECK:   arith.cmpf uno
//       CHECK:   scf.if

// -----
// Falling, with NaN first.
func.func @chooses(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %are_numbers = arith.cmpf ord, %a, %b : f32
    %greater = arith.cmpf ogt, %a, %b : f32
    %is_nan = arith.cmpf une, %a, %a : f32
    %c = arith.select %are_numbers, %greater, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @chooses(
//   CHECK-NOT:   scf.if
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant dense<0> : vector<4xi32>
//   CHECK-DAG:   %[[NAN:.+]] = arith.constant dense<-2147483648> : vector<4xi32>
//       CHECK:   %[[BITS:.+]] = arith.bitcast
//       CHECK:   %[[NEGATES:.+]] = arith.cmpi sge, %[[BITS]], %[[ZERO]]
//       CHECK:   %[[KEY:.+]] = arith.select %[[NEGATES]],
//       CHECK:   arith.select %{{.+}}, %[[NAN]], %[[KEY]]

// -----
// Rising, with NaN first.
func.func @constant_predicates(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %always = arith.cmpf true, %a, %b : f32
    %never = arith.cmpf false, %a, %b : f32
    %less = arith.cmpf olt, %a, %b : f32
    %is_nan = math.isnan %a : f32
    %first = arith.ori %less, %is_nan : i1
    %c = arith.select %always, %first, %never : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @constant_predicates(
//   CHECK-NOT:   scf.if
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant dense<0> : vector<4xi32>
//   CHECK-DAG:   %[[NAN:.+]] = arith.constant dense<-2147483648> : vector<4xi32>
//       CHECK:   %[[BITS:.+]] = arith.bitcast
//       CHECK:   %[[NEGATES:.+]] = arith.cmpi slt, %[[BITS]], %[[ZERO]]
//       CHECK:   %[[KEY:.+]] = arith.select %[[NEGATES]],
//       CHECK:   arith.select %{{.+}}, %[[NAN]], %[[KEY]]

// -----
// Only logic is evaluated.
func.func @sum_of_truths(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %less = arith.cmpi slt, %a, %b : i32
    %same = arith.cmpi eq, %a, %b : i32
    %flipped = arith.addi %less, %same : i1
    %greater = arith.cmpi sgt, %a, %b : i32
    %c = arith.xori %flipped, %greater : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @sum_of_truths(
//   CHECK-NOT:   vector
//       CHECK:   tensorc.disjoint_writes
