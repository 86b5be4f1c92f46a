// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-affine=keep-maps %s | filecheck %s

// CHECK-LABEL: func @loop(
//  CHECK-SAME:     %[[M:.+]]: memref<8xi32>, %[[N:.+]]: index)
//       CHECK:   %[[UPPER:.+]] = affine.min #{{.+}}()[%[[N]]]
//       CHECK:   scf.for %[[I:.+]] = %{{.+}} to %[[UPPER]] step
//       CHECK:     %[[INSIDE:.+]] = arith.cmpi sge
//       CHECK:     scf.if %[[INSIDE]] {
//       CHECK:       %[[BEFORE:.+]] = affine.apply #{{.+}}()[%[[I]]]
//       CHECK:       %[[X:.+]] = memref.load %[[M]][%[[BEFORE]]]
//       CHECK:       memref.store %[[X]], %[[M]][%[[I]]]
func.func @loop(%m: memref<8xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      %x = affine.load %m[%i - 1] : memref<8xi32>
      affine.store %x, %m[%i] : memref<8xi32>
    }
  }
  return
}

// -----
// CHECK-LABEL: func @reduction(
//       CHECK:   %[[ONE:.+]] = arith.constant 1 : i32
//       CHECK:   scf.parallel {{.*}} init (%[[ONE]])
//       CHECK:     scf.reduce
//       CHECK:       arith.muli
func.func @reduction(%m: memref<8xi32>) -> i32 {
  %product = affine.parallel (%i) = (1) to (8) step (3) reduce ("muli") -> (i32) {
    %x = affine.load %m[%i] : memref<8xi32>
    affine.yield %x : i32
  }
  return %product : i32
}

// -----
// With no loops, the body runs once.
// CHECK-LABEL: func @no_loops(
//       CHECK:   scf.parallel
func.func @no_loops(%x: i32) -> i32 {
  %sum = affine.parallel () = () to () reduce ("addi") -> (i32) {
    affine.yield %x : i32
  }
  return %sum : i32
}

// -----
// Index arithmetic stays, since the prover reads it.
// CHECK-LABEL: func @keeps_apply(
//  CHECK-NEXT:   affine.apply
func.func @keeps_apply(%i: index) -> index {
  %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
  return %half : index
}

// -----
// The last step is a partial one, and the sum is carried.
func.func @carried_value(%n: index, %start: index) -> index {
  %sum = affine.for %i = max affine_map<()[n] -> (n, 2)>()[%n] to 9 step 3 iter_args(%total = %start) -> (index) {
    %next = arith.addi %total, %i : index
    affine.yield %next : index
  }
  return %sum : index
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0, 2)>
// CHECK-LABEL: func.func @carried_value(
//  CHECK-SAME:     %[[N:.+]]: index, %[[START:.+]]: index) -> index {
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max #[[$MAP]]()[%[[N]]]
//  CHECK-NEXT:   %[[C9:.+]] = arith.constant 9 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[MAX]] to %[[C9]] step %[[C3]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[START]]) -> (index) {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG3]], %[[ARG2]] : index
//  CHECK-NEXT:     scf.yield %[[ADDI]] : index
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : index
//  CHECK-NEXT: }

// -----
// An equality and an inequality must both hold.
func.func @two_constraints(%i: index, %n: index, %a: i32, %b: i32) -> i32 {
  %r = affine.if affine_set<(i)[n] : (i mod 2 == 0, n - i - 1 >= 0)>(%i)[%n] -> i32 {
    affine.yield %a : i32
  } else {
    affine.yield %b : i32
  }
  return %r : i32
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (s0 mod 2)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<()[s0, s1] -> (-s0 + s1 - 1)>
// CHECK-LABEL: func.func @two_constraints(
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]: index, %[[N:[a-z0-9_]+]]: index, %[[A:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[I]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply #[[$MAP1]]()[%[[I]], %[[N]]]
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[APPLY]], %[[C0]] : index
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sge, %[[APPLY_1]], %[[C0_1]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[ANDI]] -> (i32) {
//  CHECK-NEXT:     scf.yield %[[A]] : i32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[B]] : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]] : i32
//  CHECK-NEXT: }

// -----
// Each reduction starts from its own identity, which is also the result of no trips.
func.func @two_reductions(%m: memref<4x2xi32>) -> (i32, i32) {
  %most, %bits = affine.parallel (%i, %j) = (1, 0) to (4, 2) step (2, 1) reduce ("maxs", "andi") -> (i32, i32) {
    %x = affine.load %m[%i, 1 - %j] : memref<4x2xi32>
    affine.yield %x, %x : i32, i32
  }
  return %most, %bits : i32, i32
}
//       CHECK: #[[$MAP:.+]] = affine_map<()[s0] -> (-s0 + 1)>
// CHECK-LABEL: func.func @two_reductions(
//  CHECK-SAME:     %[[M:.+]]: memref<4x2xi32>) -> (i32, i32) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C2_1:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C_2147483648_I32:.+]] = arith.constant -2147483648 : i32
//  CHECK-NEXT:   %[[C_1_I32:.+]] = arith.constant -1 : i32
//  CHECK-NEXT:   %[[PARALLEL:.+]]:2 = scf.parallel (%[[ARG1:[a-z0-9_]+]], %[[ARG2:[a-z0-9_]+]]) = (%[[C1]],
//  CHECK-SAME:       %[[C0]]) to (%[[C4]], %[[C2]]) step (%[[C2_1]], %[[C1_1]]) init (%[[C_2147483648_I32]],
//  CHECK-SAME:       %[[C_1_I32]]) -> (i32, i32) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply #[[$MAP]]()[%[[ARG2]]]
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[M]][%[[ARG1]], %[[APPLY]]] : memref<4x2xi32>
//  CHECK-NEXT:     scf.reduce(%[[LOAD]], %[[LOAD]] : i32, i32) {
//  CHECK-NEXT:     ^bb0(%[[ARG3:.+]]: i32, %[[ARG4:.+]]: i32):
//  CHECK-NEXT:       %[[MAXSI:.+]] = arith.maxsi %[[ARG3]], %[[ARG4]] : i32
//  CHECK-NEXT:       scf.reduce.return %[[MAXSI]] : i32
//  CHECK-NEXT:     }, {
//  CHECK-NEXT:     ^bb0(%[[ARG3_1:.+]]: i32, %[[ARG4_1:.+]]: i32):
//  CHECK-NEXT:       %[[ANDI:.+]] = arith.andi %[[ARG3_1]], %[[ARG4_1]] : i32
//  CHECK-NEXT:       scf.reduce.return %[[ANDI]] : i32
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[PARALLEL]]#0, %[[PARALLEL]]#1 : i32, i32
//  CHECK-NEXT: }

// -----
func.func @vector_access(%m: memref<2x8xf32>) {
  %v = affine.vector_load %m[1, 3] : memref<2x8xf32>, vector<4xf32>
  affine.vector_store %v, %m[0, 2] : memref<2x8xf32>, vector<4xf32>
  return
}
// CHECK-LABEL: func.func @vector_access(
//  CHECK-SAME:     %[[M:.+]]: memref<2x8xf32>) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[LOAD:.+]] = vector.load %[[M]][%[[C1]], %[[C3]]] : memref<2x8xf32>, vector<4xf32>
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   vector.store %[[LOAD]], %[[M]][%[[C0]], %[[C2]]] : memref<2x8xf32>, vector<4xf32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The strides follow the count, and the access keeps its attributes.
func.func @dma(%slow: memref<2x3xi32>, %fast: memref<4xi32, 2>, %tag: memref<1xi32>) -> i32 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  affine.dma_start %slow[0, 1], %fast[0], %tag[0], %c4, %c3, %c2 : memref<2x3xi32>, memref<4xi32, 2>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %x = affine.load %fast[3] {kept} : memref<4xi32, 2>
  return %x : i32
}
// CHECK-LABEL: func.func @dma(
//  CHECK-SAME:     %[[SLOW:[^ ]+]]: memref<2x3xi32>, %[[FAST:[^ ]+]]: memref<4xi32, 2>,
//  CHECK-SAME:     %[[TAG:[^ ]+]]: memref<1xi32>) -> i32 {
//       CHECK:   memref.dma_start %[[SLOW]][%c0, %c1], %[[FAST]][%c0{{(_[0-9]+)?}}], %c4, %[[TAG]][%c0{{(_[0-9]+)?}}],
//  CHECK-SAME:       %c3, %c2 :
//       CHECK:   memref.dma_wait %[[TAG]][%c0{{(_[0-9]+)?}}], %c4 : memref<1xi32>
//       CHECK:   %[[LOAD:.+]] = memref.load %[[FAST]][%c3{{(_[0-9]+)?}}] {kept} : memref<4xi32, 2>
//  CHECK-NEXT:   return %[[LOAD]] : i32
//  CHECK-NEXT: }

// -----
func.func @one_trip_for_no_loops(%x: i32, %m: memref<i32>) {
  affine.parallel () = () to () {
    affine.store %x, %m[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func.func @one_trip_for_no_loops(
//  CHECK-SAME:     %[[X:.+]]: i32, %[[M:.+]]: memref<i32>) {
//       CHECK:   scf.parallel (%{{.+}}) = (%c0) to (%c1) step (%c1{{(_[0-9]+)?}}) {
//  CHECK-NEXT:     memref.store %[[X]], %[[M]][] : memref<i32>
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @reduction_without_an_identity(%x: i32) -> i32 {
  // expected-error @+1 {{reduces by 'assign', which has no value to start from}}
  %last = affine.parallel (%i) = (0) to (2) reduce ("assign") -> (i32) {
    affine.yield %x : i32
  }
  return %last : i32
}

// -----
// A set without constraints holds everywhere.
func.func @no_constraints(%x: i32, %m: memref<i32>) {
  affine.if affine_set<() : ()>() {
    affine.store %x, %m[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func.func @no_constraints(
//  CHECK-SAME:     %[[X:.+]]: i32, %[[M:.+]]: memref<i32>) {
//       CHECK:   scf.if %true {
//  CHECK-NEXT:     memref.store %[[X]], %[[M]][] : memref<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
