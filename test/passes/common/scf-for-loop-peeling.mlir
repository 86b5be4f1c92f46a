// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --scf-for-loop-peeling %s | filecheck %s

// The inner loop is peeled in the main loop alone.
func.func @nest(%a: memref<5x5xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c5 step %c2 {
    scf.for %j = %c0 to %c5 step %c2 {
      %size = affine.min affine_map<(j) -> (5 - j, 2)>(%j)
      memref.store %size, %a[%i, %j] : memref<5x5xindex>
    }
  }
  return
}
// CHECK-LABEL: func.func @nest(
//  CHECK-SAME:     %[[A:.+]]: memref<5x5xindex>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG1:.+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:     scf.for %[[ARG2:.+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[C2]], %[[A]][%[[ARG1]], %[[ARG2]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[ARG2_1:.+]] = %[[C4]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 5)>()[%[[ARG2_1]]]
//  CHECK-NEXT:       memref.store %[[APPLY]], %[[A]][%[[ARG1]], %[[ARG2_1]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.for %[[ARG1_1:.+]] = %[[C4]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:     scf.for %[[ARG2_2:.+]] = %[[C0]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:       %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 5, 2)>()[%[[ARG2_2]]]
//  CHECK-NEXT:       memref.store %[[MIN]], %[[A]][%[[ARG1_1]], %[[ARG2_2]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @whole_trips(%a: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the step divides the range}}
  scf.for %i = %c0 to %c4 step %c2 {
    memref.store %i, %a[%i] : memref<4xindex>
  }
  return
}
// CHECK-LABEL: func.func @whole_trips(
//  CHECK-SAME:     %[[A:.+]]: memref<4xindex>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG1:.+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:     memref.store %[[ARG1]], %[[A]][%[[ARG1]]] : memref<4xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
