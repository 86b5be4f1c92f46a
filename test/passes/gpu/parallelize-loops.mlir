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

// -----
func.func @counts_an_integer(%x: memref<4xi32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  // expected-decline {{doesn't count an index}}
  scf.for %i = %zero to %four step %one : i32 {
    %at = arith.index_cast %i : i32 to index
    memref.store %i, %x[%at] : memref<4xi32>
  } {tensorc.disjoint_writes = true}
  return
}
// CHECK-LABEL: func @counts_an_integer(
//       CHECK:   scf.for %{{.+}} = %c0_i32 to %c4_i32 step %c1_i32  : i32 {

// -----
func.func private @external()
func.func @calls_or_only_reads(%x: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{only the host can run 'func.call'}}
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %x[%i] : memref<4xindex>
    func.call @external() : () -> ()
  }
  // expected-decline {{it writes nothing}}
  scf.for %i = %c0 to %c4 step %c1 {
    %a = memref.load %x[%i] : memref<4xindex>
  }
  return
}
// CHECK-LABEL: func @calls_or_only_reads(
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {

// -----
// A loop in or around a mapped one is part of a schedule.
func.func @scheduled_loops(%x: memref<2x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.forall (%t) in (2) {
    scf.for %i = %c0 to %c4 step %c1 {
      memref.store %i, %x[%t, %i] : memref<2x4xindex>
    }
  } {mapping = [#gpu.thread<x>]}
  scf.for %i = %c0 to %c4 step %c1 {
    scf.forall (%t) in (2) {
      memref.store %t, %x[%t, %i] : memref<2x4xindex>
    } {mapping = [#gpu.thread<x>]}
  }
  return
}
// CHECK-LABEL: func @scheduled_loops(
//       CHECK:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     scf.for %{{.+}} = %c0 to %c4 step %c1 {
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (2) {

// -----
// What is read of another buffer doesn't matter.
func.func @gathers(%x: memref<8xf32> {bufferization.writable = false}, %y: memref<8xf32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c1 to %c7 step %c3 {
    %a = memref.load %x[%c1] : memref<8xf32>
    memref.store %a, %y[%i] : memref<8xf32>
  }
  return
}
// CHECK-LABEL: func @gathers(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]:
//       CHECK:   scf.forall (%[[I:.+]]) = (1) to (7) step (3) {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%c1]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[Y]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The promise is about the stores to one buffer. It says nothing of loads, or of a buffer that may overlap it.
func.func @promise_is_not_enough(%x: memref<8xindex>, %y: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c4 step %c1 {
    %a = memref.load %x[%c1] : memref<8xindex>
    memref.store %a, %x[%i] : memref<8xindex>
  } {tensorc.disjoint_writes = true}
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %x[%i] : memref<8xindex>
    memref.store %i, %y[%i] : memref<8xindex>
  } {tensorc.disjoint_writes = true}
  return
}
// CHECK-LABEL: func @promise_is_not_enough(
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {

// -----
// Each vector keeps to its row, but along a row two of them overlap.
func.func @vectors(%x: memref<4x4xf32>, %v: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    vector.transfer_write %v, %x[%i, %c0] : vector<2xf32>, memref<4x4xf32>
  }
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c3 step %c1 {
    vector.transfer_write %v, %x[%c0, %i] : vector<2xf32>, memref<4x4xf32>
  }
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c3 step %c1 {
    vector.store %v, %x[%c0, %i] : memref<4x4xf32>, vector<2xf32>
  }
  return
}
// CHECK-LABEL: func @vectors(
//       CHECK:   scf.forall (%{{.+}}) in (3) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:   scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
// A view of the trip's own row pins every access to it. One of two rows doesn't, nor does a cast.
func.func @views(%x: memref<4x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %row = memref.subview %x[%i, 0] [1, 4] [1, 1] : memref<4x4xindex> to memref<4xindex, strided<[1], offset: ?>>
    memref.store %i, %row[%c0] : memref<4xindex, strided<[1], offset: ?>>
  }
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c3 step %c1 {
    %rows = memref.subview %x[%i, 0] [2, 1] [1, 1] : memref<4x4xindex> to memref<2xindex, strided<[4], offset: ?>>
    memref.store %i, %rows[%c0] : memref<2xindex, strided<[4], offset: ?>>
    memref.store %i, %rows[%c1] : memref<2xindex, strided<[4], offset: ?>>
  }
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c3 step %c1 {
    %any = memref.cast %x : memref<4x4xindex> to memref<?x4xindex>
    memref.store %i, %any[%i, %c0] : memref<?x4xindex>
  }
  return
}
// CHECK-LABEL: func @views(
//       CHECK:   scf.forall (%{{.+}}) in (3) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c3 step %c1 {
//       CHECK:   scf.for %{{.+}} = %c0 to %c3 step %c1 {

// -----
// A slice of a plain buffer has distinct elements. With strides that are given, two positions may be one.
func.func @strides(%x: memref<8xindex>, %y: memref<4xindex, strided<[?]>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %even = memref.subview %x[0] [4] [2] : memref<8xindex> to memref<4xindex, strided<[2]>>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %even[%i] : memref<4xindex, strided<[2]>>
  }
  %same = memref.reinterpret_cast %x to offset: [0], sizes: [4], strides: [0] : memref<8xindex> to memref<4xindex, strided<[0]>>
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %same[%i] : memref<4xindex, strided<[0]>>
  }
  // expected-decline {{two trips may touch one element}}
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %y[%i] : memref<4xindex, strided<[?]>>
  }
  return
}
// CHECK-LABEL: func @strides(
//       CHECK:   scf.forall (%{{.+}}) in (4) {
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {
//       CHECK:   scf.for %{{.+}} = %c0 to %c4 step %c1 {

// -----
// The inner bound is the same for each trip, so it moves out and the loops merge.
func.func @merges_with_a_dynamic_loop(%x: memref<2x?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %n = memref.dim %x, %c1 : memref<2x?xindex>
    scf.for %j = %c0 to %n step %c1 {
      memref.store %i, %x[%i, %j] : memref<2x?xindex>
    }
  }
  return
}
// CHECK-LABEL: func @merges_with_a_dynamic_loop(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c1
//  CHECK-NEXT:   scf.forall (%[[I:.+]], %[[J:.+]]) in (2, %[[SIZE]]) {
//  CHECK-NEXT:     memref.store %[[I]], %[[X]][%[[I]], %[[J]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The first inner loop has another length in each trip, and the second is not all that a trip does.
func.func @nests_that_stay(%x: memref<4x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      memref.store %i, %x[%i, %j] : memref<4x4xindex>
    }
  }
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      memref.store %j, %x[%i, %j] : memref<4x4xindex>
    }
    memref.store %i, %x[%i, %c0] : memref<4x4xindex>
  }
  return
}
// CHECK-LABEL: func @nests_that_stay(
//       CHECK:   scf.forall (%[[I:.+]]) in (4) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (%[[I]]) {
//       CHECK:   scf.forall (%{{.+}}) in (4) {
//  CHECK-NEXT:     scf.forall (%{{.+}}) in (4) {
