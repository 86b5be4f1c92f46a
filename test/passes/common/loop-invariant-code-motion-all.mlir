// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --loop-invariant-code-motion %s | filecheck %s

func.func @tensors_and_regions(%x: tensor<4xf32>, %c: i1, %a: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %x) -> tensor<4xf32> {
    %chosen = scf.if %c -> f32 {
      %square = arith.mulf %a, %a : f32
      scf.yield %square : f32
    } else {
      scf.yield %a : f32
    }
    %fill = linalg.fill ins(%chosen : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
    %next = arith.addf %sum, %fill : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @tensors_and_regions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf32>, %[[C:[a-z0-9_]+]]: i1, %[[A:[a-z0-9_]+]]: f32)
//  CHECK-SAME:     -> tensor<4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (f32) {
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[A]], %[[A]] : f32
//  CHECK-NEXT:     scf.yield %[[MULF]] : f32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[A]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[IF]] : f32) outs(%[[X]] : tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG3:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG4:[a-z0-9_]+]] = %[[X]]) -> (tensor<4xf32>) {
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[ARG4]], %[[FILL]] : tensor<4xf32>
//  CHECK-NEXT:     scf.yield %[[ADDF]] : tensor<4xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<4xf32>
//  CHECK-NEXT: }

// -----
func.func @unknown_trips(%n: index, %a: f32, %cells: memref<8xf32>) {
  %c8 = arith.constant 8 : index
  %count = arith.minsi %n, %c8 : index
  affine.for %i = 0 to %count {
    %square = arith.mulf %a, %a : f32
    memref.store %square, %cells[%i] : memref<8xf32>
  }
  return
}
// CHECK-LABEL: func.func @unknown_trips(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]: index, %[[A:[a-z0-9_]+]]: f32, %[[CELLS:[a-z0-9_]+]]: memref<8xf32>) {
//  CHECK-NEXT:   %[[C8:.+]] = arith.constant 8 : index
//  CHECK-NEXT:   %[[MINSI:.+]] = arith.minsi %[[N]], %[[C8]] : index
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[A]], %[[A]] : f32
//  CHECK-NEXT:   affine.for %[[ARG3:.+]] = 0 to %[[MINSI]] {
//  CHECK-NEXT:     memref.store %[[MULF]], %[[CELLS]][%[[ARG3]]] : memref<8xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A loop with no trips may be all that keeps a program from dividing by zero.
func.func @divisions(%x: i32, %y: i32, %n: index, %out: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %minus_one = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  scf.for %i = %c0 to %n step %c1 {
    %third = arith.divsi %x, %three : i32
    // expected-decline {{it may fail, and the loop might not have reached it}}
    %any = arith.divsi %third, %y : i32
    // expected-decline {{it may fail, and the loop might not have reached it}}
    %by_zero = arith.remui %x, %zero : i32
    // expected-decline {{it may fail, and the loop might not have reached it}}
    %negated = arith.floordivsi %x, %minus_one : i32
    memref.store %any, %out[] : memref<i32>
  }
  return
}
// CHECK-LABEL: func @divisions(
//       CHECK:   %[[THIRD:.+]] = arith.divsi
//  CHECK-NEXT:   scf.for
//  CHECK-NEXT:     arith.divsi %[[THIRD]]
//  CHECK-NEXT:     arith.remui
//  CHECK-NEXT:     arith.floordivsi

// -----
// The second loop has no trips if %n is 0.
func.func @foralls(%x: tensor<4xf32>, %k: index, %n: index, %out: memref<2x?xf32>) {
  scf.forall (%i, %j) in (2, 1) {
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %out[%i, %j] : memref<2x?xf32>
  }
  scf.forall (%i, %j) in (2, %n) {
    // expected-decline {{the loop might not have reached it}}
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %out[%i, %j] : memref<2x?xf32>
  }
  return
}
// CHECK-LABEL: func @foralls(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[K]]] : tensor<4xf32>
//  CHECK-NEXT:   scf.forall (%[[ARG:[a-z0-9_]+]], %[[ARG_2:[a-z0-9_]+]]) in (2, 1) {
//  CHECK-NEXT:     memref.store %[[EXTRACTED]], %[[OUT]][%[[ARG]], %[[ARG_2]]] : memref<2x?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.forall (%[[ARG_3:[a-z0-9_]+]], %[[ARG_4:[a-z0-9_]+]]) in (2, %[[N]]) {
//  CHECK-NEXT:     %[[EXTRACTED_2:.+]] = tensor.extract %[[X]][%[[K]]] : tensor<4xf32>
//  CHECK-NEXT:     memref.store %[[EXTRACTED_2]], %[[OUT]][%[[ARG_3]], %[[ARG_4]]] : memref<2x?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @affine_loop_that_runs(%x: tensor<4xf32>, %k: index, %out: memref<2xf32>) {
  affine.for %i = 0 to 2 {
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %out[%i] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @affine_loop_that_runs(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[K]]] : tensor<4xf32>
//  CHECK-NEXT:   affine.for %[[ARG:[a-z0-9_]+]] = 0 to 2 {
//  CHECK-NEXT:     memref.store %[[EXTRACTED]], %[[OUT]][%[[ARG]]] : memref<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @affine_loops_that_may_not_run(%x: tensor<4xf32>, %k: index, %n: index, %cell: memref<f32>) {
  affine.for %i = 2 to 2 {
    // expected-decline {{the loop might not have reached it}}
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %cell[] : memref<f32>
  }
  affine.for %i = %n to 2 {
    // expected-decline {{the loop might not have reached it}}
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %cell[] : memref<f32>
  }
  affine.for %i = 0 to min affine_map<()[n] -> (4, n + 1)>()[%n] {
    // expected-decline {{the loop might not have reached it}}
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %cell[] : memref<f32>
  }
  return
}
// CHECK-LABEL: func @affine_loops_that_may_not_run(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   affine.for %[[ARG:[a-z0-9_]+]] = 2 to 2 {
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[K]]]
//  CHECK-NEXT:     memref.store %[[EXTRACTED]], %[[CELL]][]
//       CHECK:   affine.for %[[ARG_2:[a-z0-9_]+]] = %[[N]] to 2 {
//  CHECK-NEXT:     %[[EXTRACTED_2:.+]] = tensor.extract %[[X]][%[[K]]]
//  CHECK-NEXT:     memref.store %[[EXTRACTED_2]], %[[CELL]][]
//       CHECK:   affine.for %{{[^ ,)]+}} = 0 to min affine_map<()[s0] -> (4, s0 + 1)>()[%[[N]]] {
//  CHECK-NEXT:     %[[EXTRACTED_3:.+]] = tensor.extract %[[X]][%[[K]]]
//  CHECK-NEXT:     memref.store %[[EXTRACTED_3]], %[[CELL]][]
//       CHECK:   return

// -----
// A negative size is an error, so only the static tensor.empty leaves a loop that may not run.
func.func @empties(%n: index, %size: index, %v: f32, %x: tensor<2xf32>, %y: tensor<?xf32>)
    -> (tensor<2xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %y) -> (tensor<2xf32>, tensor<?xf32>) {
    %static = tensor.empty() : tensor<2xf32>
    // expected-decline {{the loop might not have reached it}}
    %dynamic = tensor.empty(%size) : tensor<?xf32>
    %p = linalg.copy ins(%a : tensor<2xf32>) outs(%static : tensor<2xf32>) -> tensor<2xf32>
    %q = linalg.fill ins(%v : f32) outs(%dynamic : tensor<?xf32>) -> tensor<?xf32>
    scf.yield %p, %q : tensor<2xf32>, tensor<?xf32>
  }
  return %r#0, %r#1 : tensor<2xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @empties(
//  CHECK-SAME:     %[[N:[^:]+]]: {{[^%]+}}%[[SIZE:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]:
//  CHECK-SAME:     %[[Y:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[X]], %{{[^ ,)]+}} = %[[Y]]) -> (tensor<2xf32>, tensor<?xf32>) {
//  CHECK-NEXT:     %[[EMPTY_2:.+]] = tensor.empty(%[[SIZE]]) : tensor<?xf32>
//  CHECK-NEXT:     %[[COPY:.+]] = linalg.copy ins(%[[ARG]] : tensor<2xf32>) outs(%[[EMPTY]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY_2]] : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:     scf.yield %[[COPY]], %[[FILL]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1

// -----
// The branch's operand is invariant, but it yields the position.
func.func @keeps_branch_that_uses_the_position(%c: i1, %k: index, %out: memref<2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %either = scf.if %c -> index {
      scf.yield %i : index
    } else {
      scf.yield %k : index
    }
    memref.store %either, %out[%i] : memref<2xindex>
  }
  return
}
// CHECK-LABEL: func @keeps_branch_that_uses_the_position(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[C]] -> (index) {
//  CHECK-NEXT:       scf.yield %[[ARG]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[K]]
//       CHECK:     memref.store %[[IF]], %[[OUT]][%[[ARG]]]
//       CHECK:   return

// -----
// The position is the generic's own, so the whole op is invariant.
func.func @generic_with_an_index(%x: tensor<2xindex>) -> tensor<2xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %x) -> tensor<2xindex> {
    %positions = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]}
        outs(%x : tensor<2xindex>) {
    ^bb0(%out: index):
      %j = linalg.index 0 : index
      linalg.yield %j : index
    } -> tensor<2xindex>
    %next = arith.addi %sum, %positions : tensor<2xindex>
    scf.yield %next : tensor<2xindex>
  }
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @generic_with_an_index(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[X]] : tensor<2xindex>) {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     linalg.yield %[[INDEX]]
//  CHECK-NEXT:   } -> tensor<2xindex>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[X]]) -> (tensor<2xindex>) {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG]], %[[GENERIC]] : tensor<2xindex>
//  CHECK-NEXT:     scf.yield %[[ADDI]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]

// -----
// The loop is inside a generic. Its position stays too, as it does in a generic's own body.
func.func @keeps_index_in_a_loop(%x: tensor<2xindex>) -> tensor<2xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%x : tensor<2xindex>) {
  ^bb0(%out: index):
    %total = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %out) -> index {
      %j = linalg.index 0 : index
      %next = arith.addi %sum, %j : index
      scf.yield %next : index
    }
    linalg.yield %total : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @keeps_index_in_a_loop(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[X]] : tensor<2xindex>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[OUT]]) -> (index) {
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[ARG]], %[[INDEX]]
//  CHECK-NEXT:       scf.yield %[[ADDI]]
//       CHECK:     linalg.yield %[[FOR]]
//       CHECK:   return %[[GENERIC]]

// -----
// The region has no operands, but the read in it may be out of range.
func.func @keeps_region_that_may_fail(%x: tensor<4xf32>, %k: index, %n: index, %cell: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-decline {{the loop might not have reached it}}
    %r = scf.execute_region -> f32 {
      %read = tensor.extract %x[%k] : tensor<4xf32>
      scf.yield %read : f32
    }
    memref.store %r, %cell[] : memref<f32>
  }
  return
}
// CHECK-LABEL: func @keeps_region_that_may_fail(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]] {
//  CHECK-NEXT:     %[[EXECUTE_REGION:.+]] = scf.execute_region -> f32 {
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[K]]]
//  CHECK-NEXT:       scf.yield %[[EXTRACTED]]
//       CHECK:     memref.store %[[EXECUTE_REGION]], %[[CELL]][]
//       CHECK:   return
