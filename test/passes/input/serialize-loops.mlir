// RUN: tensorc-opt --split-input-file --serialize-loops %s | filecheck %s

// CHECK-LABEL: func @prints(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xi32>, %[[INIT:.+]]: tensor<?xi32>)
//       CHECK:   cf.assert %{{.+}}, "'linalg.map' op operands disagree about d0"
//       CHECK:   scf.for %[[I:.+]] = {{.*}} iter_args(%[[OUT:.+]] = %[[INIT]])
//       CHECK:     %[[X:.+]] = tensor.extract %[[T]][%[[I]]]
//       CHECK:     vector.print %[[X]]
//       CHECK:     tensor.insert %[[X]] into %[[OUT]][%[[I]]]
func.func @prints(%t: tensor<?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %copy = linalg.map ins(%t : tensor<?xi32>) outs(%init : tensor<?xi32>) (%x: i32, %old: i32) {
    vector.print %x : i32
    linalg.yield %x : i32
  }
  return %copy : tensor<?xi32>
}

// -----
// CHECK-LABEL: func @calls(
//       CHECK:   scf.for %
//  CHECK-NEXT:     func.call @count(
func.func private @count(%m: memref<i32>) {
  %one = arith.constant 1 : i32
  %old = memref.atomic_rmw addi %one, %m[] : (i32, memref<i32>) -> i32
  return
}
func.func @calls(%m: memref<i32>) {
  scf.forall (%i) in (4) {
    func.call @count(%m) : (memref<i32>) -> ()
  }
  return
}

// -----
// The print is outside the loop.
// CHECK-LABEL: func @keeps_quiet_loop(
//       CHECK:   scf.forall
func.func @keeps_quiet_loop(%m: memref<4xi32>, %x: i32) {
  // expected-decline {{the body neither prints nor updates memory atomically}}
  scf.forall (%i) in (4) {
    memref.store %x, %m[%i] : memref<4xi32>
  }
  vector.print %x : i32
  return
}

// -----
// The reduction goes innermost as it is written, and the input is read transposed.
func.func @printing_reduction(%t: tensor<3x2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%t : tensor<3x2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %k = linalg.index 1 : index
    vector.print %k : index
    %s = arith.subi %sum, %x : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @printing_reduction(
//  CHECK-SAME:     %[[T:.+]]: tensor<3x2xi32>, %[[INIT:.+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG2:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG3:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<2xi32>) {
//  CHECK-NEXT:     %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:     %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:     %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG4:[a-z0-9_]+]] = %[[C0_1]] to %[[C3]] step %[[C1_1]]
//  CHECK-SAME:         iter_args(%[[ARG5:[a-z0-9_]+]] = %[[ARG3]]) -> (tensor<2xi32>) {
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[T]][%[[ARG4]], %[[ARG2]]] : tensor<3x2xi32>
//  CHECK-NEXT:       %[[EXTRACTED_1:.+]] = tensor.extract %[[ARG5]][%[[ARG2]]] : tensor<2xi32>
//  CHECK-NEXT:       vector.print %[[ARG4]] : index
//  CHECK-NEXT:       %[[SUBI:.+]] = arith.subi %[[EXTRACTED_1]], %[[EXTRACTED]] : i32
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert %[[SUBI]] into %[[ARG5]][%[[ARG2]]] : tensor<2xi32>
//  CHECK-NEXT:       scf.yield %[[INSERTED]] : tensor<2xi32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_1]] : tensor<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<2xi32>
//  CHECK-NEXT: }

// -----
func.func @atomic_in_op_on_buffers(%x: memref<2xi32>, %olds: memref<2xi32>, %total: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : memref<2xi32>) outs(%olds : memref<2xi32>) {
  ^bb0(%a: i32, %out: i32):
    %old = memref.atomic_rmw addi %a, %total[] : (i32, memref<i32>) -> i32
    linalg.yield %old : i32
  }
  return
}
// CHECK-LABEL: func.func @atomic_in_op_on_buffers(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<2xi32>, %[[OLDS:[a-z0-9_]+]]: memref<2xi32>,
//  CHECK-SAME:     %[[TOTAL:[a-z0-9_]+]]: memref<i32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   scf.for %[[ARG3:.+]] = %[[C0]] to %[[C2]] step %[[C1]] {
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[X]][%[[ARG3]]] : memref<2xi32>
//  CHECK-NEXT:     %[[LOAD_1:.+]] = memref.load %[[OLDS]][%[[ARG3]]] : memref<2xi32>
//  CHECK-NEXT:     %[[ATOMIC_RMW:.+]] = memref.atomic_rmw addi %[[LOAD]], %[[TOTAL]][] : (i32, memref<i32>) -> i32
//  CHECK-NEXT:     memref.store %[[ATOMIC_RMW]], %[[OLDS]][%[[ARG3]]] : memref<2xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The callee has no body, but its name says that it prints. The other one is quiet.
func.func private @printNewline()
func.func private @quiet() {
  return
}
func.func @calls_of_the_library() {
  scf.forall (%i) in (2) {
    func.call @quiet() : () -> ()
    func.call @printNewline() : () -> ()
  }
  // expected-decline {{the body neither prints nor updates memory atomically}}
  scf.forall (%i) in (2) {
    func.call @quiet() : () -> ()
  }
  return
}
// CHECK-LABEL: func.func private @printNewline(
// CHECK-LABEL: func.func private @quiet(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @calls_of_the_library(
//       CHECK:   scf.for %{{.+}} = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     func.call @quiet() : () -> ()
//  CHECK-NEXT:     func.call @printNewline() : () -> ()
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2) {
//  CHECK-NEXT:     func.call @quiet() : () -> ()
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @keeps_quiet_structured_op(%x: i32, %init: tensor<2xi32>) -> tensor<2xi32> {
  vector.print %x : i32
  // expected-decline {{the body neither prints nor updates memory atomically}}
  %r = linalg.fill ins(%x : i32) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_quiet_structured_op(
//  CHECK-SAME:     %[[X:.+]]: i32, %[[INIT:.+]]: tensor<2xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   vector.print %[[X]] : i32
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[X]] : i32) outs(%[[INIT]] : tensor<2xi32>) -> tensor<2xi32>
//  CHECK-NEXT:   return %[[FILL]] : tensor<2xi32>
//  CHECK-NEXT: }
