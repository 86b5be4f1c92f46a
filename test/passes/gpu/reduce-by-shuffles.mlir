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

// -----
// Sixteen clusters of two lanes fill the warp, so no iteration is tested. Each carried value has its own combiner.
func.func @two_values(%x: memref<16x2xf32>, %y: memref<16xf32>, %z: memref<16xi32>, %least: f32, %bits: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (16) {
      %r:2 = scf.for %j = %c0 to %c2 step %c1 iter_args(%most = %least, %all = %bits) -> (f32, i32) {
        %a = memref.load %x[%i, %j] : memref<16x2xf32>
        %b = arith.bitcast %a : f32 to i32
        %larger = arith.maximumf %most, %a : f32
        %more = arith.ori %b, %all : i32
        scf.yield %larger, %more : f32, i32
      } {tensorc.across_lanes}
      memref.store %r#0, %y[%i] : memref<16xf32>
      memref.store %r#1, %z[%i] : memref<16xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @two_values(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[Y:[a-z0-9]+]]: {{[^%]+}}, %[[Z:[a-z0-9]+]]: {{[^%]+}}, %[[LEAST:[a-z0-9]+]]: {{[^%]+}}, %[[BITS:[a-z0-9]+]]:
//       CHECK:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//       CHECK:     %[[QUOTIENT:.+]] = arith.divui %[[THREAD]], %c2_{{[0-9]+}}
//  CHECK-NEXT:     %[[REMAINDER:.+]] = arith.remui %[[THREAD]], %c2_{{[0-9]+}}
//       CHECK:     %[[TEST:.+]] = arith.cmpi eq, %[[REMAINDER]], %c0_{{[0-9]+}}
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%[[QUOTIENT]], %[[REMAINDER]]]
//  CHECK-NEXT:     %[[BITCAST:.+]] = arith.bitcast %[[LOAD]]
//       CHECK:     %[[SHUFFLE:[a-zA-Z0-9_]+]], %{{.+}} = gpu.shuffle xor %[[LOAD]], %c1_i32, %c32_i32
//  CHECK-NEXT:     %[[MAX:.+]] = arith.maximumf %[[LOAD]], %[[SHUFFLE]]
//  CHECK-NEXT:     %[[MAX2:.+]] = arith.maximumf %[[LEAST]], %[[MAX]]
//       CHECK:     %[[SHUFFLE2:[a-zA-Z0-9_]+]], %{{.+}} = gpu.shuffle xor %[[BITCAST]], %c1_i32_{{[0-9]+}}, %c32_i32_{{[0-9]+}}
//  CHECK-NEXT:     %[[BITS2:.+]] = arith.ori %[[BITCAST]], %[[SHUFFLE2]]
//  CHECK-NEXT:     %[[BITS3:.+]] = arith.ori %[[BITS]], %[[BITS2]]
//  CHECK-NEXT:     scf.if %[[TEST]] {
//  CHECK-NEXT:       memref.store %[[MAX2]], %[[Y]][%[[QUOTIENT]]]
//  CHECK-NEXT:       memref.store %[[BITS3]], %[[Z]][%[[QUOTIENT]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
// The turns are rounded up to the 16 clusters of a warp, and those that have no row finish nothing.
func.func @dynamic_rows(%x: memref<?xi32>, %start: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  %n = memref.dim %x, %c0 : memref<?xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (%n) {
      %sum = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %start) -> i32 {
        %term = arith.index_cast %j : index to i32
        %next = arith.addi %total, %term : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
      memref.store %sum, %x[%i] : memref<?xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @dynamic_rows(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: {{[^%]+}}, %[[START:[a-z0-9]+]]:
//       CHECK:   %[[SIZE:.+]] = memref.dim %[[X]], %c0
//  CHECK-NEXT:   gpu.launch {{.+}} threads(%[[THREAD:[a-z0-9_]+]],
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<()[s0] -> (s0, 0)>()[%[[SIZE]]]
//       CHECK:     %[[QUOTIENT:.+]] = arith.divui %[[THREAD]], %c2_{{[0-9]+}}
//  CHECK-NEXT:     %[[REMAINDER:.+]] = arith.remui %[[THREAD]], %c2_{{[0-9]+}}
//       CHECK:     %[[AT:.+]] = affine.apply affine_map<()[s0] -> ((s0 ceildiv 16) * 16)>()[%[[MAX]]]
//       CHECK:     scf.for %[[STEP:.+]] = %[[QUOTIENT]] to %[[AT]] step %c32 {
//       CHECK:       %[[TEST:.+]] = arith.cmpi eq, %[[REMAINDER]], %c0_{{[0-9]+}}
//  CHECK-NEXT:       %[[TEST2:.+]] = arith.cmpi ult, %[[STEP]], %[[MAX]]
//       CHECK:       %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0, s1 - 1)>()[%[[STEP]], %[[MAX]]]
//  CHECK-NEXT:       %[[BOTH:.+]] = arith.andi %[[TEST]], %[[TEST2]]
//  CHECK-NEXT:       %[[TERM:.+]] = arith.index_cast %[[REMAINDER]]
//   CHECK-NOT:       arith.addi
//       CHECK:       %[[SHUFFLE:[a-zA-Z0-9_]+]], %{{.+}} = gpu.shuffle xor %[[TERM]], %c1_i32, %c32_i32
//  CHECK-NEXT:       %[[SUM:.+]] = arith.addi %[[TERM]], %[[SHUFFLE]]
//  CHECK-NEXT:       %[[SUM2:.+]] = arith.addi %[[START]], %[[SUM]]
//  CHECK-NEXT:       scf.if %[[BOTH]] {
//  CHECK-NEXT:         memref.store %[[SUM2]], %[[X]][%[[MIN]]]
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:     gpu.terminator
//  CHECK-NEXT:   }

// -----
func.func @unmarked_loop(%x: memref<2xi32>, %start: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      %sum = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %start) -> i32 {
        %next = arith.addi %total, %start : i32
        scf.yield %next : i32
      }
      memref.store %sum, %x[%i] : memref<2xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @unmarked_loop(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[START:[a-z0-9]+]]:
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:       scf.for %{{.+}} = %c0 to %c2 step %c1 iter_args(%{{.+}} = %[[START]]) -> (i32) {

// -----
// An unknown number of threads, two rows of them, and a loop over warps.
func.func @other_workers(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{not over the threads of one row of whole warps}}
      scf.for %j = %c0 to %c2 step %c1 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c2, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{not over the threads of one row of whole warps}}
      scf.for %j = %c0 to %c2 step %c1 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{not over the threads of one row of whole warps}}
      scf.for %j = %c0 to %c2 step %c1 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.warp<x>]}
    gpu.terminator
  }
  return
}
//   CHECK-LABEL: func @other_workers(
// CHECK-COUNT-3:   } {tensorc.across_lanes}

// -----
func.func @other_trips(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %below = arith.constant -2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{not counted from 0 to a divisor of a warp}}
      scf.for %j = %c1 to %c4 step %c1 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (2) {
      // expected-decline {{not counted from 0 to a divisor of a warp}}
      scf.for %j = %c0 to %c4 step %c2 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (2) {
      // expected-decline {{not counted from 0 to a divisor of a warp}}
      scf.for %j = %c0 to %n step %c1 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (2) {
      // expected-decline {{not counted from 0 to a divisor of a warp}}
      scf.for %j = %c0 to %below step %c1 {
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
//   CHECK-LABEL: func @other_trips(
// CHECK-COUNT-4:   } {tensorc.across_lanes}

// -----
// In turn: a total that is overwritten, one that is read twice, a partial sum that is read, and a vector.
func.func @other_carried_values(%a: i32, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{is not reduced by one known combiner}}
      %r:2 = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %a, %last = %a) -> (i32, i32) {
        %next = arith.addi %total, %a : i32
        scf.yield %next, %a : i32, i32
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (2) {
      // expected-decline {{is not reduced by one known combiner}}
      %r = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %a) -> i32 {
        %term = arith.muli %total, %a : i32
        %next = arith.addi %total, %term : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (2) {
      // expected-decline {{is not reduced by one known combiner}}
      %r = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %a) -> i32 {
        %next = arith.addi %total, %a : i32
        %seen = arith.muli %next, %a : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%i) in (2) {
      // expected-decline {{it carries a value that is no number}}
      %r = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %v) -> vector<2xi32> {
        %next = arith.addi %total, %v : vector<2xi32>
        scf.yield %next : vector<2xi32>
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
//   CHECK-LABEL: func @other_carried_values(
// CHECK-COUNT-4:   } {tensorc.across_lanes}

// -----
// The last op combines, but the total reaches it only through a product.
func.func @total_is_scaled(%a: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{is not reduced by one known combiner}}
      %r = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %a) -> i32 {
        %scaled = arith.muli %total, %a : i32
        %next = arith.addi %scaled, %a : i32
        scf.yield %next : i32
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @total_is_scaled(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]:
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:       scf.for %{{.+}} = %c0 to %c2 step %c1 iter_args(%{{.+}} = %[[A]]) -> (i32) {

// -----
func.func @writes_in_the_loop(%x: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (2) {
      // expected-decline {{each lane would write to memory that others see}}
      scf.for %j = %c0 to %c2 step %c1 {
        memref.store %j, %x[%i] : memref<2xindex>
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
// CHECK-LABEL: func @writes_in_the_loop(
//       CHECK:     scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:       scf.for %{{.+}} = %c0 to %c2 step %c1 {
