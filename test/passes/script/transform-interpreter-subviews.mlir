// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// An offset of the whole is the view's offset plus the index times the view's stride.
func.func @load_and_store(%m: memref<4x8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.andi %n, %c1 : index
  %view = memref.subview %m[1, 2] [2, 2] [1, 3] : memref<4x8xi32> to memref<2x2xi32, strided<[8, 3], offset: 10>>
  %x = memref.load %view[%c0, %i] : memref<2x2xi32, strided<[8, 3], offset: 10>>
  memref.store %x, %view[%c1, %c1] : memref<2x2xi32, strided<[8, 3], offset: 10>>
  return
}
//       CHECK: #[[$COLUMN:.+]] = affine_map<()[s0] -> (s0 * 3 + 2)>
// CHECK-LABEL: func.func @load_and_store(
//  CHECK-SAME:     %[[M:.+]]: memref<4x8xi32>,
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[C5:.+]] = arith.constant 5 : index
//   CHECK-DAG:   %[[J:.+]] = affine.apply #[[$COLUMN]]
//   CHECK-DAG:   %[[X:.+]] = memref.load %[[M]][%[[C1]], %[[J]]]
//   CHECK-DAG:   memref.store %[[X]], %[[M]][%[[C2]], %[[C5]]]

!row = memref<4xi32, strided<[1], offset: 10>>
!rows = memref<2x4xi32, strided<[8, 1], offset: 10>>
!sparse = memref<4xi32, strided<[2]>>

// A transfer's map skips the axis that the view drops. The indices of a masked one are computed outside the mask.
func.func @masked_column(%m: memref<4x8xi32>, %n: index, %pad: i32, %mask: vector<2xi1>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %i = arith.andi %n, %c1 : index
  %view = memref.subview %m[1, 2] [3, 1] [1, 1] : memref<4x8xi32> to memref<3xi32, strided<[8], offset: 10>>
  %v = vector.mask %mask {
    vector.transfer_read %view[%i], %pad {in_bounds = [true]} : memref<3xi32, strided<[8], offset: 10>>, vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  return %v : vector<2xi32>
}
// CHECK-LABEL: func.func @masked_column(
//       CHECK:   %[[ROW:.+]] = affine.apply
//       CHECK:   vector.mask {{.+}} vector.transfer_read %{{.+}}[%[[ROW]], {{.+}}permutation_map = #{{.+}} : memref<4x8xi32>

func.func @vector_load(%m: memref<4x8xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %view = memref.subview %m[1, 2] [2, 4] [1, 1] : memref<4x8xi32> to !rows
  %v = vector.load %view[%c0, %c0] : !rows, vector<4xi32>
  return %v : vector<4xi32>
}
// CHECK-LABEL: func.func @vector_load(
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//       CHECK:   vector.load %{{.+}}[%[[C1]], %[[C2]]] : memref<4x8xi32>

func.func @kept(%m: memref<4x8xi32>, %long: memref<8xi32>, %v: vector<4xi32>, %i: index, %x: i32) -> vector<4xi32> {
  // expected-decline {{the access is not to a subview}}
  memref.store %x, %long[%i] : memref<8xi32>
  %row = memref.subview %m[1, 2] [1, 4] [1, 1] : memref<4x8xi32> to !row
  // expected-decline {{may pass its end}}
  vector.transfer_write %v, %row[%i] : vector<4xi32>, !row
  %sparse = memref.subview %long[0] [4] [2] : memref<8xi32> to !sparse
  // expected-decline {{would run along other elements of the whole}}
  vector.transfer_write %v, %sparse[%i] {in_bounds = [true]} : vector<4xi32>, !sparse
  // expected-decline {{would run along other elements of the whole}}
  %loaded = vector.load %row[%i] : !row, vector<4xi32>
  return %loaded : vector<4xi32>
}
// CHECK-LABEL: func.func @kept(
//       CHECK:   vector.transfer_write {{.+}} memref<4xi32, strided<[1], offset: 10>>
//       CHECK:   vector.transfer_write {{.+}} memref<4xi32, strided<[2]>>
//       CHECK:   vector.load {{.+}} memref<4xi32, strided<[1], offset: 10>>

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !op
    transform.yield
  }
}
