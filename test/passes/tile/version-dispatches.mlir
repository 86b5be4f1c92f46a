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
  // expected-decline {{no argument is all that counts the rows}}
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x8xf32>) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
// CHECK-LABEL: func private @small_matrix_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   linalg.matmul

// -----
func.func @scheduled(%a: tensor<?x3xf32>, %b: tensor<3x11xf32>, %init: tensor<?x11xf32>) -> tensor<?x11xf32> {
  %one = arith.constant 1.0 : f32
  %c = linalg.fill ins(%one : f32) outs(%init : tensor<?x11xf32>) -> tensor<?x11xf32>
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
func.func @in_a_branch(%io: !rows, %n: index, %w: tensor<6x6xf32>, %wanted: i1) {
  %b = linalg.abs ins(%w : tensor<6x6xf32>) outs(%w : tensor<6x6xf32>) -> tensor<6x6xf32>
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
// expected-decline {{no argument is all that counts the rows}}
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

// -----
// The rows have two sizes, which are equal only if the program is right. Both are tested.
func.func @two_sizes(%a: tensor<?x3xf32>, %b: tensor<3x11xf32>, %c: tensor<?x11xf32>) -> tensor<?x11xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x11xf32>) outs(%c : tensor<?x11xf32>) -> tensor<?x11xf32>
  return %r : tensor<?x11xf32>
}
// CHECK-LABEL: func private @two_sizes_dispatch_0(
//  CHECK-SAME:   %[[N:[a-z0-9]+]]: index, %[[M:[a-z0-9]+]]: index
//       CHECK:   %[[FIRST:.+]] = arith.cmpi eq, %[[N]], %[[ONE:.+]] :
//  CHECK-NEXT:   %[[SECOND:.+]] = arith.cmpi eq, %[[M]], %[[ONE]]
//  CHECK-NEXT:   %[[BOTH:.+]] = arith.andi %[[FIRST]], %[[SECOND]]
//  CHECK-NEXT:   scf.if %[[BOTH]]

// -----
func.func @columns(%a: tensor<11x3xf32>, %b: tensor<3x?xf32>, %c: tensor<11x?xf32>) -> tensor<11x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<11x3xf32>, tensor<3x?xf32>) outs(%c : tensor<11x?xf32>) -> tensor<11x?xf32>
  return %r : tensor<11x?xf32>
}
// CHECK-LABEL: func private @columns_dispatch_0(
//       CHECK:   linalg.matmul ins(%{{.+}} : tensor<11x3xf32>, tensor<3x1xf32>)

// -----
// Only one side gets versions.
func.func @rows_and_columns(%a: tensor<?x3xf32>, %b: tensor<3x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func private @rows_and_columns_dispatch_0(
//       CHECK:   linalg.matmul ins(%{{.+}} : tensor<1x3xf32>, tensor<3x?xf32>)
// CHECK-COUNT-2:   linalg.matmul
//   CHECK-NOT:   linalg.matmul

// -----
// The batch is in both operands.
func.func @batch(%a: tensor<?x2x3xf32>, %b: tensor<?x3x11xf32>, %c: tensor<?x2x11xf32>) -> tensor<?x2x11xf32> {
  // expected-decline {{no argument is all that counts the rows}}
  %r = linalg.batch_matmul ins(%a, %b : tensor<?x2x3xf32>, tensor<?x3x11xf32>) outs(%c : tensor<?x2x11xf32>) -> tensor<?x2x11xf32>
  return %r : tensor<?x2x11xf32>
}
// CHECK-LABEL: func private @batch_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @seven_groups(%a: tensor<7x?x3xf32>, %b: tensor<3x11xf32>, %c: tensor<7x?x11xf32>) -> tensor<7x?x11xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(g, i, j, k) -> (g, i, k)>, affine_map<(g, i, j, k) -> (k, j)>, affine_map<(g, i, j, k) -> (g, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<7x?x3xf32>, tensor<3x11xf32>) outs(%c : tensor<7x?x11xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<7x?x11xf32>
  return %r : tensor<7x?x11xf32>
}
// CHECK-LABEL: func private @seven_groups_dispatch_0(
//       CHECK:   -> tensor<7x1x11xf32>

// -----
// Even the least size gives many rows.
func.func @eight_groups(%a: tensor<8x?x3xf32>, %b: tensor<3x11xf32>, %c: tensor<8x?x11xf32>) -> tensor<8x?x11xf32> {
  // expected-decline {{no argument is all that counts the rows}}
  %r = linalg.generic {indexing_maps = [affine_map<(g, i, j, k) -> (g, i, k)>, affine_map<(g, i, j, k) -> (k, j)>, affine_map<(g, i, j, k) -> (g, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<8x?x3xf32>, tensor<3x11xf32>) outs(%c : tensor<8x?x11xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<8x?x11xf32>
  return %r : tensor<8x?x11xf32>
}
// CHECK-LABEL: func private @eight_groups_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// A window is hardly ever at so few positions.
func.func @convolution(%a: tensor<1x?x3xf32>, %b: tensor<1x3x11xf32>, %c: tensor<1x?x11xf32>) -> tensor<1x?x11xf32> {
  // expected-decline {{no argument is all that counts the rows}}
  %r = linalg.conv_1d_nwc_wcf ins(%a, %b : tensor<1x?x3xf32>, tensor<1x3x11xf32>) outs(%c : tensor<1x?x11xf32>) -> tensor<1x?x11xf32>
  return %r : tensor<1x?x11xf32>
}
// CHECK-LABEL: func private @convolution_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// The large input is not reduced.
func.func @large_scales(%a: tensor<?x3xf32>, %b: tensor<33xf32>, %c: tensor<?x33xf32>) -> tensor<?x33xf32> {
  // expected-decline {{no argument is all that counts the rows}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x3xf32>, tensor<33xf32>) outs(%c : tensor<?x33xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?x33xf32>
  return %r : tensor<?x33xf32>
}
// CHECK-LABEL: func private @large_scales_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// The rows come in threes.
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
func.func @multiple(%io: !rows, %n: index {tensorc.multiple_of = 3}, %b: tensor<6x6xf32>) {
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return
}
// CHECK-LABEL: func @multiple(
//       CHECK:   tensor<3x6xf32>
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 12)>

// -----
// They come in eights, which are never few.
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-decline {{no argument is all that counts the rows}}
func.func @large_multiple(%io: !rows, %n: index {tensorc.multiple_of = 8}, %b: tensor<6x6xf32>) {
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return
}
// CHECK-LABEL: func @large_multiple(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// The branches would have to give the result.
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?x6xf32>>
// expected-decline {{it has loops, branches or results of its own}}
func.func @has_result(%io: !rows, %n: index, %b: tensor<6x6xf32>) -> index {
  %a = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : !rows{%n} -> tensor<?x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x6xf32>) outs(%a : tensor<?x6xf32>) -> tensor<?x6xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [%n, 6], strides = [1, 1] : tensor<?x6xf32> -> !rows{%n}
  return %n : index
}
// CHECK-LABEL: func @has_result(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// A vector of this target has two lanes.
func.func @short_vectors(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  // expected-decline {{its rows are few, or its vectors short}}
  %r = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func private @short_vectors_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// The first side has no dynamic loop.
func.func @static_rows(%a: tensor<7x6xf32>, %b: tensor<6x?xf32>, %c: tensor<7x?xf32>) -> tensor<7x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<7x6xf32>, tensor<6x?xf32>) outs(%c : tensor<7x?xf32>) -> tensor<7x?xf32>
  return %r : tensor<7x?xf32>
}
// CHECK-LABEL: func private @static_rows_dispatch_0(
//  CHECK-NEXT:   arith.constant
//   CHECK-NOT:   dispatch.tensor.load
//       CHECK:   scf.if
//       CHECK:   -> tensor<7x1xf32>

// -----
// Two inputs read halves of one matrix, which is large only as a whole.
func.func @interleaved(%a: tensor<?x3xf32>, %b: tensor<6x6xf32>, %init: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k * 2, n)>, affine_map<(m, n, k) -> (k * 2 + 1, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %b : tensor<?x3xf32>, tensor<6x6xf32>, tensor<6x6xf32>) outs(%init : tensor<?x6xf32>) {
  ^bb0(%x: f32, %even: f32, %odd: f32, %sum: f32):
    %both = arith.addf %even, %odd : f32
    %term = arith.mulf %x, %both : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<?x6xf32>
  return %r : tensor<?x6xf32>
}
// CHECK-LABEL: func private @interleaved_dispatch_0(
//       CHECK:   scf.if
