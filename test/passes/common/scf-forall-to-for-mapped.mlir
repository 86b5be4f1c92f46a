// RUN: tensorc-opt --split-input-file --scf-forall-to-for --mlir-print-local-scope %s | filecheck %s

// Without `keep-mapped`, a mapping doesn't keep a loop parallel.
func.func @mapped(%out: memref<3xindex>) {
  scf.forall (%i) in (3) {
    memref.store %i, %out[%i] : memref<3xindex>
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @mapped(
//  CHECK-SAME:     %[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]] {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[OUT]][%[[ARG]]] : memref<3xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
