// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-loop-invariant-code-motion %s | filecheck %s

func.func @unknown_trips(%n: index, %a: f32, %cells: memref<8xf32>) {
  %c8 = arith.constant 8 : index
  %count = arith.minsi %n, %c8 : index
  // expected-decline {{the loop may have no trips}}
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
//  CHECK-NEXT:   affine.for %[[ARG3:.+]] = 0 to %[[MINSI]] {
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[A]], %[[A]] : f32
//  CHECK-NEXT:     memref.store %[[MULF]], %[[CELLS]][%[[ARG3]]] : memref<8xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @generic_body(%a: index, %init: tensor<4xindex>) -> tensor<4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %square = arith.muli %a, %a : index
    %sum = arith.addi %i, %square : index
    linalg.yield %sum : index
  } -> tensor<4xindex>
  return %r : tensor<4xindex>
}
// CHECK-LABEL: func.func @generic_body(
//  CHECK-SAME:     %[[A:.+]]: index, %[[INIT:.+]]: tensor<4xindex>) -> tensor<4xindex> {
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[A]] : index
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[INIT]] : tensor<4xindex>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX]], %[[MULI]] : index
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : index
//  CHECK-NEXT:   } -> tensor<4xindex>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<4xindex>
//  CHECK-NEXT: }

// -----
func.func @loop_that_surely_runs(%x: tensor<4xf32>, %k: index, %out: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %read = tensor.extract %x[%k] : tensor<4xf32>
    memref.store %read, %out[%i] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @loop_that_surely_runs(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[OUT:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[K]]] : tensor<4xf32>
//  CHECK-NEXT:   scf.for %[[ARG:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] {
//  CHECK-NEXT:     memref.store %[[EXTRACTED]], %[[OUT]][%[[ARG]]] : memref<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The generic may have no elements, and a branch may hide its position.
func.func @keeps_read_and_positions_in_a_generic(%x: tensor<4xindex>, %k: index, %c: i1, %init: tensor<?xindex>)
    -> tensor<?xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<?xindex>) {
  ^bb0(%out: index):
    // expected-decline {{the loop might not have reached it}}
    %read = tensor.extract %x[%k] : tensor<4xindex>
    %i = linalg.index 0 : index
    %either = scf.if %c -> index {
      %again = linalg.index 0 : index
      scf.yield %again : index
    } else {
      scf.yield %k : index
    }
    %sum = arith.addi %read, %i : index
    %product = arith.muli %sum, %either : index
    linalg.yield %product : index
  } -> tensor<?xindex>
  return %r : tensor<?xindex>
}
// CHECK-LABEL: func @keeps_read_and_positions_in_a_generic(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[K:[^:]+]]: {{[^%]+}}%[[C:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[INIT]] : tensor<?xindex>) {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: index):
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[K]]]
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[C]] -> (index) {
//  CHECK-NEXT:       %[[INDEX_2:.+]] = linalg.index 0
//  CHECK-NEXT:       scf.yield %[[INDEX_2]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[K]]
//       CHECK:     %[[ADDI:.+]] = arith.addi %[[EXTRACTED]], %[[INDEX]]
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ADDI]], %[[IF]]
//  CHECK-NEXT:     linalg.yield %[[MULI]]
//       CHECK:   return %[[GENERIC]]
