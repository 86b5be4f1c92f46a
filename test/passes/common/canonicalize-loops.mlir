// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// The second loop may not run.
func.func @yields_from_outside(%a: i32, %b: i32, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  // expected-decline {{the loop computes each result, or may not run}}
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %r, %s : i32, i32
}
// CHECK-LABEL: func.func @yields_from_outside(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: i32, %[[B:[a-z0-9_]+]]: i32, %[[N:[a-z0-9_]+]]: index) -> (i32, i32) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[N]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[A]]) -> (i32) {
//  CHECK-NEXT:     scf.yield %[[B]] : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[B]], %[[FOR]] : i32, i32
//  CHECK-NEXT: }

// -----
func.func @while_values(%step: i8) -> (i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c9 = arith.constant 9 : i8
  // expected-decline {{every value is used}}
  // expected-decline {{every value may change, and is passed on once}}
  %r:4 = scf.while (%i = %c0, %same = %step) : (i8, i8) -> (i8, i8, i8, i1) {
    %more = arith.cmpi ult, %i, %c9 : i8
    scf.condition(%more) %i, %i, %same, %more : i8, i8, i8, i1
  } do {
  ^bb0(%i: i8, %again: i8, %same: i8, %more: i1):
    %one = arith.extui %more : i1 to i8
    %next = arith.addi %again, %one : i8
    scf.yield %next, %same : i8, i8
  }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}
// CHECK-LABEL: func.func @while_values(
//  CHECK-SAME:     %[[STEP:.+]]: i8) -> (i8, i8, i8) {
//  CHECK-NEXT:   %[[C0_I8:.+]] = arith.constant 0 : i8
//  CHECK-NEXT:   %[[C9_I8:.+]] = arith.constant 9 : i8
//  CHECK-NEXT:   %[[C1_I8:.+]] = arith.constant 1 : i8
//  CHECK-NEXT:   %[[WHILE:.+]] = scf.while (%[[ARG1:.+]] = %[[C0_I8]]) : (i8) -> i8 {
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi ult, %[[ARG1]], %[[C9_I8]] : i8
//  CHECK-NEXT:     scf.condition(%[[CMPI]]) %[[ARG1]] : i8
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[ARG1_1:.+]]: i8):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG1_1]], %[[C1_I8]] : i8
//  CHECK-NEXT:     scf.yield %[[ADDI]] : i8
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[WHILE]], %[[WHILE]], %[[STEP]] : i8, i8, i8
//  CHECK-NEXT: }

// -----
func.func @unit_loop_of_forall(%a: memref<4x3xindex>) {
  scf.forall (%i, %j) = (2, 0) to (3, 3) step (1, 1) {
    memref.store %j, %a[%i, %j] : memref<4x3xindex>
  }
  return
}
// CHECK-LABEL: func.func @unit_loop_of_forall(
//  CHECK-SAME:     %[[A:.+]]: memref<4x3xindex>) {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.forall (%[[ARG1:.+]]) in (3) {
//  CHECK-NEXT:     memref.store %[[ARG1]], %[[A]][%[[C2]], %[[ARG1]]] : memref<4x3xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @short_parallels(%a: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %once = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%a) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %difference = arith.subi %x, %y : index
      scf.reduce.return %difference : index
    }
  }
  %never = scf.parallel (%i) = (%c2) to (%c2) step (%c1) init (%a) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %y : index
    }
  }
  return %once, %never : index, index
}
// CHECK-LABEL: func.func @short_parallels(
//  CHECK-SAME:     %[[A:.+]]: index) -> (index, index) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[A]], %[[C1]] : index
//  CHECK-NEXT:   return %[[SUBI]], %[[A]] : index, index
//  CHECK-NEXT: }

// -----
// The second nest is a triangle.
func.func @nested_parallels(%a: memref<3x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{every loop may have several trips, or is mapped to processors}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c4) step (%c1) {
      memref.store %j, %a[%i, %j] : memref<3x4xindex>
    }
  }
  // expected-decline {{the inner bounds depend on the outer loops, or an inner step may be invalid}}
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    // expected-decline {{the body is not just another scf.parallel, or there is a reduction}}
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      memref.store %i, %a[%i, %j] : memref<3x4xindex>
    }
  }
  return
}
// CHECK-LABEL: func.func @nested_parallels(
//  CHECK-SAME:     %[[A:.+]]: memref<3x4xindex>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.parallel (%[[ARG1:[a-z0-9_]+]], %[[ARG2:[a-z0-9_]+]]) = (%[[C0]], %[[C0]]) to (%[[C3]],
//  CHECK-SAME:       %[[C4]]) step (%[[C1]], %[[C1]]) {
//  CHECK-NEXT:     memref.store %[[ARG2]], %[[A]][%[[ARG1]], %[[ARG2]]] : memref<3x4xindex>
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.parallel (%[[ARG1_1:.+]]) = (%[[C0]]) to (%[[C3]]) step (%[[C1]]) {
//  CHECK-NEXT:     scf.parallel (%[[ARG2_1:.+]]) = (%[[C0]]) to (%[[ARG1_1]]) step (%[[C1]]) {
//  CHECK-NEXT:       memref.store %[[ARG1_1]], %[[A]][%[[ARG1_1]], %[[ARG2_1]]] : memref<3x4xindex>
//  CHECK-NEXT:       scf.reduce
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.reduce
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The first loop has no trips if %n is a multiple of 4, and the second fails if it is.
func.func @keeps_results_of_doubtful_loops(%a: i32, %b: i32, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %few = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  // expected-decline {{the loop computes each result, or may not run}}
  %r = scf.for %i = %c0 to %few step %c1 iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  // expected-decline {{the loop computes each result, or may not run}}
  %s = scf.for %i = %c0 to %c9 step %few iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %r, %s : i32, i32
}
// CHECK-LABEL: func @keeps_results_of_doubtful_loops(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C9:.+]] = arith.constant 9 : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[N]]]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[APPLY]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG_2:[a-z0-9_]+]] = %[[A]]) -> (i32) {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   %[[FOR_2:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[C9]] step %[[APPLY]] iter_args(%{{[^ ,)]+}} = %[[A]])
//  CHECK-SAME:       -> (i32) {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   return %[[FOR]], %[[FOR_2]]

// -----
// The result is known, but the body still sees %a in its first trip.
func.func @known_result_of_a_value_that_is_read(%a: i32, %b: i32, %out: memref<3xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %a) -> i32 {
    memref.store %x, %out[%i] : memref<3xi32>
    scf.yield %b : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @known_result_of_a_value_that_is_read(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]] iter_args(%[[ARG_2:[a-z0-9_]+]] = %[[A]])
//  CHECK-SAME:       -> (i32) {
//  CHECK-NEXT:     memref.store %[[ARG_2]], %[[OUT]][%[[ARG]]] : memref<3xi32>
//  CHECK-NEXT:     scf.yield %[[B]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[B]]

// -----
// Such a step is an error even where the range is empty.
func.func @keeps_empty_ranges_with_bad_steps(%cell: memref<index>) {
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{the trip count is not known to be 0 or 1}}
  scf.for %i = %c4 to %c0 step %c0 {
    memref.store %i, %cell[] : memref<index>
  }
  // expected-decline {{the trip count is not known to be 0 or 1}}
  scf.for %i = %c4 to %c0 step %c-1 {
    memref.store %i, %cell[] : memref<index>
  }
  return
}
// CHECK-LABEL: func @keeps_empty_ranges_with_bad_steps(
//  CHECK-SAME:     %[[CELL:[^:]+]]:
//  CHECK-NEXT:   %[[CM1:.+]] = arith.constant -1 : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C4]] to %[[C0]] step %[[C0]] {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[CELL]][]
//       CHECK:   scf.for %[[ARG_2:[a-z0-9_]+]] = %[[C4]] to %[[C0]] step %[[CM1]] {
//  CHECK-NEXT:     memref.store %[[ARG_2]], %[[CELL]][]
//       CHECK:   return

// -----
func.func @keeps_loop_of_at_most_one_trip(%cell: memref<index>, %n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %few = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  // expected-decline {{the trip count is not known to be 0 or 1}}
  scf.for %i = %c0 to %few step %c4 {
    memref.store %i, %cell[] : memref<index>
  }
  return
}
// CHECK-LABEL: func @keeps_loop_of_at_most_one_trip(
//  CHECK-SAME:     %[[CELL:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%[[N]]]
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[APPLY]] step %[[C4]] {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[CELL]][]
//       CHECK:   return

// -----
// The result of %x is unused, but its square reaches the other one.
func.func @keeps_value_that_feeds_another(%a: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{every carried value changes and is used}}
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %sum = %a) -> (i32, i32) {
    %square = arith.muli %x, %x : i32
    %next = arith.addi %sum, %square : i32
    scf.yield %square, %next : i32, i32
  }
  return %r#1 : i32
}
// CHECK-LABEL: func @keeps_value_that_feeds_another(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[A]], %[[ARG_2:[a-z0-9_]+]] = %[[A]]) -> (i32, i32) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ARG]], %[[ARG]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG_2]], %[[MULI]]
//  CHECK-NEXT:     scf.yield %[[MULI]], %[[ADDI]]
//       CHECK:   return %[[FOR]]#1

// -----
func.func @constant_step_beside_a_dynamic_one(%out: memref<4x4xindex>, %step: index) {
  %c1 = arith.constant 1 : index
  scf.forall (%i, %j) = (0, 0) to (4, 4) step (%c1, %step) {
    memref.store %i, %out[%i, %j] : memref<4x4xindex>
  }
  return
}
// CHECK-LABEL: func @constant_step_beside_a_dynamic_one(
//  CHECK-SAME:     %[[OUT:[^:]+]]: {{[^%]+}}%[[STEP:[^:]+]]:
//  CHECK-NEXT:   scf.forall (%[[ARG:[a-z0-9_]+]], %[[ARG_2:[a-z0-9_]+]]) = (0, 0) to (4, 4) step (1, %[[STEP]]) {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[OUT]][%[[ARG]], %[[ARG_2]]] : memref<4x4xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @keeps_zero_step_beside_a_good_one(%out: memref<4x4xindex>) {
  %c0 = arith.constant 0 : index
  // expected-decline {{no bound or step is a valid constant}}
  scf.forall (%i, %j) = (0, 0) to (4, 4) step (2, %c0) {
    memref.store %i, %out[%i, %j] : memref<4x4xindex>
  }
  return
}
// CHECK-LABEL: func @keeps_zero_step_beside_a_good_one(
//  CHECK-SAME:     %[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   scf.forall (%[[ARG:[a-z0-9_]+]], %[[ARG_2:[a-z0-9_]+]]) = (0, 0) to (4, 4) step (2, %[[C0]]) {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[OUT]][%[[ARG]], %[[ARG_2]]]
//       CHECK:   return

// -----
func.func @cast_through_second_output(%x: tensor<2xf32>, %y: tensor<4xf32>, %one: tensor<1xf32>)
    -> (tensor<2xf32>, tensor<?xf32>) {
  %any = tensor.cast %y : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) in (2) shared_outs(%first = %x, %second = %any) -> (tensor<2xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %first[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
      tensor.parallel_insert_slice %one into %second[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %r#0, %r#1 : tensor<2xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @cast_through_second_output(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[ONE:[^:]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]]:2 = scf.forall (%[[ARG:[a-z0-9_]+]]) in (2) shared_outs(%[[ARG_2:[a-z0-9_]+]] = %[[X]],
//  CHECK-SAME:       %[[ARG_3:[a-z0-9_]+]] = %[[Y]]) -> (tensor<2xf32>, tensor<4xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ONE]] into %[[ARG_2]][%[[ARG]]] [1] [1] : tensor<1xf32> into tensor<2xf32>
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[ONE]] into %[[ARG_3]][%[[ARG]]] [1] [1] : tensor<1xf32> into tensor<4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[FORALL]]#1 : tensor<4xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[FORALL]]#0, %[[CAST]]

// -----
// The rows keep their length, but each trip adds one.
func.func @keeps_cast_where_one_size_grows(%x: tensor<1x2xf32>, %v: f32) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %any = tensor.cast %x : tensor<1x2xf32> to tensor<?x?xf32>
  // expected-decline {{no init is a cast whose sizes hold through the loop}}
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%rows = %any) -> tensor<?x?xf32> {
    %height = tensor.dim %rows, %c0 : tensor<?x?xf32>
    %width = tensor.dim %rows, %c1 : tensor<?x?xf32>
    %more = arith.addi %height, %c1 : index
    %next = tensor.splat %v[%more, %width] : tensor<?x?xf32>
    scf.yield %next : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @keeps_cast_where_one_size_grows(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<1x2xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[CAST]]) -> (tensor<?x?xf32>) {
//  CHECK-NEXT:     %[[DIM:.+]] = tensor.dim %[[ARG]], %[[C0]] : tensor<?x?xf32>
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[DIM]], %[[C1]] : index
//  CHECK-NEXT:     %[[SPLAT:.+]] = tensor.splat %[[V]][%[[ADDI]]] : tensor<?x2xf32>
//  CHECK-NEXT:     %[[CAST_2:.+]] = tensor.cast %[[SPLAT]] : tensor<?x2xf32> to tensor<?x?xf32>
//  CHECK-NEXT:     scf.yield %[[CAST_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
// The cast forgets an offset, and a trip may give another one.
func.func @keeps_cast_of_a_carried_buffer(%a: memref<4xf32>, %b: memref<4xf32, strided<[1], offset: ?>>, %n: index)
    -> memref<4xf32, strided<[1], offset: ?>> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = memref.cast %a : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  // expected-decline {{no init is a cast whose sizes hold through the loop}}
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%buffer = %any) -> memref<4xf32, strided<[1], offset: ?>> {
    scf.yield %b : memref<4xf32, strided<[1], offset: ?>>
  }
  return %r : memref<4xf32, strided<[1], offset: ?>>
}
// CHECK-LABEL: func @keeps_cast_of_a_carried_buffer(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[A]]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]] iter_args(%{{[^ ,)]+}} = %[[CAST]])
//  CHECK-SAME:       -> (memref<4xf32, strided<[1], offset: ?>>) {
//  CHECK-NEXT:     scf.yield %[[B]]
//       CHECK:   return %[[FOR]]

// -----
// Only inserts have a sequential form.
func.func @keeps_one_trip_with_a_transfer(%source: tensor<4xf32>, %init: tensor<4xf32>, %lane: index)
    -> tensor<4xf32> {
  // expected-decline {{the trip count is not known to be 0 or 1}}
  // expected-decline {{every loop may have several trips, or is mapped to processors}}
  %r = scf.forall (%i) in (1) shared_outs(%out = %init) -> tensor<4xf32> {
    scf.forall.in_parallel {
      iree_gpu.coalesced_gather_dma %source into %out lane(%lane) : tensor<4xf32>, tensor<4xf32>, index
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_one_trip_with_a_transfer(
//  CHECK-SAME:     %[[SOURCE:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[LANE:[^:]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%{{[^ ,)]+}}) in (1) shared_outs(%[[ARG:[a-z0-9_]+]] = %[[INIT]])
//  CHECK-SAME:       -> (tensor<4xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       iree_gpu.coalesced_gather_dma %[[SOURCE]] into %[[ARG]] lane(%[[LANE]])
//       CHECK:   return %[[FORALL]]

// -----
func.func @keeps_mapped_unit_loop(%out: memref<1x3xindex>) {
  // expected-decline {{every loop may have several trips, or is mapped to processors}}
  scf.forall (%i, %j) in (1, 3) {
    memref.store %j, %out[%i, %j] : memref<1x3xindex>
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}
// CHECK-LABEL: func @keeps_mapped_unit_loop(
//  CHECK-SAME:     %[[OUT:[^:]+]]:
//  CHECK-NEXT:   scf.forall (%[[ARG:[a-z0-9_]+]], %[[ARG_2:[a-z0-9_]+]]) in (1, 3) {
//  CHECK-NEXT:     memref.store %[[ARG_2]], %[[OUT]][%[[ARG]], %[[ARG_2]]]
//  CHECK-NEXT:   } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
//  CHECK-NEXT:   return

// -----
// There are 2^24 paths from %x to the yield, and each op must be looked at only once.
func.func @unused_value_with_many_paths(%a: i32, %n: index, %cell: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> i32 {
    %x1 = arith.muli %x, %x : i32
    %x2 = arith.muli %x1, %x1 : i32
    %x3 = arith.muli %x2, %x2 : i32
    %x4 = arith.muli %x3, %x3 : i32
    %x5 = arith.muli %x4, %x4 : i32
    %x6 = arith.muli %x5, %x5 : i32
    %x7 = arith.muli %x6, %x6 : i32
    %x8 = arith.muli %x7, %x7 : i32
    %x9 = arith.muli %x8, %x8 : i32
    %x10 = arith.muli %x9, %x9 : i32
    %x11 = arith.muli %x10, %x10 : i32
    %x12 = arith.muli %x11, %x11 : i32
    %x13 = arith.muli %x12, %x12 : i32
    %x14 = arith.muli %x13, %x13 : i32
    %x15 = arith.muli %x14, %x14 : i32
    %x16 = arith.muli %x15, %x15 : i32
    %x17 = arith.muli %x16, %x16 : i32
    %x18 = arith.muli %x17, %x17 : i32
    %x19 = arith.muli %x18, %x18 : i32
    %x20 = arith.muli %x19, %x19 : i32
    %x21 = arith.muli %x20, %x20 : i32
    %x22 = arith.muli %x21, %x21 : i32
    %x23 = arith.muli %x22, %x22 : i32
    %x24 = arith.muli %x23, %x23 : i32
    memref.store %i, %cell[] : memref<index>
    scf.yield %x24 : i32
  }
  return
}
// CHECK-LABEL: func @unused_value_with_many_paths(
//  CHECK-SAME:     %[[A:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[N]] step %[[C1]] {
//  CHECK-NEXT:     memref.store %[[ARG]], %[[CELL]][] : memref<index>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
