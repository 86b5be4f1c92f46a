// RUN: tensorc-opt %s --split-input-file -p 'builtin.module(func.func(canonicalize, cse))' | filecheck %s
// RUN: tensorc-opt %s --split-input-file --fuse-elementwise-ops --verify-diagnostics | filecheck %s --check-prefix=DROPPED

#lhs = #iree_encoding.encoding<operand_index = 0 : index, op_type = matmul, element_types = [f32, f32, f32]>
func.func @encodes(%x: tensor<4x8xf32>, %out: !flow.dispatch.tensor<writeonly:tensor<4x8xf32, #lhs>>) -> tensor<2x8xf32, #lhs> {
  %set = iree_encoding.set_encoding %x : tensor<4x8xf32> -> tensor<4x8xf32, #lhs>
  %again = iree_encoding.set_encoding %x : tensor<4x8xf32> -> tensor<4x8xf32, #lhs>
  %sum = arith.addf %set, %again : tensor<4x8xf32, #lhs>
  flow.dispatch.tensor.store %sum, %out, offsets = [0, 0], sizes = [4, 8], strides = [1, 1]
      : tensor<4x8xf32, #lhs> -> !flow.dispatch.tensor<writeonly:tensor<4x8xf32, #lhs>>
  %empty = tensor.empty() : tensor<4x8xf32, #lhs>
  %half = tensor.extract_slice %empty[0, 0] [2, 8] [1, 1] : tensor<4x8xf32, #lhs> to tensor<2x8xf32, #lhs>
  return %half : tensor<2x8xf32, #lhs>
}
//       CHECK: #encoding = #iree_encoding.encoding<operand_index = 0 : index, op_type = matmul
// CHECK-LABEL: func @encodes(
//  CHECK-SAME:     <writeonly:tensor<4x8xf32, #encoding>>) -> tensor<2x8xf32, #encoding>
//  CHECK-NEXT:   %[[SET:.+]] = iree_encoding.set_encoding {{.*}} -> tensor<4x8xf32, #encoding>
//  CHECK-NEXT:   arith.addf %[[SET]], %[[SET]] : tensor<4x8xf32, #encoding>
//       CHECK:   return %{{.+}} : tensor<2x8xf32, #encoding>

// DROPPED-LABEL: func @encodes(
//  DROPPED-SAME:     <writeonly:tensor<4x8xf32>>) -> tensor<2x8xf32> {
//       DROPPED:   arith.addf %{{.+}} : tensor<4x8xf32>

// -----
// An older spelling is upgraded, and a call is verified, with the encodings in place.
!same = tensor<4xf32, #iree_encoding.identity>
func.func private @callee(!same) -> !same
func.func @calls(%x: !same) -> !same {
  %sum = linalg.add ins(%x, %x : !same, !same) outs(%x : !same) -> !same
  %y = call @callee(%sum) : (!same) -> !same
  return %y : !same
}
// CHECK-LABEL: func @calls(
//  CHECK-NEXT:   %[[SUM:.+]] = linalg.elementwise {{.*}} -> tensor<4xf32, #iree_encoding.identity>
//  CHECK-NEXT:   call @callee(%[[SUM]]) : (tensor<4xf32, #iree_encoding.identity>)

// -----
// expected-error @+1 {{has the tensor encoding #other.rows<2>, which the pass 'fuse-elementwise-ops' can't keep}}
func.func @of_another_dialect(%x: tensor<4xf32, #other.rows<2>>) -> tensor<4xf32> {
  %plain = tensor.cast %x : tensor<4xf32, #other.rows<2>> to tensor<4xf32>
  return %plain : tensor<4xf32>
}
// CHECK-LABEL: func @of_another_dialect(
//  CHECK-NEXT:   tensor.cast %{{.+}} : tensor<4xf32, #other.rows<2>> to tensor<4xf32>
