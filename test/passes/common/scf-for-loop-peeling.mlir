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

// -----
// The end may lie before the start, so the split doesn't. The second loop goes on from the first one's results.
func.func @dynamic_end(%n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r:2 = scf.for %i = %c1 to %n step %c4 iter_args(%count = %c1, %last = %n) -> (index, index) {
    %size = affine.min affine_map<(i, n) -> (n - i, 4)>(%i, %n)
    %more = arith.addi %count, %size : index
    scf.yield %more, %i : index, index
  }
  return %r#0, %r#1 : index, index
}
// CHECK-LABEL: func.func @dynamic_end(
//  CHECK-SAME:     %[[N:.+]]: index)
//       CHECK:   %[[SPLIT:.+]] = affine.max
//  CHECK-NEXT:   %[[MAIN:.+]]:2 = scf.for %{{.+}} = %c1 to %[[SPLIT]] step %c4
//  CHECK-NEXT:     arith.addi %{{.+}}, %c4
//       CHECK:   %[[REST:.+]]:2 = scf.for %{{.+}} = %[[SPLIT]] to %[[N]] step %c4 {{.+}} = %[[MAIN]]#0, %{{.+}} = %[[MAIN]]#1)
//  CHECK-NEXT:     affine.apply
//       CHECK:   return %[[REST]]#0, %[[REST]]#1

// -----
// It is the length of the range that the step must divide, and not its end. The outer loop stays, but not the inner.
func.func @late_start(%a: memref<8x8xindex>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  // expected-decline {{the step divides the range}}
  scf.for %i = %c1 to %c7 step %c3 {
    scf.for %j = %c1 to %c6 step %c3 {
      memref.store %j, %a[%i, %j] : memref<8x8xindex>
    }
  }
  return
}
// CHECK-LABEL: func.func @late_start(
//       CHECK:   scf.for %{{.+}} = %c1 to %c7 step %c3
//  CHECK-NEXT:     scf.for %{{.+}} = %c1 to %c4 step %c3
//       CHECK:     scf.for %{{.+}} = %c4 to %c6 step %c3
