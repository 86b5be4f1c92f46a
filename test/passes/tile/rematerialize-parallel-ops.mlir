// RUN: tensorc-opt --split-input-file --iree-codegen-rematerialize-parallel-ops %s | filecheck %s

#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @softmax(%x: tensor<4x8xf32>, %init: tensor<4xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %total = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %total : tensor<4x8xf32>, tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.divf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @softmax(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>
//       CHECK:   %[[TOTAL:.+]] = linalg.generic {{.*}} ins(%[[X]] :
//       CHECK:   math.exp
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[TOTAL]] :
//       CHECK:   math.exp
//   CHECK-NOT:   linalg.generic

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @keeps_consumer_config(%x: tensor<4x8xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2, 0]>} {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_consumer_config(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]] : {{.*}}lowering_config
//       CHECK:   math.exp
//   CHECK-NOT:   linalg.generic

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
#layout = #hal.pipeline.layout<bindings = [
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>
]>
// The sum and the stored result are linked through %r as well, so only the direct write keeps %p in place.
func.func @producer_has_direct_write(%x: tensor<4x8xf32>, %init: tensor<4xf32>) {
  %first = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x8xf32>>
  %second = hal.interface.binding.subspan layout(#layout) binding(1)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %q = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %empty = tensor.empty() : tensor<4x8xf32>
  // expected-decline {{the producer is stored to binding 0}}
  %p = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %q : tensor<4x8xf32>, tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %p, %first, offsets = [0, 0], sizes = [4, 8], strides = [1, 1]
      : tensor<4x8xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x8xf32>>
  iree_tensor_ext.dispatch.tensor.store %r, %second, offsets = [0], sizes = [4], strides = [1]
      : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  return
}
// CHECK-LABEL: func @producer_has_direct_write(
//       CHECK:   linalg.generic
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   %[[R:.+]] = linalg.generic {{.*}} ins(%[[P]] :
//       CHECK:   dispatch.tensor.store %[[P]]
//  CHECK-NEXT:   dispatch.tensor.store %[[R]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @producer_has_direct_write_to_buffer(%x: tensor<4x8xf32>, %init: tensor<4xf32>, %buffer: memref<32xf32>) -> tensor<4xf32> {
  %q = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %empty = tensor.empty() : tensor<4x8xf32>
  // expected-decline {{the producer is stored to a buffer}}
  %p = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %q : tensor<4x8xf32>, tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %flat = tensor.collapse_shape %p [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  iree_codegen.store_to_buffer %flat, %buffer : tensor<32xf32> into memref<32xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @producer_has_direct_write_to_buffer(
//       CHECK:   linalg.generic
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   tensor.collapse_shape %[[P]]
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
// Sharing an input and a fill doesn't tie the two sums together.
func.func @no_independent_roots(%x: tensor<4x8xf32>, %v: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %init = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4x8xf32>
  // expected-decline {{the producer is all that joins its users}}
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty2 : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %total = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %peak = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %total, %peak : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @no_independent_roots(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#ijk = affine_map<(i, j, k) -> (i, j, k)>
#ijk_to_ij = affine_map<(i, j, k) -> (i, j)>
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @roots_share_an_earlier_reduction(%x: tensor<4x8x2xf32>, %start: tensor<4x8xf32>, %init: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %q = linalg.generic {indexing_maps = [#ijk, #ijk_to_ij], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<4x8x2xf32>) outs(%start : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %half = tensor.extract_slice %q[0, 0] [4, 4] [1, 1] : tensor<4x8xf32> to tensor<4x4xf32>
  %empty = tensor.empty() : tensor<4x4xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%half : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x4xf32>
  %total = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %peak = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %total, %peak : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @roots_share_an_earlier_reduction(
//       CHECK:   %[[HALF:.+]] = tensor.extract_slice
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[HALF]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[HALF]] :
//   CHECK-NOT:   linalg.generic

// -----
#i = affine_map<(i) -> (i)>
func.func @no_external_capture(%ids: tensor<4xi32>, %table: tensor<9xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  // expected-decline {{the producer captures a tensor}}
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%ids : tensor<4xi32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: i32, %out: f32):
    %n = arith.index_cast %a : i32 to index
    %s = tensor.extract %table[%n] : tensor<9xf32>
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @no_external_capture(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#scalar = affine_map<() -> ()>
func.func @no_scalar_ops(%x: tensor<f32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<f32>
  %p = linalg.generic {indexing_maps = [#scalar, #scalar], iterator_types = []}
      ins(%x : tensor<f32>) outs(%empty : tensor<f32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  // expected-decline {{the consumer is on scalars}}
  %r = linalg.generic {indexing_maps = [#scalar, #scalar], iterator_types = []}
      ins(%p : tensor<f32>) outs(%empty : tensor<f32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @no_scalar_ops(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :
