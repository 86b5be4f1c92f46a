// RUN: tensorc-opt --split-input-file --scf-for-loop-peeling=peel-front %s | filecheck %s

// Two trips are the fewest that can be split, though the second is partial.
func.func @two_trips(%a: memref<8xindex>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c1 to %c5 step %c3 {
    memref.store %i, %a[%i] : memref<8xindex>
  }
  return
}
// CHECK-LABEL: func @two_trips(
//   CHECK-NOT:   scf.if
//       CHECK:   scf.for %{{.+}} = %c1 to %c4 step %c3
//       CHECK:   scf.for %{{.+}} = %c4 to %c5 step %c3

// -----
// There may be no first trip, and then its init goes on to the rest.
func.func @may_have_no_trips(%n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%old = %x) -> i32 {
    %new = arith.addi %old, %x : i32
    scf.yield %new : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @may_have_no_trips(
//  CHECK-SAME:     %[[N:.+]]: index, %[[X:.+]]: i32)
//       CHECK:   %[[RUNS:.+]] = arith.cmpi
//  CHECK-NEXT:   %[[FIRST:.+]] = scf.if %[[RUNS]]
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c2 step %c2
//       CHECK:   } else {
//  CHECK-NEXT:     scf.yield %[[X]]
//       CHECK:   scf.for %{{.+}} = %c2 to %[[N]] step %c2 iter_args(%{{.+}} = %[[FIRST]])

// -----
// The first loop has one whole trip, and the second ends before it starts.
func.func @keeps_short_loops(%a: memref<index>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{the loop has at most one trip}}
  scf.for %i = %c0 to %c3 step %c3 {
    memref.store %i, %a[] : memref<index>
  }
  // expected-decline {{the loop has at most one trip}}
  scf.for %i = %c3 to %c0 step %c3 {
    memref.store %i, %a[] : memref<index>
  }
  return
}
// CHECK-LABEL: func @keeps_short_loops(
//       CHECK:   scf.for %{{.+}} = %c0 to %c3
//       CHECK:   scf.for %{{.+}} = %c3 to %c0
//   CHECK-NOT:   scf.for

// -----
// Neither part of the outer loop is partial, so the inner one is peeled in both.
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
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C2]] {
//  CHECK-NEXT:     scf.for %[[ARG_2:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_2]], %[[A]][%[[ARG]], %[[ARG_2]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[ARG_3:[a-z0-9_]+]] = %[[C2]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_3]], %[[A]][%[[ARG]], %[[ARG_3]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.for %[[ARG_4:[a-z0-9_]+]] = %[[C2]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:     scf.for %[[ARG_5:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_5]], %[[A]][%[[ARG_4]], %[[ARG_5]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[ARG_6:[a-z0-9_]+]] = %[[C2]] to %[[C5]] step %[[C2]] {
//  CHECK-NEXT:       memref.store %[[ARG_6]], %[[A]][%[[ARG_4]], %[[ARG_6]]] : memref<5x5xindex>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
