// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @maps(%i: index, %n: index) {
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0 floordiv 3)>(%i)[%n]
  %least = affine.min affine_map<(d0) -> (-d0 + 9, 4)>(%i)
  %most = affine.max affine_map<()[s0] -> (s0 mod 4, s0 ceildiv 8)>()[%n]
  return
}
// CHECK-LABEL: func @maps(
//  CHECK-SAME:     %[[I:.+]]: index, %[[N:.+]]: index)
//  CHECK-NEXT:   %{{.+}} = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0 floordiv 3)>(%[[I]])[%[[N]]]
//  CHECK-NEXT:   %{{.+}} = affine.min affine_map<(d0) -> (-d0 + 9, 4)>(%[[I]])
//  CHECK-NEXT:   %{{.+}} = affine.max affine_map<()[s0] -> (s0 mod 4, s0 ceildiv 8)>()[%[[N]]]
//  CHECK-NEXT:   return

// -----
func.func @positions(%i: index, %n: index) -> (index, index) {
  %at:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %position = affine.linearize_index disjoint [%at#1, %at#0] by (8, %n) : index
  return %position, %at#2 : index, index
}
// CHECK-LABEL: func @positions(
//  CHECK-SAME:     %[[I:.+]]: index, %[[N:.+]]: index
//       CHECK:   %[[AT:.+]]:3 = affine.delinearize_index %[[I]] into (%[[N]], 4) : index, index, index
//       CHECK:   affine.linearize_index disjoint [%[[AT]]#1, %[[AT]]#0] by (8, %[[N]]) : index
