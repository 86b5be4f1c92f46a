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

// -----
// The first axis goes outermost, and each loop keeps its own bounds and step. The slices drop an axis.
func.func @two_axes(%x: tensor<2xi8>, %init: tensor<3x6xi8>, %n: index) -> tensor<3x6xi8> {
  %rows = affine.apply affine_map<(n) -> (n mod 4)>(%n)
  %r = scf.forall (%i, %j) = (1, 0) to (%rows, 5) step (1, 4) shared_outs(%out = %init) -> tensor<3x6xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i, %j] [1, 2] [1, 1] : tensor<2xi8> into tensor<3x6xi8>
    }
  }
  return %r : tensor<3x6xi8>
}
// CHECK-LABEL: func.func @two_axes(
//       CHECK:   %[[ROWS:.+]] = affine.apply
//       CHECK:   scf.for %[[I:.+]] = %c1 to %[[ROWS]] step %c1{{.*}} iter_args(%[[OUTER:.+]] = %
//  CHECK-NEXT:     %[[ROW:.+]] = scf.for %[[J:.+]] = %c0 to %c5 step %c4 iter_args(%[[INNER:.+]] = %[[OUTER]])
//  CHECK-NEXT:       tensor.insert_slice %{{.+}} into %[[INNER]][%[[I]], %[[J]]] [1, 2]
//       CHECK:     scf.yield %[[ROW]]

// -----
// The second write goes into what the first has made.
func.func @two_writes_to_one_output(%x: tensor<1xi8>, %y: tensor<1xi8>, %init: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %init) -> tensor<2x2xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i, 0] [1, 1] [1, 1] : tensor<1xi8> into tensor<2x2xi8>
      tensor.parallel_insert_slice %y into %out[%i, 1] [1, 1] [1, 1] : tensor<1xi8> into tensor<2x2xi8>
    }
  }
  return %r : tensor<2x2xi8>
}
// CHECK-LABEL: func.func @two_writes_to_one_output(
//       CHECK:   scf.for
//  CHECK-NEXT:     %[[FIRST:.+]] = tensor.insert_slice
//  CHECK-NEXT:     %[[BOTH:.+]] = tensor.insert_slice %{{.+}} into %[[FIRST]]
//  CHECK-NEXT:     scf.yield %[[BOTH]]

// -----
// The transfer has no form outside a parallel loop.
func.func @keeps_transfer(%source: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{an output is written by another op than an insert}}
  %r = scf.forall (%lane) in (4) shared_outs(%out = %init) -> tensor<4xf32> {
    scf.forall.in_parallel {
      iree_gpu.coalesced_gather_dma %source into %out lane(%lane) : tensor<4xf32>, tensor<4xf32>, index
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @keeps_transfer(
//  CHECK-NEXT:   %[[R:.+]] = scf.forall
//       CHECK:   return %[[R]]
