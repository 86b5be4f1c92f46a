// RUN: tensorc-opt --split-input-file --scf-for-loop-peeling=skip-partial=false --mlir-print-local-scope %s | filecheck %s

// The inner loop is peeled in the outer one's last trip too.
func.func @nest(%a: memref<5x5xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c0 to %c5 step %c2 {
    scf.for %j = %c0 to %c5 step %c2 {
      memref.store %j, %a[%i, %j] : memref<5x5xindex>
    }
  }
  return
}
// CHECK-LABEL: func @nest(
//  CHECK-SAME:     %[[A:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:     scf.for %[[ARG_2:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_2]], %[[A]][%[[ARG]], %[[ARG_2]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[ARG_3:[a-z0-9_]+]] = %[[C4]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_3]], %[[A]][%[[ARG]], %[[ARG_3]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.for %[[ARG_4:[a-z0-9_]+]] = %[[C4]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:     scf.for %[[ARG_5:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_5]], %[[A]][%[[ARG_4]], %[[ARG_5]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[ARG_6:[a-z0-9_]+]] = %[[C4]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_6]], %[[A]][%[[ARG_4]], %[[ARG_6]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
