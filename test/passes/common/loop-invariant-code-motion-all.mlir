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
