// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --iree-codegen-forall-to-for %s | filecheck %s

// The second output is read where another trip writes, so it is read from the init.
func.func @outputs(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%a = %x, %b = %x) -> (tensor<4xf32>, tensor<4xf32>) {
    %own = tensor.extract_slice %a[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %first = tensor.extract_slice %b[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %sum = arith.addf %own, %first : tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %a[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %sum into %b[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @outputs(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[X]], %[[ARG3:[a-z0-9_]+]] = %[[X]]) -> (tensor<4xf32>,
//  CHECK-SAME:       tensor<4xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<4xf32> to tensor<2xf32>
//  CHECK-NEXT:     %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[X]][0] [2] [1]
//  CHECK-SAME:         : tensor<4xf32> to tensor<2xf32>
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE_1]] : tensor<2xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ADDF]] into %[[ARG2]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<2xf32> into tensor<4xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE_1:.+]] = tensor.insert_slice %[[ADDF]] into %[[ARG3]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<2xf32> into tensor<4xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]], %[[INSERTED_SLICE_1]] : tensor<4xf32>, tensor<4xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1 : tensor<4xf32>, tensor<4xf32>
//  CHECK-NEXT: }

// -----
func.func @mapped(%a: memref<4xindex>) {
  // expected-decline {{the loop is mapped to processors}}
  scf.forall (%i) in (4) {
    memref.store %i, %a[%i] : memref<4xindex>
  } {mapping = [#gpu.thread<x>]}
  return
}
// CHECK-LABEL: func.func @mapped(
//  CHECK-SAME:     %[[A:.+]]: memref<4xindex>) {
//  CHECK-NEXT:   scf.forall (%[[ARG1:.+]]) in (4) {
//  CHECK-NEXT:     memref.store %[[ARG1]], %[[A]][%[[ARG1]]] : memref<4xindex>
//  CHECK-NEXT:   } {mapping = [#gpu.thread<x>]}
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
