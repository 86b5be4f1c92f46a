// The dispatch writes out an elementwise value and also sums it. Recomputing it in the sum left the stored op and the
// reduction with nothing in common: two roots in one dispatch, and two passes over the data.

// RUN: tensorc-opt --iree-codegen-rematerialize-parallel-ops %s | filecheck %s
// DEFINE: %{values} = \
// DEFINE:   --input='2x3xf32=[1 2 3][4 6 8]' \
// DEFINE:   --input='2xf32=2 5' \
// DEFINE:   --input='2x3xf32=0' \
// DEFINE:   --input='2xf32=0' \
// DEFINE:   --expected_output='2x3xf32=[-1 0 1][-1 1 3]' \
// DEFINE:   --expected_output='2xf32=2 11'
// RUN: tensorc-run %s %{values}
// RUN: tensorc-run %s %{values} --tiny-tiles
// RUN: tensorc-run %s %{values} --interpret

#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
#layout = #hal.pipeline.layout<bindings = [
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>
]>
func.func @producer_has_direct_write() {
  %zero = arith.constant 0.0 : f32
  %x_in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x3xf32>>
  %mean_in = hal.interface.binding.subspan layout(#layout) binding(1)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>
  %centered_out = hal.interface.binding.subspan layout(#layout) binding(2)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2x3xf32>>
  %squares_out = hal.interface.binding.subspan layout(#layout) binding(3)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
  %x = iree_tensor_ext.dispatch.tensor.load %x_in, offsets = [0, 0], sizes = [2, 3], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x3xf32>> -> tensor<2x3xf32>
  %mean = iree_tensor_ext.dispatch.tensor.load %mean_in, offsets = [0], sizes = [2], strides = [1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
  %empty = tensor.empty() : tensor<2x3xf32>
  %centered = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %mean : tensor<2x3xf32>, tensor<2xf32>) outs(%empty : tensor<2x3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  %empty2 = tensor.empty() : tensor<2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty2 : tensor<2xf32>) -> tensor<2xf32>
  %squares = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%centered : tensor<2x3xf32>) outs(%zeros : tensor<2xf32>) {
  ^bb0(%a: f32, %out: f32):
    %square = arith.mulf %a, %a : f32
    %s = arith.addf %out, %square : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %centered, %centered_out, offsets = [0, 0], sizes = [2, 3], strides = [1, 1]
      : tensor<2x3xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2x3xf32>>
  iree_tensor_ext.dispatch.tensor.store %squares, %squares_out, offsets = [0], sizes = [2], strides = [1]
      : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
  return
}
// CHECK-LABEL: func @producer_has_direct_write(
//       CHECK:   %[[CENTERED:.+]] = linalg.generic
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.*}} ins(%[[CENTERED]] :
//   CHECK-NOT:   arith.subf
//       CHECK:   dispatch.tensor.store %[[CENTERED]]
//  CHECK-NEXT:   dispatch.tensor.store %[[SQUARES]]
