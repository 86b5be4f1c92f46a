// Hoisting a collapse_shape out of an scf.forall only pays if it then folds into the store. A store at an offset, as
// a fused pad makes, may not take it: the collapse was left stuck after the loop, and the result needed a whole buffer.
// The inserts here are also in the opposite order to the results, which must be matched by destination.

// RUN: tensorc-opt --iree-codegen-propagate-reshapes-by-expansion %s | filecheck %s
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=buffer' %s | filecheck %s --check-prefix=DIRECT
// RUN: tensorc-opt --tensorc-gpu-pipeline %s | filecheck %s --check-prefix=GPU
// DEFINE: %{values} = \
// DEFINE:   --input='4x4xf32=[0 1 2 3][4 5 6 7][8 9 10 11][12 13 14 15]' \
// DEFINE:   --input='6x6xf32=-7' \
// DEFINE:   --input='4x4xf32=0' \
// DEFINE:   --expected_output='6x6xf32=[-7 -7 -7 -7 -7 -7][-7 1 2 3 4 -7][-7 5 6 7 8 -7][-7 9 10 11 12 -7][-7 13 14 15 16 -7][-7 -7 -7 -7 -7 -7]' \
// DEFINE:   --expected_output='4x4xf32=[0 2 4 6][8 10 12 14][16 18 20 22][24 26 28 30]'
// RUN: tensorc-run %s %{values}
// RUN: tensorc-run %s %{values} --tiny-tiles
// RUN: tensorc-run %s %{values} --interpret
// RUN: tensorc-run %s %{values} --target=sm_80 --device=emulator

#ijk = affine_map<(i, j, k) -> (i, j, k)>
#layout = #hal.pipeline.layout<bindings = [
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>
]>
func.func @pad_offset_store() {
  %one = arith.constant 1.0 : f32
  %in = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x4xf32>>
  %padded = hal.interface.binding.subspan layout(#layout) binding(1)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x6xf32>>
  %whole = hal.interface.binding.subspan layout(#layout) binding(2)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0, 0], sizes = [4, 4], strides = [1, 1]
      : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4x4xf32>> -> tensor<4x4xf32>
  %blank = tensor.empty() : tensor<4x4xf32>
  %next, %twice = scf.forall (%row) = (0) to (4) step (2) shared_outs(%next_out = %blank, %twice_out = %blank) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
    %tile = tensor.extract_slice %x[%row, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
    %cube = tensor.expand_shape %tile [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
    %empty = tensor.empty() : tensor<2x2x2xf32>
    %p, %q = linalg.generic {indexing_maps = [#ijk, #ijk, #ijk], iterator_types = ["parallel", "parallel", "parallel"]}
        ins(%cube : tensor<2x2x2xf32>) outs(%empty, %empty : tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
    ^bb0(%a: f32, %out: f32, %out1: f32):
      %s = arith.addf %a, %one : f32
      %t = arith.addf %a, %a : f32
      linalg.yield %s, %t : f32, f32
    } -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>)
    %next_tile = tensor.collapse_shape %p [[0], [1, 2]] : tensor<2x2x2xf32> into tensor<2x4xf32>
    %twice_tile = tensor.collapse_shape %q [[0], [1, 2]] : tensor<2x2x2xf32> into tensor<2x4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice_tile into %twice_out[%row, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<4x4xf32>
      tensor.parallel_insert_slice %next_tile into %next_out[%row, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<4x4xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_tensor_ext.dispatch.tensor.store %next, %padded, offsets = [1, 1], sizes = [4, 4], strides = [1, 1]
      : tensor<4x4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6x6xf32>>
  iree_tensor_ext.dispatch.tensor.store %twice, %whole, offsets = [0, 0], sizes = [4, 4], strides = [1, 1]
      : tensor<4x4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4x4xf32>>
  return
}
// CHECK-LABEL: func @pad_offset_store(
//       CHECK:   %[[R:.+]]:2 = scf.forall {{.*}} -> (tensor<4x4xf32>, tensor<4x2x2xf32>)
//       CHECK:   %[[TILES:.+]]:2 = linalg.generic
//       CHECK:   %[[NEXT:.+]] = tensor.collapse_shape %[[TILES]]#0
//       CHECK:   tensor.parallel_insert_slice %[[TILES]]#1
//  CHECK-NEXT:   tensor.parallel_insert_slice %[[NEXT]]
//   CHECK-NOT:   tensor.collapse_shape
//       CHECK:   dispatch.tensor.store %[[R]]#0, %{{.+}}, offsets = [1, 1]
//   CHECK-NOT:   tensor.collapse_shape
//       CHECK:   dispatch.tensor.store %[[R]]#1, %{{.+}}, offsets = [0, 0, 0]
//      DIRECT:   func @pad_offset_store(
//  DIRECT-NOT:   memref.alloc{{.*}}<4x
//      DIRECT:   return
// On a GPU, one kernel stores both results in their bindings.
//         GPU:   func @pad_offset_store(
//     GPU-NOT:   memref.alloc
//         GPU:   memref.subview %{{.+}}[1, 1] [4, 4]
//     GPU-NOT:   memref.alloc
//         GPU:   gpu.launch
//     GPU-NOT:   {{memref.alloc|workgroup\(|gpu.launch}}
//         GPU:   return
