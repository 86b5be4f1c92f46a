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
