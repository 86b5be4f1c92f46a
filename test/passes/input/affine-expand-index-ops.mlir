// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --affine-expand-index-ops --canonicalize %s | filecheck %s

// The outermost size takes no part.
func.func @linearize(%i: index, %j: index, %k: index) -> index {
  %position = affine.linearize_index [%i, %j, %k] by (7, 3, 5) : index
  return %position : index
}
// CHECK-LABEL: func @linearize(
//  CHECK-SAME:     %[[I:.+]]: index, %[[J:.+]]: index, %[[K:.+]]: index
//       CHECK:   %[[POSITION:.+]] = affine.apply {{.+}} -> (s0 * 15 + s1 * 5 + s2)>()[%[[I]], %[[J]], %[[K]]]
//       CHECK:   return %[[POSITION]]

// -----
func.func @delinearize(%position: index, %n: index) -> (index, index) {
  %row, %column = affine.delinearize_index %position into (%n) : index, index
  return %row, %column : index, index
}
// CHECK-LABEL: func @delinearize(
//  CHECK-SAME:     %[[POSITION:.+]]: index, %[[N:.+]]: index
//   CHECK-DAG:   %[[ROW:.+]] = affine.apply {{.+}} -> (s0 floordiv s1)>()[%[[POSITION]], %[[N]]]
//   CHECK-DAG:   %[[COLUMN:.+]] = affine.apply {{.+}} -> (s0 mod s1)>()[%[[POSITION]], %[[N]]]
//       CHECK:   return %[[ROW]], %[[COLUMN]]

// -----
// The innermost size divides first, and the outermost coordinate is what is left, even past its size.
func.func @delinearize_three(%position: index) -> (index, index, index) {
  %i, %j, %k = affine.delinearize_index %position into (7, 3, 5) : index, index, index
  return %i, %j, %k : index, index, index
}
// CHECK-LABEL: func.func @delinearize_three(
//  CHECK-SAME:     %[[POSITION:.+]]: index) -> (index, index, index) {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 5)>()[%[[POSITION]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> ((s0 floordiv 5) mod 3)>()[%[[POSITION]]]
//  CHECK-NEXT:   %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> ((s0 floordiv 5) floordiv 3)>()[%[[POSITION]]]
//  CHECK-NEXT:   return %[[APPLY_2]], %[[APPLY_1]], %[[APPLY]] : index, index, index
//  CHECK-NEXT: }

// -----
// Without an outermost size, the basis is one shorter than the coordinates.
func.func @linearize_dynamic(%i: index, %j: index, %k: index, %n: index) -> index {
  %position = affine.linearize_index [%i, %j, %k] by (%n, 5) : index
  return %position : index
}
// CHECK-LABEL: func.func @linearize_dynamic(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]: index, %[[J:[a-z0-9_]+]]: index, %[[K:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: index) -> index {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1, s2, s3]
//  CHECK-SAME:       -> ((s0 * s1) * 5 + s2 * 5 + s3)>()[%[[I]], %[[N]], %[[J]], %[[K]]]
//  CHECK-NEXT:   return %[[APPLY]] : index
//  CHECK-NEXT: }

// -----
func.func @one_coordinate(%i: index) -> index {
  %position = affine.linearize_index [%i] by (4) : index
  %back = affine.delinearize_index %position into (4) : index
  return %back : index
}
// CHECK-LABEL: func.func @one_coordinate(
//  CHECK-SAME:     %[[I:.+]]: index) -> index {
//  CHECK-NEXT:   return %[[I]] : index
//  CHECK-NEXT: }

// -----
func.func @linearize_lanes(%i: vector<2xindex>, %j: vector<2xindex>, %k: vector<2xindex>) -> vector<2xindex> {
  %position = affine.linearize_index [%i, %j, %k] by (7, 3, 5) : vector<2xindex>
  return %position : vector<2xindex>
}
// CHECK-LABEL: func.func @linearize_lanes(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]: vector<2xindex>, %[[J:[a-z0-9_]+]]: vector<2xindex>,
//  CHECK-SAME:     %[[K:[a-z0-9_]+]]: vector<2xindex>) -> vector<2xindex> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<3> : vector<2xindex>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<5> : vector<2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[I]], %[[CST]] : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[MULI]], %[[J]] : vector<2xindex>
//  CHECK-NEXT:   %[[MULI_1:.+]] = arith.muli %[[ADDI]], %[[CST_1]] : vector<2xindex>
//  CHECK-NEXT:   %[[ADDI_1:.+]] = arith.addi %[[MULI_1]], %[[K]] : vector<2xindex>
//  CHECK-NEXT:   return %[[ADDI_1]] : vector<2xindex>
//  CHECK-NEXT: }

// -----
// The division rounds down, so the remainders of a negative position are not negative.
func.func @delinearize_lanes(%position: vector<2xindex>) -> (vector<2xindex>, vector<2xindex>, vector<2xindex>) {
  %i, %j, %k = affine.delinearize_index %position into (7, 3, 5) : vector<2xindex>, vector<2xindex>, vector<2xindex>
  return %i, %j, %k : vector<2xindex>, vector<2xindex>, vector<2xindex>
}
// CHECK-LABEL: func.func @delinearize_lanes(
//  CHECK-SAME:     %[[POSITION:.+]]: vector<2xindex>) -> (vector<2xindex>, vector<2xindex>, vector<2xindex>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<5> : vector<2xindex>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<3> : vector<2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI:.+]] = arith.floordivsi %[[POSITION]], %[[CST]] : vector<2xindex>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[FLOORDIVSI]], %[[CST]] : vector<2xindex>
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[POSITION]], %[[MULI]] : vector<2xindex>
//  CHECK-NEXT:   %[[FLOORDIVSI_1:.+]] = arith.floordivsi %[[FLOORDIVSI]], %[[CST_1]] : vector<2xindex>
//  CHECK-NEXT:   %[[MULI_1:.+]] = arith.muli %[[FLOORDIVSI_1]], %[[CST_1]] : vector<2xindex>
//  CHECK-NEXT:   %[[SUBI_1:.+]] = arith.subi %[[FLOORDIVSI]], %[[MULI_1]] : vector<2xindex>
//  CHECK-NEXT:   return %[[FLOORDIVSI_1]], %[[SUBI_1]], %[[SUBI]] : vector<2xindex>, vector<2xindex>,
//  CHECK-SAME:       vector<2xindex>
//  CHECK-NEXT: }
