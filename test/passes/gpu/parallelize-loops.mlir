// RUN: tensorc-opt --split-input-file --parallelize-loops %s | filecheck %s

// Each line of a scan keeps to its own row, but its steps follow one another.
func.func @lines(%x: memref<4x4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      // expected-decline {{two trips may touch one element}}
      scf.for %k = %c1 to %c4 step %c1 {
        %before = arith.subi %k, %c1 : index
        %a = memref.load %x[%i, %j, %before] : memref<4x4x4xf32>
        %b = arith.addf %a, %a : f32
        memref.store %b, %x[%i, %j, %k] : memref<4x4x4xf32>
      }
    }
  }
  return
}
// CHECK-LABEL: func @lines(
//       CHECK:   scf.forall (%[[I:.+]], %[[J:.+]]) in (4, 4)
//  CHECK-NEXT:     scf.for %[[K:.+]] =
//       CHECK:       memref.store %{{.+}}, %arg0[%[[I]], %[[J]], %[[K]]]

// -----
// Two arguments may overlap at any distance.
func.func @arguments(%x: memref<4xf32>, %y: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c4 step %c1 {
    %a = memref.load %x[%i] : memref<4xf32>
    memref.store %a, %y[%i] : memref<4xf32>
  }
  return
}
// CHECK-LABEL: func @arguments(
//       CHECK:   scf.for %

// -----
func.func @promised(%x: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %at = arith.addi %i, %i : index
    memref.store %i, %x[%at] : memref<8xindex>
  } {tensorc.disjoint_writes = true}
  return
}
// CHECK-LABEL: func @promised(
//       CHECK:   scf.forall (%{{.+}}) in (4)

// -----
func.func @carries(%x: memref<4xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{it carries values}}
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%total = %c0) -> index {
    memref.store %total, %x[%i] : memref<4xindex>
    %more = arith.addi %total, %i : index
    scf.yield %more : index
  }
  return %sum : index
}
// CHECK-LABEL: func @carries(
//       CHECK:   scf.for %
