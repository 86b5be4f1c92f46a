// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --reduce-by-shuffles %s | filecheck %s

// Three of the warp's eight clusters repeat the last row. The init counts once.
func.func @spare_clusters(%x: memref<5x4xi32>, %y: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = arith.constant 4 : index
  %threads = arith.constant 32 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (5) {
      %sum = scf.for %j = %c0 to %lanes step %c1 iter_args(%total = %seven) -> i32 {
        %term = memref.load %x[%i, %j] : memref<5x4xi32>
        %next = arith.addi %total, %term : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %y[%i] : memref<5xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @spare_clusters(
//       CHECK:   threads(%[[THREAD:[a-z0-9]+]],
//       CHECK:   %[[CLUSTER:.+]] = arith.divui %[[THREAD]], %c4
//  CHECK-NEXT:   %[[LANE:.+]] = arith.remui %[[THREAD]], %c4
//       CHECK:   %[[ROW:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[CLUSTER]]]
//       CHECK:   %[[TERM:.+]] = memref.load %arg0[%[[ROW]], %[[LANE]]]
//       CHECK:   %[[NEXT:[a-zA-Z0-9_]+]], %{{.+}} = gpu.shuffle xor %[[TERM]], %c1_i32
//  CHECK-NEXT:   %[[PAIR:.+]] = arith.addi %[[TERM]], %[[NEXT]]
//       CHECK:   %[[FAR:[a-zA-Z0-9_]+]], %{{.+}} = gpu.shuffle xor %[[PAIR]], %c2_i32
//  CHECK-NEXT:   %[[ALL:.+]] = arith.addi %[[PAIR]], %[[FAR]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi %[[ALL]], %c7_i32
//  CHECK-NEXT:   scf.if
//  CHECK-NEXT:   memref.store %[[SUM]], %arg1[%[[ROW]]]

// -----
func.func @several_turns(%x: memref<5x32xi32>, %y: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = arith.constant 32 : index
  %threads = arith.constant 64 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (5) {
      %sum = scf.for %j = %c0 to %lanes step %c1 iter_args(%total = %seven) -> i32 {
        %term = memref.load %x[%i, %j] : memref<5x32xi32>
        %next = arith.minsi %term, %total : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %y[%i] : memref<5xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @several_turns(
//       CHECK:   scf.for %[[ROW:.+]] = %{{.+}} to %c5{{.*}} step %c2
//   CHECK-NOT:   affine.min
//       CHECK:   gpu.shuffle xor %{{.+}}, %c16_i32
//  CHECK-NEXT:   arith.minsi
//       CHECK:   memref.store %{{.+}}, %arg1[%[[ROW]]]

// -----
func.func @part_of_a_warp(%x: memref<5x4xi32>, %y: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = arith.constant 4 : index
  %threads = arith.constant 20 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (5) {
      // expected-decline {{the loop around it is not over the threads of one row of whole warps}}
      %sum = scf.for %j = %c0 to %lanes step %c1 iter_args(%total = %seven) -> i32 {
        %term = memref.load %x[%i, %j] : memref<5x4xi32>
        %next = arith.addi %total, %term : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %y[%i] : memref<5xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @part_of_a_warp(
//       CHECK:   scf.forall
//       CHECK:   scf.for
//   CHECK-NOT:   gpu.shuffle
//       CHECK:   gpu.terminator

// -----
func.func @three_lanes(%x: memref<5x3xi32>, %y: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = arith.constant 3 : index
  %threads = arith.constant 32 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (5) {
      // expected-decline {{its trips are not counted from 0 to a divisor of a warp}}
      %sum = scf.for %j = %c0 to %lanes step %c1 iter_args(%total = %seven) -> i32 {
        %term = memref.load %x[%i, %j] : memref<5x3xi32>
        %next = arith.addi %total, %term : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %y[%i] : memref<5xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @three_lanes(
//       CHECK:   scf.forall
//       CHECK:   scf.for
//   CHECK-NOT:   gpu.shuffle
//       CHECK:   gpu.terminator

// -----
func.func @ordered(%x: memref<5x4xi32>, %y: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = arith.constant 4 : index
  %threads = arith.constant 32 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (5) {
      // expected-decline {{is not reduced by one known combiner}}
      %sum = scf.for %j = %c0 to %lanes step %c1 iter_args(%total = %seven) -> i32 {
        %term = memref.load %x[%i, %j] : memref<5x4xi32>
        %next = arith.subi %term, %total : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %y[%i] : memref<5xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @ordered(
//       CHECK:   scf.forall
//       CHECK:   scf.for
//   CHECK-NOT:   gpu.shuffle
//       CHECK:   gpu.terminator

// -----
func.func @writes_first(%x: memref<5x4xi32>, %y: memref<5xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lanes = arith.constant 4 : index
  %threads = arith.constant 32 : index
  %seven = arith.constant 7 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (5) {
      memref.store %seven, %x[%i, %c0] : memref<5x4xi32>
      // expected-decline {{each lane would write to memory that others see}}
      %sum = scf.for %j = %c0 to %lanes step %c1 iter_args(%total = %seven) -> i32 {
        %term = memref.load %x[%i, %j] : memref<5x4xi32>
        %next = arith.addi %total, %term : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %y[%i] : memref<5xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @writes_first(
//       CHECK:   scf.forall
//       CHECK:   scf.for
//   CHECK-NOT:   gpu.shuffle
//       CHECK:   gpu.terminator
