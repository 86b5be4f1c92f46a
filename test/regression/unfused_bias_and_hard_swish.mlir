// A bias and a hard swish after a matmul were left as two generics that share one init. A code generator that tiles
// and pads from one anchor op then had no order to take them in. They must end as the matmul and one generic.

// RUN: tensorc-opt --linalg-fuse-elementwise-ops %s | filecheck %s
// DEFINE: %{values} = \
// DEFINE:   --input='3x2xf32=[1 2][-1 0][3 -2]' \
// DEFINE:   --input='2x3xf32=[1 0 -2][2 1 1]' \
// DEFINE:   --input='3xf32=-1 1 -0.5' \
// DEFINE:   --input='3x3xf32=0' \
// DEFINE:   --expected_output='3x3xf32=[4 3 -0.208333][-0.333333 0.666667 1.125][-0.333333 -0.333333 0]'
// RUN: tensorc-run %s %{values}
// RUN: tensorc-run %s %{values} --tiny-tiles
// RUN: tensorc-run %s %{values} --interpret
// The later stages must cope when the two are left apart, too.
// RUN: tensorc-opt --tensorc-cpu-pipeline=compile-to=input %s \
// RUN:   | tensorc-opt --tensorc-cpu-pipeline='compile-from=graph compile-to=vector tiny-tiles' \
// RUN:   | tensorc-run - %{values} --interpret

#ij = affine_map<(i, j) -> (i, j)>
#ij_to_j = affine_map<(i, j) -> (j)>
#layout = #hal.pipeline.layout<bindings = [
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>
]>
func.func @linear_hard_swish() {
  %zero = arith.constant 0.0 : f32
  %three = arith.constant 3.0 : f32
  %six = arith.constant 6.0 : f32
  %x_in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<3x2xf32>>
  %w_in = hal.interface.binding.subspan layout(#layout) binding(1)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x3xf32>>
  %bias_in = hal.interface.binding.subspan layout(#layout) binding(2)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<3xf32>>
  %result = hal.interface.binding.subspan layout(#layout) binding(3)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<3x3xf32>>
  %x = iree_tensor_ext.dispatch.tensor.load %x_in, offsets = [0, 0], sizes = [3, 2], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<3x2xf32>> -> tensor<3x2xf32>
  %w = iree_tensor_ext.dispatch.tensor.load %w_in, offsets = [0, 0], sizes = [2, 3], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x3xf32>> -> tensor<2x3xf32>
  %bias = iree_tensor_ext.dispatch.tensor.load %bias_in, offsets = [0], sizes = [3], strides = [1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<3xf32>> -> tensor<3xf32>
  %shared = tensor.empty() : tensor<3x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%shared : tensor<3x3xf32>) -> tensor<3x3xf32>
  %product = linalg.matmul ins(%x, %w : tensor<3x2xf32>, tensor<2x3xf32>) outs(%zeros : tensor<3x3xf32>) -> tensor<3x3xf32>
  %biased = linalg.generic {indexing_maps = [#ij, #ij_to_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<3x3xf32>, tensor<3xf32>) outs(%shared : tensor<3x3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<3x3xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%biased : tensor<3x3xf32>) outs(%shared : tensor<3x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    %shifted = arith.addf %a, %three : f32
    %above = arith.maximumf %shifted, %zero : f32
    %gate = arith.minimumf %above, %six : f32
    %gated = arith.mulf %a, %gate : f32
    %s = arith.divf %gated, %six : f32
    linalg.yield %s : f32
  } -> tensor<3x3xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %result, offsets = [0, 0], sizes = [3, 3], strides = [1, 1]
      : tensor<3x3xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<3x3xf32>>
  return
}
// CHECK-LABEL: func @linear_hard_swish(
//       CHECK:   %[[PRODUCT:.+]] = linalg.matmul
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.*}} ins(%[[PRODUCT]], %{{.+}} : tensor<3x3xf32>, tensor<3xf32>)
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:   %[[BIASED:.+]] = arith.addf
//  CHECK-NEXT:   arith.addf %[[BIASED]]
//   CHECK-NOT:   linalg.generic
//       CHECK:   dispatch.tensor.store %[[R]]
