// RUN: tensorc-opt --split-input-file --propagate-reshapes-by-expansion %s | filecheck %s

#ij = affine_map<(i, j) -> (i, j)>
#layout = #hal.pipeline.layout<bindings = [
  #hal.pipeline.binding<storage_buffer>,
  #hal.pipeline.binding<storage_buffer>
]>
// The inserts are in the opposite order to the results.
func.func @expand_dest_forall_multiresult(%x: tensor<2x4xf32>, %y: tensor<4xf32>) {
  %first = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
  %second = hal.interface.binding.subspan layout(#layout) binding(1)
      : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
  %empty = tensor.empty() : tensor<32xf32>
  %wide, %plain = scf.forall (%n) = (0) to (32) step (8) shared_outs(%wide_out = %empty, %plain_out = %empty) -> (tensor<32xf32>, tensor<32xf32>) {
    %tile = tensor.extract_slice %wide_out[%n] [8] [1] : tensor<32xf32> to tensor<8xf32>
    %init = tensor.expand_shape %tile [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
        ins(%x : tensor<2x4xf32>) outs(%init : tensor<2x4xf32>) {
    ^bb0(%a: f32, %out: f32):
      %s = math.exp %a : f32
      linalg.yield %s : f32
    } -> tensor<2x4xf32>
    %flat = tensor.collapse_shape %p [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %plain_out[%n] [4] [1] : tensor<4xf32> into tensor<32xf32>
      tensor.parallel_insert_slice %flat into %wide_out[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_tensor_ext.dispatch.tensor.store %wide, %first, offsets = [0], sizes = [32], strides = [1]
      : tensor<32xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
  iree_tensor_ext.dispatch.tensor.store %plain, %second, offsets = [0], sizes = [32], strides = [1]
      : tensor<32xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<32xf32>>
  return
}
// CHECK-LABEL: func @expand_dest_forall_multiresult(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<2x4xf32>, %[[Y:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   %[[R:.+]]:2 = scf.forall {{.*}} shared_outs(%[[WIDE:.+]] = %{{.+}}, %[[PLAIN:.+]] = %{{.+}}) -> (tensor<8x4xf32>, tensor<32xf32>)
//       CHECK:   %[[TILE:.+]] = tensor.extract_slice %[[WIDE]][%{{.+}}, 0] [2, 4]
//  CHECK-NEXT:   %[[P:.+]] = linalg.generic {{.*}} outs(%[[TILE]] :
//       CHECK:   tensor.parallel_insert_slice %[[Y]] into %[[PLAIN]]
//  CHECK-NEXT:   tensor.parallel_insert_slice %[[P]] into %[[WIDE]][%{{.+}}, 0] [2, 4]
//       CHECK:   workgroup_mapping
//       CHECK:   dispatch.tensor.store %[[R]]#0, {{.*}}writeonly:tensor<8x4xf32>
//  CHECK-NEXT:   dispatch.tensor.store %[[R]]#1, {{.*}}writeonly:tensor<32xf32>

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @expand_dest_forall_aligned_offset_and_buffer(%x: tensor<2x4xf32>, %buffer: memref<32xf32>) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<40xf32>>
  %empty = tensor.empty() : tensor<32xf32>
  %r = scf.forall (%n) = (0) to (32) step (8) shared_outs(%shared = %empty) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_tensor_ext.dispatch.tensor.store %r, %out, offsets = [4], sizes = [32], strides = [1]
      : tensor<32xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<40xf32>>
  iree_codegen.store_to_buffer %r, %buffer : tensor<32xf32> into memref<32xf32>
  return
}
// CHECK-LABEL: func @expand_dest_forall_aligned_offset_and_buffer(
//       CHECK:   %[[R:.+]] = scf.forall {{.*}} -> (tensor<8x4xf32>)
//       CHECK:   dispatch.tensor.store %[[R]], %{{.+}}, offsets = [1, 0], sizes = [8, 4], {{.*}}readwrite:tensor<10x4xf32>
//       CHECK:   iree_codegen.store_to_buffer %[[R]]

// -----
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
// A border of 1 doesn't line up with rows of 4, so the collapse would be stuck before the store.
func.func @noexpand_dest_forall_pad_offset_store(%x: tensor<2x4xf32>) {
  %out = hal.interface.binding.subspan layout(#layout) binding(0)
      : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<34xf32>>
  %empty = tensor.empty() : tensor<32xf32>
  %r = scf.forall (%n) = (0) to (32) step (8) shared_outs(%shared = %empty) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the collapse would not fold into the store: the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_tensor_ext.dispatch.tensor.store %r, %out, offsets = [1], sizes = [32], strides = [1]
      : tensor<32xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<34xf32>>
  return
}
// CHECK-LABEL: func @noexpand_dest_forall_pad_offset_store(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x4xf32>
//       CHECK:   %[[R:.+]] = scf.forall {{.*}} -> (tensor<32xf32>)
//  CHECK-NEXT:   tensor.collapse_shape %[[X]]
//       CHECK:   dispatch.tensor.store %[[R]], %{{.+}}, offsets = [1]

// -----
func.func @noexpand_dest_forall_not_stored(%x: tensor<2x4xf32>, %init: tensor<32xf32>) -> tensor<32xf32> {
  %r = scf.forall (%n) = (0) to (32) step (8) shared_outs(%shared = %init) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the collapse would not fold into 'func.return'}}
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return %r : tensor<32xf32>
}
// CHECK-LABEL: func @noexpand_dest_forall_not_stored(
//       CHECK:   %[[R:.+]] = scf.forall {{.*}} -> (tensor<32xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @noexpand_dest_forall_no_mapping(%x: tensor<2x4xf32>, %init: tensor<32xf32>, %buffer: memref<32xf32>) {
  %r = scf.forall (%n) = (0) to (32) step (8) shared_outs(%shared = %init) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the loop is not mapped to workgroups}}
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  }
  // expected-decline {{the value is not a reshape}}
  iree_codegen.store_to_buffer %r, %buffer : tensor<32xf32> into memref<32xf32>
  return
}
// CHECK-LABEL: func @noexpand_dest_forall_no_mapping(
//       CHECK:   scf.forall {{.*}} -> (tensor<32xf32>)

// -----
func.func @noexpand_dest_forall_misaligned_tiles(%x: tensor<2x4xf32>, %init: tensor<32xf32>, %buffer: memref<32xf32>) {
  %r = scf.forall (%n) = (0) to (24) step (10) shared_outs(%shared = %init) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<32xf32> into memref<32xf32>
  return
}
// CHECK-LABEL: func @noexpand_dest_forall_misaligned_tiles(
//       CHECK:   scf.forall {{.*}} -> (tensor<32xf32>)

// -----
func.func @noexpand_dest_forall_second_insert(%x: tensor<2x4xf32>, %y: tensor<2xf32>, %init: tensor<32xf32>, %buffer: memref<32xf32>) {
  %r = scf.forall (%n) = (0) to (32) step (16) shared_outs(%shared = %init) -> (tensor<32xf32>) {
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    %after = affine.apply affine_map<(n) -> (n + 8)>(%n)
    scf.forall.in_parallel {
      // expected-decline {{the slice of axis 0 is not provably a whole number of the rows that the reshape makes}}
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
      tensor.parallel_insert_slice %y into %shared[%after] [2] [1] : tensor<2xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<32xf32> into memref<32xf32>
  return
}
// CHECK-LABEL: func @noexpand_dest_forall_second_insert(
//       CHECK:   scf.forall {{.*}} -> (tensor<32xf32>)

// -----
#ij = affine_map<(i, j) -> (i, j)>
func.func @noexpand_dest_forall_whole_use(%init: tensor<32xf32>, %buffer: memref<32xf32>) {
  %r = scf.forall (%n) = (0) to (32) step (8) shared_outs(%shared = %init) -> (tensor<32xf32>) {
    %empty = tensor.empty() : tensor<2x4xf32>
    %p = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]}
        outs(%empty : tensor<2x4xf32>) {
    ^bb0(%out: f32):
      %s = tensor.extract %shared[%n] : tensor<32xf32>
      linalg.yield %s : f32
    } -> tensor<2x4xf32>
    %flat = tensor.collapse_shape %p [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
    scf.forall.in_parallel {
      // expected-decline {{'tensor.extract' uses the whole destination}}
      tensor.parallel_insert_slice %flat into %shared[%n] [8] [1] : tensor<8xf32> into tensor<32xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<32xf32> into memref<32xf32>
  return
}
// CHECK-LABEL: func @noexpand_dest_forall_whole_use(
//       CHECK:   scf.forall {{.*}} -> (tensor<32xf32>)

// -----
func.func @noexpand_dest_forall_dynamic_split(%x: tensor<4x?x?xf32>, %size: index, %buffer: memref<4x?xf32>) {
  %empty = tensor.empty(%size) : tensor<4x?xf32>
  %r = scf.forall (%n) in (1) shared_outs(%shared = %empty) -> (tensor<4x?xf32>) {
    %rows = affine.apply affine_map<(n)[size] -> (n + size floordiv 2)>(%n)[%size]
    %tile = tensor.extract_slice %x[0, 0, 0] [4, %rows, 2] [1, 1, 1] : tensor<4x?x?xf32> to tensor<4x?x2xf32>
    %flat = tensor.collapse_shape %tile [[0], [1, 2]] : tensor<4x?x2xf32> into tensor<4x?xf32>
    scf.forall.in_parallel {
      // expected-decline {{the destination would split into dynamic sizes, which the loop's body may define}}
      tensor.parallel_insert_slice %flat into %shared[0, 0] [4, %size] [1, 1] : tensor<4x?xf32> into tensor<4x?xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.store_to_buffer %r, %buffer : tensor<4x?xf32> into memref<4x?xf32>
  return
}
// CHECK-LABEL: func @noexpand_dest_forall_dynamic_split(
//       CHECK:   scf.forall {{.*}} -> (tensor<4x?xf32>)
