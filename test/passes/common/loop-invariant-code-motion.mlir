// RUN: tensorc-opt --split-input-file --loop-invariant-code-motion=scope=registers %s | filecheck %s

func.func @hoists_through_two_loops(%x: f32, %n: index, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %square = arith.mulf %x, %x : f32
      %row = arith.addi %i, %c1 : index
      memref.store %square, %out[%row, %j] : memref<?x?xf32>
    }
  }
  return
}
// CHECK-LABEL: func @hoists_through_two_loops(
//       CHECK:   arith.mulf
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     arith.addi
//  CHECK-NEXT:     scf.for
//  CHECK-NEXT:       memref.store

// -----
func.func @hoists_read_from_loop_that_runs(%t: tensor<?xf32>, %at: index, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%total = %start) -> (f32) {
    %element = tensor.extract %t[%at] : tensor<?xf32>
    %next = arith.addf %total, %element : f32
    scf.yield %next : f32
  }
  return %sum : f32
}
// CHECK-LABEL: func @hoists_read_from_loop_that_runs(
//       CHECK:   tensor.extract
//  CHECK-NEXT:   scf.for

// -----
// With no trips, the index need not be in range.
func.func @keeps_read_in_loop_that_may_not_run(%t: tensor<?xf32>, %at: index, %n: index, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%total = %start) -> (f32) {
    // expected-decline {{it may fail, and the loop might not have reached it}}
    %element = tensor.extract %t[%at] : tensor<?xf32>
    scf.yield %element : f32
  }
  return %last : f32
}
// CHECK-LABEL: func @keeps_read_in_loop_that_may_not_run(
//       CHECK:   scf.for
//  CHECK-NEXT:     tensor.extract

// -----
// The assertion guards the read, and a tensor that outlived a trip might have to be copied.
func.func @keeps_guarded_read_and_tensors(%t: tensor<?xf32>, %at: index, %in_range: i1, %start: tensor<1xf32>) -> tensor<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %last = scf.for %i = %c0 to %c4 step %c1 iter_args(%state = %start) -> (tensor<1xf32>) {
    // expected-decline {{a tensor that lives across trips could need a copy}}
    %empty = tensor.empty() : tensor<1xf32>
    cf.assert %in_range, "out of range"
    // expected-decline {{it may fail, and the loop might not have reached it}}
    %element = tensor.extract %t[%at] : tensor<?xf32>
    %next = tensor.insert %element into %empty[%c0] : tensor<1xf32>
    scf.yield %next : tensor<1xf32>
  }
  return %last : tensor<1xf32>
}
// CHECK-LABEL: func @keeps_guarded_read_and_tensors(
//       CHECK:   scf.for
//  CHECK-NEXT:     tensor.empty
//  CHECK-NEXT:     cf.assert
//  CHECK-NEXT:     tensor.extract

// -----
// The address is the same on every trip, but the store changes what is there.
func.func @keeps_load(%m: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    // expected-decline {{reads memory that may change}}
    %old = memref.load %m[] : memref<i32>
    %twice = arith.addi %old, %old : i32
    memref.store %twice, %m[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @keeps_load(
//       CHECK:   scf.for
//  CHECK-NEXT:     memref.load

// -----
// The end may be just the start, and then there is no trip.
func.func @keeps_read_when_bounds_touch(%t: tensor<?xf32>, %n: index, %start: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %end = affine.apply affine_map<(n) -> (n mod 3 + 1)>(%n)
  %last = scf.for %i = %c1 to %end step %c1 iter_args(%total = %start) -> (f32) {
    // expected-decline {{the loop might not have reached it}}
    %element = tensor.extract %t[%c1] : tensor<?xf32>
    scf.yield %element : f32
  }
  return %last : f32
}
// CHECK-LABEL: func @keeps_read_when_bounds_touch(
//       CHECK:   scf.for
//  CHECK-NEXT:     tensor.extract

// -----
func.func @keeps_ops_with_regions(%c: i1, %a: f32, %b: f32, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %either = scf.if %c -> f32 {
      scf.yield %a : f32
    } else {
      scf.yield %b : f32
    }
    memref.store %either, %out[%i] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @keeps_ops_with_regions(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[C]] -> (f32) {
//  CHECK-NEXT:       scf.yield %[[A]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[B]]
//       CHECK:     memref.store %[[IF]], %[[OUT]][%[[ARG]]]
//       CHECK:   return

// -----
// Compiled code gives every quotient a value, so a division may leave a loop that might not run.
func.func @hoists_division(%a: i32, %b: i32, %n: index, %cell: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %quotient = arith.divui %a, %b : i32
    memref.store %quotient, %cell[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @hoists_division(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIVUI:.+]] = arith.divui %[[A]], %[[B]] : i32
//  CHECK-NEXT:   scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]] {
//  CHECK-NEXT:     memref.store %[[DIVUI]], %[[CELL]][] : memref<i32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// Of the ops that may fail, only plain reads leave a loop that runs.
func.func @keeps_gather(%x: tensor<8xf32>, %places: vector<2xindex>, %mask: vector<2xi1>, %v: vector<2xf32>)
    -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %v) -> vector<2xf32> {
    // expected-decline {{it may fail}}
    %read = vector.gather %x[%c0] [%places], %mask, %v
        : tensor<8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
    %next = arith.addf %sum, %read : vector<2xf32>
    scf.yield %next : vector<2xf32>
  }
  return %r : vector<2xf32>
}
// CHECK-LABEL: func @keeps_gather(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[PLACES:[^:]+]]: {{[^%]+}}%[[MASK:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[V]]) -> (vector<2xf32>) {
//  CHECK-NEXT:     %[[GATHER:.+]] = vector.gather %[[X]][%[[C0]]] [%[[PLACES]]], %[[MASK]], %[[V]]
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[ARG]], %[[GATHER]]
//  CHECK-NEXT:     scf.yield %[[ADDF]]
//       CHECK:   return %[[FOR]]

// -----
func.func @keeps_op_with_a_tensor_among_its_results(%x: tensor<2xf32>, %a: f32, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    // expected-decline {{a tensor that lives across trips}}
    %same:2 = util.optimization_barrier %x, %a : tensor<2xf32>, f32
    memref.store %same#1, %out[%i] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @keeps_op_with_a_tensor_among_its_results(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[A:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
//  CHECK-NEXT:     %[[OPTIMIZATION_BARRIER:.+]]:2 = util.optimization_barrier %[[X]], %[[A]]
//  CHECK-NEXT:     memref.store %[[OPTIMIZATION_BARRIER]]#1, %[[OUT]][%[[ARG]]]
//       CHECK:   return

// -----
// A loop of one trip at most is always at its start. It may have none, so its read stays.
func.func @hoists_from_tail(%x: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %start = affine.apply affine_map<()[n] -> (n floordiv 5 * 5)>()[%n]
  %end = affine.apply affine_map<()[n] -> (n)>()[%n]
  %r = scf.for %i = %start to %end step %step iter_args(%sum = %init) -> (f32) {
    %left = arith.subi %n, %i : index
    // expected-decline {{it may fail, and the loop might not have reached it}}
    %first = tensor.extract %x[%c0] : tensor<?xf32>
    %count = arith.index_cast %left : index to i32
    %term = arith.sitofp %count : i32 to f32
    %both = arith.addf %first, %sum : f32
    %next = arith.addf %both, %term : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// CHECK-LABEL: func @hoists_from_tail(
//       CHECK:   %[[START:.+]] = affine.apply
//       CHECK:   arith.subi %{{.+}}, %[[START]]
//       CHECK:   arith.sitofp
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     tensor.extract

// -----
// This one has one trip or two.
func.func @hoists_read_from_dynamic_loop(%x: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %start = affine.apply affine_map<()[n] -> (n floordiv 5 * 5)>()[%n]
  %end = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %r = scf.for %i = %start to %end step %step iter_args(%sum = %init) -> (f32) {
    %left = arith.subi %n, %i : index
    %first = tensor.extract %x[%c0] : tensor<?xf32>
    %count = arith.index_cast %left : index to i32
    %term = arith.sitofp %count : i32 to f32
    %both = arith.addf %first, %sum : f32
    %next = arith.addf %both, %term : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// CHECK-LABEL: func @hoists_read_from_dynamic_loop(
//       CHECK:   tensor.extract
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9]+]] =
//  CHECK-NEXT:     arith.subi %{{.+}}, %[[I]]

// -----
// The inner loop may have no trips, but the element of its row is there. Those on either side may not be.
func.func @hoists_read_in_bounds(%x: tensor<?xf32>, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %rows step %c1 {
    %above = affine.apply affine_map<(i) -> (i - 1)>(%i)
    %below = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %columns = affine.min affine_map<(i)[n] -> (i, n - 1 - i, 2)>(%i)[%rows]
    scf.for %j = %c0 to %columns step %c1 {
      %own = tensor.extract %x[%i] : tensor<?xf32>
      // expected-decline {{it may fail, and the loop might not have reached it}}
      %before = tensor.extract %x[%above] : tensor<?xf32>
      // expected-decline {{it may fail, and the loop might not have reached it}}
      %after = tensor.extract %x[%below] : tensor<?xf32>
      %both = arith.addf %before, %after : f32
      %sum = arith.addf %both, %own : f32
      memref.store %sum, %out[%j] : memref<2xf32>
    }
  }
  return
}
// CHECK-LABEL: func @hoists_read_in_bounds(
//       CHECK:   scf.for %[[I:[a-z0-9]+]] =
//       CHECK:     tensor.extract %{{.+}}[%[[I]]]
//  CHECK-NEXT:     scf.for
// CHECK-COUNT-2:     tensor.extract
