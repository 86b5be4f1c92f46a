// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --form-dispatches --version-dispatches %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// A large matrix has over 128 bytes on this target, and fewer than 8 rows are few.
func.func @rows(%a: tensor<?x3xf32>, %b: tensor<3x11xf32>) -> tensor<?x11xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?x3xf32>
  %empty = tensor.empty(%n) : tensor<?x11xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x11xf32>) -> tensor<?x11xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x11xf32>) outs(%c : tensor<?x11xf32>) -> tensor<?x11xf32>
  return %r : tensor<?x11xf32>
}
// CHECK-LABEL: func private @rows_dispatch_0(
//  CHECK-SAME:     %[[N:[a-z0-9]+]]: index
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[FOUR:.+]] = arith.constant 4 : index
//       CHECK:   %[[IS_ONE:.+]] = arith.cmpi eq, %[[N]], %[[ONE]]
//  CHECK-NEXT:   scf.if %[[IS_ONE]] {
//       CHECK:     %[[ROW:.+]] = linalg.matmul ins(%{{.+}} : tensor<1x3xf32>, tensor<3x11xf32>) outs(%{{.+}} : tensor<1x11xf32>)
//  CHECK-NEXT:     dispatch.tensor.store %[[ROW]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[IS_FEW:.+]] = arith.cmpi sle, %[[N]], %[[FOUR]]
//  CHECK-NEXT:     scf.if %[[IS_FEW]] {
//  CHECK-NEXT:       %[[FEW:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[N]]]
//       CHECK:       tensor.empty(%[[FEW]])
//       CHECK:       linalg.matmul
//  CHECK-NEXT:       dispatch.tensor.store {{.+}} sizes = [%[[FEW]], 11]
//  CHECK-NEXT:     } else {
//       CHECK:       tensor.empty(%[[N]])
//       CHECK:       linalg.matmul
//  CHECK-NEXT:       dispatch.tensor.store {{.+}} sizes = [%[[N]], 11]{{.+$}}
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The matrix has just 128 bytes.
func.func @small_matrix(%a: tensor<?x4xf32>, %b: tensor<4x8xf32>, %c: tensor<?x8xf32>) -> tensor<?x8xf32> {
  // expected-decline {{no dynamic size is all that counts the rows}}
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x8xf32>) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
// CHECK-LABEL: func private @small_matrix_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   linalg.matmul

// -----
func.func @scheduled(%a: tensor<?x3xf32>, %b: tensor<3x11xf32>, %c: tensor<?x11xf32>) -> tensor<?x11xf32> {
  // expected-decline {{an op has a schedule, which holds for all sizes}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [8, 0, 0]>}
      ins(%a, %b : tensor<?x3xf32>, tensor<3x11xf32>) outs(%c : tensor<?x11xf32>) -> tensor<?x11xf32>
  return %r : tensor<?x11xf32>
}
// CHECK-LABEL: func private @scheduled_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   linalg.matmul

// -----
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-decline {{it has loops, branches or results of its own}}
func.func @in_a_branch(%io: !rows, %n: index, %b: tensor<6x6xf32>, %wanted: i1) {
  scf.if %wanted {
    %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
    %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
    iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  }
  return
}
// CHECK-LABEL: func @in_a_branch(
//   CHECK-NOT:   arith.cmpi
//       CHECK:   linalg.matmul

// -----
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-decline {{the number of rows is not an argument of the dispatch}}
func.func @computed_rows(%io: !rows, %n: index, %b: tensor<6x6xf32>) {
  %half = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%half, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%half, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return
}
// CHECK-LABEL: func @computed_rows(
//   CHECK-NOT:   arith.cmpi
//       CHECK:   linalg.matmul
