// RUN: tensorc-opt --split-input-file --lower-scf-loops --cse --mlir-print-local-scope %s | filecheck %s

// Each of the 40 tasks has 2 x 3 trips of two ops, at four ops a nanosecond.
func.func @time_of_a_task(%out: memref<2x40x3xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c40 = arith.constant 40 : index
  scf.parallel (%i, %j, %k) = (%c0, %c0, %c0) to (%c2, %c40, %c3) step (%c1, %c1, %c1) {
    %sum = arith.addi %i, %j : index
    memref.store %sum, %out[%i, %j, %k] : memref<2x40x3xindex>
  }
  return
}
// CHECK-LABEL: func.func @time_of_a_task(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2x40x3xindex>) {
//       CHECK:   scf.forall (%[[I:.+]]) in (40) {
//  CHECK-NEXT:     scf.for %[[I_1:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:       scf.for %[[I_2:.+]] = %c0 to %c3 step %c1 {
//  CHECK-NEXT:         %[[ADDI:.+]] = arith.addi %[[I_1]], %[[I]] : index
//  CHECK-NEXT:         memref.store %[[ADDI]], %[[OUT]][%[[I_1]], %[[I]], %[[I_2]]] : memref<2x40x3xindex>
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {tensorc.task_nanoseconds = 3 : i64}
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A body with a loop or a call may take any time, so its tasks get no estimate.
func.func private @work() {
  return
}
func.func @bodies_of_unknown_cost(%out: memref<2xindex>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %twice = arith.addi %i, %i : index
    scf.if %c {
      memref.store %twice, %out[%i] : memref<2xindex>
    }
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    func.call @work() : () -> ()
  }
  return
}
// CHECK-LABEL: func.func @bodies_of_unknown_cost(
//       CHECK:   scf.forall (%{{.+}}) in (2) {
//   CHECK-NOT:   task_nanoseconds
//       CHECK:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     func.call @work()
//   CHECK-NOT:   task_nanoseconds
//       CHECK:   return

// -----
// The estimate must fit its attribute.
func.func @endless_task(%out: memref<index>) {
  %never = util.unfoldable_constant false
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 1099511627776 : index
  scf.if %never {
    scf.parallel (%i, %j, %k) = (%c0, %c0, %c0) to (%many, %many, %many) step (%c1, %c1, %c1) {
      memref.store %i, %out[] : memref<index>
    }
  }
  return
}
// CHECK-LABEL: func.func @endless_task(
//       CHECK:     scf.forall (%{{.+}}) in (1099511627776) {
//       CHECK:     } {tensorc.task_nanoseconds = 4611686018427387904 : i64}

// -----
// There are as many parts as trips: 7 to 0 has none, which counts as one, and 0 to 7 by 2 has four.
func.func @number_of_parts(%init: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %none = scf.parallel (%i) = (%c7) to (%c0) step (%c2) init (%init) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  %four = scf.parallel (%i) = (%c0) to (%c7) step (%c2) init (%init) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %none, %four : index, index
}
// CHECK-LABEL: func.func @number_of_parts(
//  CHECK-SAME:     %[[INIT:.+]]: index) -> (index, index) {
//       CHECK:   = scf.forall (%{{.+}}) in (1) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<1xindex>) {
//  CHECK-NEXT:     = scf.for %{{.+}} = %c7 to %c0 step %c1 iter_args(%{{.+}} = %c0) -> (index) {
//       CHECK:   = scf.for %{{.+}} = %c0 to %c1 step %c1 iter_args(%{{.+}} = %[[INIT]]) -> (index) {
//       CHECK:   = scf.forall (%[[I:[^ ]+]]) in (4) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<4xindex>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[MIN]]]
//  CHECK-NEXT:     %[[MIN_1:.+]] = affine.min affine_map<()[s0] -> (s0 + 1, 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0] -> (s0 * 2, 7)>()[%[[MIN_1]]]
//  CHECK-NEXT:     = scf.for %{{.+}} = %[[APPLY]] to %[[MIN_2]] step %c2 iter_args(%{{.+}} = %c0) -> (index) {
//       CHECK:   = scf.for %{{.+}} = %c0 to %c4 step %c1 iter_args(%{{.+}} = %[[INIT]]) -> (index) {

// -----
// With an unknown start, the extent is clamped at 0. A step of 1 needs no clamp.
func.func @unknown_start(%start: index, %init: index) -> index {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %r = scf.parallel (%i) = (%start) to (%c7) step (%c1) init (%init) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %most = arith.maxsi %a, %b : index
      scf.reduce.return %most : index
    }
  }
  return %r : index
}
// CHECK-LABEL: func.func @unknown_start(
//  CHECK-SAME:     %[[START:.+]]: index, %[[INIT:.+]]: index) -> index {
//       CHECK:   %[[MAX:.+]] = affine.max affine_map<()[s0] -> (-s0 + 7, 0)>()[%[[START]]]
//       CHECK:   = scf.forall (%[[I:[^ ]+]]) in (32) shared_outs(%{{.+}} = %{{.+}}) -> (tensor<32xindex>) {
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0 * (s1 ceildiv 32), s1)>()[%[[I]], %[[MAX]]]
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[START]], %[[MIN]]]
//  CHECK-NEXT:     %[[MIN_1:.+]] = affine.min affine_map<()[s0, s1] -> ((s0 + 1) * (s1 ceildiv 32), s1)>()[%[[I]],
//  CHECK-SAME:         %[[MAX]]]
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (s0 + s1, 7)>()[%[[START]], %[[MIN_1]]]
//       CHECK:     = scf.for %{{[^ ]+}} = %[[APPLY]] to %[[MIN_2]] step %c1
//  CHECK-SAME:         iter_args(%{{[^ ]+}} = %c-9223372036854775808) -> (index) {
//       CHECK:   = scf.for %{{.+}} = %c0 to %c32 step %c1 iter_args(%{{.+}} = %[[INIT]]) -> (index) {

// -----
// The sum is associative, but the parts of a vector have no tensor to go in.
func.func @keeps_sum_of_vectors(%v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{a result is not a scalar that one associative and commutative op reduces}}
  %r = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%v) -> vector<2xi32> {
    scf.reduce(%v : vector<2xi32>) {
    ^bb0(%a: vector<2xi32>, %b: vector<2xi32>):
      %sum = arith.addi %a, %b : vector<2xi32>
      scf.reduce.return %sum : vector<2xi32>
    }
  }
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @keeps_sum_of_vectors(
//  CHECK-SAME:     %[[V:.+]]: vector<2xi32>) -> vector<2xi32> {
//       CHECK:   %[[FOR:.+]] = scf.for %{{[^ ]+}} = %c0 to %c3 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %[[V]])
//  CHECK-SAME:       -> (vector<2xi32>) {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[CARRIED]], %[[V]] : vector<2xi32>
//  CHECK-NEXT:     scf.yield %[[ADDI]] : vector<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : vector<2xi32>
//  CHECK-NEXT: }

// -----
// A step of 0 is found only once it is folded. It stays a value, so that the loop verifies and the assertion fails.
func.func @step_of_zero(%c: i1, %out: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  scf.if %c {
    scf.parallel (%i) = (%c0) to (%c2) step (%c0) {
      memref.store %i, %out[%i] : memref<2xindex>
    }
  }
  return
}
// CHECK-LABEL: func.func @step_of_zero(
//       CHECK:     cf.assert %false, "'scf.parallel' op has a step that is not positive"
//  CHECK-NEXT:     scf.forall (%{{.+}}) = (0) to (2) step (%c0) {

// -----
// More trips than an index can count are cut at its largest value.
func.func @unsigned_trips_are_capped(%upper: i64, %out: memref<i64>) {
  %zero = arith.constant 0 : i64
  %step = arith.constant 4611686018427387904 : i64
  scf.for unsigned %i = %zero to %upper step %step : i64 {
    memref.store %i, %out[] : memref<i64>
  }
  return
}
// CHECK-LABEL: func.func @unsigned_trips_are_capped(
//  CHECK-SAME:     %[[UPPER:.+]]: i64, %[[OUT:.+]]: memref<i64>) {
//       CHECK:   %[[SUBI:.+]] = arith.subi %[[UPPER]], %c1_i64 : i64
//  CHECK-NEXT:   %[[DIVUI:.+]] = arith.divui %[[SUBI]], %c4611686018427387904_i64 : i64
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %c0_i64, %[[UPPER]] : i64
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[DIVUI]], %c1_i64 : i64
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[CMPI]], %[[ADDI]], %c0_i64 : i64
//  CHECK-NEXT:   %[[INDEX_CASTUI:.+]] = arith.index_castui %[[SELECT]] : i64 to index
//       CHECK:   %[[MINUI:.+]] = arith.minui %[[INDEX_CASTUI]], %c9223372036854775807 : index
//       CHECK:   scf.for %[[I:.+]] = %c0 to %[[MINUI]] step %c1 {
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[I]] : index to i64
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[INDEX_CAST]], %c4611686018427387904_i64 : i64
//  CHECK-NEXT:     memref.store %[[MULI]], %[[OUT]][] : memref<i64>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
