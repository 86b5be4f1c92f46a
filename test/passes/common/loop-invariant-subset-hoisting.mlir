// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --loop-invariant-subset-hoisting %s | filecheck %s

func.func @same_place(%x: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<6xf32> {
    %part = tensor.extract_slice %all[1] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %twice = arith.addf %part, %part : tensor<2xf32>
    %next = tensor.insert_slice %twice into %all[1] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @same_place(
//  CHECK-SAME:     %[[X:.+]]: tensor<6xf32>) -> tensor<6xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<6xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[EXTRACTED_SLICE]]) -> (tensor<2xf32>) {
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[ARG2]], %[[ARG2]] : tensor<2xf32>
//  CHECK-NEXT:     scf.yield %[[ADDF]] : tensor<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[FOR]] into %[[X]][1] [2] [1]
//  CHECK-SAME:       : tensor<2xf32> into tensor<6xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE]] : tensor<6xf32>
//  CHECK-NEXT: }

// -----
func.func @moving_place(%x: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<6xf32> {
    %part = tensor.extract_slice %all[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %twice = arith.addf %part, %part : tensor<2xf32>
    %next = tensor.insert_slice %twice into %all[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @moving_place(
//  CHECK-SAME:     %[[X:.+]]: tensor<6xf32>) -> tensor<6xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[X]]) -> (tensor<6xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<6xf32> to tensor<2xf32>
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE]] : tensor<2xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ADDF]] into %[[ARG2]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<2xf32> into tensor<6xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]] : tensor<6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<6xf32>
//  CHECK-NEXT: }
