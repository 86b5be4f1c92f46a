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
